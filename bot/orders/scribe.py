"""Playing one player's moves and writing them down as the shortest message that plays exactly them."""

from copy import copy
from typing import NamedTuple

from bot.orders.language import spell
from bot.orders.reading.orders import written
from bot.orders.turns import can_take_next_train, is_auction, is_awaited, later_steps, may_pass, step_for
from engine.events import Event, ShareBought, TrainBought
from engine.game import Game
from engine.game.offers import Offer
from engine.game.step import Step
from engine.moves import Dividend, Move, Pass, Run, Withdraw
from engine.rounds.running import PayDividend
from engine.rounds.stock import StockTurn


class Skip(NamedTuple):
    step: Step
    later: list[Step]
    must_be_said: bool = False  # going past the step without a word would make a move there


class Scribe:
    def __init__(self, game: Game, player: int) -> None:
        self.game, self.player = game, player
        self.moves: list[Move] = []
        self.events: list[Event] = []
        self._words: list[str] = []
        self.begin_turn()

    def on(self, game: Game) -> "Scribe":
        """Another that has written as much, for a copy of the game."""
        other = copy(self)
        other.game = game
        other.moves, other.events = list(self.moves), list(self.events)
        other._words, other._skips = list(self._words), list(self._skips)
        return other

    def begin_turn(self) -> None:
        self.turn = self.game.state.turn
        self.operating = self.game.state.operating
        self.acted = False  # with anything but a pass
        self.ran = False
        self.closing = False  # whether a typed message that stopped here would end the turn
        self._bought = False
        self._skips: list[Skip] = []  # the passes since the last other move

    @property
    def turn_is_over(self) -> bool:
        return self.game.over or self.game.state.turn != self.turn

    @property
    def revealed(self) -> bool:
        """Whether the last move showed something hidden."""
        return bool(self.moves) and any(event.reveals for event in self.game.events)

    @property
    def can_close(self) -> bool:
        """Whether ending the turn would pass the present step."""
        return not self.turn_is_over and may_pass(self.game, self.player) and not self.game.step.interrupts

    def play(self, move: Move) -> str:
        """Returns its spelling."""
        game, step = self.game, self.game.step
        if isinstance(step, Offer) and step.by == self.player and not isinstance(move, step.takes):
            self.play(Withdraw(step.number))
            return self.play(move)
        if isinstance(move, Pass):
            skip = Skip(step, later_steps(game), step.in_passing(game) is not None)
            self._play(move)
            self._skips.append(skip)
            return "pass"
        judge, words = game.judge(self.player, move), spell(game, move)
        purchases = len(step.bought) if isinstance(step, StockTurn) else 0
        self._play(move)
        # An order skips to the step that it belongs to, but a power can be used in any.
        while self._skips and self._goes_past(self._skips[-1], move, judge):
            self._skips.pop()
        self._words += ["pass"] * len(self._skips) + [words]
        self._skips, self.acted = [], True
        bought = TrainBought if self.operating else ShareBought
        if not isinstance(step, Offer):
            self._bought |= any(isinstance(event, bought) for event in game.events)
        self._bought |= isinstance(step, StockTurn) and len(step.bought) > purchases
        self.ran |= isinstance(move, Run | Dividend)
        self.closing = self.would_close(self.ran)
        return words

    def _play(self, move: Move) -> None:
        self.events += self.game.play(self.player, move)
        self.moves.append(move)

    @staticmethod
    def _goes_past(skip: Skip, move: Move, judge: object) -> bool:
        wanted = step_for(type(move), [skip.step, *skip.later])
        return wanted is judge and wanted is not skip.step and not skip.must_be_said

    def would_close(self, ran: bool) -> bool:
        game = self.game
        if not self.turn_is_over and any(step.keeps_turn_open(game) for step in (game.step, *later_steps(game))):
            return False
        if self._bought or not ran or self.turn_is_over or self.operating not in game.companies:
            return self._bought
        settled = not any(isinstance(step, PayDividend) for step in (game.step, *later_steps(game)))
        return settled and not can_take_next_train(game, game.companies[self.operating])

    def enter_next_turn(self) -> None:
        operating = self.game.state.operating
        self._words += [*self._ending(), f"{self.game.name(operating)}:" if operating else "next turn:"]
        self.begin_turn()

    @property
    def text(self) -> str:
        return written([*self._words, *self._ending()])

    def _ending(self) -> list[str]:
        skips = [skip.step for skip in self._skips]
        if self.closing and self.can_close:
            return ["pass"] * len(skips) + ["wait"]
        if self.closing and not any(step.interrupts for step in skips):
            return []
        if any(skip.must_be_said for skip in self._skips):
            return ["pass"] * len(skips)
        to_the_end = self.turn_is_over or not is_awaited(self.game, self.player)
        if skips and to_the_end and (self.operating or self.acted) and not any(map(is_auction, skips)):
            return ["done"]
        return ["pass"] * len(skips)
