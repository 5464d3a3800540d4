"""Playing the moves of a Rails log on our engine."""

from collections.abc import Callable, Sequence
from typing import ClassVar

from bot.exchange.ledger import split_id
from bot.exchange.rails.log import Heading, Line
from bot.exchange.reader import PATIENCE
from bot.exchange.record import BadRecord, seat_names
from engine.errors import TurntableError
from engine.events import CompanyStarted, Event, ShareBought, SharesIssued, SharesSold, StationPlaced, TileLaid
from engine.game import Game
from engine.game.offers import Offer
from engine.game.step import PlayerStep, Step
from engine.mechanics.claims import CLAIMED_REVENUE, ClaimRevenue
from engine.moves import (
    Accept,
    BuyPrivate,
    BuyShare,
    BuyTrain,
    Discard,
    Dividend,
    Issue,
    LayTile,
    Move,
    Par,
    Pass,
    PlaceStation,
    Redeem,
    Run,
    SellShares,
    Source,
)
from engine.rounds.running import RunTrains
from engine.routes.earnings import Best

SOURCES: dict[str, Source] = {"ipo": "ipo", "treasury": "treasury", "market": "pool"}


class LogReader:
    """A title's dialect overrides `translate`, and whatever else it must."""

    # The log's name for each step of a company's turn, and ours, in their order.
    turn: ClassVar[dict[str, str]] = {
        "track": "track",
        "token": "station",
        "routes": "run",
        "dividend": "dividend",
        "forced_sale": "trains",
        "trains": "trains",
        "issue_or_redeem": "issue or redeem",
    }
    # The title's option that lets each kind of irregular move stand.
    irregular: ClassVar[dict[str, str]] = {}

    def __init__(self, heading: Heading, lines: Sequence[Line]) -> None:
        self.game = Game.new(heading.title, seat_names(heading.seats), 0, self.options(heading, lines))
        self.actions = lines
        self.moves: list[tuple[int, Move]] = []
        self.n = 0  # the running number of the move being read, from 1
        self.before: Callable[[Move], None] | None = None  # sees the position in which each move is played
        self.passed: list[int] = []  # players whose turns we have ended unasked, and whose passes are still to come
        self.ended = 0  # the last company's turn that the log has taken past its trains
        self.game.watcher, self.game.passing = self.watch, self.go_by

    def options(self, heading: Heading, lines: Sequence[Line]) -> list[str]:
        needed = (self.irregular[line.irregular] for line in lines if line.irregular in self.irregular)
        return [*heading.options, *needed]

    def read(self) -> None:
        for line in self.actions:
            self.n += 1
            try:
                self.take(line)
            except TurntableError as error:
                raise BadRecord(f"Move {line.n} ({line.type[:30]}) cannot be played: {error}") from None

    def take(self, line: Line) -> None:
        if not 1 <= line.actor.seat <= len(self.game.players):
            raise BadRecord(f"There is no seat {line.actor.seat}.")
        if line.type == "pass":
            self.take_pass(line)
            return
        self.passed.clear()
        self.come_to(line)
        if not self.is_done_already(line):
            self.make(line, self.translate(line))

    def make(self, line: Line, move: Move) -> None:
        game = self.game
        if line.actor.kind != "player" and line.step in self.turn and not self.is_in_turn(line):
            raise BadRecord("It is not that company's turn.")
        if self.before:
            self.before(move)
        events = self.play(line.actor.seat - 1, move)
        if not game.over and isinstance(game.step, Offer):
            events = self.play(game.step.to, Accept(game.step.number))  # Rails takes consent as given
        self.check_money(line, events)

    def play(self, player: int, move: Move) -> list[Event]:
        events = self.game.play(player, move)
        self.moves.append((player, move))
        return events

    def watch(self, event: Event) -> None:
        """For a title that must follow what happens."""

    # The passes

    def go_by(self, step: Step) -> None:
        """We are about to leave a step without asking. Rails ends each turn of a player with a pass even so."""
        if isinstance(step, PlayerStep) and step.kind:
            self.passed.append(step.player)

    def take_pass(self, line: Line) -> None:
        player = line.actor.seat - 1
        if line.actor.kind != "player":
            self.come_to(line)
            if self.is_in_turn(line) and self.game.step.name == self.turn.get(line.step):
                self.ended = self.game.state.turn if line.step == "trains" else self.ended
                self.play(player, Pass())
        elif player in self.passed:
            del self.passed[: self.passed.index(player) + 1]
        else:
            self.come_to(line)
            if not self.game.over and self.game.step.acts_for():
                raise BadRecord(f"It is {self.game.name(self.game.step.acts_for() or player)}'s turn.")
            self.play(player, Pass())

    def is_in_turn(self, line: Line) -> bool:
        """Whether we wait within the company's turn that the line belongs to."""
        game = self.game
        if game.over or game.state.round.label != line.round or game.state.operating is None:
            return False
        return line.actor.kind == "player" or game.state.operating == str(line.actor.id)

    def come_to(self, line: Line) -> None:
        """Close the steps that Rails closed without a word."""
        while not self.game.over and self.is_behind(line):
            self.play(self.game.decisions[0].player, Pass())

    def is_behind(self, line: Line) -> bool:
        game, order = self.game, list(self.turn.values())
        if game.step.interrupts or game.state.operating is None:
            return False
        if not self.is_in_turn(line):
            return game.state.turn == self.ended
        if game.step.name not in order or line.step not in self.turn:
            return False
        return order.index(game.step.name) < order.index(self.turn[line.step])

    def is_done_already(self, line: Line) -> bool:
        """Whether we did that unasked, as there was no choice."""
        is_at_run = self.is_in_turn(line) and isinstance(self.game.step, RunTrains)
        return line.type == "run_routes" and not line.total and not is_at_run

    # From lines to moves

    def translate(self, line: Line) -> Move:
        deed = line.action
        match deed.type:
            case "bid":
                return BuyPrivate(deed.company or deed.minor or deed.corporation, deed.price)
            case "par":
                return Par(deed.corporation, split_id(f"par,{deed.share_price.split(',')[0]}", ",")[1])
            case "buy_shares" | "sell_shares":
                return self.share_move(line)
            case "lay_tile":
                return LayTile(deed.hex, deed.tile, deed.rotation, deed.using)
            case "place_token":
                return PlaceStation(deed.hex, deed.stop, deed.using)
            case "run_routes":
                return self.run(line)
            case "dividend":
                return Dividend("pay" if deed.kind == "payout" else deed.kind)
            case "buy_train":
                source = "bank" if line.source == "new" else line.source
                return BuyTrain(deed.train, source, deed.price, with_cash=line.president_pays > 0)
            case "discard_train":
                is_next = self.game.over or self.game.step.acts_for() == str(line.actor.id)
                return Discard(deed.train, "" if is_next else str(line.actor.id))
        raise BadRecord("There is no such move in this game.")

    def share_move(self, line: Line) -> Move:
        deed, shares = line.action, self.game.shares
        company = self.game.company(deed.corporation)
        count = shares.exactly(company, deed.percent)
        large = tuple(sorted(shares.exactly(company, size) for size in deed.certificates if size > company.unit))
        is_own = line.actor.kind == "company"
        if deed.type == "sell_shares":
            return Issue(count, large) if is_own else SellShares(company.id, count, large)
        if is_own:
            return Redeem(count, large)
        if line.source not in SOURCES:
            raise BadRecord(f"No share can be bought from '{line.source[:30]}'.")
        return BuyShare(company.id, SOURCES[line.source], count)

    def run(self, line: Line) -> Move:
        """A log has no routes. The best run stands for itself, and any other revenue is paid as it was claimed."""
        if not self.is_in_turn(line) or not isinstance(self.game.step, RunTrains):
            raise BadRecord(f"{self.game.name(self.game.company(str(line.actor.id)).id)} has no run to make.")
        best, money = self.best_run(), self.game.money
        if line.total == best.revenue:
            return Run(best.routes)
        if not line.total:
            return Run(())
        may_stand = line.total < best.revenue or line.irregular == "above_best"
        if not may_stand or CLAIMED_REVENUE not in self.game.setup.options:
            raise BadRecord(f"The log has {money(line.total)} for this run, and the best earns {money(best.revenue)}.")
        return ClaimRevenue(line.total)

    def best_run(self) -> Best:
        game = self.game
        return game.remember("best run", lambda: game.routes.best(game.company(game.state.operating or ""), PATIENCE))

    def check_money(self, line: Line, events: list[Event]) -> None:
        """A figure in the log that we contradict would make it another game."""
        logged = line.proceeds if line.cost is None else line.cost
        ours = next((amount for amount in map(money_in, events) if amount is not None), None)
        if logged is not None and ours is not None and ours != logged:
            raise BadRecord(f"The log has {self.game.money(logged)} for it, but it comes to {self.game.money(ours)}.")


def money_in(event: Event) -> int | None:
    match event:
        case SharesSold() | SharesIssued():
            return event.proceeds
        case ShareBought():
            return event.price
        case CompanyStarted() | TileLaid() | StationPlaced():
            return event.cost
    return None
