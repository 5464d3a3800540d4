"""A recorded game, sent through the real moderator by players who know how it goes on and leave standing orders.

Whenever a player has to write anyway, they cancel their orders and leave those that reproduce the most of their next
moves: never `next:` or `pass unless`, and never one that would play anything else before they write again. A wait is a
message from somebody other than the last sender. Every move is checked against the record, and so are the final scores.
"""

import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import pairwise
from pathlib import Path

from msgspec.structs import replace

from bot import orders
from bot.exchange.importer import import_game
from bot.moderator import history
from bot.moderator.letter import Refusal
from bot.moderator.standing import rounds
from bot.moderator.standing.book import Book
from bot.moderator.standing.commands import MOST_ORDERS, read_order
from bot.moderator.standing.order import Play, Stop
from bot.moderator.standing.running import AlwaysRun
from bot.orders.scribe import Scribe
from bot.orders.turns import is_awaited
from bot.store.records import Plan
from engine.errors import IllegalMove
from engine.events import Event, TrainsRan
from engine.game import Game
from engine.game.rulings import Ruling
from engine.moves import Bid, BuyShare, Dividend, Move, Pass, Run
from engine.titles.t18eu.parts import BuyMinor
from engine.titles.t1862.moves import BuyStations, KeepOption, SellOption
from renderers.text.terms import lot_name
from tests.club import Club
from tests.players import NAMES

MOST_TRIES = 150  # sets of orders that a player considers for one message


class Record:
    """A finished game, with the position before each move."""

    def __init__(self, path: Path) -> None:
        imported = import_game(path.read_bytes())
        self.setup = replace(imported.setup, players=tuple(NAMES[: len(imported.setup.players)]))
        self.moves = imported.moves
        self.games = [Game.start(self.setup)]
        self.events: list[list[Event]] = []
        for player, move in self.moves:
            self.games.append(game := self.games[-1].copy())
            self.events.append(list(game.play(player, move)))

    def end_of_message(self, at: int) -> int:
        """A message holds one player's moves in one turn."""
        player, turn, end = self.moves[at][0], self.games[at].state.turn, at + 1
        while end < len(self.moves) and self.moves[end][0] == player and self.games[end].state.turn == turn:
            if any(isinstance(self.moves[each][1], Ruling) for each in (at, end)):
                break
            if not is_awaited(self.games[end], player):
                break
            end += 1
        return end

    def text(self, at: int, end: int) -> str:
        player, first = self.moves[at]
        if isinstance(first, Ruling):
            return orders.spell(self.games[at], first)
        scribe = Scribe(self.games[at].copy(), player)
        for _, move in self.moves[at:end]:
            scribe.play(move)
        return scribe.text

    def agrees(self, at: int, player: int, moves: Sequence[Move], events: Sequence[Event]) -> bool:
        """Whether these are the next moves. A run may take other routes, but must earn exactly the same."""
        end = at + len(moves)
        recorded = [event for each in self.events[at:end] for event in each]
        theirs = [(who, _without_routes(move)) for who, move in self.moves[at:end]]
        return theirs == [(player, _without_routes(move)) for move in moves] and _takings(recorded) == _takings(events)


def _without_routes(move: Move) -> Move:
    return Run(()) if isinstance(move, Run) else move


def _takings(events: Sequence[Event]) -> list[tuple[int, int]]:
    return [(event.revenue, event.subsidy) for event in events if isinstance(event, TrainsRan)]


class RememberedRun(AlwaysRun):
    """For foresight alone, which asks about one position many times."""

    def answer(self, game: Game, player: int) -> Play | None:
        if game.state.operating not in self.covered(game, player):
            return None
        if isinstance(answer := _run(game, player, self.company, self.dividend), Exception):
            raise answer
        return answer


@lru_cache(maxsize=1000)
def _run(game: Game, player: int, company: str, dividend: str) -> Play | Exception | None:
    try:
        return AlwaysRun(company, dividend).answer(game, player)
    except (Stop, IllegalMove) as reason:
        return reason


@dataclass
class Foresight:
    """One player, about to send a message, who knows how the game goes on from `start`."""

    record: Record
    player: int
    start: int
    extras: bool
    tries: int = 0
    best: tuple[int, list[str]] = field(default_factory=lambda: (0, []))

    def choose(self) -> list[str]:
        self._extend([], -1)
        return self.best[1]

    def _extend(self, texts: list[str], to_beat: int) -> None:
        self.tries += 1
        try:
            reach, safe = self._reach(texts)
        except Refusal:
            return
        if reach <= to_beat:
            return
        if safe and reach > self.best[0]:
            self.best = reach, texts
        if reach < len(self.record.moves) and self.record.moves[reach][0] == self.player:
            for more in self._ideas(reach):
                if self.tries < MOST_TRIES and len(texts) < MOST_ORDERS - 1:
                    self._extend(_with(texts, more), reach)

    def _reach(self, texts: list[str]) -> tuple[int, bool]:
        """The move at which the orders give out, and whether they then wait rather than play something else."""
        record, at, book = self.record, self.start, Book(self.player)
        for text in texts:
            for order in read_order(record.games[at], self.player, text):
                order.round = record.games[at].state.round.label
                book.add(RememberedRun(order.company, order.dividend) if isinstance(order, AlwaysRun) else order)
        while at < len(record.moves):
            game = record.games[at]
            answer = book.answer(game, at + 2) if is_awaited(game, self.player) else None
            if answer and not record.agrees(at, self.player, answer[1].moves, answer[1].events):
                return at, False
            if not answer and record.moves[at][0] == self.player:
                return at, True
            end = at + len(answer[1].moves) if answer else record.end_of_message(at)
            book.watch(record.games[end], [event for each in record.events[at:end] for event in each], end + 1)
            at = end
        return at, True

    def _ideas(self, at: int) -> Iterator[str]:
        """Orders that might play the turn that begins at this move."""
        game, end = self.record.games[at], self.record.end_of_message(at)
        moves = [move for _, move in self.record.moves[at:end]]
        lot = rounds.present_lot(game)
        name = lot_name(game, lot.name) if lot else ""
        match next((move for move in moves if not isinstance(move, Pass)), None):
            case KeepOption():
                yield "always keep option"
            case SellOption() if self.extras:
                yield "always sell option"
            case BuyStations(count) if self.extras:
                yield f"{game.step.acts_for()}: buy {count} stations when it floats"
            case Run() | Dividend() | None if company := game.state.operating:
                if not all(isinstance(move, Pass | Run | Dividend) for move in moves):
                    return
                kind = next((move.kind for move in moves if isinstance(move, Dividend)), "pay")
                yield f"{game.name(company)}: always run best and {kind}"
            case BuyShare(company, source):
                goal = (game.players[self.player].shares.get(company, 0) + 1) * 10
                yield f"buy {company}{f' from {source}' * self.extras} up to {goal}%"
            case Bid(wanted, amount):
                yield f"bid on {lot_name(game, wanted)} up to {amount}"
                if self.extras and lot and lot.leader is None:
                    yield f"bid on {name} from {amount} up to {amount}"
            case BuyMinor(_, price):
                yield f"take {name} at {price} or less"
            case None if rounds.is_auction_turn(game):
                yield from [f"pass on {name}"] * bool(lot)
                yield "autopass"
                yield from ["pass on all lots"] * self.extras
            case None:
                yield "autopass"
                yield from ["autopass in the stock round"] * self.extras


def _with(texts: list[str], more: str) -> list[str]:
    """A higher limit takes the place of the last, and keeps its first bid."""
    for index, text in enumerate(texts):
        goal, _, limit = more.rpartition(" up to ")
        same_lot = more.startswith("bid") and text.startswith(f"{goal} ")
        if same_lot or (goal and text == texts[-1] and text.startswith(f"{goal} up to ")):
            return [*texts[:index], f"{text.rpartition(' up to ')[0]} up to {limit}", *texts[index + 1 :]]
    return [*texts, more]


def seated(folder: Path, record: Record) -> Club:
    club, setup = Club(folder), record.setup
    host, *others = (club.member(name) for name in setup.players)
    host.say(f"new {setup.title}")
    for other in others:
        other.say("join")
    case = club.case
    case.table.plan, case.table.advice = Plan(list(setup.options), dict(setup.house_rules), setup.seed), False
    club.store.commit(case.draft.changes())
    host.say(f"start seats {', '.join(setup.players)}")
    assert club.game.save() == record.games[0].save(), "the game does not begin as the record does"
    return club


def waits(record: Record, help: str) -> int:
    with tempfile.TemporaryDirectory() as folder:
        club, at, senders = seated(Path(folder), record), 0, []
        while at < len(record.moves):
            player, end, seen = record.moves[at][0], record.end_of_message(at), club.table.position
            lines = [record.text(at, end)]
            if help != "none" and end < len(record.moves):
                lines += ["cancel orders", *Foresight(record, player, end, extras=help == "all").choose()]
            club.members[player].say("\n".join(lines))
            club.parcels.clear()
            senders.append(player)
            case = club.case
            for entry in reversed(history.since(case, seen)):
                moves, events = history.moves_of(case, entry), history.events_of(case, [entry])
                assert record.agrees(at, entry.player or 0, moves, events), f"move {at} is not {entry.text}: {lines}"
                at += len(moves)
        assert club.game.over and club.game.state.result == record.games[-1].state.result, "the result has changed"
    return sum(sender != last for last, sender in pairwise(senders))
