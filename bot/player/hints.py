"""What a title may tell the computer player: a subclass of `Hints`, as `HINTS` in its `bot/titles/…/hints.py`."""

from functools import cache
from typing import NamedTuple

from engine.box import catalogue
from engine.game import Game
from engine.moves import Move
from engine.state import Company, Player


class Advice(NamedTuple):
    """A legal `move`, and the `reason` for it: one sentence, with the figures."""

    move: Move
    reason: str


class Hints:
    """As it stands this says nothing, which is enough for most titles."""

    last_phase_flag = ""  # of a phase that ends the game a set of operating rounds later, whatever the bank holds
    # What buying a train counts for besides, as a part of its price: the better one that a company would rather wait
    # for comes only if somebody buys this. Raise it where a table of computers stalls short of the permanent trains.
    haste = 0.35
    presidencies: tuple[int, ...] = ()  # what a player's first, second and so on are worth, beyond their forecasts

    def advice(self, game: Game, seat: int) -> Advice | None:
        """The answer to a step that looking ahead cannot judge, such as a sealed bid or a hidden card."""
        return None

    def considers(self, game: Game, seat: int, move: Move) -> bool:
        """Whether a move is worth a thought. If none is, all are."""
        return True

    def can_use(self, game: Game, company: Company, train: str) -> bool:
        """Whether such a train could earn anything for the company, given track."""
        return True

    def debt(self, game: Game, company: Company) -> int:
        """What the company will have to pay back. Below zero, it is money that is still to come to it."""
        return 0

    def prospects(self, game: Game, player: Player) -> float:
        """What else the player stands to gain or lose, which their net worth does not yet show."""
        return 0


@cache
def hints_for(title: str) -> Hints:
    module = catalogue.module_in("bot.titles", title, "hints")
    hints: Hints = module.HINTS if module else Hints()
    return hints
