"""Writing our moves as the site's actions, with the passes that it would have asked for."""

from bot.exchange.record import Action, BadRecord, RecordedRoute
from bot.exchange.routes import legs_of
from bot.exchange.site import Site
from engine.events import Event, TrainsRan
from engine.game import Game
from engine.game.offers import Offer
from engine.game.rulings import AlwaysAsk, EndGame, Rename
from engine.moves import (
    Accept,
    Bankrupt,
    Bid,
    BuyPrivate,
    BuyShare,
    BuyTrain,
    Decline,
    Discard,
    Dividend,
    Exchange,
    Issue,
    LayTile,
    Move,
    Par,
    Pass,
    PlaceStation,
    Redeem,
    Route,
    Run,
    SellShares,
    Withdraw,
)
from engine.state import Owner, Train


class Writer(Site):
    """A title's dialect overrides `spell`, and whatever else it must."""

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.actions: list[Action] = []
        self.offered: list[Action] = []  # written only if the offer is accepted

    def options(self) -> list[str]:
        return list(self.game.setup.options)

    def seed(self) -> int:
        """A title that deals by chance gives its seed away here, and so must have nothing more to hide."""
        return 0

    def write(self, player: int, move: Move) -> None:
        game = self.game
        if isinstance(move, Accept):
            actions = self.offered
        elif isinstance(move, Decline | Withdraw | AlwaysAsk | Rename):
            actions = []
        elif isinstance(offer := game.step, Offer):
            with game.without(offer):
                actions = self.spell(player, move)
        else:
            actions = self.spell(player, move)
        offers = game.state.offers
        events = self.play(player, move)
        if game.state.offers > offers:
            self.offered = actions
            return
        for action in actions:
            self.complete(action, events)
        self.actions += actions + [self.by(owner, "pass") for owner in self.unasked]
        self.unasked.clear()

    def by(self, owner: Owner, kind: str) -> Action:
        if isinstance(owner, int):
            return Action(kind, owner + 1, "player")
        if owner in self.game.edition.privates:
            return Action(kind, owner, "company")
        return Action(kind, owner, "minor" if self.game.edition.charters[owner].minor else "corporation")

    def spell(self, player: int, move: Move) -> list[Action]:
        """The actions for a move that is about to be played."""
        game = self.game
        action = self.by(getattr(move, "using", "") or game.step.acts_for() or player, "pass")
        match move:
            case Pass():
                pass
            case Bid(lot, amount):
                field = "company" if lot in game.edition.privates else self.by(lot, "bid").entity_type
                action.type, action.price = "bid", amount
                setattr(action, field, lot)
            case BuyPrivate(private, price):
                action.type = "bid" if game.state.round.kind == "Auction" else "buy_company"
                action.company, action.price = private, price
            case Par(company, price):
                row, column = game.market.par_cell(price)
                action.type, action.corporation, action.share_price = "par", company, f"{price},{row},{column}"
            case BuyShare(company, source) | Exchange(_, company, source):
                action = self.by(move.private if isinstance(move, Exchange) else player, "buy_shares")
                action.shares = self.certificates.first(company, "pool" if source == "pool" else "unsold", 1)
                action.percent = 10
            case SellShares(company, count):
                action = self.by(player, "sell_shares")
                action.shares, action.percent = self.certificates.first(company, player, count), count * 10
                if len(action.shares) < count:
                    ordinary = max(0, count - game.shares.president_shares(game.companies[company]))
                    action.shares = [*action.shares[:ordinary], f"{company}_0"]
            case Issue(count) | Redeem(count):
                action.type, holder = ("sell_shares", "unsold") if isinstance(move, Issue) else ("buy_shares", "pool")
                action.shares, action.percent = self.certificates.first(str(action.entity), holder, count), count * 10
            case LayTile(hex, tile, rotation):
                action.type, action.hex, action.rotation = "lay_tile", hex, rotation
                action.tile = self.tiles.free_id(tile)
            case PlaceStation(hex, city):
                action.type, action.city = "place_token", self.city(hex, city)
                action.slot = len(game.board.occupants((hex, city)))
            case Run(routes):
                trains = list(game.companies[str(action.entity)].trains)
                action.type, action.routes = "run_routes", [self.route(route, trains) for route in routes]
            case Dividend(kind):
                action.type, action.kind = "dividend", "payout" if kind == "pay" else kind
            case BuyTrain():
                self.spell_purchase(action, move)
            case Discard(train):
                action.type, action.train = "discard_train", self.train_id(str(action.entity), train)
            case Bankrupt():
                action.type = "bankrupt"
            case EndGame():
                action = self.by(player, "end_game")
            case _:
                raise BadRecord("This game has a correction or a move for which 18xx.games has no word.")
        return [action]

    def city(self, hex: str, city: str) -> str:
        return f"{self.tiles.id_on(hex)}-{city[1:]}"

    def route(self, route: Route, unused: list[Train]) -> RecordedRoute:
        train = unused.pop(next(index for index, train in enumerate(unused) if train.name == route.train))
        return RecordedRoute(self.trains.id_of(train), legs_of(route.path), [hex for hex, stop in route.path if stop])

    def train_id(self, holder: str, label: str) -> str:
        trains = self.game.depot.stock_of(holder) + getattr(self.game.companies.get(holder), "trains", [])
        return self.trains.id_of(next(train for train in trains if train.label == label))

    def spell_purchase(self, action: Action, move: BuyTrain) -> None:
        action.type, action.price, action.warranties = "buy_train", move.price, move.warranties or None
        if move.source == "bank":
            action.train = self.trains.next_id(move.train)
            action.variant = move.train + "*" * self.game.edition.trains[move.train][1].free_warranties
        else:
            action.train = self.train_id(move.source, move.train)
        if move.trade_in:
            action.exchange = self.train_id(str(self.game.step.acts_for()), move.trade_in)

    def complete(self, action: Action, events: list[Event]) -> None:
        """Add what is known only once the move has been played."""
        if action.type == "lay_tile":
            self.tiles.lay(action.hex, action.tile)
        if action.routes:
            run = next(event for event in events if isinstance(event, TrainsRan))
            for route, revenue in zip(action.routes, run.earnings, strict=True):
                route.revenue = revenue
