"""A company is paid for its first five shares when it floats, and keeps the other five to sell itself."""

from engine.errors import IllegalMove
from engine.game.shares import Shares
from engine.state import Company, Holder
from engine.titles.t1851.parts import Figures


class Shares1851(Shares):
    def is_paid_as_sold(self, company: Company) -> bool:
        return False

    def capital(self, company: Company) -> int:
        sold = self.within(company, self.game.by_players(self.rules.float_percent))
        return self.amount(company, sold, company.par or 0) - Figures.of(self).station_fee

    def float(self, company: Company) -> None:
        super().float(company)
        self.transfer(company, "ipo", "treasury", company.ipo)
        self.game.market.move(company, "up")

    def check_sale(self, player: Holder, company: Company, count: int) -> None:
        super().check_sale(player, company, count)
        in_first_turn = self.state.operating == company.id and company.turns == 1
        if in_first_turn and self.rules.sell_just_floated == "no":
            raise IllegalMove(f"{company.id} cannot be sold until it has finished a turn.", "sell_just_floated")
