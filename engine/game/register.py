"""Which certificates make up each holding of one company.

Holdings are counts of shares. Only the certificates of several shares are followed; the rest of a count is singles.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import combinations

from engine.moves import Sizes
from engine.state import Certificate, Owner, Place

Exchange = list[Certificate]  # the larger certificates that a new president gives up, and where each goes


def sizes_at(large: Iterable[Certificate], place: Place) -> Sizes:
    return tuple(sorted(certificate.size for certificate in large if certificate.place == place))


def selections(sizes: Sizes) -> list[Sizes]:
    """Each different choice among them, the fewest first."""
    chosen = (some for number in range(len(sizes) + 1) for some in combinations(sizes, number))
    return list(dict.fromkeys(chosen))


def move_large(large: list[Certificate], giver: Place, taker: Place, sizes: Iterable[int]) -> None:
    for size in sizes:
        large.remove(Certificate(size, giver))
        large.append(Certificate(size, taker))


@dataclass
class Register:
    """A copy of who holds what, on which a sale can be tried."""

    counts: Counter[Place]
    large: list[Certificate]
    president: Owner | None
    president_shares: int

    def singles(self, place: Place) -> int:
        """Below zero where a president has sold into their own certificate."""
        singles = self.counts[place] - sum(sizes_at(self.large, place))
        if place == self.president:
            singles -= self.president_shares
        return singles

    def move(self, giver: Place, taker: Place, count: int, large: Sizes) -> None:
        self.counts[giver] -= count
        self.counts[taker] += count
        move_large(self.large, giver, taker, large)

    def rightful_president(self, claimants: Iterable[Owner]) -> Owner | None:
        """The largest holder who can hold that certificate. A tie goes to the president, or else to the first."""
        able = [claimant for claimant in claimants if self._can_preside(claimant)]
        return max(able, key=lambda claimant: (self.counts[claimant], claimant == self.president), default=None)

    def _can_preside(self, claimant: Owner) -> bool:
        if self.counts[claimant] < self.president_shares:
            return False
        if claimant == self.president:
            return self.singles(claimant) >= 0
        return not self.large or any(True for _ in self.exchanges(claimant))

    def exchanges(self, heir: Owner) -> Iterator[Exchange]:
        """Each way to give just as much for the president's certificate. All singles, if possible, is the first."""
        for sizes in selections(sizes_at(self.large, heir)):
            singles = self.president_shares - sum(sizes)
            if 0 <= singles <= self.singles(heir) and (exchange := self._placed(sizes)) is not None:
                yield exchange

    def _placed(self, sizes: Sizes) -> Exchange | None:
        """They go to the old president or, for what that one has sold, to the pool, which gives singles as change."""
        room: dict[Place, int]
        if self.president is None:
            room = {place: self.singles(place) for place in ("pool", "ipo", "treasury")}
        else:
            room = {self.president: self.singles(self.president) + self.president_shares, "pool": self.singles("pool")}
        exchange = []
        for size in reversed(sizes):
            place = next((place for place in room if room[place] >= size), None)
            if place is None:
                return None
            room[place] -= size
            exchange.append(Certificate(size, place))
        return exchange
