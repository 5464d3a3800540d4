"""Shares at fixed pars, bought singly from the first; directors, and managers where there is none."""

from collections.abc import Sequence

from engine.errors import IllegalMove
from engine.events import Event
from engine.game.market import Market
from engine.game.shares import Shares
from engine.moves import Source
from engine.state import Company, Holder, Owner, Player
from engine.titles.t1853.parts import bond_of, figures, own


class CompanyOnSale(Event):
    company: str


class Market1853(Market):
    def rises_for(self, company: Company, dividend: int) -> int:
        return max(1, super().rises_for(company, dividend))


class Shares1853(Shares):
    def holding_limit(self, company: Company) -> int:
        return super().holding_limit(company) if self.counts(company) else self.total(company)

    def worth(self, player: Player) -> int:
        bond = self.state.purses.get(bond_of(player.id))
        worth = super().worth(player)
        if bond:
            worth += bond.cash * figures(self.game).unredeemed_bond_percent // 100
        return worth

    def open(self, company: Company) -> None:
        """Put it on sale. Nobody has to buy the director's certificate for that."""
        if not company.started:
            company.par = self.pars(company)[0]
            self.game.market.place(company, self.game.market.par_cell(company.par))

    def open_next(self) -> None:
        """Of the companies that no bid named, each comes on sale when the one before it floats."""
        for company in self.game.companies.values():
            if company.id not in own(self.game).named:
                if not company.started:
                    self.open(company)
                    self.game.emit(CompanyOnSale(company.id))
                if not company.floated:
                    return

    def check_not_frozen(self, company: Company) -> None:
        if company.id == own(self.game).frozen:
            train = figures(self.game).frozen_until_train
            raise IllegalMove(f"{company.id} cannot be traded until the stock round after the first {train}-train.")

    def check_purchase(self, player: Holder, company: Company, source: Source) -> None:
        self.check_not_frozen(company)
        if not company.started:
            raise IllegalMove(f"{company.id} is not on sale yet: those that no bid named open one at a time.")
        super().check_purchase(player, company, source)

    def check_start(self, player: Holder, company: Company, price: int) -> None:
        raise IllegalMove("Par prices are fixed here, and shares are bought one at a time from the first.")

    def is_early(self) -> bool:
        """Whether sales are at a discount on par, as nothing can have operated."""
        return self.state.round.number <= 1 or own(self.game).fire_sale

    def sale_price(self, company: Company) -> int:
        price = super().sale_price(company)
        return price - figures(self.game).sale_discount if self.is_early() else price

    def check_sale(self, player: Holder, company: Company, count: int) -> None:
        self.check_not_frozen(company)
        assert isinstance(player, Player)
        if not self.is_early() or not 1 <= count <= player.shares.get(company.id, 0):
            super().check_sale(player, company, count)
        elif self.state.round.label == "SR 1" and count > own(self.game).contract_shares[player.id].count(company.id):
            reason = "In the first stock round, only shares that came with your contract may be sold."
            raise IllegalMove(reason, "sell_in_first_round")

    def sell(self, player: Holder, company: Company, count: int) -> None:
        assert isinstance(player, Player)
        if self.state.round.label == "SR 1":
            for _ in range(count):
                own(self.game).contract_shares[player.id].remove(company.id)
        super().sell(player, company, count)

    def hand(self, player: Holder, company: Company, place: str, count: int) -> None:
        assert isinstance(player, Player)
        super().hand(player, company, place, count)
        holders = own(self.game).holders.setdefault(company.id, [])
        if company.id not in player.shares:
            holders.remove(player.id)
        elif player.id not in holders:
            holders.append(player.id)

    def claimants(self, company: Company) -> Sequence[Owner]:
        by_standing = self.rules.presidency_tie == "longest_holder" and own(self.game).holders.get(company.id)
        return by_standing or super().claimants(company)

    def runs(self, company: Company) -> int | None:
        """The director, or else the manager: the longest-standing shareholder, or the holder of the Elephant."""
        if company.president is not None or not company.floated:
            return super().runs(company)
        return next(iter(own(self.game).holders.get(company.id, ())), self.state.priority)

    def settle(self, company: Company) -> None:
        if self.state.round.kind == "Dealing":
            return
        if not company.floated and self.floats(company):
            self.float(company)
            if self.state.round.kind == "SR":
                self.open_next()
        if company.floated:
            self.settle_presidency(company)
