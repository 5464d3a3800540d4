"""How many tiles a company may lay in a turn, as a table."""

from typing import NamedTuple

from engine.state import Company


class Lays(NamedTuple):
    """One row. The first whose conditions all hold is played; a condition left out always does."""

    tiles: int = 1
    upgrades: int = 0  # how many of them may be upgrades; with 0, one upgrade takes the place of them all
    apart: int = 0  # the least distance between two of them: 1 for other hexes, 2 for none that touch

    phases: tuple[str, ...] = ()
    first_turn: bool = False
    minor: bool | None = None

    def holds(self, company: Company, phase: str) -> bool:
        if self.phases and phase not in self.phases:
            return False
        if self.first_turn and company.turns > 1:
            return False
        return self.minor in (None, company.minor)


ONE_TILE = Lays()
BY_ANSWER = {"two_yellow": (Lays(2),), "first_turn": (Lays(2, first_turn=True),)}  # to `extra_tile_lays`
