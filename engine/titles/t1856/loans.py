"""When a company may borrow, what pays its interest, and what it must repay."""

from collections.abc import Iterable

from engine.choices import Choice
from engine.errors import IllegalMove
from engine.events import Skipped, TrainBought
from engine.game import Game
from engine.game.step import CompanyStep, CompanyTask, Power, Step
from engine.mechanics import loans
from engine.mechanics.loans import RepayLoans, TakeLoan
from engine.powers import operating_company
from engine.rounds.building import PlaceStations
from engine.rounds.trains import BuyTrains
from engine.state import Company
from engine.titles.t1856.parts import Figures, Own, loans_are_due


def loan_limit(game: Game, company: Company) -> int:
    return sum(player.shares.get(company.id, 0) for player in game.players)


def why_no_loan(game: Game, company: Company) -> str:
    if loans_are_due(game):
        return f"There are no loans in phase {game.state.phase}."
    if Own.of(game).loan_turn == game.state.turn:
        return f"{company.id} has taken or repaid a loan in this turn, and so cannot take one."
    if company.loans >= (limit := loan_limit(game, company)):
        return f"{company.id} may have {limit} loans, one for each share that players hold, and has {company.loans}."
    return ""


def next_loan(game: Game, company: Company) -> int:
    """What a loan would bring now, if one can be had. After the interest step, its interest is kept back."""
    if why_no_loan(game, company):
        return 0
    terms = loans.terms(game, company)
    return terms.amount - terms.interest if Own.of(game).interest_turn == game.state.turn else terms.amount


def offers_with(game: Game, step: CompanyStep, more: int) -> bool:
    """Whether the step would have something to offer if the company had so much more."""
    company = game.companies[step.company]
    company.cash += more
    try:
        return step.offers(game, step.actors(game)[0])
    finally:
        company.cash -= more


class Borrowing(Power):
    """At any point of its turn. A step waits if a loan would pay for something there."""

    takes = (TakeLoan,)

    def holds_open(self, game: Game, step: Step) -> bool:
        if not isinstance(step, PlaceStations | BuyTrains | SettleLoans):
            return False
        loan = next_loan(game, game.companies[step.company])
        if isinstance(step, BuyTrains) and Figures.of(game).late_interest:
            return False  # the site does not ask, and an answer would bring on the interest
        return loan > 0 and (isinstance(step, SettleLoans) or offers_with(game, step, loan))

    def candidates(self, game: Game, player: int) -> Iterable[Choice]:
        return [TakeLoan()] if game.state.operating else ()

    def check(self, game: Game, player: int, move: TakeLoan) -> None:
        if reason := why_no_loan(game, operating_company(game, player)):
            raise IllegalMove(reason)

    def apply(self, game: Game, player: int, move: TakeLoan) -> None:
        company = operating_company(game, player)
        kept_back = loans.terms(game, company).amount - next_loan(game, company)
        Own.of(game).loan_turn = game.state.turn
        loans.lend(game, company, kept_back)


def interest_from(game: Game, company: Company, revenue: int) -> tuple[int, int]:
    """What the treasury pays, in whole loans' worth, and what comes off the revenue."""
    due, each = loans.interest(game, company), loans.terms(game, company).interest
    if not due:
        return 0, 0
    paid = min(due, company.cash // each * each)
    return paid, min(due - paid, revenue)


class PayInterest(CompanyTask):
    def run(self, game: Game) -> None:
        company, own = game.companies[self.company], Own.of(game)
        if Figures.of(game).late_interest and own.late_turn != game.state.turn:
            own.late_turn = game.state.turn
            return
        own.interest_turn = game.state.turn
        if company.loans:
            loans.pay_interest(game, company, *interest_from(game, company, company.revenue))


def excess_loans(game: Game, company: Company) -> int:
    return max(0, company.loans - loan_limit(game, company))


class RepayExcess(CompanyTask):
    def run(self, game: Game) -> None:
        company = game.companies[self.company]
        if excess := excess_loans(game, company):
            Own.of(game).loan_turn = game.state.turn
            loans.repay(game, company, excess, forced=True)


class RepayExcessLate(RepayExcess):
    """With `late_interest`, where the train step has gone by without an action."""

    def run(self, game: Game) -> None:
        passed = Skipped(self.company, BuyTrains.name)
        if any(isinstance(event, TrainBought) or event == passed for event in game.events):
            super().run(game)
        else:
            Own.of(game).late_repayment_turn = game.state.turn


def make_late_payments(game: Game) -> None:
    """With `late_interest`: the company has acted."""
    own, name = Own.of(game), game.state.operating
    if name and own.late_repayment_turn == game.state.turn:
        own.late_repayment_turn = 0
        game.push(RepayExcess(name))
    if name and own.late_turn == game.state.turn != own.interest_turn:
        own.interest_turn = game.state.turn
        game.push(PayInterest(name))


class SettleLoans(CompanyStep):
    name = "loans"
    takes = (RepayLoans,)

    def keeps_turn_open(self, game: Game) -> bool:
        return self.waits(game)

    def candidates(self, game: Game, player: int) -> Iterable[Choice]:
        return map(RepayLoans, range(1, game.companies[self.company].loans + 1))

    def check(self, game: Game, player: int, move: RepayLoans) -> None:
        company = game.companies[self.company]
        if not 1 <= move.count <= company.loans:
            raise IllegalMove(f"{company.id} cannot repay {move.count}: its loans number {company.loans}.")
        if move.with_cash:
            raise IllegalMove("A president may not help to repay a loan by choice.")
        game.afford(company, move.count * loans.terms(game, company).amount, f"repaying {move.count}")

    def apply(self, game: Game, player: int, move: RepayLoans) -> None:
        Own.of(game).loan_turn = game.state.turn
        loans.repay(game, game.companies[self.company], move.count)
