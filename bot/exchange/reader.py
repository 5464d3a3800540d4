"""Playing the site's actions on our engine. Unless it is `strict`, this forgives a pass too many or too few."""

from collections.abc import Callable, Sequence
from itertools import pairwise

from bot.exchange.ledger import split_id
from bot.exchange.record import Action, BadRecord, Record, RecordedRoute, seat_names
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
from engine.powers import CompanyPower, PlaceFreeStation
from engine.rounds.auction import AuctionTurn, PrivateAuction
from engine.rounds.operating import LastCall
from engine.rounds.running import RunTrains
from engine.rounds.stock import StockTurn
from engine.rounds.trains import DiscardTrains
from engine.routes.earnings import Best
from engine.state import Owner

PATIENCE = 120  # seconds for one best run: nobody is waiting for it, as they are in a live game


def is_same_answer(action: Action, answer: Action) -> bool:
    same_actor = (str(action.entity), action.entity_type) == (str(answer.entity), answer.entity_type)
    return same_actor and action.type == answer.type and not action.routes


def is_taken_at_any_step(action: Action) -> bool:
    return (action.type, action.entity_type) in (("buy_company", "corporation"), ("buy_shares", "company"))


def describe(answer: Action) -> str:
    return f"`{answer.type}` by {answer.entity_type} {answer.entity}"


class Reader(Site):
    """A title's dialect overrides `translate`, and whatever else it must."""

    lists_every_rotation = False  # among the choices of `replay`, as the site does, and not one of each look

    def __init__(self, record: Record, actions: Sequence[Action]) -> None:
        names = seat_names(record.players)
        super().__init__(Game.new(record.title, names, record.seed, self.options(record, actions)))
        self.ids = [seat.name if seat.id is None else seat.id for seat in record.players]
        self.seats = {str(id): player for player, id in enumerate(self.ids)}
        self.strict = False
        self.actions = actions
        real = [(n, action) for n, action in enumerate(actions, 1) if action.type != "pass"]
        self.before_trades = {n for (n, _), (_, following) in pairwise(real) if self.trades_private(following)}
        self.n = 0  # the running number of the action being read, from 1
        self.acted_in = 0  # the last turn in which the record has an action
        self.before: Callable[[Move], None] | None = None  # sees the position in which each action is played

    def options(self, record: Record, actions: Sequence[Action]) -> list[str]:
        return record.options

    def read(self) -> None:
        self.catch_up()
        for action in self.actions:
            self.n += 1
            try:
                if not self.pays_debt(action):
                    self.take(action)
                    self.catch_up()
            except TurntableError as error:
                raise BadRecord(f"Action {action.id} ({action.type[:30]}) cannot be played: {error}") from None
        self.ask_everyone(False)

    def object(self, reason: str) -> None:
        """The site would not take this action, though it is plain what was meant."""
        if self.strict:
            raise BadRecord(reason)

    def take(self, action: Action) -> None:
        if action.type == "end_game":
            self.play(0, EndGame())
        elif action.type == "pass":
            self.take_pass(action)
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
        self.acted_in = game.state.turn
        self.name_certificates(action, move, owner)
        if self.strict:
            self.check_names(action, move)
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
        if game.over or isinstance(move, Exchange) or (isinstance(move, Discard) and move.company):
            return True
        if not self.awaited(owner):
            return False
        for power in game.title.powers:
            if isinstance(move, power.takes) and power.claims(game, move):
                return not isinstance(power, CompanyPower) or isinstance(game.step, power.during)
        return isinstance(move, game.step.takes)

    def pays_debt(self, action: Action) -> bool:
        """Whether the action only answers the site at a step that we have gone by."""
        for index, owed in enumerate(self.owed):
            if is_same_answer(action, owed):
                if index:
                    self.object(f"The site waits for {describe(self.owed[0])}.")
                del self.owed[: index + 1]
                if action.entity == self.game.state.operating:
                    self.acted_in = self.game.state.turn
                return True
        if self.owed:
            self.object(f"The site waits for {describe(self.owed[0])}.")
        if action.type == "pass" and any(owed.entity == action.entity for owed in self.owed):
            return True  # its run is still to come, so this closed a step before that
        if not is_taken_at_any_step(action):
            self.owed.clear()
        return False

    def catch_up(self) -> None:
        """Go by the steps at which only we would wait."""
        game = self.game
        while self.is_ahead() and (self.strict or not self.is_used_next()):
            self.play(game.decisions[0].player, self.unasked_move(game.step))

    def is_used_next(self) -> bool:
        """Whether the record goes on at this step all the same, as one that the site did not write may."""
        following = self.actions[self.n] if self.n < len(self.actions) else None
        if following is None or following.type in ("pass", "end_game"):
            return False
        return self.awaited(self.owner(following))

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
            self.object(f"The site waits for {describe(self.answer(step))}.")
            self.play(player, Pass())

    def comes_to_run(self, owner: Owner) -> bool:
        """The site also asks for the run of a company that has track to a stop but no legal route."""
        game = self.game
        while any(isinstance(step, RunTrains) and step.company == owner for step in game.agenda):
            if isinstance(game.step, RunTrains):
                return True
            self.object(f"The site waits for {describe(self.answer(game.step))}.")
            self.play(game.decisions[0].player, Pass())
        self.object("The site does not ask for that run.")
        return False

    def take_pass(self, action: Action) -> None:
        game, owner = self.game, self.owner(action)
        if game.over or not (self.awaited(owner) and isinstance(owner, str) == bool(game.step.acts_for())):
            self.object("The site does not ask for that pass.")
            return
        self.acted_in = game.state.turn
        if not is_same_answer(action, self.answer(game.step)):
            self.object(f"The site waits for {describe(self.answer(game.step))}.")
        if duty := game.step.duty(game, self.player_of(owner)):
            self.object(duty)
        else:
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
                return self.discard(action)
            case "bankrupt":
                return Bankrupt()
        raise BadRecord("There is no such move in this game.")

    def discard(self, action: Action) -> Discard:
        step, train = self.game.step, self.trains.name(action.train)
        is_early = isinstance(step, DiscardTrains) and step.company != action.entity
        return Discard(train, str(action.entity) if is_early else "")

    def is_on_sale(self, lot: str) -> bool:
        game = self.game
        return not game.over and isinstance(game.step, AuctionTurn) and game.find(PrivateAuction).unsold(game)[0] == lot

    def has_station_power(self, private: str) -> bool:
        powers = (power for power in self.game.title.powers if isinstance(power, CompanyPower))
        return any(power.private == private and PlaceStation in power.takes for power in powers)

    def share_move(self, action: Action) -> Move:
        if not action.shares:
            raise BadRecord("It names no certificate.")
        company = self.game.company(split_id(action.shares[0], "_")[0])
        sizes = [self.certificates.size(name) for name in action.shares]
        count = (action.percent or 0) // company.unit or sum(sizes)
        ordinary = (size for name, size in zip(action.shares, sizes, strict=True) if not name.endswith("_0"))
        large = tuple(sorted(size for size in ordinary if size > 1))
        own = action.entity == company.id and action.entity_type == "corporation"
        if action.type == "sell_shares":
            return Issue(count, large) if own else SellShares(company.id, count, large)
        if own:
            return Redeem(count, large)
        if len(action.shares) > 1:
            raise BadRecord("Certificates are bought one at a time.")
        source = self.certificates.source(action.shares[0])
        if action.entity_type == "company":
            is_reserved = self.certificates.holder(action.shares[0]) == "reserved"
            return Exchange(str(action.entity), company.id, "reserved" if is_reserved else source)
        return BuyShare(company.id, source, *large)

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
        match move:
            case SellShares():
                giver = owner
            case BuyShare(_, source) | Exchange(_, _, source):
                giver = source
            case Issue():
                giver = "treasury"
            case Redeem():
                giver = "pool"
            case _:
                return
        for certificate in action.shares:
            if self.certificates.holder(certificate) != giver:
                self.object(f"On the site {certificate} lies elsewhere.")
        self.certificates.expect(action.shares, giver)

    def check_names(self, action: Action, move: Move) -> None:
        """What the site reads in an action, and we have no need of."""
        step = self.game.step
        match move:
            case SellShares(_, count) | Issue(count) | Redeem(count):
                listed = sum(map(self.certificates.size, set(action.shares)))
                has_presidents = any(name.endswith("_0") for name in action.shares)
                if listed < count or (listed > count and not has_presidents):
                    self.object("The certificates listed do not add up.")
            case BuyTrain(train, "bank" | "pool" as source):
                if action.train != (first := self.trains.on_sale(source, train)):
                    self.object(f"The site sells {first} first.")
            case LayTile() if action.tile in self.tiles.on.values():
                self.object(f"Tile {action.tile} is on the map already.")
            case PlaceStation() if isinstance(step, PlaceFreeStation) and action.entity != self.actor(step):
                self.object(f"That station is placed in the name of {self.actor(step)}.")
        for route in action.routes or ():
            if route.train in self.trains.by_id and self.trains.holder(route.train) != action.entity:
                self.object(f"On the site train {route.train} is another company's.")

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
