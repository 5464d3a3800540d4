"""A company's own stock turn, at the end of its operating turn."""

from collections.abc import Iterator
from typing import ClassVar

from engine.choices import Choice
from engine.errors import IllegalMove
from engine.game import Game
from engine.game.step import CompanyStep, Kinds
from engine.moves import BuyShare, Issue, Par, SellShares
from engine.rounds.operating import OperatingRound
from engine.state import Company, Holder
from engine.titles.t1841.parts import PRESIDENTS
from engine.titles.t1841.shares import shares_of
from engine.titles.t1841.stations import plan_founding
from engine.titles.t1841.stock import is_founders_purchase

Deal = SellShares | Issue | BuyShare | Par


class Invest(CompanyStep):
    name = "shares"
    takes: ClassVar[Kinds] = (SellShares, Issue, BuyShare, Par)

    sold: list[str] = []
    bought: bool = False
    founded: str = ""

    def trader(self, game: Game, player: int) -> Holder:
        return game.companies[self.company]

    def keeps_turn_open(self, game: Game) -> bool:
        return self.waits(game)

    def duty(self, game: Game, player: int) -> str | None:
        """It must sell for as long as a sale would mend what a merger or a change of president has broken."""
        company, shares = game.companies[self.company], shares_of(game)
        sellable = {sale.company for sale in shares.sales(company) if self.allows(game, player, sale)}
        if self.bought or not sellable:
            return None
        if (held := shares.certificates(company)) > (limit := shares.limit_for(company)):
            return f"{company.id} holds {held} certificates, and must first sell down to the limit of {limit}."
        for other in shares.over_the_limit(player, sorted(sellable)):
            most = shares.percent(other, shares.holding_limit(other))
            return f"{game.name(player)} controls over {most}% of {other.id}, so {company.id} must first sell some."
        for above in shares.chain(company):
            if above in sellable:
                return f"{company.id} must first sell its shares of {above}, which controls it."
        return None

    def candidates(self, game: Game, player: int) -> Iterator[Choice]:
        company, shares = game.companies[self.company], game.shares
        if self.founded:
            yield BuyShare(self.founded, "treasury")
        if self.bought:
            return
        yield from shares.sales(company)
        yield from map(Issue, range(1, company.treasury + 1))
        for other in game.companies.values():
            if other.started:
                yield from shares.purchases(other)
            else:
                yield from (Par(other.id, price) for price in shares.pars(other) if PRESIDENTS * price <= company.cash)

    def check(self, game: Game, player: int, move: Deal) -> None:
        company, shares = game.companies[self.company], shares_of(game)
        goes_on = isinstance(move, BuyShare) and is_founders_purchase(game, company, self.founded, move)
        if self.bought and not goes_on:
            raise IllegalMove(f"{company.id} has made this turn's one purchase.", "certificates_per_turn")
        match move:
            case SellShares():
                shares.check_selling(company, move)
                return
            case Issue(count):
                self.check_issue(game, company, count)
                return
            case BuyShare(name) if name in self.sold:
                raise IllegalMove(f"{company.id} has just sold {name}, and so cannot buy it in this turn.")
            case BuyShare():
                shares.check_buying(company, move)
            case Par(name, price):
                shares.check_start(company, game.company(name), price)
        if duty := self.duty(game, player):
            raise IllegalMove(duty)

    def check_issue(self, game: Game, company: Company, count: int) -> None:
        shares = shares_of(game)
        if not 1 <= count <= company.treasury:
            raise IllegalMove(f"{company.id} has {shares.percent(company, company.treasury)}% in its treasury.")
        shares.check_seasoned(company)
        shares.check_pool(company, count)

    def apply(self, game: Game, player: int, move: Deal) -> None:
        company = game.companies[self.company]
        match move:
            case SellShares(name):
                self.sold.append(name)
                game.shares.make_sale(company, move)
                game.find(OperatingRound).reorder(game)
            case Issue(count):
                game.shares.issue(company, count)
            case BuyShare():
                self.bought = True
                game.shares.make_purchase(company, move)
            case Par(name, price):
                self.bought, self.founded = True, name
                game.shares.start(company, game.companies[name], price)
                plan_founding(game, game.companies[name])
