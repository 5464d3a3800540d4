"""Escrow, floating by the threshold, and what is different about the CGR's shares."""

from engine.errors import IllegalMove
from engine.events import Event
from engine.game import Game
from engine.game.market import Market
from engine.game.shares import Shares
from engine.moves import Source
from engine.state import Company, Holder
from engine.titles.t1856.parts import CGR, Figures, Funding, Own, loans_are_due, terms_now


class PaidIntoEscrow(Event):
    company: str
    amount: int


def funding_of(game: Game, company: Company) -> Funding:
    """For one that has not been started, what it would get now."""
    own = Own.of(game)
    funding = own.funding.get(company.id) or terms_now(game).funding
    return "incremental" if funding == "escrow" and company.id in own.connected else funding


def meets_threshold(game: Game, company: Company) -> bool:
    sold = game.shares.percent(company, game.shares.total(company) - company.ipo)
    return company.started and sold >= terms_now(game).percent


def half_president(game: Game) -> int | None:
    """Who has the CGR's certificate without having paid for its other half, which is reserved meanwhile."""
    cgr = game.companies.get(CGR)
    return game.shares.runs(cgr) if cgr and cgr.reserved else None


def half_certificates(game: Game, player: Holder) -> int:
    """Their ordinary 5% shares."""
    cgr = game.companies.get(CGR)
    if cgr is None or cgr.unit == 10 or not game.shares.counts(cgr) or CGR not in player.shares:
        return 0
    return player.shares[CGR] - (game.shares.president_shares(cgr) if cgr.president == player.id else 0)


class Market1856(Market):
    def move(self, company: Company, direction: str, times: int = 1) -> None:
        if company.id == CGR:
            assert company.cell
            if not Own.of(self).has_had_permanent:
                return
            while "closes" in self.edition.effects[self.after(company.cell, direction, times)]:
                times -= 1
        super().move(company, direction, times)


class Shares1856(Shares):
    # Funding

    def start(self, player: Holder, company: Company, price: int, free: bool = False) -> None:
        Own.of(self).funding[company.id] = funding_of(self.game, company)
        super().start(player, company, price, free)

    def is_paid_as_sold(self, company: Company) -> bool:
        return funding_of(self.game, company) != "full" and not self._goes_to_escrow(company)

    def _goes_to_escrow(self, company: Company) -> bool:
        """Whether the money for its next IPO share does."""
        sold = self.percent(company, self.total(company) - company.ipo)
        return funding_of(self.game, company) == "escrow" and sold >= Figures.of(self).escrow_after_percent

    def buy(self, player: Holder, company: Company, source: Source, size: int = 1) -> None:
        held_back = self.cost(company, source) if source == "ipo" and self._goes_to_escrow(company) else 0
        super().buy(player, company, source, size)
        if held_back:
            escrow = Own.of(self).escrow
            escrow[company.id] = escrow.get(company.id, 0) + held_back
            self.game.emit(PaidIntoEscrow(company.id, held_back))

    def floats(self, company: Company) -> bool:
        """Any other floats as its first turn begins."""
        return funding_of(self.game, company) == "full" and super().floats(company)

    def capital(self, company: Company) -> int:
        if funding_of(self.game, company) != "full":
            return 0
        return self.amount(company, self.total(company), company.par or 0)

    def close(self, company: Company) -> None:
        own = Own.of(self)
        own.escrow.pop(company.id, None)
        if own.port and own.port[0] == company.id:
            own.port = None
        super().close(company)

    # Limits

    def certificate_limit(self) -> int:
        if not loans_are_due(self.game):
            return super().certificate_limit()
        limits = Figures.of(self).late_certificate_limit
        nearest = min(limits, key=lambda companies: abs(companies - len(self.game.companies)))
        return self.game.by_players(limits[nearest])

    def certificates_in(self, player: Holder, company: Company) -> int:
        """An odd half counts as a whole one, for all but the purchase of its other half."""
        halves = half_certificates(self.game, player) if company.id == CGR else 0
        return super().certificates_in(player, company) - halves // 2

    def certificates_shown(self, player: Holder) -> str:
        return f"{self.certificates(player) - half_certificates(self.game, player) % 2 / 2:g}"

    def check_room(self, player: Holder, company: Company) -> None:
        if company.id == CGR and self._completes_certificate(player):
            return
        has_half_left = company.id == CGR and half_certificates(self.game, player) % 2
        if not has_half_left or self.certificates(player) > self.limit_for(player):
            super().check_room(player, company)

    # The CGR

    def president_shares(self, company: Company) -> int:
        return super().president_shares(company) - company.reserved

    def _completes_certificate(self, player: Holder) -> bool:
        return half_president(self.game) is not None and CGR in player.shares

    def check_purchase(self, player: Holder, company: Company, source: Source) -> None:
        pool, limit = self.percent(company, company.pool), self.rules.pool_limit_percent
        if source == "ipo" and pool > limit:
            raise IllegalMove(f"The pool holds {pool}% of {company.id}, so none is sold from the IPO above {limit}%.")
        super().check_purchase(player, company, source)

    def hand_certificate(self, player: Holder, company: Company, place: str, size: int) -> None:
        """Whoever pays for a second share first gets the other half, and the share that they named stays."""
        if company.id == CGR and self._completes_certificate(player):
            place = "reserved"
        super().hand_certificate(player, company, place, size)

    def check_sale(self, player: Holder, company: Company, count: int) -> None:
        if company.id == CGR and half_president(self.game) == player.id:
            raise IllegalMove("You cannot sell CGR until you have paid for the other half of its president's share.")
        super().check_sale(player, company, count)

    def drops(self, player: Holder, company: Company, count: int) -> int:
        return super().drops(player, company, count) if company.unit == 10 else self.percent(company, count) // 10

    def dividend(self, company: Company, count: int, paid_out: int) -> int:
        return -(-paid_out * count // self.total(company))  # rounded up
