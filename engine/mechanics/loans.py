"""Loans from the bank, on the terms under `loans` in the components, and debts that a president must meet.

When one may be taken, and what pays the interest, is for a title's own steps, which call these.
"""

from collections.abc import Iterable
from typing import ClassVar

from engine.choices import Choice
from engine.components import LoanTerms
from engine.events import Event
from engine.game import Game
from engine.game.step import CompanyStep, Kinds
from engine.moves import Bankrupt, Move, SellShares
from engine.rounds import emergency
from engine.state import Company, Holder, Owner


class TakeLoan(Move):
    """The company takes one loan."""


class RepayLoans(Move):
    count: int = 1
    with_cash: bool = False  # the president pays what the company lacks


class LoanTaken(Event):
    debtor: Owner
    received: int
    loans: int  # that it has now


class LoansRepaid(Event):
    company: str
    count: int
    paid: int  # by the treasury
    owed: int = 0  # the rest, which falls to the president
    forced: bool = False


class InterestPaid(Event):
    company: str
    paid: int  # by the treasury
    from_revenue: int = 0
    owed: int = 0  # the rest, which falls to the president


class DebtPaid(Event):
    player: int
    company: str
    amount: int


class PayDebt(CompanyStep, emergency.RaisesCash):
    """The president pays the bank for the company. It waits only while shares must be sold for that."""

    name = "debt"
    takes: ClassVar[Kinds] = (SellShares, Bankrupt)
    interrupts = True

    amount: int
    reason: str  # "interest" or "loans"

    def shortfall(self, game: Game, player: int) -> int:
        return self.amount - game.players[player].cash

    def duty(self, game: Game, player: int) -> str:
        owed, missing = game.money(self.amount), game.money(self.shortfall(game, player))
        return f"{game.name(player)} owes {owed} for {self.company}'s {self.reason}, and must first raise {missing}."

    def waits(self, game: Game) -> bool:
        return self.shortfall(game, self.actors(game)[0]) > 0

    def candidates(self, game: Game, player: int) -> Iterable[Choice]:
        return self.ways_to_raise(game, player)

    def check(self, game: Game, player: int, move: SellShares | Bankrupt) -> None:
        self.check_raising(game, player, move)

    def apply(self, game: Game, player: int, move: SellShares | Bankrupt) -> None:
        if isinstance(move, SellShares):
            emergency.sell(game, game.players[player], move)
        else:
            game.finish(self)
            emergency.go_bankrupt(game, game.players[player], game.companies[self.company], ())

    def leave(self, game: Game, forced: bool) -> None:
        player = game.players[self.actors(game)[0]]
        game.pay(player, game.bank, self.amount)
        game.emit(DebtPaid(player.id, self.company, self.amount))


def terms(game: Game, debtor: Holder) -> LoanTerms:
    return game.edition.box.loans["company" if isinstance(debtor, Company) else "player"]


def interest(game: Game, company: Company) -> int:
    """What is due in each turn."""
    return company.loans * terms(game, company).interest


def lend(game: Game, debtor: Holder, kept_back: int = 0) -> None:
    debtor.loans += 1
    received = terms(game, debtor).amount - kept_back
    game.emit(LoanTaken(debtor.id, received, debtor.loans))
    game.pay(game.bank, debtor, received)


def repay(game: Game, company: Company, count: int, forced: bool = False) -> None:
    """The treasury pays all that it can, and the president the rest."""
    due = count * terms(game, company).amount
    paid = min(due, company.cash)
    company.loans -= count
    game.pay(company, game.bank, paid)
    game.emit(LoansRepaid(company.id, count, paid, due - paid, forced))
    charge_president(game, company, due - paid, "loans")


def pay_interest(game: Game, company: Company, paid: int, from_revenue: int = 0, debt: type[PayDebt] = PayDebt) -> None:
    """So much from the treasury, so much off this turn's revenue, and the rest from the president in a `debt`."""
    owed = interest(game, company) - paid - from_revenue
    game.pay(company, game.bank, paid)
    company.revenue -= from_revenue
    game.emit(InterestPaid(company.id, paid, from_revenue, owed))
    charge_president(game, company, owed, "interest", debt)


def charge_president(game: Game, company: Company, amount: int, reason: str, debt: type[PayDebt] = PayDebt) -> None:
    if amount:
        game.push(debt(company.id, amount, reason))
