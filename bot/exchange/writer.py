"""Writing our moves as the site's actions, with the passes that it would have asked for."""

from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from typing import NoReturn

from msgspec.structs import replace

from bot import orders
from bot.exchange.record import Action, BadRecord, RecordedRoute
from bot.exchange.routes import legs_of
from bot.exchange.site import Site
from engine.box.house_rules import spelt
from engine.errors import IllegalMove
from engine.events import Event, GameEnded, TrainsRan
from engine.game import Game
from engine.game.offers import Offer
from engine.game.rulings import AlwaysAsk, EndGame, Rename
from engine.game.stations import ChooseCity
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
from engine.rounds.stock import StockTurn
from engine.state import Train
from engine.summary import summary

Playing = tuple[bytes, int, Move]  # a position, a player and their move


class Writer(Site):
    """A title's dialect overrides `spell`, and whatever else it must."""

    title_there = ""  # where the site spells it otherwise

    usual_there: tuple[str, ...] = ()  # options of ours that only follow the site, which has no name for them

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.actions: list[Action] = []
        self.to_come: deque[tuple[int, Move]] = deque()
        self.playing: Playing | None = None  # what a refusal names
        self.causes: list[Playing | None] = []  # of each action
        self.lacking = [o.id for o in game.edition.box.options if o.id in game.setup.options and not o.on_18xx_games]
        self.without_them: Game | None = None  # the same game without those options, played alongside
        if self.lacking:
            others = tuple(name for name in game.setup.options if name not in self.lacking)
            self.without_them = Game.start(replace(game.setup, options=others))

    def options(self) -> list[str]:
        return [name for name in self.game.setup.options if name not in (*self.lacking, *self.usual_there)]

    def seed(self) -> int:
        """A title that deals by chance gives its seed away here, and so must have nothing more to hide."""
        return 0

    def write_all(self, moves: Sequence[tuple[int, Move]]) -> None:
        self.actions += self.owed
        self.owed.clear()
        self.to_come = deque(moves)
        while self.to_come:
            self.write(*self.to_come.popleft())

    def write(self, player: int, move: Move) -> None:
        game, step = self.game, self.game.step
        if not isinstance(step, Offer):
            actions = self.actions_for(player, move)
        else:
            if isinstance(move, Accept | Decline | Withdraw):
                move = replace(move, offer=step.number)  # a title may have left earlier offers out
            with game.without(step):
                if isinstance(move, Accept):
                    actions = self.actions_for(step.by, game.codec.move(step.move), agreed=True)
                else:
                    actions = self.actions_for(player, move)
        alike = self.without_them is not None and self.without_them.decisions == game.decisions
        events = self.play(player, move)
        if self.without_them and (alike or actions or not isinstance(move, Pass)):
            self.check_options(self.without_them, player, move)
        for action in actions:
            self.complete(action, events)
        self.actions += actions + self.owed
        self.causes += [self.playing] * (len(self.actions) - len(self.causes))
        self.owed.clear()

    def actions_for(self, player: int, move: Move, agreed: bool = False) -> list[Action]:
        """The site knows nothing of offers, nor of steps that it has gone by."""
        game = self.game
        if isinstance(move, Decline | Withdraw | AlwaysAsk | Rename):
            return []
        if not agreed and self.is_only_offered(player, move):
            return []
        self.playing = game.save(), player, move
        if not self.is_ahead():
            return self.spell(player, move)
        if move == self.unasked_move(game.step):
            return []
        return self.spell_late(player, move)

    def is_only_offered(self, player: int, move: Move) -> bool:
        game = self.game
        return not isinstance(move, Pass) and game.judge(player, move).consent(game, move) not in (None, player)

    # What the site cannot play

    def refuse(self, reason: str) -> NoReturn:
        """Name the move that is being written, and say why the site would not follow it."""
        what = "this game"
        if self.playing:
            position, player, move = self.playing
            game = Game.load(self.game.setup, position)
            what = f"{game.name(player)}'s move `{orders.spell(game, move)}` in {game.state.round.label}"
        raise BadRecord(f"18xx.games cannot play {what}: {reason}. Export the game as orders instead.")

    def blame(self, number: int) -> None:
        """Have a refusal name the move that led to the action of this running number."""
        self.playing = self.causes[number - 1] if number else None

    def check_options(self, other: Game, player: int, move: Move) -> None:
        """An option that the site lacks does no harm for as long as it makes no difference."""
        with suppress(IllegalMove):
            other.play(player, move)
            if self.is_ahead() or summary(other) == summary(self.game):
                return
        self.refuse(f"it has no option {' or '.join(map(spelt, self.lacking))}, which makes a difference there")

    def spell_late(self, player: int, move: Move) -> list[Action]:
        """The actions for a move at a step that the site has gone by."""
        if isinstance(move, EndGame) and self.ends_alike():
            return self.spell(player, move)
        if isinstance(move, Exchange) and self.actions[-1].type == "pass":
            self.actions[-1:-1] = self.spell(player, move)  # it takes an exchange in anybody's turn
            return []
        if isinstance(move, Exchange) and self.exchange_comes_in_time(player, move):
            return self.spell(player, move)
        self.refuse(f"it has no {self.game.step.name} step there, and has gone on")

    def ends_alike(self) -> bool:
        """Whether the scores are the same once we have come as far as the site."""
        site = type(self)(self.game.copy())
        while site.is_ahead():
            site.play(site.game.decisions[0].player, site.unasked_move(site.game.step))
        ours, theirs = ([game.shares.worth(player) for player in game.players] for game in (self.game, site.game))
        return ours == theirs and not site.game.over

    def exchange_comes_in_time(self, player: int, move: Exchange) -> bool:
        """Whether the site is still in this round, and the exchange gives the player nothing more to do."""
        after = Site(self.game.copy())
        after.play(player, move)
        waits = after.game.state.turn == self.game.state.turn and not after.is_ahead()
        others = (StockTurn(other) for other in self.game.clockwise(player)[1:])
        return not waits and any(self.asks(turn, waits=False) for turn in others)

    def watch(self, event: Event) -> None:
        super().watch(event)
        if isinstance(event, GameEnded) and event.reason == "stalled":
            self.refuse("nobody has anything to decide after it, and the site never ends such a game")

    # From moves to actions

    def spell(self, player: int, move: Move) -> list[Action]:
        """The actions for a move that is about to be played."""
        game = self.game
        action = self.by(getattr(move, "using", "") or self.actor(game.step), "pass")
        match move:
            case Pass():
                action = self.answer(game.step)
            case Bid(lot, amount):
                field = "company" if lot in game.edition.privates else self.by(lot, "bid").entity_type
                action.type, action.price = "bid", amount
                setattr(action, field, lot)
            case BuyPrivate(private, price):
                action.type = "bid" if game.state.round.kind == "Auction" else "buy_company"
                action.company, action.price = private, price
                if action.type == "buy_company" and action.entity_type == "player":
                    self.check_trade(private)
            case Par(company, price):
                row, column = game.market.par_cell(price)
                action.type, action.corporation, action.share_price = "par", company, f"{price},{row},{column}"
            case BuyShare() | Exchange() | SellShares() | Issue() | Redeem():
                action = self.spell_trade(player, move)
            case LayTile(hex, _, rotation):
                action.type, action.hex, action.rotation = "lay_tile", hex, rotation
                action.tile = self.tile_id(move)
            case PlaceStation(hex, city):
                action.type, action.city = "place_token", self.city(hex, city)
                action.slot = len(game.board.occupants((hex, city)))
                if not isinstance(game.step, ChooseCity):
                    action.tokener = game.step.acts_for()
            case Run(routes):
                trains = list(game.companies[str(action.entity)].trains)
                action.type, action.routes = "run_routes", [self.route(route, trains) for route in routes]
            case Dividend(kind):
                action.type, action.kind = "dividend", "payout" if kind == "pay" else kind
            case BuyTrain():
                self.spell_purchase(action, move)
            case Discard(train, company):
                action.entity = company or action.entity
                action.type, action.train = "discard_train", self.train_id(str(action.entity), train)
            case Bankrupt():
                action.type = "bankrupt"
            case EndGame():
                action = self.by(player, "end_game")
            case _:
                self.refuse("it has no word for a correction, or for any move of that kind")
        return [action]

    def check_trade(self, private: str) -> None:
        if share := self.game.edition.privates[private].share:
            self.refuse(f"it would try to hand the buyer of {private} the free {share} share again")

    def spell_trade(self, player: int, move: BuyShare | Exchange | SellShares | Issue | Redeem) -> Action:
        game, certificates = self.game, self.certificates
        name = str(game.step.acts_for()) if isinstance(move, Issue | Redeem) else move.company
        match move:
            case BuyShare(_, source, count):
                action = self.by(game.step.trader(game, player).id, "buy_shares")
                action.shares = certificates.first(name, source, size=count)
            case Exchange(private, _, source):
                action, count = self.by(private, "buy_shares"), 1
                action.shares = certificates.first(name, source)
            case SellShares(_, count, large):
                seller = game.step.trader(game, player).id
                action = self.by(seller, "sell_shares")
                action.shares = certificates.bundle(name, seller, count, large)
            case Issue(count, large):
                action = self.by(name, "sell_shares")
                action.shares = certificates.bundle(name, "treasury", count, large)
            case Redeem(count, large):
                action = self.by(name, "buy_shares")
                action.shares = certificates.bundle(name, "pool", count, large)
        action.percent = game.shares.percent(game.companies[name], count)
        return action

    def tile_id(self, lay: LayTile) -> str:
        return self.tiles.free_id(lay.tile)

    def city(self, hex: str, city: str) -> str:
        return f"{self.tiles.id_on(hex)}-{city[1:]}"

    def route(self, route: Route, unused: list[Train]) -> RecordedRoute:
        train = unused.pop(next(index for index, train in enumerate(unused) if train.name == route.train))
        return RecordedRoute(self.trains.id_of(train), legs_of(route.path), [hex for hex, stop in route.path if stop])

    def train_id(self, holder: str, label: str) -> str:
        trains = self.game.depot.counted(self.game.companies[holder]) + self.game.companies[holder].trains
        return self.trains.id_of(next(train for train in trains if train.label == label))

    def spell_purchase(self, action: Action, move: BuyTrain) -> None:
        action.type, action.price = "buy_train", move.price
        action.train = self.trains.on_sale(move.source, move.train)
        if move.source == "bank":
            action.variant = move.train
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
