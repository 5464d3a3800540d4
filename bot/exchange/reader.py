"""Playing the site's actions on our engine. The site records more passes than we need; they are absorbed here."""

from collections.abc import Callable, Sequence
from itertools import pairwise

from bot.exchange.ledger import split_id
from bot.exchange.record import Action, BadRecord, Record, RecordedRoute
from bot.exchange.routes import path_of
from bot.exchange.site import Site
from engine.errors import TurntableError
from engine.events import Event, TrainsRan
from engine.game import Game
from engine.game.offers import Offer
from engine.game.rulings import AlwaysAsk, EndGame
from engine.moves import (
    Accept,
    Bankrupt,
    Bid,
    BuyPrivate,
    BuyShare,
    BuyTrain,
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
    Spot,
)
from engine.powers import CompanyPower
from engine.rounds.auction import AuctionTurn, PrivateAuction
from engine.rounds.operating import LastCall
from engine.rounds.running import RunTrains
from engine.rounds.stock import StockTurn
from engine.routes.earnings import Best
from engine.state import Owner

PATIENCE = 120  # seconds for one best run: nobody is waiting for it, as they are in a live game


class Reader(Site):
    """A title's dialect overrides `translate`, and whatever else it must."""

    def __init__(self, record: Record, actions: Sequence[Action]) -> None:
        names = [str(seat.name).strip() or f"Player {n}" for n, seat in enumerate(record.players, 1)]
        super().__init__(Game.new(record.title, names, record.seed, self.options(record, actions)))
        self.seats = {str(seat.name if seat.id is None else seat.id): n for n, seat in enumerate(record.players)}
        self.actions = actions
        real = [(n, action) for n, action in enumerate(actions, 1) if action.type != "pass"]
        self.before_trades = {n for (n, _), (_, following) in pairwise(real) if self.trades_private(following)}
        self.n = 0  # the running number of the action being read, from 1
        self.acted_in = 0  # the last turn in which the record has an action
        self.before: Callable[[Move], None] | None = None  # sees the position in which each action is played

    def options(self, record: Record, actions: Sequence[Action]) -> list[str]:
        return record.options

    def read(self) -> None:
        for action in self.actions:
            self.n += 1
            try:
                self.take(action)
            except TurntableError as error:
                raise BadRecord(f"Action {action.id} ({action.type[:30]}) cannot be played: {error}") from None
        self.ask_everyone(False)

    def take(self, action: Action) -> None:
        if action.type == "end_game":
            self.play(0, EndGame())
        elif action.type == "pass":
            self.take_pass(self.owner(action))
        elif action.type != "run_routes" or action.routes or self.comes_to_run(self.owner(action)):
            self.make(action, self.translate(action))

    def make(self, action: Action, move: Move) -> list[Event]:
        """Play the move that an action stands for."""
        game, owner = self.game, self.owner(action)
        self.come_to(owner, move)
        if self.before:
            self.before(move)
        trade_follows = self.n in self.before_trades
        if trade_follows:
            self.ask_everyone(True)
        self.unasked.clear()
        self.acted_in = game.state.turn
        self.name_certificates(action, move, owner)
        events = self.play(self.player_of(owner), move)
        if not game.over and isinstance(game.step, Offer):
            events = self.play(game.step.to, Accept(game.step.number))  # the site takes consent as given
        if isinstance(move, LayTile):
            self.tiles.lay(move.hex, action.tile)
        elif isinstance(move, BuyTrain | Discard):
            self.name_trains(action, move)
        elif isinstance(move, Run):
            self.check_revenue(action, next(event for event in events if isinstance(event, TrainsRan)))
        if not trade_follows and self.trades_private(action):
            self.ask_everyone(False)
        return events

    # Who acts, and the passes between

    def owner(self, action: Action) -> Owner:
        """The player or company that acts. A private acts for its owner."""
        entity = str(action.entity)
        if action.entity_type == "player":
            if entity not in self.seats:
                raise BadRecord(f"There is no player {entity[:30]}.")
            return self.seats[entity]
        if action.entity_type == "company":
            owner = self.game.privates.named(entity).owner
            if owner is None:
                raise BadRecord(f"Nobody owns {entity}.")
            return owner
        return entity

    def player_of(self, owner: Owner) -> int:
        player = owner if isinstance(owner, int) else self.game.shares.runs(self.game.company(owner))
        if player is None:
            raise BadRecord(f"Nobody runs {owner}.")
        return player

    def awaited(self, owner: Owner) -> bool:
        step = self.game.step
        return owner in step.actors(self.game) if isinstance(owner, int) else step.acts_for() == owner

    def fits(self, owner: Owner, move: Move) -> bool:
        """Whether the game is at the step that this move belongs to."""
        game = self.game
        if game.over or isinstance(move, Exchange):
            return True
        if not self.awaited(owner):
            return False
        for power in game.title.powers:
            if isinstance(move, power.takes) and power.claims(game, move):
                return not isinstance(power, CompanyPower) or isinstance(game.step, power.during)
        return isinstance(move, game.step.takes)

    def come_to(self, owner: Owner, move: Move) -> None:
        """Close what the site closed without a word. A turn in which nothing was recorded is not passed over."""
        game = self.game
        while not self.fits(owner, move):
            player, step = game.decisions[0].player, game.step
            ours_only = isinstance(step, LastCall) or (isinstance(step, StockTurn) and not step.offers(game, player))
            if step.duty(game, player) or not (ours_only or game.state.turn == self.acted_in):
                if not self.awaited(owner):
                    raise BadRecord(f"It is {game.name(step.acts_for() or player)}'s turn.")
                return
            self.play(player, Pass())

    def comes_to_run(self, owner: Owner) -> bool:
        """The site also asks for the run of a company that has track to a stop but no legal route."""
        game = self.game
        while any(isinstance(step, RunTrains) and step.company == owner for step in game.agenda):
            if isinstance(game.step, RunTrains):
                return True
            self.play(game.decisions[0].player, Pass())
        return False

    def take_pass(self, owner: Owner) -> None:
        game = self.game
        if owner in self.unasked:
            del self.unasked[: self.unasked.index(owner) + 1]
            return
        if game.over or not (self.awaited(owner) and isinstance(owner, str) == bool(game.step.acts_for())):
            return
        self.unasked.clear()
        self.acted_in = game.state.turn
        if not game.step.duty(game, self.player_of(owner)):
            self.play(self.player_of(owner), Pass())

    def trades_private(self, action: Action) -> bool:
        return (action.type, action.entity_type) in (("buy_company", "player"), ("buy_shares", "company"))

    def ask_everyone(self, on: bool) -> None:
        """A player who could only trade a private is passed unasked, unless they have said otherwise."""
        for player in self.game.players:
            if player.always_ask != on and not self.game.over:
                self.play(player.id, AlwaysAsk(on))

    # From actions to moves

    def translate(self, action: Action) -> Move:
        using = str(action.entity) if action.entity_type == "company" else ""
        price = int(action.price or 0)
        match action.type:
            case "bid":
                lot = action.company or action.corporation or action.minor
                return BuyPrivate(lot, price) if self.is_on_sale(lot) else Bid(lot, price)
            case "buy_company":
                return BuyPrivate(action.company, price)
            case "par":
                return Par(action.corporation, split_id(f"par,{str(action.share_price).split(',')[0]}", ",")[1])
            case "buy_shares" | "sell_shares":
                return self.share_move(action)
            case "lay_tile":
                return LayTile(action.hex, split_id(action.tile, "-")[0], action.rotation or 0, using)
            case "place_token":
                return PlaceStation(*self.city(action), using if self.has_station_power(using) else "")
            case "run_routes":
                return Run(tuple(self.route(route) for route in action.routes or ()))
            case "dividend":
                return Dividend("pay" if action.kind == "payout" else action.kind)
            case "buy_train":
                return self.train_purchase(action, using)
            case "discard_train":
                return Discard(self.trains.name(action.train))
            case "bankrupt":
                return Bankrupt()
        raise BadRecord("There is no such move in this game.")

    def is_on_sale(self, lot: str) -> bool:
        game = self.game
        return not game.over and isinstance(game.step, AuctionTurn) and game.find(PrivateAuction).unsold(game)[0] == lot

    def has_station_power(self, private: str) -> bool:
        powers = (power for power in self.game.title.powers if isinstance(power, CompanyPower))
        return any(power.private == private and PlaceStation in power.takes for power in powers)

    def share_move(self, action: Action) -> Move:
        if not action.shares:
            raise BadRecord("It names no certificate.")
        company, own = self.game.company(split_id(action.shares[0], "_")[0]), action.entity_type == "corporation"
        size = self.game.shares.president_shares(company)
        count = (action.percent or 0) // 10 or sum(size if name.endswith("_0") else 1 for name in action.shares)
        if action.type == "sell_shares":
            return Issue(count) if own else SellShares(company.id, count)
        if own:
            return Redeem(count)
        if len(action.shares) > 1:
            raise BadRecord("Certificates are bought one at a time.")
        source = self.certificates.source(action.shares[0])
        if action.entity_type == "company":
            return Exchange(str(action.entity), company.id, source)
        return BuyShare(company.id, source)

    def city(self, action: Action) -> Spot:
        tile, number = split_id(action.city, "-")
        return self.tiles.hex_of(tile), f"c{number}"

    def route(self, route: RecordedRoute) -> Route:
        return Route(self.trains.name(route.train), path_of(self.game.board, route))

    def train_purchase(self, action: Action, using: str) -> BuyTrain:
        source, price = self.trains.holder(action.train), int(action.price or 0)
        new = (action.variant or self.trains.name(action.train)).rstrip("*")
        name = new if source == "bank" else self.trains.by_id[action.train].label
        trade_in = self.trains.name(action.exchange) if action.exchange else ""
        with_cash = price > self.game.company(str(self.owner(action))).cash
        return BuyTrain(name, source, price, trade_in, with_cash, using, action.warranties or 0)

    # Keeping up with the site's names and figures

    def name_certificates(self, action: Action, move: Move, owner: Owner) -> None:
        if isinstance(move, SellShares):
            self.certificates.expect(action.shares, owner)
        elif isinstance(move, BuyShare | Exchange | Issue | Redeem):
            from_pool = isinstance(move, Redeem) or getattr(move, "source", "") == "pool"
            self.certificates.expect(action.shares, "pool" if from_pool else "unsold")

    def name_trains(self, action: Action, move: BuyTrain | Discard) -> None:
        if isinstance(move, BuyTrain) and move.source != "bank":
            self.trains.moved(action.train, self.bought)
        if given_up := action.exchange or (isinstance(move, Discard) and action.train):
            name = self.trains.name(given_up)
            if train := next((train for train in reversed(self.game.state.train_pool) if train.name == name), None):
                self.trains.moved(given_up, train)

    def check_revenue(self, action: Action, run: TrainsRan) -> None:
        stored = [route.revenue for route in action.routes or () if route.revenue is not None]
        if len(stored) == len(run.routes) and sum(stored) != run.revenue:
            money = self.game.money
            raise BadRecord(f"The record has {money(sum(stored))} for this run, but it earns {money(run.revenue)}.")

    def best_run(self) -> Best:
        return self.game.routes.best(self.game.company(self.game.state.operating or ""), PATIENCE)
