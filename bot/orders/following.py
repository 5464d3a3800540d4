"""Carrying out orders one after another, on a game that is thrown away if any of them fails."""

from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import replace

from bot.orders import reasons
from bot.orders.language import language_of, spell
from bot.orders.meaning import only_move
from bot.orders.phrases.runs import best_run, no_run
from bot.orders.reading.orders import Order, written
from bot.orders.reading.tokens import words_of
from bot.orders.refusals import Mendable
from bot.orders.scribe import Scribe
from bot.orders.turns import is_auction, is_awaited, later_steps, may_pass, step_for, turn_name
from bot.orders.words import Sense, Speaker
from engine.errors import IllegalMove
from engine.events import DividendPaid
from engine.game import Game
from engine.game.offers import Offer
from engine.game.step import PASS, Step
from engine.moves import Bid, BuyPrivate, BuyShare, Dividend, Move, Run, SellShares, Withdraw
from engine.rounds.operating import LastCall
from engine.rounds.running import PayDividend, RunTrains

# `no train` after a train means no more of them, but `no bid` after one of these takes it back.
_CONTRADICTED: dict[type[Move], tuple[type[Move], ...]] = {Bid: (Bid, BuyShare, SellShares), SellShares: (SellShares,)}


class NotYourTurn(IllegalMove):
    pass


class Follower:
    def __init__(self, game: Game, player: int, typed: bool, advice: bool, wary: bool = False) -> None:
        self.start, self.game, self.player = game, game.copy(), player
        self.scribe = Scribe(self.game, player)
        self.seat = Speaker(self.game, player, advice=advice, moves=self.scribe.moves)
        self.may_close = typed
        self.wary = wary
        self.ran = False  # it was told to run or pay, though perhaps there was nothing to do
        self.repeats: list[str] = []  # of the present order, those that have been played
        self.skipped: list[str] = []  # the steps in which something could have been done

    @property
    def can_act(self) -> bool:
        return not self.scribe.turn_is_over and is_awaited(self.game, self.player)

    @property
    def open_steps(self) -> list[Step]:
        return [self.game.step, *later_steps(self.game)] if self.can_act else []

    @property
    def is_before_run(self) -> bool:
        """Whether to go on one more step would run the trains."""
        return any(isinstance(step, RunTrains) for step in self.open_steps[:2])

    def fork(self) -> "Follower":
        """Another that has come as far, and can go its own way."""
        other = copy(self)
        other.game = self.game.copy()
        other.game.events = self.game.events
        other.scribe = self.scribe.on(other.game)
        other.seat = replace(self.seat, game=other.game, notes=[], moves=other.scribe.moves)
        other.skipped = []
        return other

    def steps_ahead(self) -> Iterator["Follower"]:
        """Forks at the present step, and at each later one of the turn that can be reached by skipping."""
        ahead = self.fork()
        while ahead.can_act:
            ahead.seat.company = ahead.game.step.acts_for() or ""
            yield ahead
            ahead = ahead.fork()
            try:
                ahead._skip()
            except IllegalMove:
                return

    def must_stop_at(self, order: Order) -> bool:
        """Where another player must decide, or a card has been drawn, the rest of the message waits."""
        if order.role in ("company", "next turn") and not self._names_present_turn(order):
            self.close()
        elif self.scribe.turn_is_over:
            return self.scribe.revealed and order.role not in ("done", "wait")
        if not self.scribe.moves or self.game.over or order.role == "wait":
            return False
        return self.scribe.revealed or not is_awaited(self.game, self.player)

    def follow(self, order: Order) -> None:
        self.repeats = []
        self.seat.company = "" if self.game.over else self.game.step.acts_for() or ""
        match order.role:
            case "wait":
                self.may_close = False
            case "player":
                if self.player not in (named := [sense.arguments["who"] for sense in order.senses]):
                    raise IllegalMove(f"You cannot give orders for {self.game.name(named[0])}.")
            case "company" | "next turn":
                self._enter(order)
            case "done":
                self._end_turn()
            case "pass":
                self._pass()
            case "skip":
                self._decline([sense.phrase.kind for sense in order.senses])
            case _:
                self._move(order)

    def close(self) -> None:
        """End the turn, if a typed message that has come so far does that."""
        if self.may_close and (self.scribe.closing or self.scribe.would_close(self.ran)):
            while self.scribe.can_close:
                self.scribe.play(PASS)

    # Turns

    def _names_present_turn(self, order: Order) -> bool:
        if self.scribe.turn_is_over:
            return False
        if order.role == "next turn":
            return not self.scribe.moves
        acting = (self.game.state.operating, self.game.step.acts_for())
        return any(sense.arguments["who"] in acting for sense in order.senses)

    def _enter(self, order: Order) -> None:
        game, scribe = self.game, self.scribe
        if scribe.turn_is_over and not game.over:
            scribe.enter_next_turn()
            self.ran = False
            if order.role == "next turn" and not scribe.operating:
                return
        if self._names_present_turn(order):
            return
        self._check_turn()
        acting = game.name(company) if (company := game.step.acts_for()) else ""
        if scribe.acted:
            whose = f"The turn of {acting}" if acting else "Your turn"
            raise Mendable(f"{whose} is not over. End it with 'done'.", before="done")
        if order.role == "next turn":
            raise Mendable("An operating turn is entered by the name of its company.", f"{acting}:")
        named = game.name(order.senses[0].arguments["who"])
        turn = f"{acting}'s turn" if acting else f"your own turn in {game.state.round.label}"
        raise Mendable(f"It is {turn}, not {named}'s.", f"{acting}:" if acting else "")

    def _check_turn(self) -> None:
        """Raise unless the player can act in the turn that the message is in."""
        game, scribe = self.game, self.scribe
        if game.over:
            raise IllegalMove("The game is over.")
        if scribe.turn_is_over:
            over = f"{game.name(scribe.operating)}'s turn" if scribe.operating else "Your turn"
            reason = f"{over} is over by then, and orders never spill into another turn."
            if not is_awaited(game, self.player):
                raise IllegalMove(reason)
            entry = f"{game.name(game.state.operating)}:" if game.state.operating else "next turn:"
            raise Mendable(f"{reason} To go on into your next one, say '{entry}' first.", before=entry)
        if isinstance(game.step, Offer) and game.step.by == self.player:
            scribe.play(Withdraw(game.step.number))
            self.seat.company = game.step.acts_for() or ""
        if not is_awaited(game, self.player):
            awaited = " and ".join(game.name(player) for player in game.step.actors(game))
            raise NotYourTurn(f"It is not your turn: the game waits for {awaited}.")

    def _end_turn(self) -> None:
        if self.scribe.turn_is_over:
            return
        try:
            self._check_turn()
        except NotYourTurn as reason:
            return self.seat.note(f"There was no turn to end. {reason}")
        if is_auction(self.game.step) and may_pass(self.game, self.player):
            raise Mendable("In an auction only 'pass' declines.", "pass")
        while self.can_act:
            self._skip(mention=self.scribe.operating is not None and not self.scribe.closing)

    def _pass(self) -> None:
        # After `buy PRR` has ended the turn, it is as spare as `done`.
        if not (self.scribe.turn_is_over and self.scribe.acted):
            self._check_turn()
            if declining := self.game.step.declining():
                self.scribe.play(declining)
            else:
                self._skip(mention=False)

    def _decline(self, kinds: list[type[Move]]) -> None:
        """`no lay`, `no bid`: pass the step for that kind of move, unless it has gone by."""
        if any(isinstance(move, _CONTRADICTED.get(kind, ())) for kind in kinds for move in self.scribe.moves):
            raise IllegalMove("That goes against an order before it. Send just the one that you mean.")
        if self.scribe.turn_is_over and self.scribe.moves:
            return
        self._check_turn()
        if kinds == [SellShares]:  # selling is no step of its own, so a purchase may follow
            return
        steps = [step for step in self.open_steps if set(kinds).isdisjoint(step.takes_early)]
        wanted = next(filter(None, (step_for(kind, steps) for kind in kinds)), None)
        if not self.scribe.operating and not self.scribe.moves and not wanted:
            raise IllegalMove(f"There is nothing of that kind to decline in your {turn_name(self.game.step)}.")
        if BuyPrivate in kinds and isinstance(self.game.step, LastCall):
            wanted = self.game.step
        while any(step is wanted for step in self.open_steps):
            self._skip(mention=self.game.step is not wanted)

    def _skip(self, mention: bool = True) -> None:
        """Go past the present step. Going past the run runs the best routes."""
        game, step = self.game, self.game.step
        if isinstance(step, RunTrains):
            self.seat.company = step.company
            self.scribe.play(best_run(self.seat))
            self.seat.note(f"You gave no run for {game.name(step.company)}, so I ran its best.")
        elif mention and (move := step.in_passing(game)):
            self.scribe.play(move)
        elif duty := step.duty(game, self.player):
            usual = spell(game, Dividend(step.kinds(game)[0])) if isinstance(step, PayDividend) else ""
            raise Mendable(duty, before=usual)
        else:
            begun = any(isinstance(move, step.takes) for move in self.scribe.moves[-1:])
            if mention and step.takes:
                self.skipped.append(f"more {step.name}" if begun else step.name)
            self.scribe.play(PASS)

    # Moves

    def _move(self, order: Order) -> None:
        times = 1
        senses: Sequence[Sense] = order.senses
        while len(self.repeats) < times and (found := self._find(senses)):
            sense, move = found
            sense = sense.settled_by(self.game, move)
            senses, times = [sense], sense.times
            if times < 1:
                raise IllegalMove("That would do nothing. To do nothing, say 'pass'.")
            if order.limit:
                order.limit.check(self.game, move)
            self._heed(order, sense, move)
            self.repeats.append(self.scribe.play(move))

    def _heed(self, order: Order, sense: Sense, move: Move) -> None:
        """A move that may be a mistake is held, unless it was given just as the bot itself would put it."""
        language = language_of(self.game)
        if caution := language.caution(self.seat, move, sense):
            spelling = spell(self.game, move)
            if self.wary and words_of(order.text) != words_of(spelling):
                raise Mendable(caution, written([spelling] * (sense.times - len(self.repeats))))
            self.seat.note(caution)
        for remark in language.remarks(self.seat, move):
            self.seat.note(remark)

    def _find(self, senses: Sequence[Sense]) -> tuple[Sense, Move] | None:
        """Skip to the step that the order is for, and find the one legal move that fits it there."""
        game, reason = self.game, None
        # A sealed bid can be replaced after it is in.
        if not game.over and any(s.phrase.anytime or (s.phrase.kind.sealed and s.is_for(game.step)) for s in senses):
            return only_move(self.seat, senses)
        while not self._is_moot(senses[0]):
            if self.scribe.turn_is_over and not reason and not self._may_be_for_next_turn(senses):
                reason = reasons.objection_before_end(self.start, self.player, self.scribe.moves, senses)
            if reason and not self.can_act:
                if is_awaited(game, self.player) and not (self.scribe.operating or self.repeats):
                    advice = "To go on into your next turn, say 'next turn:' first."
                    raise Mendable(f"{reason} {advice}", before="next turn:", rule=reason.rule)
                raise reason
            self._check_turn()
            self.seat.company = game.step.acts_for() or ""
            here = any(sense.is_for(game.step) for sense in senses)
            judges = (game.step, *game.title.powers)
            try:
                return only_move(self.seat, [sense for sense in senses if any(map(sense.is_for, judges))])
            except IllegalMove as error:
                # What is illegal in its own step may go on only to a twin of that step that comes straight after it.
                later = later_steps(game)[: int(may_pass(game, self.player)) if here else None]
                ahead = next((step for step in later if any(sense.is_for(step) for sense in senses)), None)
                if ahead is None and here:
                    raise
                if ahead is None:
                    raise reason or reasons.wrong_step(game, self.player, senses) or error from None
                reason = error if here else reasons.objection_of(ahead, game, self.player, senses)
            if reason and senses[0].phrase.kind is SellShares and isinstance(game.step, PayDividend):
                raise reason  # rather than ask for a dividend, which cannot bring on an emergency
            self._skip()
        return None

    def _may_be_for_next_turn(self, senses: Sequence[Sense]) -> bool:
        """Not so one more of what has just ended the turn, as in `buy two 2-trains`: that has met a limit."""
        again = any(isinstance(move, sense.phrase.kind) for move in self.scribe.moves[-1:] for sense in senses)
        return is_awaited(self.game, self.player) and not again

    def _is_moot(self, sense: Sense) -> bool:
        """Whether it asks for a run or a dividend about which there has turned out to be no choice."""
        game, kind = self.game, sense.phrase.kind
        company = game.companies.get(self.scribe.operating or "")
        if kind not in (Run, Dividend) or company is None or game.shares.runs(company) != self.player:
            return False
        while not step_for(kind, self.open_steps) and step_for(Run, self.open_steps):
            self._skip()  # a minor has no dividend step, but `pay` still goes past its run
        if step_for(kind, self.open_steps) or not (self.can_act or self.scribe.turn_is_over):
            return False
        if kind is Run:
            moot = not company.last_run and not game.routes.can_run(company)
            note = f"There was no run for {game.name(company.id)} to make."
            if moot and self.wary and company.trains and sense.phrase.meaning is not no_run:
                raise reasons.no_route(self.start, self.player, self.scribe.moves, company.id)
            if moot and (any(sense.arguments.get("parts", ())) or sense.arguments.get("worth")):
                raise IllegalMove(f"{game.name(company.id)} has no {'route' if company.trains else 'train'} to run.")
        elif company.minor and company.revenue:
            moot = sense.moves(Speaker(game, self.player, company.id)) != [Dividend("withhold")]
            note = "A minor always splits its revenue with its owner."
            if not moot:
                raise IllegalMove(note)
        elif company.revenue and (forced := self._forced_dividend()):
            moot, note = True, f"{company.id} can only {forced}{self._bar(company.id)}."
            if Dividend(forced) not in sense.moves(Speaker(game, self.player, company.id)):
                raise Mendable(note, spell(game, Dividend(forced)))
        else:
            moot, note = not company.revenue, "There was no revenue to pay or withhold."
        if moot:
            self.seat.note(note)
            self.ran = True
        return moot

    def _bar(self, company: str) -> str:
        """Why it could not pay. Its dividend step has gone by, so the position before the message must say."""
        steps = (step for step in self.start.agenda if isinstance(step, PayDividend) and step.company == company)
        return next((f" while {why}" for step in steps if (why := step.barred(self.start))), "")

    def _forced_dividend(self) -> str:
        """What became of the revenue straight after this message's run, if nobody was asked."""
        just_ran = self.scribe.moves and isinstance(self.scribe.moves[-1], Run)
        return next((event.kind for event in self.game.events if just_ran and isinstance(event, DividendPaid)), "")
