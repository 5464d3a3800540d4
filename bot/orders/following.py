"""Carrying out orders one after another, on a game that is thrown away if any of them fails."""

from collections.abc import Iterable

from bot.orders.language import spell
from bot.orders.reading.orders import Order, Sense
from bot.orders.refusals import Mendable
from bot.orders.scribe import Scribe
from bot.orders.turns import is_auction, is_awaited, later_steps, may_pass, step_for
from bot.orders.words import Meant, Seat
from engine.choices import Amounts, Form
from engine.consent import Offer
from engine.errors import IllegalMove
from engine.game import Game
from engine.moves import Accept, Decline, Dividend, Move, Run, Withdraw
from engine.rounds.running import PayDividend, RunTrains
from engine.step import PASS, Step

_ANSWERS = (Accept, Decline, Withdraw)


class Several(Exception):
    """More than one legal move fits an order."""

    def __init__(self, moves: list[Move]) -> None:
        self.moves = moves


class NotYourTurn(IllegalMove):
    pass


class Follower:
    def __init__(self, game: Game, player: int, typed: bool, advice: bool) -> None:
        self.start, self.game, self.player = game, game.copy(), player
        self.scribe = Scribe(self.game, player)
        self.seat = Seat(self.game, player, advice=advice)
        self.may_close = typed
        self.ran = False  # it was told to run or pay, though perhaps there was nothing to do
        self.repeats: list[str] = []  # of the present order, those that have been played
        self.times = 1
        self.tried: Move | None = None  # the likeliest meaning of an order that has failed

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
        self.repeats, self.times, self.tried = [], 1, None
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
                self._decline(order.senses[0].phrase.kind)
            case _:
                self._move(order.senses)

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
            self.ran, entered = False, True
        else:
            entered = False
        if self._names_present_turn(order) or (entered and order.role == "next turn" and not scribe.operating):
            return
        self._check_turn()
        acting = game.step.acts_for()
        whose = f"{game.name(acting)}'s" if acting else "your"
        if scribe.acted:
            raise Mendable(f"{whose[0].upper()}{whose[1:]} turn is not over. End it with 'done'.", before="done")
        if order.role == "next turn":
            raise Mendable(f"It is now {whose} turn, which is entered by its name.", f"{game.name(acting or '')}:")
        named = game.name(order.senses[0].arguments["who"])
        turn = f"{whose} turn" if acting else f"your own turn in {game.state.round.label}"
        raise Mendable(f"It is {turn}, not {named}'s.", f"{game.name(acting)}:" if acting else "")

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
        self._check_turn()
        if is_auction(self.game.step) and may_pass(self.game, self.player):
            raise Mendable("In an auction only 'pass' declines.", "pass")
        while not self.scribe.turn_is_over and is_awaited(self.game, self.player):
            self._skip(note=bool(self.game.state.operating))

    def _pass(self) -> None:
        # After `buy PRR`, it means the same as `done`.
        if not (self.scribe.turn_is_over and self.scribe.acted):
            self._check_turn()
            self._skip(note=False)

    def _decline(self, kind: type[Move]) -> None:
        if self.scribe.turn_is_over and self.scribe.operating:
            return
        self._check_turn()
        if not self.game.state.operating and not step_for(kind, [self.game.step, *later_steps(self.game)]):
            raise IllegalMove(f"There is nothing of that kind to decline in your {self.game.step.name}.")
        while not self.scribe.turn_is_over and step_for(kind, [self.game.step, *later_steps(self.game)]):
            if not is_awaited(self.game, self.player):
                return
            declined = issubclass(kind, self.game.step.takes)
            self._skip(note=not declined)
            if declined and (self.scribe.turn_is_over or not issubclass(kind, self.game.step.takes)):
                return

    def _skip(self, note: bool) -> None:
        """Go past the present step. Going past the run runs the best routes."""
        game, step = self.game, self.game.step
        if isinstance(step, RunTrains):
            (best,) = (choice for choice in self.seat.choices(Run) if isinstance(choice, Form))
            self.scribe.play(best.example())
            self.seat.note(f"You gave no run for {game.name(step.company)}, so I ran its best.")
        elif duty := step.duty(game, self.player):
            raise Mendable(
                duty, before=spell(game, Dividend(step.kinds(game)[0])) if isinstance(step, PayDividend) else ""
            )
        else:
            if note and step.offers(game, self.player) and not self.scribe.closing:
                self.seat.note(f"Skipped: {f'{game.name(acting)} ' if (acting := step.acts_for()) else ''}{step.name}.")
            self.scribe.play(PASS)

    # Moves

    def _move(self, senses: tuple[Sense, ...]) -> None:
        while len(self.repeats) < self.times:
            if not (found := self._find(senses)):
                return
            sense, move = found
            senses, self.times = (sense,), sense.arguments.get("times", 1)
            if self.times < 1:
                raise IllegalMove("That would buy nothing. To do nothing, say 'pass'.")
            words = spell(self.game, move)
            self.scribe.play(move)
            self.repeats.append(words)

    def _find(self, senses: tuple[Sense, ...]) -> tuple[Sense, Move] | None:
        """Skip to the step that the order is for, and find the one legal move that fits it there."""
        game, reason = self.game, None
        if any(sense.phrase.anytime for sense in senses) and not game.over:
            return self._only(senses)
        if not self.scribe.turn_is_over and not is_awaited(game, self.player):
            # A sealed bid can be replaced after it is in.
            replacing = [sense for sense in senses if sense.phrase.kind.sealed and self._is_for_now(sense)]
            if replacing:
                return self._only(replacing)
        while True:
            if self._is_moot(senses[0]):
                return None
            if reason and (self.scribe.turn_is_over or not is_awaited(game, self.player)):
                raise reason
            if self.scribe.turn_is_over and (earlier := self._reason_in_last_turn(senses)):
                raise earlier
            self._check_turn()
            self.seat.company = game.step.acts_for() or ""
            later, here = later_steps(game), [s for s in senses if issubclass(s.phrase.kind, game.step.takes)]
            ahead = next(filter(None, (step_for(s.phrase.kind, later[: 1 if here else None]) for s in senses)), None)
            try:
                return self._only([sense for sense in senses if self._is_for_now(sense)])
            except IllegalMove as error:
                if not ahead and (here or self._is_for_a_power(senses)):
                    raise
                if not ahead:
                    raise reason or self._wrong_step(senses) from None
                reason = error if here else self._objection(ahead, senses)
            self._skip(note=True)

    def _is_for_now(self, sense: Sense) -> bool:
        judges = (self.game.step, *self.game.title.powers)
        return any(issubclass(sense.phrase.kind, judge.takes) for judge in judges)

    def _is_for_a_power(self, senses: Iterable[Sense]) -> bool:
        """Whether it is for a power to say what is wrong, rather than for a step."""
        move = self.tried
        return (
            move is not None
            and any(isinstance(move, p.takes) and p.claims(self.game, move) for p in self.game.title.powers)
            or any("using" in sense.arguments for sense in senses)
        )

    def _meanings(self, seat: Seat, sense: Sense) -> list[Meant]:
        return list(sense.phrase.meaning(seat, **{k: v for k, v in sense.arguments.items() if k != "times"}))

    def _only(self, senses: Iterable[Sense]) -> tuple[Sense, Move]:
        game, legal, reasons = self.game, dict[Meant, Sense](), list[IllegalMove]()
        for sense in senses:
            if sense.phrase.kind in _ANSWERS and not isinstance(game.step, Offer):
                raise IllegalMove("No offer is open.")
            try:
                meanings = self._meanings(self.seat, sense)
            except IllegalMove as error:
                reasons.append(error)
                continue
            for meant in meanings:
                move = meant.at(meant.low) if isinstance(meant, Amounts) else meant
                if objection := self.seat.objection(move):
                    self.tried = self.tried if reasons else move
                    reasons.append(objection)
                else:
                    legal.setdefault(move if isinstance(meant, Amounts) and meant.low == meant.high else meant, sense)
        for meant in legal:
            if isinstance(meant, Amounts):
                span = f"from {game.money(meant.low)} to {game.money(meant.high)}"
                raise Mendable(f"Say how much: it can be {span}.", spell(game, meant.at(meant.low)))
        moves = [move for move in legal if isinstance(move, Move)]
        if len(moves) > 1:
            self.times = legal[moves[0]].arguments.get("times", 1)
            raise Several(moves)
        if not moves:
            raise (
                reasons[0] if reasons else IllegalMove("No legal move fits that now. 'choices' lists those there are.")
            )
        return legal[moves[0]], moves[0]

    def _is_moot(self, sense: Sense) -> bool:
        """Whether it asks for a run or a dividend that has come about by itself."""
        game, kind = self.game, sense.phrase.kind
        company = game.companies.get(self.scribe.operating or "")
        if kind not in (Run, Dividend) or company is None or game.shares.runs(company) != self.player:
            return False
        if not self.scribe.turn_is_over and step_for(kind, [game.step, *later_steps(game)]):
            return False
        if not self.scribe.turn_is_over and step_for(Run, [game.step, *later_steps(game)]):
            if is_awaited(game, self.player):  # a minor has no dividend step, but `pay` still goes past its run
                self._skip(note=True)
                return self._is_moot(sense)
            return False
        if kind is Run:
            moot = (
                not company.last_run and not any(sense.arguments.get("parts", ())) and not sense.arguments.get("worth")
            )
            note = f"{game.name(company.id)} had no run to make."
        elif company.minor:
            moot = not company.revenue or self._meanings(Seat(game, self.player, company.id), sense) != [
                Dividend("withhold")
            ]
            note = "A minor always splits its revenue with its owner."
        else:
            moot, note = not company.revenue, f"{company.id} had no revenue to pay or withhold."
        if moot:
            self.seat.note(note)
            self.ran = True
        return moot

    # Why an order has no step to be played in

    def _objection(self, step: Step, senses: Iterable[Sense], game: Game | None = None) -> IllegalMove | None:
        """What a step that is not the present one has against the order."""
        game = game or self.game
        for sense in (sense for sense in senses if issubclass(sense.phrase.kind, step.takes)):
            if sense.phrase.kind in (Run, Dividend):
                return None
            try:
                for meant in self._meanings(Seat(game, self.player, step.acts_for() or "", advice=False), sense)[:1]:
                    step.check(game, self.player, meant.at(meant.low) if isinstance(meant, Amounts) else meant)
            except IllegalMove as error:
                return error
        return None

    def _reason_in_last_turn(self, senses: tuple[Sense, ...]) -> IllegalMove | None:
        """A turn ends by itself when nothing more is legal in it. This finds out why the order was not."""
        *earlier, last = self.scribe.moves or [PASS]
        if last == PASS or is_awaited(self.game, self.player):
            return None
        game = self.start.copy()
        for move in earlier:
            game.play(self.player, move)
        game.judge(self.player, last).apply(game, self.player, last)
        steps = [game.step, *later_steps(game)] if game.state.agenda and not game.over else []
        return next(filter(None, (self._objection(step, senses, game) for step in steps)), None)

    def _wrong_step(self, senses: tuple[Sense, ...]) -> IllegalMove:
        game, step = self.game, self.game.step
        company = game.companies.get(game.state.operating or "")
        if company and not step.interrupts:
            for past in game.title.turn(game, company):
                if any(issubclass(sense.phrase.kind, past.takes) for sense in senses):
                    why = self._objection(past, senses)
                    reason = f"{game.name(company.id)} is past its {past.name} step, and at its {step.name} step."
                    return IllegalMove(f"{reason} {why}" if why else reason, why.rule if why else "")
        whose = f"{game.name(acting)}'s {step.name} step" if (acting := step.acts_for()) else f"your {step.name}"
        whose += " turn" * (not acting and "turn" not in step.name)
        duty = step.duty(game, self.player) if step.interrupts else None
        return IllegalMove(duty or f"That cannot be done now: this is {whose}, in {game.state.round.label}.")
