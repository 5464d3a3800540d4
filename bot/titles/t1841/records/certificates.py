"""The site's numbers for certificates, through mergers, transformations and the secession."""

from bot.exchange.ledger import Certificates, Holder
from engine.events import CompanyClosed, Event
from engine.state import Company
from engine.titles.t1841.forming import SharesExchanged, in_order_from
from engine.titles.t1841.merging import Merged
from engine.titles.t1841.parts import PRESIDENTS, is_minor
from engine.titles.t1841.secession import Seceded, certificates_shared_out
from engine.titles.t1841.shares import shares_of
from engine.titles.t1841.stock import SharesTraded
from engine.titles.t1841.transforming import Transformed


class Certificates1841(Certificates):
    entitled: list[Holder] | None = None  # in a merger, who has the president's certificate of an old minor

    def president_of(self, company: Company) -> Holder:
        if company.president is not None:
            return company.president
        return shares_of(self.game).presidency_lies(company) or "pool"

    def watch(self, event: Event) -> None:
        companies = self.game.companies
        if isinstance(event, CompanyClosed):
            self._seen.clear()  # its holdings have moved with no trace in the counts that are watched
        match event:
            case Merged(first, second, into):
                self.deal(companies[into])
                minors = [name for name in (first, second) if is_minor(companies[name])]
                self.entitled = [self.presidents[name] for name in minors]
            case Seceded(old, names):
                self.entitled = None
                for name in names:
                    self.deal(companies[name])
                for heir, (held, size) in certificates_shared_out(self.game, companies[old]):
                    if size == PRESIDENTS:
                        self.presidents[held.id] = heir.id
                    else:
                        self.move(held.id, old, heir.id, 1, latest=True)
            case Transformed(minor, into):
                self.deal(companies[into])
                self.transform(companies[minor], into)
            case SharesExchanged(holder, _, received, paid):
                for name, percent in received.items():
                    self.exchange(companies[name], holder, percent // companies[name].unit, paid)
            case SharesTraded(player, name, percent, seller):
                self.trade(companies[name], seller, player, percent // companies[name].unit)
            case _:
                super().watch(event)

    def even_out(self, company: Company, latest: bool = False) -> None:
        """What one company has taken over from another does not go by way of the pool."""
        surpluses = [surplus for surplus in self._surpluses(company) if surplus[0] not in ("pool", "treasury")]
        givers = [holder for holder, _, many in surpluses for _ in range(many)]
        takers = [holder for holder, _, many in surpluses for _ in range(-many)]
        for giver, taker in zip(givers, takers, strict=False):
            self.move(company.id, giver, taker, 1)
        super().even_out(company, latest)

    def transform(self, minor: Company, major: str) -> None:
        game = self.game
        self.presidents[major] = self.presidents[minor.id]
        controller = game.shares.runs(minor)
        holders = in_order_from(game, game.state.priority if controller is None else controller)
        for holder in dict.fromkeys([*(each.id for each in holders), "pool", *self.piles[minor.id]]):
            if holder != "treasury":
                self.move(major, "treasury", holder, len(self.pile(minor.id, holder)))

    def exchange(self, company: Company, holder: Holder, count: int, paid: int) -> None:
        """Singles come one by one, and the presidency is settled after each."""
        name = company.id
        gets_certificate = paid > 0 or self.entitled is None or holder in self.entitled
        if count >= PRESIDENTS and self.presidents[name] == "treasury" and gets_certificate:
            self.presidents[name] = holder
            count -= PRESIDENTS
        for _ in range(count):
            self.move(name, "treasury", holder, 1)
            former = self.presidents[name]
            to_beat = 1 if former in ("treasury", "pool") else len(self.pile(name, former)) + PRESIDENTS
            if holder not in ("pool", former) and len(self.pile(name, holder)) > to_beat:
                self.move(name, holder, former, PRESIDENTS)
                self.presidents[name] = holder

    def trade(self, company: Company, seller: int, buyer: int, count: int) -> None:
        if len(self.pile(company.id, seller)) < count:
            self.presidents[company.id] = buyer
            count -= PRESIDENTS
        self.move(company.id, seller, buyer, count)
