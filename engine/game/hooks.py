"""All that a game asks of its title. `Title` fills in the rounds."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, ClassVar, Literal

from engine.events import Event
from engine.game.depot import Depot
from engine.game.lays import Lays
from engine.game.market import Market
from engine.game.runs import Routes
from engine.game.shares import Shares
from engine.game.stations import Stations
from engine.game.step import Power, Step
from engine.game.track import Track
from engine.state import Company, Purse

if TYPE_CHECKING:
    from engine.game.game import Game


class Hooks:
    figures: ClassVar[Any] = dict[str, Any]  # an `OwnFigures`: the type of [figures] in its components
    own: ClassVar[Any] = None  # an `OwnState`: the type of `State.own`
    mechanics: ClassVar[tuple[str, ...]] = ()  # the modules of `engine.mechanics` whose words and orders it needs
    settled: ClassVar[tuple[str, ...]] = ()  # parameters that its own rules rest on, and no house rule may change
    ten_shares: ClassVar[bool] = False  # its own rules rest on that, so no components may give other `certificates`
    unsold_shares: ClassVar[Literal["ipo", "treasury"]] = "ipo"
    powers: ClassVar[tuple[Power, ...]] = ()
    lays: ClassVar[tuple[Lays, ...]] = ()  # these rows come before those for the answer to `extra_tile_lays`

    market: ClassVar[type[Market]] = Market
    shares: ClassVar[type[Shares]] = Shares
    track: ClassVar[type[Track]] = Track
    stations: ClassVar[type[Stations]] = Stations
    routes: ClassVar[type[Routes]] = Routes
    depot: ClassVar[type[Depot]] = Depot

    def set_up(self, game: Game) -> None:
        """Finish laying out the `game`, and begin its first round."""
        raise NotImplementedError

    def end_round(self, game: Game) -> None:
        """Do what belongs to the end of a round after which the `game` goes on."""

    def next_round(self, game: Game) -> None:
        """Begin the round of the `game` that follows the one just ended."""
        raise NotImplementedError

    def turn(self, game: Game, company: Company) -> list[Step]:
        """Return the steps of a turn of this `company` in the `game`, in order."""
        raise NotImplementedError

    def react(self, game: Game, event: Event) -> None:
        """Do to the `game` whatever the title's own rules attach to an `event` that has just happened."""

    def cashier(self, game: Game) -> Purse:
        """Return the purse of the `game` that companies' money comes from, and goes to."""
        return game.bank

    def hide(self, game: Game, player: int | None) -> None:
        """Wipe from a copy of the `game` whatever this `player`, or an onlooker, may not know."""

    def describe(self, game: Game, summary: dict[str, Any]) -> None:
        """Add what is public of the title's own state in the `game` to a `summary` of the position."""
