"""What a title may say beyond its data. As it stands, this plays 1830 without the privates' powers."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar

from engine.components import Components
from engine.game.hooks import Hooks
from engine.game.step import Step
from engine.moves import LayTile
from engine.powers import BuyPrivates, Power
from engine.rounds.auction import PrivateAuction
from engine.rounds.building import LayTrack, PlaceHomes, PlaceStations
from engine.rounds.operating import LastCall, OperatingRound
from engine.rounds.running import PayDividend, RunTrains
from engine.rounds.stock import StockRound
from engine.rounds.trains import BuyTrains, demand_discards
from engine.state import Company, Round

if TYPE_CHECKING:
    from engine.game import Game

# For the `plays` of a title that hides something, but no money.
OPEN_MONEY = dict.fromkeys(["player_cash_visibility", "company_cash_visibility", "transaction_visibility"], ("open",))


class Title(Hooks):
    """A title's code: subclass it, and override what differs from 1830. Its folder's `TITLE` is one instance."""

    # For each question that its own code has a hand in: every answer that it can play.
    plays: ClassVar[Mapping[str, tuple[Any, ...]]] = {}
    replaces: ClassVar[
        Mapping[str, Any]
    ] = {}  # what `rules` says, where its code plays in place of a `settled` parameter
    phase_flags: ClassVar[tuple[str, ...]] = ()  # those that its own code acts on
    powers: ClassVar[tuple[Power, ...]] = (BuyPrivates(),)
    stock_round: ClassVar[type[StockRound]] = StockRound
    operating_round: ClassVar[type[OperatingRound]] = OperatingRound

    def answers_to(self, key: str) -> tuple[Any, ...] | None:
        """The answers that it can play to the question `key`, or None if that is left to shared code."""
        if key == "extra_tile_lays" and key not in self.plays:
            by_private = any(LayTile in power.takes for power in self.powers)
            return "by_private" if by_private else "no", "first_turn", "two_yellow"
        return self.plays.get(key)

    def played_flags(self) -> list[str]:
        """Every flag of a phase that would have an effect."""
        flags = ["privates_close", *self.phase_flags]
        if any(isinstance(power, BuyPrivates) for power in self.powers):
            flags.append("companies_may_buy_privates")
        return flags

    def complete_options(self, box: Components, options: Sequence[str], players: int | None) -> Sequence[str]:
        """Those that are played when these are asked for. It raises BadSetup for any that do not go together."""
        return options

    def combine(self, box: Components, options: Sequence[str]) -> Components:
        """The components as they are played, once each of the options has been applied by itself."""
        return box

    def set_up(self, game: Game) -> None:
        game.begin(Round("Auction"), PrivateAuction(game.state.priority))

    def end_round(self, game: Game) -> None:
        round = game.state.round
        if round.kind == "OR" and round.part == round.parts:
            game.depot.export()

    def next_round(self, game: Game) -> None:
        last = game.state.round
        if last.kind == "SR":
            self.begin_operating(game, Round("OR", last.number, 1, game.phase.operating_rounds))
        elif last.kind == "OR" and last.part < last.parts:
            self.begin_operating(game, Round("OR", last.number, last.part + 1, last.parts))
        else:
            self.begin_stock(game, last.number + 1)
            demand_discards(game)  # an export may have lowered the limit

    def begin_stock(self, game: Game, number: int) -> None:
        game.begin(Round("SR", number), self.stock_round(game.state.priority))

    def begin_operating(self, game: Game, round: Round) -> None:
        game.begin(round, self.operating_round())

    def turn(self, game: Game, company: Company) -> list[Step]:
        steps = PlaceHomes, LayTrack, PlaceStations, RunTrains, PayDividend, BuyTrains, LastCall
        return [step(company.id) for step in steps]


TITLE = Title()  # for a title that has no code of its own
