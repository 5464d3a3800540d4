"""A company whose president's certificate lies in the pool. A title says who stands in, and how much they decide."""

from typing import ClassVar

from engine.errors import IllegalMove
from engine.game.shares import Shares
from engine.state import Company, Holder


def in_receivership(company: Company) -> bool:
    return company.started and company.president is None


def check_sells_trains(company: Company) -> None:
    if in_receivership(company):
        raise IllegalMove(f"{company.id} is in receivership, and so cannot sell a train.")


class Receivership(Shares):
    receiver_operates: ClassVar[bool] = False  # if not, its steps are passed over, but for those that ask a `caretaker`

    def receiver(self, company: Company) -> int:
        """Who stands in for its president: as it stands, the largest shareholder."""
        game = self.game
        return max(
            game.clockwise(self.state.priority), key=lambda player: game.players[player].shares.get(company.id, 0)
        )

    def caretaker(self, company: Company) -> int:
        """Who decides what cannot be left undecided."""
        return company.president if isinstance(company.president, int) else self.receiver(company)

    def runs(self, company: Company) -> int | None:
        if self.receiver_operates and in_receivership(company):
            return self.receiver(company)
        return super().runs(company)

    def has_change_for(self, player: Holder, company: Company, kept: int) -> bool:
        """Whether a president can sell part of that certificate, and keep so many shares."""
        return company.pool >= kept or self.largest_other_holding(player, company) >= self.president_shares(company)

    def check_sale(self, player: Holder, company: Company, count: int) -> None:
        super().check_sale(player, company, count)
        size, kept = self.president_shares(company), player.shares[company.id] - count
        breaks_up = company.president == player.id and count < size and kept < size
        if breaks_up and not self.has_change_for(player, company, kept):
            raise IllegalMove(
                f"To keep {self.percent(company, kept)}% of {company.id} you would need it as change for the "
                f"president's certificate, and the pool holds {self.percent(company, company.pool)}%."
            )
