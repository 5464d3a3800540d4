from bot.exchange.ledger import split_id
from bot.exchange.reader import Reader
from bot.exchange.record import Action, BadRecord, RecordedRoute
from bot.exchange.site import Site
from bot.exchange.writer import Writer
from engine.game.step import Step
from engine.moves import Bid, Move, Route, Run
from engine.rounds.stock import StockTurn
from engine.state import Owner, Train
from engine.titles.t18eu.minors import ExchangeTurn, TakeOverStation, home_of, minors_of
from engine.titles.t18eu.parts import PULLMAN, AuctionMinor, BuyMinor, CloseMinors, Figures, MergeMinor
from engine.titles.t18eu.stock import ChooseHome, needs_minor


class Site18EU(Site):
    def asks(self, step: Step, waits: bool) -> bool:
        game = self.game
        match step:
            case TakeOverStation():
                return True
            case StockTurn(player) if minors_of(game, player) and not step.bought:
                return True
        return super().asks(step, waits)


class Reader18EU(Site18EU, Reader):
    def owner(self, action: Action) -> Owner:
        """An exchange is recorded in the minor's name, but is its owner's move."""
        owner = super().owner(action)
        return self.player_of(owner) if (action.type, action.entity_type) == ("buy_shares", "minor") else owner

    def take(self, action: Action) -> None:
        step = None if self.game.over else self.game.step
        if action.type == "pass" and isinstance(step, ExchangeTurn) and self.owner(action) == step.player:
            everything = tuple(minor.id for minor in minors_of(self.game, step.player))
            if action.minor:  # as our first release wrote it
                self.object("The site closes all of a player's minors at once.")
            self.make(action, CloseMinors((action.minor,) if action.minor else everything))
        else:
            super().take(action)

    def translate(self, action: Action) -> Move:
        game, price = self.game, int(action.price or 0)
        match action.type:
            case "bid" if price >= Figures.of(game).minor_opening_bid:
                return Bid(action.minor, price)
            case "bid":
                return BuyMinor(action.minor, price) if price else AuctionMinor(action.minor)
            case "buy_shares" if action.entity_type == "minor" and action.shares:
                return MergeMinor(str(action.entity), split_id(action.shares[0], "_")[0])
            case "place_token" if isinstance(game.step, ChooseHome) and needs_minor(game):
                minors = minors_of(game, self.player_of(game.step.company))
                there = [minor.id for minor in minors if home_of(game, minor.id) == self.city(action)]
                if not there:
                    raise BadRecord("The president has no minor in that city.")
                return MergeMinor(there[0], game.step.company)
            case "run_routes":
                return self.run(action.routes or [])
        return super().translate(action)

    def run(self, recorded: list[RecordedRoute]) -> Run:
        """The Pullman names only a hex: its stop is the one there that another train visits."""
        routes = [self.route(route) for route in recorded if self.trains.name(route.train) != PULLMAN]
        visited = [spot for route in routes for spot in route.path if spot[1]]
        for index, route in enumerate(recorded):
            if self.trains.name(route.train) == PULLMAN:
                hexes = [hex for leg in route.connections for hex in leg]
                routes.insert(index, Route(PULLMAN, tuple(spot for spot in visited if spot[0] in hexes)[:1]))
        return Run(tuple(routes))


class Writer18EU(Site18EU, Writer):
    def spell(self, player: int, move: Move) -> list[Action]:
        game, action = self.game, self.by(player, "bid")
        match move:
            case AuctionMinor(minor):
                action.minor, action.price = minor, 0
            case BuyMinor(minor, price):
                action.minor, action.price = minor, price
            case MergeMinor(minor, company) if isinstance(game.step, ChooseHome):
                action = self.by(company, "place_token")
                action.city, action.slot = self.city(*home_of(game, minor)), 0
                action.tokener = company
            case MergeMinor(minor, company):
                action = self.by(minor, "buy_shares")
                pile = "treasury" if game.companies[company].treasury else "pool"
                action.shares, action.percent = self.certificates.first(company, pile, 1), 10
            case CloseMinors(minors):
                if len(minors) < len(minors_of(game, player)):
                    self.refuse("it closes all of a player's minors at once, and here that does not come to the same")
                action.type = "pass"
            case _:
                return super().spell(player, move)
        return [action]

    def route(self, route: Route, unused: list[Train]) -> RecordedRoute:
        recorded = super().route(route, unused)
        if route.train == PULLMAN:
            recorded.connections = [["local", route.path[0][0]]]
        return recorded


READER, WRITER = Reader18EU, Writer18EU
