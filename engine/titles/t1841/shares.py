"""Shares and their prices, where companies hold them too and a presidency can fall into the pool."""

from collections.abc import Iterable
from functools import lru_cache

from engine.box.edition import Edition
from engine.errors import IllegalMove
from engine.events import CompanyStarted, Event, PresidentChanged, ShareBought, SharesIssued, SharesSold
from engine.game import Game
from engine.game.market import Market
from engine.game.shares import Shares
from engine.moves import BuyShare, Sizes, Source
from engine.state import Company, Holder
from engine.titles.t1841.bases import starting_cities
from engine.titles.t1841.parts import (
    PRESIDENTS,
    Figures,
    Own,
    has_finished_a_turn,
    is_bound,
    is_frozen,
    is_historical,
    is_minor,
)

FOUNDERS_PERCENT = 40  # what the founder may take in the turn of the start


class Froze(Event):
    company: str


class Thawed(Event):
    company: str


@lru_cache(maxsize=64)
def _pars(edition: Edition, for_minor: bool) -> tuple[int, ...]:
    zones = {"par"} if for_minor else {"par", "par_major"}
    return tuple(sorted(cell.price for cell in edition.cells.values() if cell.zones & zones))


class Market1841(Market):
    def move(self, company: Company, direction: str, times: int = 1) -> None:
        if direction != "right":
            super().move(company, direction, times)
            return
        for _ in range(times):
            super().move(company, "up" if self.is_at_limit(company) else "right")

    def is_at_limit(self, company: Company) -> bool:
        if "minor_limit" in self.zones(company):
            return is_minor(company)
        return "early_limit" in self.zones(company) and "whole_chart" not in self.game.phase.flags


class Shares1841(Shares):
    # Limits

    def certificates(self, player: Holder) -> int:
        """Concessions do not count."""
        return sum(self.certificates_in(player, self.game.companies[name]) for name in player.shares)

    def limit_for(self, player: Holder) -> int:
        if isinstance(player, Company):
            return Figures.of(self).company_certificate_limit
        return self.certificate_limit()

    def check_holding(self, player: Holder, company: Company, more: int = 1) -> None:
        controller = self.runs(player) if isinstance(player, Company) else player.id
        assert controller is not None
        controlled, limit = self.controlled(self.game.players[controller], company), self.holding_limit(company)
        if controlled + more > limit:
            held = f"{self.game.name(controller)} controls {self.percent(company, controlled)}% of {company.id}"
            reason = f"{held}, counting what their companies hold, and may not go over {self.percent(company, limit)}%."
            raise IllegalMove(reason, "holding_limit_percent")

    # Starting and buying

    def pars(self, company: Company) -> list[int]:
        return list(_pars(self.edition, is_minor(company)))

    def check_start(self, player: Holder, company: Company, price: int) -> None:
        if not company.started and (reason := self.why_not_start(player, company)):
            raise IllegalMove(reason)
        super().check_start(player, company, price)

    def why_not_start(self, founder: Holder, company: Company) -> str:
        if is_historical(self.game, company):
            is_entitled = self.game.privates.named(company.id).owner == founder.id
            return "" if is_entitled else f"{company.id} can be started only by the player who owns its concession."
        if "ordinary_companies_may_start" not in self.game.phase.flags:
            return f"{company.id} has no concession, and so cannot be started before phase 3."
        if not any(starting_cities(self.game, company)):
            return f"There is no city left in which {company.id} could start."
        return ""

    def start(self, player: Holder, company: Company, price: int, free: bool = False) -> None:
        """It floats at once. Its bases wait until the founder has finished buying."""
        company.par, company.president, company.floated = price, player.id, True
        self.game.market.place(company, self.game.market.par_cell(price))
        self.game.pay(player, company, PRESIDENTS * price)
        self.hand(player, company, "treasury", PRESIDENTS)
        self.game.emit(CompanyStarted(player.id, company.id, price, PRESIDENTS * price))

    def presidency_lies(self, company: Company) -> Source | None:
        """Where the president's certificate is, if nobody has it. A company that is being formed has not floated."""
        if company.president is not None:
            return None
        return "pool" if company.floated else "treasury"

    def singles(self, company: Company, source: Source) -> int:
        count: int = getattr(company, source)
        return count - PRESIDENTS if self.presidency_lies(company) == source else count

    def sizes_on_sale(self, company: Company, source: Source) -> Sizes:
        sizes = (1,) if self.singles(company, source) else ()
        if source == self.presidency_lies(company) == "pool" and not is_bound(self.game, company):
            return *sizes, PRESIDENTS
        return sizes

    def check_supply(self, company: Company, source: Source) -> None:
        if source == self.presidency_lies(company) and not self.sizes_on_sale(company, source):
            raise IllegalMove(f"Only the president's certificate of {company.id} is there, for its concession.")
        super().check_supply(company, source)

    def check_buying(self, player: Holder, move: BuyShare) -> None:
        company = self.game.company(move.company)
        if company.started:
            self.check_size(company, move.source, move.size)
        super().check_buying(player, move)

    def buy(self, player: Holder, company: Company, source: Source, size: int = 1) -> None:
        cost = self.cost(company, source, size)
        self._pay_for(player, company, source, cost)
        self.hand(player, company, source, size)
        self.game.emit(ShareBought(player.id, company.id, source, cost, self.percent(company, size)))
        self.settle(company)

    # Selling

    def check_sale(self, player: Holder, company: Company, count: int) -> None:
        if company.id in player.shares:
            self.check_seasoned(company)
        super().check_sale(player, company, count)
        if company.president != player.id:
            return
        if is_bound(self.game, company):
            self.check_keeps_presidency(player, company, count)
            return
        register = self.register(company)
        register.move(player.id, "pool", count, ())
        heir = register.rightful_president(self.claimants(company))
        if isinstance(heir, str) and heir != player.id and company.id in self.chain(self.game.companies[heir]):
            raise IllegalMove(f"That would make {heir} the president of {company.id}, which controls it.")

    def check_seasoned(self, company: Company) -> None:
        if not has_finished_a_turn(self.game, company):
            raise IllegalMove(f"{company.id} cannot be sold until it has finished a turn.", "sell_just_floated")

    def check_keeps_presidency(self, president: Holder, company: Company, count: int) -> None:
        if president.shares[company.id] - count < PRESIDENTS:
            raise IllegalMove(f"The president's certificate of {company.id} cannot be sold before phase 4.")

    def half_price(self, company: Company, count: int) -> int:
        """What a forced sale fetches, rounded up."""
        return (count * self.game.market.price(company) + 1) // 2

    def sell_by_force(self, seller: Holder, company: Company, count: int, falls: bool = True) -> None:
        proceeds = self.half_price(company, count)
        if seller is company:
            self.transfer(company, "treasury", "pool", count)
            self.game.emit(SharesIssued(company.id, count, proceeds, company.unit))
        else:
            self.transfer(company, seller.id, "pool", count)
            self.game.emit(SharesSold(seller.id, company.id, count, proceeds, company.unit))
        self.game.pay(self.game.bank, seller, proceeds)
        self.settle(company)
        if falls:
            self.game.market.move(company, "down", self.game.market.drops_for(count))

    # Presidents

    def settle(self, company: Company) -> None:
        if not company.started:
            return
        if not is_bound(self.game, company):
            self.settle_presidency(company)
        elif company.president is not None and company.id not in self.game.holder(company.president).shares:
            self.appoint(company, None)
        self.tell_of_freezing()

    def appoint(self, company: Company, president: Holder | None) -> None:
        former = company.president
        company.president = None if president is None else president.id
        self.game.emit(PresidentChanged(company.id, company.president, former))

    def tell_of_freezing(self) -> None:
        started = [company for company in self.game.companies.values() if company.started]
        if not all(company.floated for company in started):
            return  # one is being formed, and nothing is settled
        own = Own.of(self)
        before, own.frozen = own.frozen, [company.id for company in started if is_frozen(self.game, company)]
        for company in started:
            if company.id in own.frozen and company.id not in before:
                self.game.emit(Froze(company.id))
            elif company.id in before and company.id not in own.frozen:
                self.game.emit(Thawed(company.id))

    def over_the_limit(self, player: int, names: Iterable[str]) -> list[Company]:
        """Those of these companies of which the player controls too much."""
        controller, companies = self.game.players[player], (self.game.companies[name] for name in names)
        return [each for each in companies if self.controlled(controller, each) > self.holding_limit(each)]


def shares_of(game: Game) -> Shares1841:
    assert isinstance(game.shares, Shares1841)
    return game.shares
