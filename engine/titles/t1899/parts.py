"""1899's own figures and state."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta

from engine.components import Components, Money
from engine.game.own import OwnFigures, OwnState

ByLinks = Annotated[tuple[Money, ...], Meta(min_length=1)]  # for one link, for two, and so on


class Figures(OwnFigures):
    mail_percent: Annotated[int, Meta(ge=0, le=1000)]
    ferry: str
    port_arthur: str
    mongolia: str
    mongolia_values: dict[str, ByLinks]  # from each phase on

    def mistakes(self, box: Components) -> Iterator[str]:
        stops = {hex.id: [stop.id for stop in hex.stops] for hex in box.hexes}
        if self.ferry not in stops:
            yield f"ferry: there is no hex {self.ferry}."
        for key, hex in ("port_arthur", self.port_arthur), ("mongolia", self.mongolia):
            if "c0" not in stops.get(hex, ()):
                yield f"{key}: there is no city on {hex}."
        for phase in sorted(self.mongolia_values.keys() - {phase.name for phase in box.phases}):
            yield f"mongolia_values: there is no phase {phase}."


class Own(OwnState):
    station_in: int = 0  # the last turn in which a station was placed, other than a home
