"""Sales whose fall waits, redeemed and reissued shares, and the limits on holding."""

from engine.errors import IllegalMove
from engine.game.market import At, Market
from engine.game.shares import Sale, Shares
from engine.moves import Source
from engine.state import Company, Holder
from engine.titles.t1870.parts import Figures, Own


class Market1870(Market):
    def after(self, cell: At, direction: str, times: int = 1) -> At:
        """From the top row, a rise goes one right and one down."""
        aside = 1, cell[1] + 1
        if direction == "up" and cell[0] == 0 and aside in self.edition.cells:
            return aside
        return super().after(cell, direction, times)


class Shares1870(Shares):
    def on_sale(self, company: Company, source: Source) -> int:
        """The treasury holds those that it has redeemed."""
        return 0 if source == "treasury" else super().on_sale(company, source)

    def is_paid_as_sold(self, company: Company) -> bool:
        return company.id in Own.of(self).reissued or super().is_paid_as_sold(company)

    def floats(self, company: Company) -> bool:
        if needed := Figures.of(self).float_percent.get(company.id):
            return self.percent(company, self.total(company) - company.ipo) >= needed
        return super().floats(company)

    def check_sale(self, player: Holder, company: Company, count: int) -> None:
        super().check_sale(player, company, count)
        if player.shares[company.id] - count > (limit := self.holding_limit(company)):
            most = self.percent(company, limit)
            raise IllegalMove(f"A sale of {company.id} must bring you down to {most}%.", "holding_limit_percent")

    def after_sale(self, sale: Sale) -> None:
        Own.of(self).unsettled.append(sale)

    def let_prices_fall(self) -> None:
        unsettled = Own.of(self).unsettled
        while unsettled:
            super().after_sale(unsettled.pop(0))

    def certificates(self, player: Holder) -> int:
        """What they have sold is counted where it would be after the full fall."""
        held = super().certificates(player)
        for sale in Own.of(self).unsettled:
            company = self.game.companies[sale.company]
            assert company.cell
            cell = self.game.market.after(company.cell, "down", sale.drops)
            if sale.seller == player.id and self.counts(company) and "uncounted" in self.edition.effects[cell]:
                held -= self.certificates_in(player, company)
        return held

    def certificate_limit(self) -> int:
        closed = len(self.edition.charters) - len(self.game.companies)
        if limits := Figures.of(self).limits_after_closing[:closed]:
            return self.game.by_players(limits[-1])
        return super().certificate_limit()

    def close(self, company: Company) -> None:
        own = Own.of(self)
        own.unsettled[:] = [sale for sale in own.unsettled if sale.company != company.id]
        super().close(company)
