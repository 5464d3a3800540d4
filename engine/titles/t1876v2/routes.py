"""1876's runs: the ports are open to all."""

from collections.abc import Collection

from engine.game.runs import Routes
from engine.moves import Spot


class Routes1876(Routes):
    def ways_through(self, spot: Spot) -> Collection[Spot]:
        """However full a city is, a train may run through it to its port."""
        hex, here = spot
        return [(hex, stop.id) for stop in self.board.face(hex).stops.values() if stop.port and stop.id != here]
