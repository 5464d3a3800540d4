"""The site numbers every certificate, train and tile. The engine only counts them, so their numbers are kept here."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import count

from bot.exchange.record import BadRecord
from engine.events import (
    CompanyClosed,
    CompanyStarted,
    Event,
    PresidentChanged,
    ShareBought,
    ShareGiven,
    SharesIssued,
    SharesRedeemed,
    SharesSold,
    UnitChanged,
)
from engine.game import Game
from engine.game.holdings import SOURCES, UNHELD
from engine.moves import Sizes, Source
from engine.state import SHARES, Company, Place, Train

Holder = Place  # a player, a company, "ipo", "treasury", "pool" or "reserved"


def split_id(name: str, mark: str) -> tuple[str, int]:
    stem, _, number = name.rpartition(mark)
    if not stem or not number.isdecimal() or len(number) > 6:
        raise BadRecord(f"'{name[:30]}' is not the name of a certificate, train, tile or city.")
    return stem, int(number)


class Certificates:
    """Where each numbered certificate lies. Every pile is in order of arrival, and gives up its earliest first.

    It follows the events of the game. Shares that move without one are put right afterwards, by way of the pool.
    """

    def __init__(self, game: Game) -> None:
        self.game = game
        self.piles: dict[str, dict[Holder, list[int]]] = {}  # by company; the president's, number 0, is in none
        self.sizes: dict[str, dict[int, int]] = {}  # of each certificate, in shares
        self.presidents: dict[str, Holder] = {}  # who has each number 0
        self.named: list[int] = []  # by the action being read
        self._seen: dict[str, object] = {}
        self.follow()

    def numbering(self, company: Company) -> dict[int, int]:
        """The size of each certificate but the president's, by its number, in the order in which they are sold."""
        if not company.certificates:
            return dict.fromkeys(range(1, SHARES - self.game.shares.president_shares(company) + 1), 1)
        percents = *company.certificates[1:], *self.game.edition.charters[company.id].reserved
        return {number: percent // company.unit for number, percent in enumerate(percents, 1)}

    def deal(self, company: Company) -> None:
        """Start its numbers afresh."""
        unsold = self.game.title.unsold_shares
        self.sizes[company.id] = self.numbering(company)
        self.piles[company.id] = {unsold: list(self.sizes[company.id])}
        self.presidents[company.id] = self.president_of(company)
        for holder, size, many in self._surpluses(company):
            if holder != unsold:
                self.move(company.id, unsold, holder, -many, size, latest=holder == "reserved")

    # What is asked of it

    def size(self, certificate: str) -> int:
        name, number = split_id(certificate, "_")
        company = self.game.company(name)
        if number == 0:
            return self.game.shares.president_shares(company)
        return self.sizes.get(name, {}).get(number, 1)

    def holder(self, certificate: str) -> Holder | None:
        name, number = split_id(certificate, "_")
        self.game.company(name)
        if number == 0:
            return self.presidents.get(name)
        return next((holder for holder, pile in self.piles.get(name, {}).items() if number in pile), None)

    def source(self, certificate: str) -> Source:
        holder = self.holder(certificate)
        return next((source for source in SOURCES if source == holder), "pool")

    def pile(self, company: str, holder: Holder, size: int = 1) -> list[int]:
        return [number for number in self.piles[company].get(holder, ()) if self.sizes[company][number] == size]

    def first(self, company: str, holder: Holder, many: int = 1, size: int = 1) -> list[str]:
        return [f"{company}_{number}" for number in self.pile(company, holder, size)[:many]]

    def bundle(self, company: str, holder: Holder, count: int, large: Sizes = ()) -> list[str]:
        """What the site lists for so many shares: the president's certificate last, and only if all else is too few."""
        singles = count - sum(large)
        found = self.first(company, holder, singles)
        short = len(found) < singles
        for size, many in Counter(large).items():
            found += self.first(company, holder, many, size)
        return [*found, f"{company}_0"] if short else found

    def expect(self, certificates: Sequence[str], holder: Holder) -> None:
        """These are the next to leave this holder, whatever we believed."""
        self.named = [split_id(certificate, "_")[1] for certificate in certificates]
        for certificate in reversed(certificates):
            (name, number), believed = split_id(certificate, "_"), self.holder(certificate)
            if number == 0 or believed is None:
                continue
            like = self.pile(name, holder, self.sizes[name][number])
            if not like:
                continue
            mine, theirs = self.piles[name][holder], self.piles[name][believed]
            given = number if believed == holder else like[-1]
            theirs[theirs.index(number)] = given
            mine.remove(given)
            mine.insert(0, number)

    # Keeping up with the game

    def move(self, company: str, giver: Holder, taker: Holder, many: int, size: int = 1, latest: bool = False) -> None:
        pile = self.pile(company, giver, size)
        if latest:
            pile.reverse()
        for number in pile[: max(many, 0)]:
            self.hand(company, number, giver, taker)

    def hand(self, company: str, number: int, giver: Holder, taker: Holder) -> None:
        if number == 0:
            self.presidents[company] = taker
            return
        self.piles[company][giver].remove(number)
        self.piles[company].setdefault(taker, []).append(number)

    def watch(self, event: Event) -> None:
        companies = self.game.companies
        match event:
            case CompanyStarted(player, name):
                self.presidents[name] = player
                self.even_out(companies[name])
            case ShareBought(player, name, source, _, percent) | ShareGiven(player, name, source, _, percent):
                self.move(name, source, player, 1, percent // companies[name].unit)
            case SharesSold(player, name):
                self.sold(companies[name], player)
            case SharesIssued(name) | SharesRedeemed(name):
                self.even_out(companies[name])
            case PresidentChanged(name) if name in self.piles:
                self.settle(companies[name])
            case CompanyClosed(name) | UnitChanged(name) if name in companies and not companies[name].minor:
                self.deal(companies[name])

    def sold(self, company: Company, seller: Holder) -> None:
        """A president's certificate goes to the pool with all that was listed. Any change comes when it is settled."""
        listed = [number for number in self.named if self.holder(f"{company.id}_{number}") == seller]
        if 0 in listed:
            for number in dict.fromkeys(listed):
                self.hand(company.id, number, seller, "pool")
            return
        for holder, size, many in self._surpluses(company):
            if holder == seller:
                self.move(company.id, seller, "pool", many, size)
        if self.game.shares.register(company).singles(seller) < 0:
            self.presidents[company.id] = "pool"

    def follow(self) -> None:
        """After each move."""
        self.named = []
        for company in self.game.companies.values():
            if company.minor:
                continue
            now = company.ipo, company.treasury, company.pool, company.reserved, company.president
            if self._seen.get(company.id) == now:
                continue
            self._seen[company.id] = now
            if company.id in self.piles:
                self.settle(company)
            else:
                self.deal(company)

    def settle(self, company: Company) -> None:
        """A new president pays for the certificate with the ordinary ones held longest."""
        former, president = self.presidents[company.id], self.president_of(company)
        self.presidents[company.id] = president
        if company.president is not None and president != former:
            for holder, size, many in self._surpluses(company):
                if holder == president:
                    self.move(company.id, president, former, many, size)
        self.even_out(company)

    def even_out(self, company: Company, latest: bool = False) -> None:
        """Whoever has too many gives them to the pool, and whoever has too few takes its earliest."""
        if self._is_even(company):
            return
        surpluses = [surplus for surplus in self._surpluses(company) if surplus[0] != "pool"]
        for holder, size, many in surpluses:
            self.move(company.id, holder, "pool", many, size, latest)
        for holder, size, many in surpluses:
            self.move(company.id, "pool", holder, -many, size)

    def _is_even(self, company: Company) -> bool:
        """A quick look, which is enough after most moves where all its certificates are singles."""
        if company.large or company.president is None:
            return False
        piles = self.piles[company.id]
        counts: dict[Holder, int] = {place: getattr(company, place) for place in UNHELD}
        for holder in self.game.shares.holders(company):
            counts[holder.id] = holder.shares[company.id]
        counts[company.president] = counts.get(company.president, 0) - self.game.shares.president_shares(company)
        if any(len(piles.get(place, ())) != count for place, count in counts.items()):
            return False
        return sum(counts.values()) == len(self.sizes[company.id])

    def president_of(self, company: Company) -> Holder:
        if company.president is not None:
            return company.president
        return "pool" if company.started else self.game.title.unsold_shares

    def wanted(self, company: Company) -> Counter[tuple[Holder, int]]:
        """How many certificates of each size each holder has in the game, besides the president's."""
        register = self.game.shares.register(company)
        found = Counter({(holder, 1): register.singles(holder) for holder in register.counts})
        if company.president is None:
            found[self.president_of(company), 1] -= register.president_shares
        found.update((certificate.place, certificate.size) for certificate in company.large)
        return found

    def _surpluses(self, company: Company) -> list[tuple[Holder, int, int]]:
        """Each holder and size of which there are more here than in the game, or fewer, and by how many."""
        sizes = self.sizes[company.id]
        found = Counter((holder, sizes[number]) for holder, pile in self.piles[company.id].items() for number in pile)
        found.subtract(self.wanted(company))
        return [(holder, size, many) for (holder, size), many in found.items() if many]


class Trains:
    """Each train's id. A train is one object for as long as the game is not copied."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.by_id: dict[str, Train] = {}
        for company in game.companies.values():
            for train in company.trains:
                self.number(train)

    def next_id(self, name: str) -> str:
        card = self.game.depot.card(name).name
        return next(id for number in count() if (id := f"{card}-{number}") not in self.by_id)

    def number(self, train: Train) -> None:
        """It has left the bank's stock, and takes the next id."""
        self.by_id[self.next_id(train.name)] = train

    def id_of(self, train: Train) -> str:
        found = next((id for id, known in self.by_id.items() if known is train), None)
        card = self.game.depot.card(train.name)
        return found or f"{card.name}-{card.count}"  # one that the bank never sold

    def name(self, id: str) -> str:
        return self.by_id[id].name if id in self.by_id else split_id(id, "-")[0]

    def holder(self, id: str) -> str:
        """ "bank", "pool" or a company."""
        if id not in self.by_id:
            return "bank"
        places = {"pool": self.game.state.train_pool} | {c.id: c.trains for c in self.game.companies.values()}
        for holder, trains in places.items():
            if any(train is self.by_id[id] for train in trains):
                return holder
        raise BadRecord(f"Train {id} has left the game.")

    def on_sale(self, source: str, label: str) -> str:
        """The id of the train that would be bought. The bank and the pool sell only their first of a kind."""
        if source == "bank":
            return self.next_id(label)
        return self.id_of(next(train for train in self.game.depot.stock_of(source) if train.label == label))

    def moved(self, id: str, train: Train) -> None:
        """The site moved this id where the engine moved this train, which may be its twin."""
        if id in self.by_id and (twin := self.id_of(train)) in self.by_id:
            self.by_id[twin] = self.by_id[id]
        self.by_id[id] = train


class Tiles:
    """Which copy of a tile lies on each hex."""

    def __init__(self) -> None:
        self.on: dict[str, str] = {}

    def lay(self, hex: str, id: str) -> None:
        self.on.pop(hex, None)
        self.on[hex] = id

    def free_id(self, tile: str, avoid: Iterable[str] = ()) -> str:
        taken = {*self.on.values(), *avoid}
        return next(id for number in count() if (id := f"{tile}-{number}") not in taken)

    def id_on(self, hex: str) -> str:
        return self.on.get(hex, f"{hex}-0")

    def hex_of(self, id: str) -> str:
        return next((hex for hex, laid in reversed(self.on.items()) if laid == id), split_id(id, "-")[0])
