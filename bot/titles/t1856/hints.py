"""What the computer player must know of 1856."""

from bot.player.hints import Advice, Hints
from engine.game import Game
from engine.mechanics import loans
from engine.mechanics.borrowing import Borrow, BorrowTrain
from engine.moves import Move
from engine.rounds.trains import BuyTrains
from engine.state import Company
from engine.titles.t1856.loans import SettleLoans, next_loan


class Hints1856(Hints):
    haste = 0.9
    presidencies = (300, 150)  # a company can live on loans, which its forecast does not know

    def advice(self, game: Game, seat: int) -> Advice | None:
        step = game.step
        if isinstance(step, Borrow):
            return Advice(BorrowTrain(step.trains(game)[0]), "It has no train, and this one costs nothing.")
        if not isinstance(step, BuyTrains | SettleLoans):
            return None
        company = game.companies[step.company]
        price, loan = game.depot.cheapest() or 0, next_loan(game, company)
        is_short = len(company.trains) < 2 and company.cash < price
        if loan and is_short and (not company.trains or company.cash + loan >= price):
            return Advice(
                loans.TakeLoan(), f"It has {game.money(company.cash)}, and a train costs {game.money(price)}."
            )
        return None

    def considers(self, game: Game, seat: int, move: Move) -> bool:
        return not isinstance(move, loans.TakeLoan)

    def debt(self, game: Game, company: Company) -> int:
        return company.loans * loans.terms(game, company).amount


HINTS = Hints1856()
