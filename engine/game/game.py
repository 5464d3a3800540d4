"""A game in progress: moves go in, events come out."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar, cast

import msgspec

from engine.board.network import Board
from engine.box.edition import Setup, edition_of
from engine.box.setup import first_state, make_setup
from engine.choices import Choice
from engine.components import Phase
from engine.errors import IllegalMove
from engine.events import EndTriggered, Event, GameEnded, OfferClosed, Offered, RoundBegan, RoundEnded
from engine.game.codec import codec_for
from engine.game.hooks import Hooks
from engine.game.offers import Offer
from engine.game.own import OwnState
from engine.game.privates import Privates
from engine.game.rulings import Ruling, Rulings
from engine.game.step import PASS, Decision, Judge, Step
from engine.moves import Move, Pass
from engine.state import Company, Ending, Owner, Player, Purse, Result, Round, State

T = TypeVar("T")
S = TypeVar("S", bound=Step)
SOONEST = ("turn", "round", "set")
STALLED_AFTER = 100  # rounds in a row in which nobody has anything to decide


class Game:
    def __init__(self, setup: Setup, state: State) -> None:
        self.setup = setup
        self.state = state
        self.edition = edition_of(setup)
        self.title = title = cast(Hooks, self.edition.title)
        self.rules = self.edition.rules
        self.codec = codec_for(title)
        self.bank, self.players, self.companies = state.bank, state.players, state.companies
        self.agenda = cast("list[Step]", state.agenda)  # what is to come in this round; the last is next
        self.board = Board(self.edition, state.tiles, state.stations)
        self.board.close(self.edition.closed_stops(state.phase))
        self.market, self.shares, self.privates = title.market(self), title.shares(self), Privates(self)
        self.track, self.stations = title.track(self), title.stations(self)
        self.routes, self.depot = title.routes(self), title.depot(self)
        self.events: list[Event] = []  # of the last move, or of setting up
        self._known: tuple[bytes, dict[Hashable, Any]] = b"", {}
        self.watcher: Callable[[Event], None] | None = None  # sees each event in the position that it left
        self.passing: Callable[[Step], None] | None = None  # sees each step that is about to be left unasked

    @classmethod
    def new(
        cls,
        title: str,
        players: Sequence[str],
        seed: int = 0,
        options: Iterable[str] = (),
        house_rules: Mapping[str, str] | None = None,
        components: str | None = None,
    ) -> Game:
        return cls.start(make_setup(title, players, seed, options, house_rules or {}, components))

    @classmethod
    def start(cls, setup: Setup) -> Game:
        game = cls(setup, first_state(edition_of(setup), setup.players))
        if game.title.own and issubclass(game.title.own, OwnState):
            game.state.own = game.title.own()
        game.title.set_up(game)
        game.go_on()
        return game

    @classmethod
    def load(cls, setup: Setup, data: bytes) -> Game:
        return cls(setup, codec_for(cast(Hooks, edition_of(setup).title)).state(data))

    def save(self) -> bytes:
        return self.codec.encode(self.state)

    def copy(self) -> Game:
        return Game.load(self.setup, self.save())

    def go_back(self, saved: bytes) -> None:
        """Return to a position with the same tiles, for a rule that takes back what several moves have done."""
        then = self.codec.state(saved)
        for field in State.__struct_fields__:
            kept = getattr(self.state, field)
            if isinstance(kept, list):
                kept[:] = getattr(then, field)
            elif isinstance(kept, dict):
                kept.clear()
                kept.update(getattr(then, field))
            else:
                setattr(self.state, field, getattr(then, field))
        self.bank = self.state.bank
        self.board.forget()

    def __reduce__(self) -> tuple[Callable[[Setup, bytes], Game], tuple[Setup, bytes]]:
        return Game.load, (self.setup, self.save())

    def view(self, player: int | None) -> Game:
        """A copy to look at, holding only what this player, or an onlooker, may know."""
        view = Game.load(msgspec.structs.replace(self.setup, seed=0), self.save())
        self.title.hide(view, player)
        return view

    # Playing

    @property
    def step(self) -> Step:
        """What the game is waiting at, unless it is over."""
        return self.agenda[-1]

    @property
    def over(self) -> bool:
        return self.state.result is not None

    @property
    def decisions(self) -> list[Decision]:
        if self.over or not self.agenda:
            return []
        return [Decision(player, self.step.acts_for(), self.step) for player in self.step.actors(self)]

    def choices(self, player: int) -> list[Choice]:
        if self.over:
            return []
        if self.players[player].bankrupt and player not in self.step.actors(self):  # they may still own a private
            return []
        return list(self.remember(("choices", player), lambda: self._list_choices(player)))

    def remember(self, question: Hashable, answer: Callable[[], T]) -> T:
        """Work something out once for each position: a notice, its examples and its buttons all ask the same."""
        if (now := self.save()) != self._known[0]:
            self._known = now, {}
        known = self._known[1]
        if question not in known:
            known[question] = answer()
        found: T = known[question]
        return found

    def _list_choices(self, player: int) -> list[Choice]:
        step = self.step
        found: list[Choice] = []
        if player in step.actors(self) or step.admits(self, player):
            found += step.choices(self, player)
        found += (choice for power in self.title.powers for choice in power.choices(self, player))
        if player in step.actors(self) and step.duty(self, player) is None:
            found.append(PASS)
        return found

    def play(self, player: int, move: Move) -> list[Event]:
        """Make the move and all that follows by itself, or raise IllegalMove and change nothing."""
        if self.over:
            raise IllegalMove("The game is over.")
        step = self.step
        if isinstance(step, Offer) and player == step.by and not isinstance(move, (*step.takes, Ruling)):
            with self.without(step):
                judge = self.judge(player, move)
            self.events = [OfferClosed(step.number, player, "withdrawn")]
            self.finish(step)
        else:
            judge = self.judge(player, move)
            self.events = []
        if isinstance(move, Pass):
            self.agenda.pop().leave(self, forced=False)
        elif (other := judge.consent(self, move)) not in (None, player):
            self._offer(player, other, move)
        else:
            judge.apply(self, player, move)
        self.go_on()
        return self.events

    def judge(self, player: int, move: Move) -> Judge:
        """The step or power that allows the move. Otherwise this raises IllegalMove."""
        judge = self._judge_of(player, move)
        if not isinstance(move, Pass):
            judge.check(self, player, move)
        elif duty := self.step.duty(self, player):
            raise IllegalMove(duty)
        return judge

    def _judge_of(self, player: int, move: Move) -> Judge:
        if isinstance(move, Ruling):
            return Rulings()
        for power in self.title.powers:
            if isinstance(move, power.takes) and power.claims(self, move):
                return power
        step = self.step
        actors = step.actors(self)
        if player not in actors and not step.admits(self, player, move):
            raise IllegalMove(f"It is not your turn: the game waits for {' and '.join(map(self.name, actors))}.")
        if (using := getattr(move, "using", "")) and using != step.using():
            raise IllegalMove(f"{using} has no such power.")
        if not isinstance(move, (Pass, *step.takes)):
            company = step.acts_for()
            whose = f"{company}'s" if company else "your"
            raise IllegalMove(step.duty(self, player) or f"That cannot be done now: this is {whose} {step.name} step.")
        return step

    def _offer(self, player: int, other: int, move: Move) -> None:
        self.state.offers += 1
        offer = Offer(self.state.offers, player, other, msgspec.json.decode(self.codec.encode(move)))
        self.emit(Offered(offer.number, player, other, offer.move, self.step.acts_for()))
        self.push(offer)

    def go_on(self) -> None:
        """Do all that needs no decision."""
        state, agenda, idle_rounds = self.state, self.agenda, 0
        while state.result is None:
            if agenda:
                if agenda[-1].waits(self):
                    return
                if self.passing:
                    self.passing(agenda[-1])
                agenda.pop().leave(self, forced=True)
                continue
            state.operating = None
            ending, round = state.ending, state.round
            is_last = ending is not None and ending.comes_with(round)
            if not is_last:
                self.title.end_round(self)
            self.emit(RoundEnded(round.label))
            idle_rounds += 1
            if ending and is_last:
                self.end(ending.reason)
            elif idle_rounds > STALLED_AFTER:
                self.end("stalled")
            else:
                self.title.next_round(self)

    # The agenda

    def begin(self, round: Round, *steps: Step) -> None:
        self.state.round = round
        self.emit(RoundBegan(round.label))
        self.push(*steps)

    def push(self, *steps: Step) -> None:
        """These come next, in this order."""
        self.agenda.extend(reversed(steps))

    def finish(self, step: Step) -> None:
        self.agenda[:] = [other for other in self.agenda if other is not step]

    def find(self, kind: type[S]) -> S:
        """The nearest step of this kind on the agenda."""
        return next(step for step in reversed(self.agenda) if isinstance(step, kind))

    @contextmanager
    def without(self, step: Step) -> Iterator[None]:
        """Look beneath the top step."""
        self.finish(step)
        try:
            yield
        finally:
            self.push(step)

    def held_open(self, step: Step) -> bool:
        return any(power.holds_open(self, step) for power in self.title.powers)

    def has_power_to_use(self, player: int) -> bool:
        return any(power.offers(self, player) for power in self.title.powers)

    def emit(self, event: Event) -> None:
        self.events.append(event)
        if self.watcher:
            self.watcher(event)
        self.title.react(self, event)

    # The end

    def trigger_end(self, ending: Ending) -> None:
        """The first reason stands, unless a later one ends the game sooner."""
        known = self.state.ending
        if known is None or SOONEST.index(ending.after) < SOONEST.index(known.after):
            self.state.ending = ending
            self.emit(EndTriggered(ending.reason, ending.after))

    def end(self, reason: str) -> None:
        self.state.result = result = Result(reason, {player.id: self.shares.worth(player) for player in self.players})
        self.emit(GameEnded(reason, result.scores))

    # Money

    def pay(self, payer: Purse, payee: Purse, amount: int) -> None:
        """The only way that money moves."""
        payer.cash -= amount
        payee.cash += amount
        if payer is self.bank and payer.cash < (1 if self.rules.bank_breaks_when_empty else 0):
            operating = self.state.round.kind == "OR"
            rule = self.rules.bank_breaks_in_operating_round if operating else self.rules.bank_breaks_in_stock_round
            self.trigger_end(Ending("bank", "set" if rule.endswith("set") else "round"))

    def afford(self, payer: Player | Company, amount: int, what: str) -> None:
        if max(payer.cash, 0) < amount:  # what is free can be had even in debt
            raise IllegalMove(f"{self.name(payer.id)} has {self.money(payer.cash)}; {what} costs {self.money(amount)}.")

    @property
    def cashier(self) -> Purse:
        return self.title.cashier(self)

    def money(self, amount: int) -> str:
        sign = "-" if amount < 0 else ""
        before, _, after = self.edition.box.currency.partition("{}")
        return f"{sign}{before}{abs(amount):,}{after}"

    # The table

    @property
    def phase(self) -> Phase:
        return self.edition.phases[self.state.phase]

    def holder(self, owner: Owner) -> Player | Company:
        return self.players[owner] if isinstance(owner, int) else self.companies[owner]

    def company(self, name: str) -> Company:
        """The company that a move names."""
        if name not in self.companies:
            raise IllegalMove(f"There is no company {name} in this game.")
        return self.companies[name]

    def name(self, owner: Owner) -> str:
        if isinstance(owner, int):
            return self.players[owner].name
        return self.edition.name(owner)

    def clockwise(self, first: int) -> list[int]:
        """The players still in the game, from this seat round."""
        seats = self.state.seats
        at = seats.index(first)
        return [player for player in seats[at:] + seats[:at] if not self.players[player].bankrupt]

    def left_of(self, player: int) -> int:
        return next((other for other in self.clockwise(player) if other != player), player)

    def by_players(self, figure: int | Mapping[int, int]) -> int:
        return figure if isinstance(figure, int) else figure[len(self.players)]
