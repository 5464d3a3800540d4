"""Who may buy and sell shares, and at what price.

A step calls `check_buying` and `make_purchase`, or `check_selling` and `make_sale`. They mind the sizes of the
certificates, and leave the rest to the methods that speak only of counts, which are those that a title overrides.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import accumulate
from typing import Literal

from engine.errors import IllegalMove
from engine.events import CompanyStarted, ShareBought, ShareGiven, SharesIssued, SharesRedeemed, SharesSold
from engine.frozen import Frozen
from engine.game.holdings import SOURCES as SOURCES
from engine.game.holdings import UNCAPPED as UNCAPPED
from engine.game.holdings import UNCOUNTED as UNCOUNTED
from engine.game.register import move_large, selections
from engine.game.settling import Settling
from engine.moves import BuyShare, SellShares, Sizes, Source
from engine.state import Company, Holder, Owner, Place

PLACES = {"ipo": "the IPO", "treasury": "its treasury", "pool": "the pool"}


class Sale(Frozen):
    """A sale whose fall in price is still to come."""

    seller: Owner
    company: str
    count: int
    drops: int
    president: Owner | None  # before it


class Shares(Settling):
    """The rules of buying and selling, on top of those of holding and settling. It is `game.shares`."""

    # Buying

    def price(self, company: Company, source: Source) -> int:
        """As it is quoted. `cost` gives that of a certificate."""
        if source == "ipo":
            return company.par or 0
        return self.game.market.price(company)

    def on_sale(self, company: Company, source: Source) -> int:
        """How many shares can be had from there."""
        count: int = getattr(company, source)
        return count

    def check_supply(self, company: Company, source: Source) -> None:
        if self.on_sale(company, source) < 1:
            raise IllegalMove(f"There is no {company.id} share to be had from {PLACES[source]}.")

    def sizes_on_sale(self, company: Company, source: Source) -> Sizes:
        """The sizes of certificate that can be had from there: any in the pool, but only the next that is unsold."""
        count, large = self.on_sale(company, source), self.large(company, source)
        if count < 1:
            return ()
        if not large:
            return (1,)
        if not company.started and source != "pool":
            count -= self.president_shares(company)
        sizes = tuple(dict.fromkeys((1, *large) if count > sum(large) else large))
        if source == "pool":
            return sizes
        last_first = [percent // company.unit for percent in reversed(company.certificates)]
        following = dict(zip(accumulate(last_first), last_first, strict=True)).get(count, 1)
        return (following,) if following in sizes else sizes[:1]

    def purchases(self, company: Company) -> Iterator[BuyShare]:
        """Each certificate that is on sale."""
        for source in SOURCES:
            if getattr(company, source):
                for size in self.sizes_on_sale(company, source):
                    yield BuyShare(company.id, source, size)

    def cost(self, company: Company, source: Source, size: int = 1) -> int:
        return self.amount(company, size, self.price(company, source))

    def check_holding(self, player: Holder, company: Company, more: int = 1) -> None:
        limit = self.holding_limit(company)
        if player.shares.get(company.id, 0) + more > limit:
            held = f"{self.game.name(player.id)} holds {self.held_percent(player, company)}% of {company.id}"
            raise IllegalMove(f"{held}, and may not go over {self.percent(company, limit)}%.", "holding_limit_percent")

    def check_room(self, player: Holder, company: Company) -> None:
        if self.counts(company) and (reason := self.why_no_room(player)):
            raise IllegalMove(reason, "certificate_limit")

    def why_no_room(self, player: Holder) -> str | None:
        """What bars one more certificate, of whatever kind."""
        held, limit = self.certificates(player), self.limit_for(player)
        if held < limit:
            return None
        return f"{self.game.name(player.id)} holds {held} certificates, and the limit is {limit}."

    def check_purchase(self, player: Holder, company: Company, source: Source) -> None:
        if not company.started:
            raise IllegalMove(f"{company.id} has not been started, so it needs a par price first.")
        if isinstance(player, Company) and company.id in (player.id, *self.chain(player)):
            raise IllegalMove(f"{player.id} may not buy shares of itself, or of a company that controls it.")
        self.check_supply(company, source)
        self.game.afford(player, self.cost(company, source), f"a {company.id} share from {PLACES[source]}")
        self.check_holding(player, company)
        self.check_room(player, company)

    def check_size(self, company: Company, source: Source, size: int) -> None:
        self.check_supply(company, source)
        if size not in (sizes := self.sizes_on_sale(company, source)):
            offered = " or ".join(f"{self.percent(company, each)}%" for each in sizes)
            wanted = self.percent(company, size)
            raise IllegalMove(f"The {company.id} certificate on sale in {PLACES[source]} is {offered}, not {wanted}%.")

    def check_buying(self, player: Holder, move: BuyShare) -> None:
        company = self.game.company(move.company)
        if company.started and (company.large or move.size != 1):
            self.check_size(company, move.source, move.size)
            what = f"{self.percent(company, move.size)}% of {company.id} from {PLACES[move.source]}"
            self.game.afford(player, self.cost(company, move.source, move.size), what)
            self.check_holding(player, company, move.size)
        self.check_purchase(player, company, move.source)

    def make_purchase(self, player: Holder, move: BuyShare) -> None:
        company = self.game.companies[move.company]
        if move.size == 1:  # a subclass with only singles may override `buy` without a size
            self.buy(player, company, move.source)
        else:
            self.buy(player, company, move.source, move.size)

    def buy(self, player: Holder, company: Company, source: Source, size: int = 1) -> None:
        cost = self.cost(company, source, size)
        self._pay_for(player, company, source, cost)
        self.hand_certificate(player, company, source, size)
        self.game.emit(ShareBought(player.id, company.id, source, cost, self.percent(company, size)))
        self.settle(company)

    def give(
        self, player: Holder, company: Company, source: Source | Literal["reserved"], reason: str, size: int = 1
    ) -> None:
        self.hand_certificate(player, company, source, size)
        self.game.emit(ShareGiven(player.id, company.id, source, reason, self.percent(company, size)))
        self.settle(company)

    def hand_certificate(self, player: Holder, company: Company, place: str, size: int) -> None:
        if size > 1:
            move_large(company.large, place, player.id, [size])
        self.hand(player, company, place, size)

    def is_paid_as_sold(self, company: Company) -> bool:
        """Whether the money for its IPO shares goes straight to it."""
        return self.rules.capitalisation == "incremental"

    def _pay_for(self, player: Holder, company: Company, source: Source, amount: int) -> None:
        funds_it = source == "treasury" or (source == "ipo" and self.is_paid_as_sold(company))
        self.game.pay(player, company if funds_it else self.game.bank, amount)

    # Starting

    def pars(self, company: Company) -> list[int]:
        fixed = self.edition.charters[company.id].par
        if fixed and self.rules.starting_price == "fixed":
            return [fixed]
        return list(self.edition.pars)

    def check_par(self, company: Company, price: int) -> None:
        if company.started or company.minor:
            raise IllegalMove(f"{self.game.name(company.id)} has been started already.")
        if price not in (pars := self.pars(company)):
            prices = ", ".join(map(self.game.money, pars))
            raise IllegalMove(f"{company.id} cannot start at {self.game.money(price)}, only at {prices}.")

    def check_start(self, player: Holder, company: Company, price: int) -> None:
        self.check_par(company, price)
        size = self.president_shares(company)
        cost = self.amount(company, size, price)
        self.game.afford(player, cost, f"the president's certificate of {company.id} at that par")
        self.check_holding(player, company, size)
        self.check_room(player, company)

    def start(self, player: Holder, company: Company, price: int, free: bool = False) -> None:
        size = self.president_shares(company)
        cost = self.amount(company, size, price)
        source: Source = "ipo" if company.ipo else "treasury"
        company.par, company.president = price, player.id
        self.game.market.place(company, self.game.market.par_cell(price))
        if not free:
            self._pay_for(player, company, source, cost)
        elif self.is_paid_as_sold(company):
            self.game.pay(self.game.cashier, company, cost)
        self.hand(player, company, source, size)
        self.game.emit(CompanyStarted(player.id, company.id, price, 0 if free else cost))
        self.settle(company)

    # Selling

    def is_sold_again(self, company: Company) -> bool:
        """Whether a sale of it in this turn has fixed the price."""
        return company.id in self.state.first_sales and self.state.first_sales[company.id][0] == self.state.turn

    def sale_price(self, company: Company) -> int:
        if self.is_sold_again(company):
            return self.state.first_sales[company.id][1]
        return self.game.market.price(company)

    def proceeds(self, company: Company, count: int) -> int:
        return self.amount(company, count, self.sale_price(company))

    def bundles(self, company: Company, place: Place, held: int) -> Iterator[tuple[int, Sizes]]:
        """Each way to part with some of the shares that lie there: how many, and the larger certificates among them."""
        sizes = self.large(company, place)
        if not sizes:
            return ((count, ()) for count in range(1, held + 1))
        others = range(held - sum(sizes) + 1)
        ways = [(sum(large) + singles, large) for large in selections(sizes) for singles in others]
        return iter(sorted(ways)[1:])

    def sales(self, player: Holder) -> Iterator[SellShares]:
        """Every sale that the holdings could make up, legal or not, the smallest of each company first."""
        for name, held in player.shares.items():
            for count, large in self.bundles(self.game.companies[name], player.id, held):
                yield SellShares(name, count, large)

    def check_bundle(self, company: Company, place: Place, count: int, large: Sizes) -> None:
        """Whether so many of the shares that lie there can be made of these larger certificates, and singles."""
        if not (company.large or large):
            return
        register = self.register(company)
        if (count, large) not in self.bundles(company, place, register.counts[place]):
            sizes = Counter(self.percent(company, size) for size in self.large(company, place))
            whole = " and ".join(f"{number} of {percent}%" for percent, number in sizes.items())
            known = f"Larger certificates go whole, and there are these: {whole}." if sizes else ""
            raise IllegalMove(f"{self.percent(company, count)}% of {company.id} cannot be made up so. {known}".strip())

    def check_selling(self, player: Holder, sale: SellShares) -> None:
        company = self.game.company(sale.company)
        self.check_sale(player, company, sale.count)
        self.check_bundle(company, player.id, sale.count, sale.large)
        if company.large and company.president == player.id:
            self._check_change(player, company, sale)

    def _check_change(self, president: Holder, company: Company, sale: SellShares) -> None:
        """Selling into the president's certificate needs a successor whose certificates make change for it."""
        register = self.register(company)
        register.move(president.id, "pool", sale.count, sale.large)
        if register.singles(president.id) >= 0:
            return
        kept = register.counts[president.id]
        heir = register.rightful_president(self.claimants(company))
        if heir is not None and register.counts[heir] > kept:
            return
        if heir is None and kept < register.president_shares and self.rules.presidency_in_pool == "by_sale":
            return
        raise IllegalMove(f"That would split the president's certificate of {company.id}, and nobody can change it.")

    def check_sale(self, player: Holder, company: Company, count: int) -> None:
        held = player.shares.get(company.id, 0)
        if not 1 <= count <= held:
            holding = f"{self.game.name(player.id)} holds {self.percent(company, held)}% of {company.id}"
            raise IllegalMove(f"{holding}, and cannot sell {self.percent(company, count)}%.")
        if not company.started:
            raise IllegalMove(f"{company.id} has no price yet, so its shares cannot be sold.")
        if self.rules.sell_just_floated == "no" and not self.has_operated(company):
            raise IllegalMove(f"{company.id} cannot be sold until it has operated.", "sell_just_floated")
        if self.rules.sell_before_float == "no" and not company.floated:
            raise IllegalMove(f"{company.id} cannot be sold until it has floated.", "sell_before_float")
        self.check_pool(company, count)
        size = self.president_shares(company)
        dumps = company.president == player.id and held - count < size
        if dumps and self.rules.presidency_in_pool != "by_sale" and self.largest_other_holding(player, company) < size:
            percent = self.percent(company, size)
            reason = f"Nobody else holds {percent}% of {company.id}, so its president must keep {percent}%."
            raise IllegalMove(reason, "presidency_in_pool")

    def has_operated(self, company: Company) -> bool:
        """For a title in which it cannot be sold before that."""
        return company.operated

    def check_pool(self, company: Company, count: int) -> None:
        if self.percent(company, company.pool + count) > (limit := self.rules.pool_limit_percent):
            reason = (
                f"The pool holds {self.percent(company, company.pool)}% of {company.id}, and may not go over {limit}%."
            )
            raise IllegalMove(reason, "pool_limit_percent")

    def largest_other_holding(self, player: Holder, company: Company) -> int:
        return max((other.shares[company.id] for other in self.holders(company) if other is not player), default=0)

    def drops(self, player: Holder, company: Company, count: int) -> int:
        """How far this sale, which is yet to be made, will move the marker down."""
        return self.game.market.drops_for(count)

    def make_sale(self, player: Holder, sale: SellShares) -> None:
        company = self.game.companies[sale.company]
        move_large(company.large, player.id, "pool", sale.large)
        self.sell(player, company, sale.count)

    def sell(self, player: Holder, company: Company, count: int) -> None:
        proceeds, drops = self.proceeds(company, count), self.drops(player, company, count)
        president = company.president
        if self.rules.second_sale_price == "first":
            self.state.first_sales[company.id] = self.state.turn, self.sale_price(company)
        self.hand(player, company, "pool", -count)
        self.game.emit(SharesSold(player.id, company.id, count, proceeds, company.unit))
        self.game.pay(self.game.bank, player, proceeds)
        self.settle(company)
        self.after_sale(Sale(player.id, company.id, count, drops, president))

    def after_sale(self, sale: Sale) -> None:
        """The shares and the money have moved. A title may put off the fall, or push a step that decides it."""
        self.game.market.move(self.game.companies[sale.company], "down", sale.drops)

    def let_prices_fall(self) -> None:
        """For a forecast on a copy: make the falls that `after_sale` has put off."""

    # A company's own shares

    def issue(self, company: Company, count: int, large: Sizes = ()) -> None:
        proceeds = self.amount(company, count, self.game.market.price(company))
        self.transfer(company, "treasury", "pool", count, large)
        self.game.emit(SharesIssued(company.id, count, proceeds, company.unit))
        self.game.pay(self.game.cashier, company, proceeds)
        self.game.market.move(company, "down", self.game.market.drops_for(count))

    def redeem(self, company: Company, count: int, large: Sizes = ()) -> None:
        cost = self.amount(company, count, self.game.market.price(company))
        self.transfer(company, "pool", "treasury", count, large)
        self.game.pay(company, self.game.cashier, cost)
        self.game.emit(SharesRedeemed(company.id, count, cost, company.unit))
