"""Who holds how much of each company, what that is worth, and who runs it.

A holding is a count of shares, each of `Company.unit` per cent. Only this turns counts into per cent or money.
A parameter named `player` may as well be a company that holds shares.
"""

from collections import Counter
from collections.abc import Sequence
from math import gcd

from engine.box.setup import large_among
from engine.components import USUAL_EFFECTS
from engine.errors import IllegalMove
from engine.events import UnitChanged
from engine.game.policy import Policy
from engine.game.register import Register, move_large, sizes_at
from engine.moves import Sizes, Source
from engine.state import Company, Holder, Owner, Place, Player

SOURCES: tuple[Source, ...] = ("ipo", "treasury", "pool")
UNHELD = (*SOURCES, "reserved")
UNCOUNTED = frozenset(zone for zone, effects in USUAL_EFFECTS.items() if "uncounted" in effects)
UNCAPPED = frozenset(zone for zone, effects in USUAL_EFFECTS.items() if "uncapped" in effects)


class Holdings(Policy):
    # Shares, per cent and money

    def total(self, company: Company) -> int:
        """How many shares it has."""
        return 100 // company.unit

    def is_plain(self, company: Company) -> bool:
        """Whether every certificate but the president's is one share of 10%."""
        return company.unit == 10 and not company.large

    def percent(self, company: Company, count: int) -> int:
        return count * company.unit

    def held_percent(self, player: Holder, company: Company) -> int:
        return self.percent(company, player.shares.get(company.id, 0))

    def within(self, company: Company, percent: int) -> int:
        """The most shares that come to no more than this."""
        return percent // company.unit

    def exactly(self, company: Company, percent: int) -> int:
        """The shares that come to just this. Raises IllegalMove if none do."""
        if percent % company.unit:
            raise IllegalMove(f"A share of {company.id} is {company.unit}%, so there is no way to make {percent}%.")
        return percent // company.unit

    def amount(self, company: Company, count: int, price: int) -> int:
        """What so many shares come to at a price on the chart."""
        quoted_for = self.edition.charters[company.id].price_percent
        return count * price * company.unit // (quoted_for or company.unit)

    def dividend(self, company: Company, count: int, paid_out: int) -> int:
        """What so many shares get of a sum that is paid out."""
        return paid_out // self.total(company) * count

    # Certificates

    def president_shares(self, company: Company) -> int:
        if company.certificates:
            return company.certificates[0] // company.unit
        return self.edition.charters[company.id].president_shares

    def large(self, company: Company, place: Place) -> Sizes:
        """The certificates of several shares that lie there, besides the president's."""
        return sizes_at(company.large, place) if company.large else ()

    def register(self, company: Company) -> Register:
        counts: Counter[Place] = Counter({place: getattr(company, place) for place in UNHELD})
        for holder in self.holders(company):
            counts[holder.id] = holder.shares[company.id]
        return Register(counts, list(company.large), company.president, self.president_shares(company))

    def certificates_in(self, player: Holder, company: Company) -> int:
        held = player.shares.get(company.id, 0)
        if held and company.president == player.id:
            held -= self.president_shares(company) - 1
        if company.large:
            held -= sum(size - 1 for size in self.large(company, player.id))
        return held

    def counts(self, company: Company) -> bool:
        """Whether its certificates count towards the limit."""
        return not self.game.market.has(company, "uncounted")

    def certificates(self, player: Holder) -> int:
        held = len(self.game.privates.of(player.id))
        for name in player.shares:
            company = self.game.companies[name]
            if self.counts(company):
                held += self.certificates_in(player, company)
        return held

    def certificates_shown(self, player: Holder) -> str:
        """The same for people to read, which differs where there are half certificates."""
        return str(self.certificates(player))

    def certificate_limit(self) -> int:
        return self.game.by_players(self.edition.box.certificate_limit)

    def limit_for(self, player: Holder) -> int:
        """The certificate limit, where it is not the same for all."""
        return self.certificate_limit()

    def holding_limit(self, company: Company) -> int:
        if self.game.market.has(company, "uncapped"):
            return self.total(company)
        return self.within(company, self.game.by_players(self.rules.holding_limit_percent))

    # Holders

    def holders(self, company: Company) -> list[Holder]:
        everyone: list[Holder] = [*self.game.players, *self.game.companies.values()]
        return [holder for holder in everyone if company.id in holder.shares]

    def chain(self, company: Company) -> list[Owner]:
        """Its president, that one's president, and so on. It stops short of going round a circle."""
        chain: list[Owner] = []
        above = company.president
        while above is not None and above != company.id and above not in chain:
            chain.append(above)
            above = self.game.companies[above].president if isinstance(above, str) else None
        return chain

    def runs(self, company: Company) -> int | None:
        """Who makes the company's decisions: the player at the top of its chain, if there is one."""
        if not isinstance(company.president, str):
            return company.president
        return next((owner for owner in self.chain(company) if isinstance(owner, int)), None)

    def controlled(self, player: Player, company: Company) -> int:
        """The player's shares in it, with those of the companies that they run."""
        theirs = (other for other in self.game.companies.values() if self.runs(other) == player.id)
        return player.shares.get(company.id, 0) + sum(other.shares.get(company.id, 0) for other in theirs)

    def value(self, player: Holder, company: Company) -> int:
        """What the player's shares in it count for at the end."""
        count = player.shares.get(company.id, 0)
        value = self.amount(company, count, self.game.market.price(company))
        if company.loans:
            value -= company.loans * self.edition.box.loans["company"].at_end * self.percent(company, count) // 10
        return value

    def worth(self, player: Player) -> int:
        shares = sum(self.value(player, self.game.companies[name]) for name in player.shares)
        privates = sum(self.edition.privates[private.id].price for private in self.game.privates.of(player.id))
        debts = player.loans * self.edition.box.loans["player"].at_end if player.loans else 0
        return player.cash + shares + privates - debts

    # Moving shares, with no money and no consequences

    def hand(self, player: Holder, company: Company, place: str, count: int) -> None:
        """Move shares from a place to the player, or back if `count` is below zero. `transfer` minds their sizes."""
        setattr(company, place, getattr(company, place) - count)
        player.shares[company.id] = player.shares.get(company.id, 0) + count
        if not player.shares[company.id]:
            del player.shares[company.id]

    def transfer(self, company: Company, giver: Place, taker: Place, count: int, large: Sizes = ()) -> None:
        """Move shares between any two places. With a count of 0, larger certificates are swapped for singles."""
        move_large(company.large, giver, taker, large)
        if not count:
            return
        self._from_pool(company, giver, -count)
        self._from_pool(company, taker, count)

    def _from_pool(self, company: Company, place: Place, count: int) -> None:
        if isinstance(place, str) and place in UNHELD:
            company.pool -= count
            setattr(company, place, getattr(company, place) + count)
        else:
            self.hand(self.game.holder(place), company, "pool", count)

    def change_certificates(self, company: Company, certificates: Sequence[int], dilute: bool = False) -> None:
        """Give it other certificates, as in `Charter`. The larger ones, but for the president's, must be unsold.

        Every holding keeps its per cent or, to `dilute` it, its count, and then the further shares are unsold.
        """
        unit, unsold = gcd(*certificates), self.game.title.unsold_shares
        old = self.register(company)
        new = Register(old.counts.copy(), large_among(certificates[1:], unit, unsold), old.president, 0)
        new.president_shares = certificates[0] // unit
        if dilute:
            new.counts[unsold] += 100 // unit - self.total(company)
        else:
            new.counts = Counter({place: count * company.unit // unit for place, count in old.counts.items()})
        fits = sum(certificates) == new.counts.total() * unit == 100 and min(map(new.singles, new.counts)) >= 0
        if not fits or any(certificate.place != unsold for certificate in old.large):
            raise ValueError(f"The holdings of {company.id} cannot be made of {list(certificates)}.")
        for place in UNHELD:
            setattr(company, place, new.counts[place])
        for holder in self.holders(company):
            holder.shares[company.id] = new.counts[holder.id]
        company.unit, company.certificates, company.large = unit, tuple(certificates), new.large
        self.game.emit(UnitChanged(company.id, unit))
