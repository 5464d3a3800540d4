"""Bands, minors, receivers and the price chart."""

from engine.errors import IllegalMove
from engine.game import Game
from engine.game.market import At, Market
from engine.mechanics.receivership import Receivership, in_receivership
from engine.moves import Source
from engine.state import Company, Holder, Train
from engine.titles.t1825.parts import LENIENT, BandReleased, MinorFormed, Own, is_minor, train_of

MINORS_FOLLOW = 71  # they come out with the band below this par, or else last


def bands(game: Game) -> list[list[str]]:
    """The companies that are released together, in order."""
    charters = game.edition.box.companies
    pars = sorted({charter.par for charter in charters if charter.par}, reverse=True)
    found = [[charter.id for charter in charters if charter.par == par] for par in pars]
    if minors := [charter.id for charter in charters if not charter.par]:
        if pars[-1] >= MINORS_FOLLOW:
            found.append([])
        found[-1] += minors
    return found


def release_bands(game: Game) -> None:
    own, every = Own.of(game), bands(game)
    while own.band < len(every) and not own.undealt:
        if own.band and all(name in game.companies and game.companies[name].ipo for name in every[own.band - 1]):
            return
        own.band += 1
        game.emit(BandReleased(tuple(every[own.band - 1])))


def why_unreleased(game: Game, company: Company) -> str | None:
    own, every = Own.of(game), bands(game)
    band = next(number for number, names in enumerate(every) if company.id in names)
    if band < own.band:
        return None
    if own.undealt:
        return f"No company is on sale until {' and '.join(own.undealt)} can find a buyer."
    return f"{company.id} is not on sale until the IPO of {' or '.join(every[band - 1])} is empty."


class Shares1825(Receivership):
    receiver_operates = True

    def receiver(self, company: Company) -> int:
        """The first player from the priority who directs nothing."""
        directors = {other.president for other in self.game.companies.values()}
        seats = self.game.clockwise(self.state.priority)
        return next((player for player in seats if player not in directors), seats[0])

    def pars(self, company: Company) -> list[int]:
        if not is_minor(self, company):
            return super().pars(company)
        prices = [cell.price for cell in self.edition.cells.values()][:-1]
        return [
            price
            for price in prices
            if self.amount(company, self.total(company), price) > train_of(self, company).price
        ]

    def check_released(self, company: Company) -> None:
        if reason := why_unreleased(self.game, company):
            raise IllegalMove(reason)

    def check_par(self, company: Company, price: int) -> None:
        self.check_released(company)
        super().check_par(company, price)

    def check_purchase(self, player: Holder, company: Company, source: Source) -> None:
        if not company.started:
            self.check_released(company)
        super().check_purchase(player, company, source)
        size = self.president_shares(company)
        if source == "pool" and in_receivership(company) and company.pool == size:
            if company.id not in player.shares:
                raise IllegalMove(
                    f"The pool holds only the director's certificate of {company.id}. "
                    "To buy half of it you need a share to give for the other half."
                )
            if player.cash < (whole := self.cost(company, source, size)):
                raise IllegalMove(
                    f"To buy half of the director's certificate of {company.id} you must have the price of "
                    f"the whole, {self.game.money(whole)}."
                )

    def has_change_for(self, player: Holder, company: Company, kept: int) -> bool:
        """For a minor, the site is content if any other player has a share."""
        if (
            LENIENT in self.game.setup.options
            and is_minor(self, company)
            and self.largest_other_holding(player, company)
        ):
            return True
        return super().has_change_for(player, company, kept)

    def _pay_for(self, player: Holder, company: Company, source: Source, amount: int) -> None:
        """The bank has all the money that the players have not, so a minor is paid from the companies' fund."""
        self.game.pay(player, self.game.bank, amount)
        if source == "ipo" and self.is_paid_as_sold(company):
            self.game.pay(self.game.cashier, company, amount)

    def is_paid_as_sold(self, company: Company) -> bool:
        return is_minor(self, company)

    def settle(self, company: Company) -> None:
        super().settle(company)
        if not company.ipo:
            release_bands(self.game)

    def floats(self, company: Company) -> bool:
        if is_minor(self, company):
            return self.cost(company, "ipo", self.total(company) - company.ipo) >= train_of(self, company).price
        return super().floats(company)

    def capital(self, company: Company) -> int:
        return 0 if is_minor(self, company) else self.amount(company, self.total(company), company.par or 0)

    def float(self, company: Company) -> None:
        Own.of(self).formed.append(company.id)
        super().float(company)
        if is_minor(self, company):
            card = train_of(self, company)
            self.game.pay(company, self.game.cashier, card.price)
            company.trains.append(Train(card.name, tradable=False))
            self.game.emit(MinorFormed(company.id, card.name, card.price))

    def close(self, company: Company) -> None:
        Own.of(self).trains_gone += (train.name for train in company.trains if train.tradable)
        super().close(company)
        release_bands(self.game)


class Market1825(Market):
    def par_cell(self, price: int) -> At:
        return next(at for at, cell in self.edition.cells.items() if cell.price == price)

    def rises_for(self, company: Company, dividend: int) -> int:
        if 2 * dividend <= self.price(company):
            return 0
        return max(1, super().rises_for(company, dividend))
