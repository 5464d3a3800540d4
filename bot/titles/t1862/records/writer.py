"""Writing a game of 1862 as the site would have recorded it."""

from msgspec.structs import replace

from bot.exchange.record import Action
from bot.exchange.writer import Writer
from bot.titles.t1862.records.site import LONDON_CITIES, Site1862, remedies
from engine.events import Event, TrainsRan
from engine.game import Game
from engine.game.step import Step
from engine.moves import Bankrupt, Bid, BuyTrain, Move, SellShares
from engine.state import Company
from engine.titles.t1862.deal import MODULUS
from engine.titles.t1862.depot import kind_of, limit_is_per_kind
from engine.titles.t1862.events import MergerBegan, StationsBought
from engine.titles.t1862.halving import OptionShare
from engine.titles.t1862.homes import PlaceHomes1862, has_room, home_of
from engine.titles.t1862.moves import (
    Acquire,
    BuyStations,
    KeepOption,
    MergeWith,
    OfferCharter,
    Refinance,
    RemoveStation,
    SellOption,
    SellTreasuryShares,
)
from engine.titles.t1862.runs import Runs1862
from engine.titles.t1862.state import OLD_FREIGHT_COUNT, TYPED_RECEIVER_RUNS, own
from engine.titles.t1862.track import LayTrack1862
from engine.titles.t1862.trains import BuyTrains1862


class Writer1862(Site1862, Writer):
    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.originator = ""  # the company whose move began the last merger or refinancing

    def options(self) -> list[str]:
        return [name for name in super().options() if name not in (OLD_FREIGHT_COUNT, TYPED_RECEIVER_RUNS)]

    def seed(self) -> int:
        return self.game.setup.seed % MODULUS

    # What we do unasked

    def go_by(self, step: Step) -> None:
        game = self.game
        match step:
            case PlaceHomes1862(name):
                self.check_home(game.companies[name])
            case LayTrack1862(name) if step.actors(game) and home_of(game, name)[0] not in game.state.tiles:
                self.refuse(f"{name} then has no tile for its home, and the site waits for ever for one")
            case BuyTrains1862(name) if game.companies[name].president is None:
                self.check_receivers_purchase(game.companies[name])
        super().go_by(step)

    def check_home(self, company: Company) -> None:
        game, home = self.game, home_of(self.game, company.id)
        arrives = company.president is not None and any(each.company == company.id for each in game.state.homes)
        if arrives and not has_room(game, home):
            newest = game.board.occupants(home)[-1]
            if self.space_of(newest, home[0]) != len(self.spaces[home[0]]) - 1:
                self.refuse(f"{company.id}'s home then displaces {newest}'s station, and on the site another's")

    def check_receivers_purchase(self, company: Company) -> None:
        """The site holds a company in receivership to the limit for each kind, even once it is for all together."""
        game = self.game
        limit, kinds = game.depot.limit(company), [kind_of(game, train.name) for train in company.trains]
        if limit_is_per_kind(game) or len(kinds) < limit or company.cash < (game.depot.cheapest() or 0):
            return
        if any(kinds.count(permit) < limit for permit in own(game).permits[company.id]):
            self.refuse(f"{company.id}, in receivership, is then at the train limit, and the site buys it another")

    def watch(self, event: Event) -> None:
        super().watch(event)
        game = self.game
        match event:
            case StationsBought(planned_by=int(founder)):
                self.owed.append(replace(self.by(founder, "choose"), choice=event.count))
            case TrainsRan(name) if game.companies[name].president is None:
                if TYPED_RECEIVER_RUNS not in game.setup.options:
                    self.write_receivers_run(event)
            case MergerBegan(name) if "end" in game.market.zones(game.companies[name]) and not game.state.ending:
                self.refuse("a merger at the top of the market does not end the game there")

    def write_receivers_run(self, run: TrainsRan) -> None:
        if self.merged_in == self.game.state.turn:
            self.refuse(f"{run.company} is left in receivership by its merger, and then misses its run on the site")
        trains, action = list(self.game.companies[run.company].trains), self.owed[-1]
        action.routes = [self.route(route, trains) for route in run.routes]
        self.complete(action, [run])

    # From moves to actions

    def actions_for(self, player: int, move: Move, agreed: bool = False) -> list[Action]:
        if isinstance(move, MergeWith | Acquire | Refinance):
            self.originator = str(self.game.step.acts_for())
        return super().actions_for(player, move, agreed)

    def spell(self, player: int, move: Move) -> list[Action]:
        game, step = self.game, self.game.step
        action = self.by(step.acts_for() or player, "choose")
        match move:
            case OfferCharter(company, bid):
                return super().spell(player, Bid(company, bid))
            case SellShares(name) if not game.companies[name].trains:
                (action,) = super().spell(player, move)
                action.share_price = game.shares.sale_price(game.companies[name])
            case BuyStations(count):
                action = replace(self.by(player, "choose"), choice=count)
            case MergeWith(partner, survivor) | Acquire(partner, survivor):
                action.choice = "last" if survivor == partner else "first"
                return [replace(action, type="merge", corporation=partner, choice=None), action]
            case KeepOption() | SellOption():
                if isinstance(step, OptionShare) and step.holder is None:
                    action = self.by(self.originator, "choose")
                action.choice = "redeem" if isinstance(move, KeepOption) else "sell"
            case RemoveStation(hex):
                action.type, action.city = "remove_token", self.city(hex, "c0")
                action.slot = self.space_of(str(action.entity), hex)
            case SellTreasuryShares() | Refinance() | Bankrupt():
                action.type = "pass" if move == remedies(game)[0] else "convert"
            case _:
                return super().spell(player, move)
        return [action]

    def spell_purchase(self, action: Action, move: BuyTrain) -> None:
        super().spell_purchase(action, move)
        if move.source == "bank":
            action.variant = move.train + "*" * self.game.edition.trains[move.train][1].free_warranties
            action.warranties = move.warranties

    def complete(self, action: Action, events: list[Event]) -> None:
        """The site must be told each route's subsidy. A hex counts for the first local train that touches it."""
        super().complete(action, events)
        if action.routes:
            routes = next(event for event in events if isinstance(event, TrainsRan)).routes
            rules = Runs1862(self.game)
            for index, recorded in enumerate(action.routes):
                recorded.subsidy = rules.subsidy(routes[: index + 1]) - rules.subsidy(routes[:index])

    def city(self, hex: str, city: str) -> str:
        return super().city(hex, f"c{LONDON_CITIES[hex]}" if hex in LONDON_CITIES else city)
