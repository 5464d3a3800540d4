"""One player's standing orders, and how they follow the game."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import msgspec

from bot.moderator.standing import rounds
from bot.moderator.standing.order import Order, Play, Stop
from bot.orders.guesses import hurts
from bot.store.records import Kept, Seat
from engine.box import catalogue
from engine.errors import IllegalMove
from engine.events import Event
from engine.game import Game
from engine.game.codec import kinds_of
from engine.game.step import PASS
from engine.moves import BuyTrain
from engine.rounds.stock import StockTurn
from renderers.text.wording import listed

MOST_ENDED = 40


class _Stored(msgspec.Struct):
    orders: list[dict[str, Any]] = []
    closing: int = -1
    left_open: int = -1


_KEPT = Kept("standing", _Stored)


@dataclass
class Book:
    player: int
    orders: list[Order] = field(default_factory=list)
    closing: int = -1  # a stock turn that an order has played, and that ends once any question is settled
    left_open: int = -1  # a turn that is left to the owner: they said `wait`, or an order stopped in it
    news: list[str] = field(default_factory=list)  # for the owner

    @classmethod
    def of(cls, seat: Seat, title: str = "") -> "Book":
        """Give the game's title, since two titles may each have an order of one name."""
        stored = _KEPT.get(seat)
        kinds = _kinds_of_order(title) if stored.orders else {}
        orders: list[Order] = [msgspec.convert(fields, kinds[fields["type"]]) for fields in stored.orders]
        return cls(seat.player, orders, stored.closing, stored.left_open)

    def keep(self, seat: Seat) -> None:
        forgotten = sorted((order for order in self.orders if order.ended), key=lambda o: -o.ended)[MOST_ENDED:]
        orders = [msgspec.to_builtins(order) for order in self.orders if order not in forgotten]
        _KEPT.set(seat, _Stored(orders, self.closing, self.left_open))

    @property
    def standing(self) -> list[Order]:
        return sorted((order for order in self.orders if not order.ended), key=lambda order: order.rank)

    def add(self, order: Order) -> list[Order]:
        """Returns the standing ones that it replaces."""
        replaced = [earlier for earlier in self.standing if order.replaces(earlier)]
        self.orders = [earlier for earlier in self.orders if not order.replaces(earlier)] + [order]
        return replaced

    def watch(self, game: Game, events: Sequence[Event], position: int) -> None:
        """End the orders that these events, which led to this position, have stopped or used up."""
        for order in self.standing:
            alarms = order.alarms(game)
            for event in events:
                order.notice(game, self.player, event, position)
                if order.ended or order.lapses_at(event):
                    order.ended = position
                elif why := next(filter(None, (alarm.rings(game, self.player, event) for alarm in alarms)), None):
                    self.stop(order, why, game, position)
            if not order.ended and order.is_done(game, self.player):
                order.ended = position

    def stop(self, order: Order, why: str, game: Game, position: int) -> None:
        stopped = [order, *(o for o in self.standing if o is not order and o.stands_in_for(order, game))]
        names = listed(f"`{each.text(game)}`" for each in stopped)
        subject = f"orders {names} have" if stopped[1:] else f"order {names} has"
        self.news.append(f"Your standing {subject} stopped: {why.rstrip('.')}.")
        for each in stopped:
            each.ended, each.why = position, self.news[-1]

    def answer(self, game: Game, position: int) -> tuple[Order | None, Play] | None:
        """What is played for the awaited owner, and by which order. `position` is the one that it would lead to."""
        turn = game.state.turn
        if turn == self.left_open:
            return None
        if turn == self.closing and isinstance(game.step, StockTurn) and not game.step.duty(game, self.player):
            return None, Play.of(game, self.player, PASS)
        for order in self.standing:
            try:
                play = _answer(order, game, self.player)
            except (Stop, IllegalMove) as reason:
                self.stop(order, str(reason), game, position - 1)
                self.left_open = turn
                return None
            if play:
                order.ended = position if order.once else 0
                if play.keeps_open:
                    self.left_open = turn
                elif isinstance(game.step, StockTurn):
                    self.closing = turn
                return order, play
        return None


def _kinds_of_order(title: str) -> dict[str, type]:
    """The shared ones and the title's own, by name."""
    titles = [title] if title else catalogue.names()
    for each in titles:
        rounds.learn(each)
    owners = {"", *map(catalogue.module_name, titles)}
    return {kind.__name__: kind for kind in kinds_of(Order) if catalogue.owner_of(kind) in owners}


def _answer(order: Order, game: Game, player: int) -> Play | None:
    play = order.answer(game, player)
    if order.names_its_move:
        return play
    if play and any(hurts(game, move) or (isinstance(move, BuyTrain) and move.with_cash) for move in play.moves):
        raise Stop("it would do something that you must name yourself, in your turn")
    return play
