from bot.exchange.asking import stops_in_reach
from bot.exchange.ledger import split_id
from bot.exchange.reader import Reader
from bot.exchange.record import Action, BadRecord, RecordedRoute
from bot.exchange.site import Site
from bot.exchange.writer import Writer
from bot.titles.t18eu.records.closing import closing_all, rearrange
from engine.events import Event
from engine.game import Game
from engine.game.step import Step
from engine.mechanics.issuing import IssueOrRedeem
from engine.moves import Bid, LayTile, Move, Pass, Route, Run
from engine.rounds.stock import StockTurn
from engine.rounds.trains import BuyTrains
from engine.state import Owner, Train
from engine.titles.t18eu.minors import ExchangeTurn, TakeOverStation, home_of, minors_of
from engine.titles.t18eu.parts import PULLMAN, AuctionMinor, BuyMinor, CloseMinors, Figures, MergeMinor, MinorMerged
from engine.titles.t18eu.stock import ChooseHome, needs_minor
from engine.titles.t18eu.trains import pullmans


class Site18EU(Site):
    def asks(self, step: Step, waits: bool) -> bool:
        game = self.game
        match step:
            case TakeOverStation():
                return True
            case IssueOrRedeem(name) if game.companies[name].turns == 1:
                return False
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
            if action.minor:  # as our first release wrote it
                self.object("The site closes all of a player's minors at once.")
            self.make(action, CloseMinors((action.minor,)) if action.minor else closing_all(self.game, step.player))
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
    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.steep: set[str] = set()  # copies of tiles that have lain on a mountain: the site charges to upgrade them
        self.overpriced: set[str] = set()  # the hexes where such a copy had to be used again

    def write(self, player: int, move: Move) -> None:
        if isinstance(move, CloseMinors) and move != closing_all(self.game, player):
            self.playing = self.game.save(), player, move
            self.to_come.appendleft((player, move))
            if not rearrange(self.game, self.to_come):
                self.refuse("it closes all of a player's minors at once, and here that does not come to the same")
        else:
            super().write(player, move)

    def go_by(self, step: Step) -> None:
        self.check_duty(step)
        super().go_by(step)

    def check_duty(self, step: Step) -> None:
        """On the site another city of the same hex makes a route, and so a duty to own a train."""
        if not isinstance(step, BuyTrains):
            return
        game, company = self.game, self.game.companies[step.company]
        if company.minor or company.trains:
            return
        if any(not game.board.stop(spot).port for spot in stops_in_reach(game, company)):
            self.refuse(f"it would make {company.id} buy a train")

    def watch(self, event: Event) -> None:
        super().watch(event)
        if isinstance(event, MinorMerged) and PULLMAN in event.trains:
            company = self.game.companies[event.company]
            excess = len(company.trains) + len(event.trains) - self.game.depot.limit(company)
            if pullmans(company) and excess != 1:
                self.refuse(f"it would let {company.id} keep a Pullman that it must give up here")

    def tile_id(self, lay: LayTile) -> str:
        if lay.hex in self.overpriced:
            self.refuse("it would charge for a mountain there, since that copy of the tile has lain on one")
        edition = self.game.edition
        copy = self.tiles.free_id(lay.tile, avoid=self.steep)
        supply = edition.tiles[lay.tile].count
        later = [move for _, move in self.to_come if isinstance(move, LayTile)]
        is_spare = all(move.hex != lay.hex for move in later) and any(move.tile == lay.tile for move in later)
        if is_spare or (isinstance(supply, int) and split_id(copy, "-")[1] >= supply):
            copy = self.tiles.free_id(lay.tile)  # where it is never upgraded, such a copy does no harm
        if copy in self.steep:
            self.overpriced.add(lay.hex)
        terrain, mountain = edition.grid.hexes[lay.hex].terrain, Figures.of(self.game).mountain_second_cost
        if terrain and terrain.cost == mountain.after_paying and edition.tiles[lay.tile].colour == "yellow":
            self.steep.add(copy)
        return copy

    def spell(self, player: int, move: Move) -> list[Action]:
        game, action = self.game, self.by(player, "bid")
        if isinstance(move, Pass):
            self.check_duty(game.step)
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
            case CloseMinors():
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
