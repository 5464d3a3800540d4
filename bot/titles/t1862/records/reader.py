"""Reading the site's records of 1862."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.exchange.reader import PATIENCE, Reader
from bot.exchange.record import Action, BadRecord, Record
from bot.titles.t1862.records.site import LONDON_CITIES, Site1862, remedies, remedy_is_silent
from engine.board.faces import face_of
from engine.events import Event
from engine.moves import Bid, BuyShare, LayTile, Move, Pass, Redeem, Route, Run, SellShares, Spot
from engine.rounds.building import LayTrack, PlaceStations
from engine.rounds.operating import OperatingRound
from engine.routes.earnings import Best
from engine.state import Owner
from engine.titles.t1862.halving import OptionShare
from engine.titles.t1862.mergers import ProposeAcquisition, ProposeMerger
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

OPTIONAL_STEPS = {  # and the action of each
    ProposeMerger: "merge",
    LayTrack: "lay_tile",
    PlaceStations: "place_token",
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
        self.merged_in = 0  # the last turn that began with a merger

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
        elif action.type == "run_routes" and not action.routes and action.entity in self.unasked:
            self.take_pass(action.entity)
        else:
            super().take(action)
        while move := self.unrecorded_move():
            self.play(self.game.decisions[0].player, move)

    def unrecorded_move(self) -> Move | None:
        if remedy_is_silent(self.game):
            return remedies(self.game)[0]
        if self.redemption_is_unasked() and not self.comes_next("buy_shares"):
            return Pass()
        return Run(()) if self.misses_run() else None

    def misses_run(self) -> bool:
        """The site gives no run to a survivor that its merger has left in receivership."""
        if self.merged_in != self.game.state.turn or not self.receiver_waits():
            return False
        missed = self.n < len(self.actions) and not self.comes_next("run_routes")
        self.receiver_ran |= missed
        return missed

    def comes_next(self, kind: str) -> bool:
        """Whether the next action is of this kind, and by the company that is awaited."""
        return any((a.type, a.entity) == (kind, self.game.step.acts_for()) for a in self.actions[self.n : self.n + 1])

    def is_stray_pass(self) -> bool:
        """The site also asks a company that could buy only the trains of one bankrupted at a price of nothing."""
        step = None if self.game.over else self.game.step
        if isinstance(step, ProposeAcquisition) and not self.game.find(OperatingRound).waiting:
            return False  # the same company may well open the next round with a merger
        return any(isinstance(step, kind) and self.comes_next(action) for kind, action in OPTIONAL_STEPS.items())

    def take_pass(self, owner: Owner) -> None:
        if owner not in self.unasked and remedies(self.game) and self.awaited(owner):
            self.unasked.clear()
            self.play(self.player_of(owner), remedies(self.game)[0])
        elif owner in self.unasked or not self.is_stray_pass():
            super().take_pass(owner)

    def make(self, action: Action, move: Move) -> list[Event]:
        if isinstance(move, Run):
            self.come_to(self.owner(action), move)
            self.receiver_ran |= self.receiver_waits()
            if not self.count_known and any(map(is_offshore_freight, move.routes)):
                self.learn_freight_count(action, move)
        elif isinstance(move, MergeWith):
            self.merged_in = self.game.state.turn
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

    def name_certificates(self, action: Action, move: Move, owner: Owner) -> None:
        if isinstance(move, SellShares | BuyShare | Redeem):
            holder = owner if isinstance(move, SellShares) else getattr(move, "source", "pool")
            self.certificates.expect(action.shares, holder)
