"""Writing 1856 for the site, which takes loans, markers and privates at fewer points of a turn than we do."""

from collections import defaultdict, deque

from bot.exchange.asking import could_run
from bot.exchange.record import Action
from bot.exchange.writer import Writer
from bot.titles.t1856.records.site import LATE_INTEREST, Site1856
from engine.events import Event, RoundEnded, Skipped, TurnBegan
from engine.game import Game
from engine.game.step import Step
from engine.mechanics.borrowing import BorrowTrain
from engine.mechanics.loans import InterestPaid, LoansRepaid, LoanTaken, RepayLoans, TakeLoan
from engine.mechanics.mergers import RemoveStation
from engine.moves import BuyPrivate, BuyTrain, Move, PlaceStation, Run
from engine.rounds.operating import LastCall
from engine.rounds.trains import BuyTrains
from engine.state import Owner
from engine.titles.t1856.cgr import JoinCGR, RemoveCGRStations
from engine.titles.t1856.loans import SettleLoans
from engine.titles.t1856.markers import BuyMarker, PlacePort
from engine.titles.t1856.parts import Figures

LOANS = 70  # that the site numbers


class Writer1856(Site1856, Writer):
    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.unlent = deque(range(LOANS))
        self.lent: dict[Owner, list[int]] = defaultdict(list)
        self.loans_closed = 0  # the last turn whose loan step has been passed early, to get to a private
        self.unpaid = ""  # what we have taken, and the site takes only if the company acts again

    def options(self) -> list[str]:
        return [name for name in super().options() if name != LATE_INTEREST]

    def watch(self, event: Event) -> None:
        super().watch(event)
        if not Figures.of(self.game).late_interest:
            self.watch_payments(event)
        if isinstance(event, LoanTaken):
            self.lent[event.debtor].append(self.unlent.popleft() if self.unlent else 0)
        elif isinstance(event, LoansRepaid):
            self.unlent += (self.lent[event.company].pop(-1 if event.forced else 0) for _ in range(event.count))

    def watch_payments(self, event: Event) -> None:
        game = self.game
        match event:
            case InterestPaid(name) if not game.companies[name].last_run and not isinstance(self.move, Run):
                self.unpaid = f"{name}'s interest"
            case LoansRepaid(name, forced=True) if not isinstance(self.move, BuyTrain) and not self.passed_trains():
                self.unpaid = f"{name}'s forced repayment"
            case TurnBegan() | RoundEnded() if self.unpaid:
                self.refuse(f"it would never take {self.unpaid}, as it has nothing more to ask in that turn")

    def passed_trains(self) -> bool:
        return any(isinstance(event, Skipped) and event.step == BuyTrains.name for event in self.game.events)

    def asks(self, step: Step, waits: bool) -> bool:
        if isinstance(step, SettleLoans) and self.loans_closed == self.game.state.turn:
            return False
        return super().asks(step, waits)

    def answer(self, step: Step) -> Action:
        self.unpaid = ""
        return super().answer(step)

    def spell_late(self, player: int, move: Move) -> list[Action]:
        game = self.game
        company = game.companies.get(game.state.operating or "")
        if company and isinstance(move, PlaceStation) and move.using and could_run(game, company):
            return self.spell(player, move)
        is_for_any_step = isinstance(move, TakeLoan | BuyMarker | BuyPrivate | PlacePort)
        if is_for_any_step and isinstance(game.step, BuyTrains):
            return self.put_earlier(self.spell(player, move))
        if is_for_any_step and not (isinstance(game.step, SettleLoans) and isinstance(move, TakeLoan | BuyMarker)):
            return self.spell(player, move)
        return super().spell_late(player, move)

    def put_earlier(self, actions: list[Action]) -> list[Action]:
        """Before the action with which the site went on."""
        at = len(self.actions) - 1
        if self.actions[at].type == "destination_connection":
            at -= 1
        if isinstance(self.move, BuyTrain) and self.move.with_cash:
            self.refuse("it has gone past the train step, and does not go back for that")
        self.actions[at:at] = actions
        self.causes[at:at] = [self.playing] * len(actions)
        return []

    def spell(self, player: int, move: Move) -> list[Action]:
        game, self.unpaid = self.game, ""
        if isinstance(game.step, LastCall) and isinstance(move, TakeLoan):
            self.refuse("it gives no loan once the loan step has been passed")
        if isinstance(game.step, SettleLoans) and self.loans_closed != game.state.turn:
            if isinstance(move, BuyMarker):
                return self.put_earlier(self.spell_own(player, move))
            if isinstance(move, BuyPrivate):
                self.loans_closed = game.state.turn
                return [self.answer(game.step), *self.spell_own(player, move)]
        return self.spell_own(player, move)

    def spell_own(self, player: int, move: Move) -> list[Action]:
        game, name = self.game, self.game.step.acts_for() or ""
        match move:
            case TakeLoan():
                return [Action("take_loan", name, "corporation", loan=self.unlent[0])]
            case RepayLoans(_, True):
                return [self.by(name, "pass")]
            case RepayLoans(count):
                return [Action("payoff_loan", name, "corporation", loan=loan) for loan in self.lent[name][:count]]
            case JoinCGR():
                return [self.answer(game.step)]
            case BuyMarker(kind):
                price = Figures.of(game).markers[kind].price
                return [Action("special_buy", name, "corporation", description=f"{kind.title()} Token", cost=price)]
            case PlacePort(hex, using):
                return [Action("assign", using, "company", target=hex, target_type="hex")]
            case RemoveStation():
                station = game.find(RemoveCGRStations).named(game, move)[0]
                slot = game.board.occupants(station.spot).index(name) if station.city else 0
                return [Action("remove_token", name, "corporation", city=self.city(*station.spot), slot=slot)]
            case BorrowTrain(train):
                return [Action("borrow_train", name, "corporation", train=self.trains.next_id(train))]
        return super().spell(player, move)
