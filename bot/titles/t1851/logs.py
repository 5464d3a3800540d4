"""Reading Rails's logs of 1851."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.exchange.rails.log import Heading, Line
from bot.exchange.rails.reader import LogReader
from engine.mechanics.claims import CLAIMED_REVENUE, ClaimRevenue


class LogReader1851(LogReader):
    def options(self, heading: Heading, lines: Sequence[Line]) -> list[str]:
        """Rails never deals the privates, and leaves it to the players to count their revenues."""
        return [*super().options(heading, lines), "choose_privates", CLAIMED_REVENUE]

    def read(self) -> None:
        super().read()
        if not any(isinstance(move, ClaimRevenue) for _, move in self.moves):
            others = tuple(name for name in self.game.setup.options if name != CLAIMED_REVENUE)
            self.game.setup = replace(self.game.setup, options=others)

    def is_done_already(self, line: Line) -> bool:
        """The last to pick has no choice."""
        if line.type == "bid":
            return self.game.privates.named(line.action.company).owner == line.actor.seat - 1
        return super().is_done_already(line)


READER = LogReader1851
