"""1825 on 18xx.games, where track and station are one step, and a double-headed train is two routes."""

from collections.abc import Sequence
from itertools import count

from msgspec.structs import replace

from bot.exchange import asking
from bot.exchange.ledger import Trains
from bot.exchange.reader import Reader
from bot.exchange.record import Action, BadRecord, Record
from bot.exchange.site import Site
from bot.exchange.writer import Writer
from engine.board.faces import Face
from engine.events import DividendPaid, Event, TrainsRan, TurnBegan
from engine.game import Game
from engine.game.step import Step
from engine.mechanics.borrowing import BorrowTrain, TrainBorrowed
from engine.mechanics.receivership import in_receivership
from engine.moves import BuyShare, Move, Pass, PlaceStation, Route, Run, Spot
from engine.rounds.building import PlaceStations
from engine.rounds.running import RunTrains
from engine.rounds.stock import StockRound
from engine.routes.paths import stops_of
from engine.state import Player, Train
from engine.titles.t1825.operating import Build, BuyTrains1825, Lease, PlaceStations1825, ReceiverBuys, is_faulty_turn
from engine.titles.t1825.parts import LENIENT, LOST_DIVIDEND, OLD_SITE, Figures, MinorFormed, Own, SellPrivate, is_minor
from engine.titles.t1825.routes import PAIRED, TANKS
from engine.titles.t1825.search import routes_of
from engine.titles.t1825.stock import StockTurn1825, fetches

CHEAPEST_START = 134  # it asks whoever has this much, if any company is unstarted
CITY_NUMBERS = {"119": [1], "166": [1], "200": [1], "G5": [0, 2, 4]}  # by tile, where they do not count from 0


class Trains1825(Trains):
    """The lowest copies are kept for the minors. A leased train goes by the id of the bank's."""

    def __init__(self, game: Game) -> None:
        self.kept = [train for minor, train in Figures.of(game).minor_trains.items() if minor in game.companies]
        self.leased: tuple[Train, str] | None = None
        super().__init__(game)

    def next_id(self, name: str) -> str:
        return next(id for number in count(self.kept.count(name)) if (id := f"{name}-{number}") not in self.by_id)

    def number_own(self, train: Train) -> None:
        self.by_id[next(id for number in count() if (id := f"{train.name}-{number}") not in self.by_id)] = train

    def lease(self, train: Train) -> None:
        is_new = any(card.name == train.name for card in self.game.depot.on_sale())
        self.leased = train, self.on_sale("bank" if is_new else "pool", train.name)

    def id_of(self, train: Train) -> str:
        return self.leased[1] if self.leased and self.leased[0] is train else super().id_of(train)


class Site1825(Site):
    trains_kind = Trains1825
    trains: Trains1825
    built_in = 0  # the last turn in which the site's one step for track and station was closed by a pass

    def asks(self, step: Step, waits: bool) -> bool:
        game = self.game
        match step:
            case StockTurn1825():
                return waits or self.asks_player(step)
            case Build():
                return step.may_lay(game)
            case PlaceStations(name):
                return self.built_in != game.state.turn and (waits or self.could_place_on_credit(name))
            case Lease() | ReceiverBuys():
                return waits
            case RunTrains(name) if in_receivership(game.companies[name]):
                return any(asking.stops_in_reach(game, game.companies[name]))
            case BuyTrains1825(name) if not waits:
                company = game.companies[name]
                sellers = (seller for seller in game.companies if seller != name)
                return asking.has_room(game, company) and company.cash > 0 and any(map(game.depot.stock_of, sellers))
        return super().asks(step, waits)

    def asks_player(self, turn: StockTurn1825) -> bool:
        game, player = self.game, self.game.players[turn.player]
        if turn.sold_last and any(name in player.shares for name in turn.bought):
            return True  # it has forgotten the purchase, and would let that be sold
        if game.state.round.number > 1 and any(
            self.could_halve(player, name) for name in player.shares if name not in turn.bought
        ):
            return True
        if turn.bought or game.shares.certificates(player) >= game.shares.limit_for(player):
            return False
        if player.cash >= CHEAPEST_START and not all(company.started for company in game.companies.values()):
            return True
        sold = game.find(StockRound).sold
        unowned = (private.id for private in game.state.privates.values() if private.owner is None)
        return player.cash > 0 and any((player.id, name) not in sold for name in unowned)

    def could_halve(self, player: Player, name: str) -> bool:
        """It sells half a minor's director's certificate if any other player has a share."""
        company = self.game.companies[name]
        return is_minor(self.game, company) and bool(self.game.shares.largest_other_holding(player, company))

    def could_place_on_credit(self, name: str) -> bool:
        game, company = self.game, self.game.companies[name]
        cities = (spot for spot in game.board.reach(name).stops if spot[1][0] == "c")
        return in_receivership(company) and any(asking.has_space(game, company, spot) for spot in cities)

    def go_by(self, step: Step) -> None:
        if isinstance(step, Build) and step.may_lay(self.game):
            self.built_in = self.game.state.turn
        super().go_by(step)

    def watch(self, event: Event) -> None:
        super().watch(event)
        if isinstance(event, MinorFormed):
            self.trains.number_own(self.game.companies[event.company].trains[-1])
        elif isinstance(event, TrainBorrowed):
            self.trains.lease(self.game.companies[event.company].trains[-1])


def is_old(action: Action) -> bool:
    """Whether it may be one that the site would take no longer."""
    if action.type == "buy_train":
        return bool(int(action.price or 0) % 10)
    tanks = (route for route in action.routes or () if route.train.rpartition("-")[0] in TANKS)
    return any(len(set(route.hexes)) < len(route.hexes) for route in tanks)


def city_numbers(face: Face) -> list[int]:
    """As the site has them."""
    return CITY_NUMBERS.get(face.tile.id) or list(range(len(face.cities)))


class Reader1825(Site1825, Reader):
    lists_every_rotation = True
    met_fault = False  # that of the lost dividend

    def options(self, record: Record, actions: Sequence[Action]) -> list[str]:
        old = [OLD_SITE] if any(map(is_old, actions)) else []
        return [*record.options, LENIENT, LOST_DIVIDEND, *old]

    def read(self) -> None:
        super().read()
        if not self.met_fault:
            options = tuple(name for name in self.game.setup.options if name != LOST_DIVIDEND)
            self.game.setup = replace(self.game.setup, options=options)

    def watch(self, event: Event) -> None:
        super().watch(event)
        if isinstance(event, TurnBegan) and is_faulty_turn(self.game):
            self.met_fault = True

    def take(self, action: Action) -> None:
        game = self.game
        if action.type == "run_routes" and not game.over and isinstance(game.step, Lease):
            self.play(game.decisions[0].player, Pass())
            if self.pays_debt(action):
                return
        if action.type == "pass" and not game.over and isinstance(game.step, Build):
            self.built_in = game.state.turn
        super().take(action)

    def translate(self, action: Action) -> Move:
        match action.type:
            case "sell_company":
                return SellPrivate(action.company)
            case "special_buy":
                return BorrowTrain(action.description)
            case "run_routes":
                return Run(self.paired([self.route(route) for route in action.routes or ()]))
        return super().translate(action)

    def city(self, action: Action) -> Spot:
        hex, city = super().city(action)
        numbers = city_numbers(self.game.board.face(hex)) if hex in self.game.board.faces else []
        return (hex, f"c{numbers.index(int(city[1:]))}") if int(city[1:]) in numbers else (hex, city)

    def paired(self, routes: list[Route]) -> tuple[Route, ...]:
        """Two 2-trains that share a stop are one, unless each could run by itself."""
        company = self.game.company(self.game.state.operating or "")
        stations = set(self.game.routes.stations(company))

        def stands_alone(route: Route) -> bool:
            ends = route.path[0], route.path[-1]
            return all(stop[0] == "c" for _, stop in ends) and not stations.isdisjoint(ends)

        def joined(first: Route, second: Route) -> Route | None:
            if {first.train, second.train} != {PAIRED} or (stands_alone(first) and stands_alone(second)):
                return None
            for start in (first.path, first.path[::-1]):
                for rest in (second.path, second.path[::-1]):
                    ends = start[0], rest[-1]
                    if (
                        start[-1] == rest[0]
                        and all(stop[0] == "c" for _, stop in ends)
                        and not stations.isdisjoint(ends)
                    ):
                        return Route(PAIRED, start + rest[1:])
            return None

        run, left = [], list(routes)
        while left:
            route = left.pop(0)
            for other in left:
                if pair := joined(route, other):
                    route = pair
                    left.remove(other)
                    break
            run.append(route)
        return tuple(run)

    def check_names(self, action: Action, move: Move) -> None:
        leased = self.trains.leased
        if action.routes and leased:
            action = replace(action, routes=[route for route in action.routes if route.train != leased[1]])
        super().check_names(action, move)

    def check_revenue(self, action: Action, run: TrainsRan) -> None:
        """There may be more routes than ours, so the halves of a pair are added up."""
        stored = [route.revenue for route in action.routes or ()]
        if None not in stored and (total := sum(filter(None, stored))) != run.revenue:
            money = self.game.money
            raise BadRecord(f"The record has {money(total)} for this run, but it earns {money(run.revenue)}.")


class Writer1825(Site1825, Writer):
    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.open_in = 0  # the last turn in which we passed the track, and left the site's step open for a station

    def options(self) -> list[str]:
        return [name for name in super().options() if name not in (LENIENT, LOST_DIVIDEND, OLD_SITE)]

    def watch(self, event: Event) -> None:
        super().watch(event)
        if isinstance(event, DividendPaid) and is_faulty_turn(self.game):
            self.refuse(f"by a fault it would leave out the dividend step of {event.company}, which follows a closure")

    def spell(self, player: int, move: Move) -> list[Action]:
        game, step = self.game, self.game.step
        match move:
            case Pass() if isinstance(step, Lease):
                return []
            case Pass() if isinstance(step, Build):
                if any(isinstance(later, PlaceStations1825) and later.waits(game) for later in step.later(game)):
                    self.open_in = game.state.turn
                    return []
                self.built_in = game.state.turn
            case PlaceStation() if isinstance(step, PlaceStations) and self.open_in == game.state.turn:
                return [*super().spell(player, move), self.answer(step)]
            case SellPrivate(private):
                action = self.by(player, "sell_company")
                action.company, action.price = private, fetches(game, private)
                return [action]
            case BorrowTrain(train):
                action = self.by(self.actor(step), "special_buy")
                action.description, action.cost = train, Figures.of(game).lease_fee
                return [action]
            case Run():
                return [self.spell_run(move)]
        actions = super().spell(player, move)
        if isinstance(move, BuyShare) and not actions[0].shares:
            company = game.companies[move.company]
            actions[0].shares = [f"{company.id}_0"]
            actions[0].percent = game.shares.percent(company, game.shares.president_shares(company))
        return actions

    def city(self, hex: str, city: str) -> str:
        return f"{self.tiles.id_on(hex)}-{city_numbers(self.game.board.face(hex))[int(city[1:])]}"

    def spell_run(self, run: Run) -> Action:
        game, company = self.game, self.game.companies[str(self.game.step.acts_for())]
        action, unused = self.by(company.id, "run_routes"), list(company.trains)
        accounts = game.routes.itemise(company, run.routes)
        if sum(account.revenue for account in accounts) < Own.of(game).debt:
            self.refuse("it takes no run that leaves a debt unpaid")
        action.routes = []
        for account in accounts:
            route, parts = account.route, [(account.route, account.revenue)]
            if routes_of(game).engines(route) > 1:
                if len(stops := stops_of(route.path)) > 3:
                    self.refuse("it has no double heading through a halt")
                middle, last = route.path.index(stops[1]), account.calls[-1].value
                parts = [
                    (Route(PAIRED, route.path[: middle + 1]), account.revenue - last),
                    (Route(PAIRED, route.path[middle:]), last),
                ]
            for part, revenue in parts:
                action.routes.append(self.route(part, unused))
                action.routes[-1].revenue = revenue
        return action

    def complete(self, action: Action, events: list[Event]) -> None:
        if not action.routes:
            super().complete(action, events)


READER, WRITER = Reader1825, Writer1825
