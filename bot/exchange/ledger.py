"""The site numbers every certificate, train and tile. The engine only counts them, so their numbers are kept here."""

from collections.abc import Iterable
from itertools import count

from bot.exchange.record import BadRecord
from engine.game import Game
from engine.moves import Source
from engine.state import SHARES, Company, Owner, Train

Holder = int | str  # a player, "unsold" or "pool"


def split_id(name: str, mark: str) -> tuple[str, int]:
    stem, _, number = name.rpartition(mark)
    if not stem or not number.isdecimal() or len(number) > 6:
        raise BadRecord(f"'{name[:30]}' is not the name of a certificate, train, tile or city.")
    return stem, int(number)


class Certificates:
    """Who holds each ordinary certificate, in the order in which they came by it. The president's is number 0."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.piles: dict[str, dict[Holder, list[int]]] = {}
        self._seen: dict[str, tuple[int, int, Owner | None]] = {}
        self.follow()

    def source(self, certificate: str) -> Source:
        name, number = split_id(certificate, "_")
        self.game.company(name)
        if number not in self.piles.get(name, {}).get("unsold", ()):
            return "pool"
        return "ipo" if self.game.companies[name].ipo else "treasury"

    def first(self, company: str, holder: Holder, many: int) -> list[str]:
        return [f"{company}_{number}" for number in self.piles[company].get(holder, [])[:many]]

    def expect(self, certificates: Iterable[str], holder: Holder) -> None:
        """These are the next to leave this holder, whatever we believed."""
        for name, number in (split_id(certificate, "_") for certificate in reversed(list(certificates))):
            piles = self.piles.get(name, {})
            mine = piles.get(holder)
            theirs = next((pile for pile in piles.values() if number in pile), None)
            if mine and theirs:
                if theirs is mine:
                    mine.remove(number)
                else:
                    theirs[theirs.index(number)] = mine.pop()
                mine.insert(0, number)

    def follow(self) -> None:
        """Catch up with the game: whoever has fewer than before has parted with their earliest."""
        for company in self.game.companies.values():
            if company.minor:
                continue
            now = company.ipo + company.treasury, company.pool, company.president
            if self._seen.get(company.id) != now:
                self._seen[company.id] = now
                self._deal(company)

    def _deal(self, company: Company) -> None:
        size = self.game.shares.president_shares(company)
        wanted: dict[Holder, int] = {"pool": company.pool, "unsold": company.ipo + company.treasury}
        wanted |= {player.id: player.shares.get(company.id, 0) for player in self.game.players}
        if wanted["unsold"] == SHARES or company.id not in self.piles:
            self.piles[company.id] = {"unsold": list(range(1, SHARES - size + 1))}
        if company.president is not None:
            wanted[company.president] -= size
        else:
            wanted["pool" if company.started else "unsold"] -= size
        piles, loose = self.piles[company.id], []
        for holder, pile in piles.items():
            surplus = max(0, len(pile) - wanted[holder])
            loose += pile[:surplus]
            del pile[:surplus]
        for holder, many in wanted.items():
            pile = piles.setdefault(holder, [])
            while len(pile) < many and loose:
                pile.append(loose.pop(0))


class Trains:
    """Each train's id. A train is one object for as long as the game is not copied."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.by_id: dict[str, Train] = {}
        for company in game.companies.values():
            for train in company.trains:
                self.by_id[self.next_id(train.name)] = train

    def next_id(self, name: str) -> str:
        card = self.game.depot.card(name).name
        return next(id for number in count() if (id := f"{card}-{number}") not in self.by_id)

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

    def free_id(self, tile: str) -> str:
        return next(id for number in count() if (id := f"{tile}-{number}") not in self.on.values())

    def id_on(self, hex: str) -> str:
        return self.on.get(hex, f"{hex}-0")

    def hex_of(self, id: str) -> str:
        return next((hex for hex, laid in reversed(self.on.items()) if laid == id), split_id(id, "-")[0])
