"""A company's turn: its run and its dividend."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from engine.choices import Choice, Form
from engine.errors import IllegalMove
from engine.events import DividendPaid, TrainsRan
from engine.game.step import CompanyStep
from engine.moves import Dividend, Run
from engine.routes.earnings import Best, Earnings
from engine.state import Company, Holder

if TYPE_CHECKING:
    from engine.game import Game


class RunTrains(CompanyStep):
    name = "run"
    takes = (Run,)

    def duty(self, game: Game, player: int) -> str:
        return f"{game.name(self.company)} must first run its trains, or say that it makes no run."

    def waits(self, game: Game) -> bool:
        return game.routes.can_run(game.companies[self.company])

    def candidates(self, game: Game, player: int) -> Iterable[Choice]:
        return [Form(Run, lambda: Run(self.best(game).routes))]

    def best(self, game: Game) -> Best:
        return game.remember("best run", lambda: game.routes.best(game.companies[self.company]))

    def earnings(self, game: Game, run: Run) -> Earnings:
        return game.routes.judge(game.companies[self.company], run.routes)

    def check(self, game: Game, player: int, move: Run) -> None:
        earnings = self.earnings(game, move)
        game.routes.checked = move, earnings
        if not game.rules.must_claim_best_revenue:
            return
        best = self.best(game)
        # A search that was cut short might find something else the next time, so it binds nobody.
        if best.proven and earnings.revenue < best.revenue:
            most = game.money(best.revenue)
            reason = f"That run earns {game.money(earnings.revenue)}; the best, which must be run, earns {most}."
            raise IllegalMove(reason, "must_claim_best_revenue")

    def apply(self, game: Game, player: int, move: Run) -> None:
        company, checked = game.companies[self.company], game.routes.checked
        earnings = checked[1] if checked and checked[0] is move else self.earnings(game, move)
        game.finish(self)
        company.last_run, company.revenue = move.routes, earnings.revenue
        game.pay(game.cashier, company, earnings.subsidy)
        game.emit(TrainsRan(company.id, move.routes, earnings.by_route, earnings.revenue, earnings.subsidy))

    def leave(self, game: Game, forced: bool) -> None:
        company = game.companies[self.company]
        company.last_run, company.revenue = (), 0


class PayDividend(CompanyStep):
    name = "dividend"
    takes = (Dividend,)

    def barred(self, game: Game) -> str:
        """Why the company may not pay, as things stand: "it is in debt"."""
        return ""

    def kinds(self, game: Game) -> list[str]:
        """What may be done with the revenue. Where there is only one way, nobody is asked."""
        if not game.companies[self.company].revenue or self.barred(game):
            return ["withhold"]
        return ["pay", "half", "withhold"] if game.rules.half_dividend else ["pay", "withhold"]

    def duty(self, game: Game, player: int) -> str:
        revenue = game.money(game.companies[self.company].revenue)
        return f"{self.company} must first say what it does with its {revenue}: {' or '.join(self.kinds(game))}."

    def waits(self, game: Game) -> bool:
        return len(self.kinds(game)) > 1

    def candidates(self, game: Game, player: int) -> Iterable[Choice]:
        return map(Dividend, self.kinds(game))

    def check(self, game: Game, player: int, move: Dividend) -> None:
        if move.kind not in (kinds := self.kinds(game)):
            rule = "half_dividend" if move.kind == "half" else ""
            raise IllegalMove(f"{self.company} can only {' or '.join(kinds)}.", rule)

    def apply(self, game: Game, player: int, move: Dividend) -> None:
        game.finish(self)
        self.settle(game, game.companies[self.company], move.kind)

    def leave(self, game: Game, forced: bool) -> None:
        self.settle(game, game.companies[self.company], self.kinds(game)[0])

    def split(self, game: Game, company: Company, kind: str) -> tuple[int, int]:
        """What is kept, and what is shared out."""
        kept = {"pay": 0, "half": company.revenue // 20 * 10, "withhold": company.revenue}[kind]
        return kept, company.revenue - kept

    def own_shares(self, game: Game, company: Company) -> int:
        """Those whose dividend goes to the company itself."""
        count = company.treasury
        if game.rules.pool_shares_pay_company:
            count += company.pool
        if game.rules.unissued_shares_pay_company:
            count += company.ipo
        return count

    def earning_shares(self, game: Game, holder: Holder) -> int:
        return holder.shares[self.company]

    def settle(self, game: Game, company: Company, kind: str) -> None:
        kept, dividend = self.split(game, company, kind)
        shares = game.shares
        kept += shares.dividend(company, self.own_shares(game, company), dividend)
        to_players: dict[int, int] = {}
        to_companies: dict[str, int] = {}
        for holder in shares.holders(company):
            amount = shares.dividend(company, self.earning_shares(game, holder), dividend)
            if not amount:
                continue
            if isinstance(holder, Company):
                game.pay(game.cashier, holder, amount)
                to_companies[holder.id] = amount
            else:
                game.pay(game.bank, holder, amount)
                to_players[holder.id] = amount
        game.pay(game.cashier, company, kept)
        company.operated = True
        per_share = shares.dividend(company, 1, dividend)
        game.emit(DividendPaid(company.id, kind, company.revenue, per_share, kept, to_players, to_companies))
        game.depot.scrap(company, [train for train in company.trains if train.obsolete])
        self.move_price(game, company, kind, dividend)

    def move_price(self, game: Game, company: Company, kind: str, dividend: int) -> None:
        game.market.move_for_dividend(company, dividend)
