"""Reading the site's records of 1862."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.exchange.reader import PATIENCE, Reader
from bot.exchange.record import Action, BadRecord, Record
from bot.titles.t1862.records.site import LONDON_CITIES, Site1862, remedies
from engine.board.faces import face_of
from engine.events import Event
from engine.game.step import Step
from engine.moves import Bid, LayTile, Move, Route, Run, Spot
from engine.routes.earnings import Best
from engine.state import Owner
from engine.titles.t1862.halving import OptionShare
from engine.titles.t1862.mergers import ProposeMerger
from engine.titles.t1862.moves import (
    Acquire,
    AddTown,
    BuyStations,
    KeepOption,
    MergeWith,
    OfferCharter,
    Refinance,
    RemoveStation,
    SellOption,
)
from engine.titles.t1862.parliament import CharterBid
from engine.titles.t1862.receivership import RunTrains1862, caretaker
from engine.titles.t1862.runs import Runs1862
from engine.titles.t1862.state import OLD_FREIGHT_COUNT, TYPED_RECEIVER_RUNS
from engine.titles.t1862.stations import ChooseStations
from engine.titles.t1862.track import added_line, is_variant, new_towns
from engine.titles.t1862.trains import RedeemShare

OPTIONAL_STEPS: dict[type[Step], str] = {  # those that the site may skip and we may not, and the action of each
    RunTrains1862: "run_routes",
    RedeemShare: "buy_shares",
}


def is_offshore_freight(route: Route) -> bool:
    return route.train.endswith("F") and any(stop.startswith("o") for _, stop in route.path)


class Reader1862(Reader, Site1862):
    def __init__(self, record: Record, actions: Sequence[Action]) -> None:
        super().__init__(record, actions)
        self.partner = ""  # of a merger whose survivor the next action names
        self.count_known = OLD_FREIGHT_COUNT in self.game.setup.options
        self.receiver_ran = False

    # The options that a record needs

    def options(self, record: Record, actions: Sequence[Action]) -> list[str]:
        return [*record.options, TYPED_RECEIVER_RUNS]

    def set_option(self, name: str, on: bool) -> None:
        """Only for one that has made no difference so far, so that the moves until now stand."""
        game = self.game
        chosen = {*game.setup.options, name} if on else set(game.setup.options) - {name}
        game.setup = replace(game.setup, options=tuple(o.id for o in game.edition.box.options if o.id in chosen))
        game.routes = Runs1862(game)

    def read(self) -> None:
        super().read()
        if not self.receiver_ran and not self.receiver_waits():
            self.set_option(TYPED_RECEIVER_RUNS, False)

    def receiver_waits(self) -> bool:
        step = None if self.game.over else self.game.step
        return isinstance(step, RunTrains1862) and self.game.companies[step.company].president is None

    def learn_freight_count(self, action: Action, run: Run) -> None:
        """The first run on which the two counts differ shows which of them the site was using."""
        company = self.game.company(str(action.entity))
        new, old = (Runs1862(self.game, old_count=old).judge(company, run.routes).revenue for old in (False, True))
        if new != old:
            self.count_known = True
            self.set_option(OLD_FREIGHT_COUNT, sum(route.revenue or 0 for route in action.routes or ()) == old)

    def best_run(self) -> Best:
        return Runs1862(self.game, old_count=False).best(self.game.company(self.game.state.operating or ""), PATIENCE)

    # Who acts, and what the site does unasked

    def take(self, action: Action) -> None:
        if action.type == "merge":
            self.partner = action.corporation
        else:
            super().take(action)

    def is_used_next(self) -> bool:
        following = self.actions[self.n : self.n + 1]
        kind = OPTIONAL_STEPS.get(type(self.game.step))
        return any((action.type, action.entity) == (kind, self.game.step.acts_for()) for action in following)

    def play(self, player: int, move: Move) -> list[Event]:
        if isinstance(move, Run):
            self.receiver_ran |= self.receiver_waits()
        return super().play(player, move)

    def take_pass(self, action: Action) -> None:
        owner = self.owner(action)
        if remedies(self.game) and self.awaited(owner):
            self.play(self.player_of(owner), remedies(self.game)[0])
        else:
            super().take_pass(action)

    def make(self, action: Action, move: Move) -> list[Event]:
        if isinstance(move, Run):
            self.come_to(self.owner(action), move)
            if not self.count_known and any(map(is_offshore_freight, move.routes)):
                self.learn_freight_count(action, move)
        return super().make(action, move)

    def owner(self, action: Action) -> Owner:
        """These two are recorded in other names than we give them."""
        step = None if self.game.over else self.game.step
        if action.type == "choose" and isinstance(step, ChooseStations):
            return step.company
        if action.type == "choose" and isinstance(step, OptionShare) and action.entity_type == "corporation":
            return step.player
        return super().owner(action)

    def player_of(self, owner: Owner) -> int:
        return owner if isinstance(owner, int) else caretaker(self.game, self.game.company(owner))

    # From actions to moves

    def translate(self, action: Action) -> Move:
        game = self.game
        match action.type:
            case "bid":
                raises = not game.over and isinstance(game.step, CharterBid)
                return (Bid if raises else OfferCharter)(action.corporation, int(action.price or 0))
            case "choose":
                return self.choice(action)
            case "convert":
                return Refinance()
            case "remove_token":
                return RemoveStation(self.city(action)[0])
        move = super().translate(action)
        if isinstance(move, LayTile) and is_variant(game, move):
            line = added_line(game.board.face(move.hex), face_of(game.edition.tiles[move.tile], move.rotation % 6))
            return new_towns(game, move.hex).get(line or frozenset(), AddTown(move.hex, move.tile, move.rotation))
        return move

    def choice(self, action: Action) -> Move:
        choice = str(action.choice)
        if choice in ("redeem", "sell"):
            return KeepOption() if choice == "redeem" else SellOption()
        if choice in ("first", "last") and self.partner:
            partner, self.partner = self.partner, ""
            early = not self.game.over and type(self.game.step) is ProposeMerger
            return (MergeWith if early else Acquire)(partner, str(action.entity) if choice == "first" else partner)
        if len(choice) == 1 and choice.isdecimal():
            return BuyStations(int(choice))
        raise BadRecord(f"'{choice[:30]}' is not a choice to be made here.")

    def city(self, action: Action) -> Spot:
        hex, city = super().city(action)
        return hex, "c0" if hex in LONDON_CITIES else city
