"""Where each numbered certificate lies. Only that tells a purchase from the treasury from one from the pool."""

from collections.abc import Iterable

from bot.exchange.ledger import Certificates, Holder, split_id
from engine.events import CompanyStarted, Event, ShareBought, SharesIssued, SharesRedeemed, SharesSold
from engine.game import Game
from engine.game.shares import SOURCES
from engine.moves import Source
from engine.state import SHARES, Company
from engine.titles.t1862.events import HoldingHalved, Merged, MergerBegan, OptionSettled, Refinanced, RefinancingBegan


class Certificates1862(Certificates):
    """Every pile is in order of arrival. The holders are the players, "ipo", "treasury" and "pool"."""

    def __init__(self, game: Game) -> None:
        self.presidents: dict[str, Holder] = {}  # who has each certificate 0
        self.named: list[int] = []  # by the action being read
        self.halving = False
        super().__init__(game)

    def source(self, certificate: str) -> Source:
        name, number = split_id(certificate, "_")
        self.game.company(name)
        return next((source for source in SOURCES if number in self.piles.get(name, {}).get(source, ())), "pool")

    def expect(self, certificates: Iterable[str], holder: Holder) -> None:
        certificates = list(certificates)
        super().expect(certificates, holder)
        self.named = [split_id(certificate, "_")[1] for certificate in certificates]

    def move(self, company: str, giver: Holder, taker: Holder, many: int, latest: bool = False) -> None:
        piles = self.piles[company]
        pile = piles.setdefault(giver, [])
        for _ in range(min(many, len(pile))):
            piles.setdefault(taker, []).append(pile.pop(-1 if latest else 0))

    def watch(self, event: Event) -> None:
        match event:
            case CompanyStarted(player, name):
                company = self.game.companies[name]
                ordinary = range(1, SHARES - self.game.shares.president_shares(company) + 1)
                self.piles[name], self.presidents[name] = {"ipo" if company.ipo else "treasury": list(ordinary)}, player
            case ShareBought(player, name, source):
                self.move(name, source, player, 1)
            case SharesSold(int(player), name, count):
                self.sold(player, name, count)
            case SharesIssued(name, count):
                self.move(name, "treasury", "pool", count)
            case SharesRedeemed(name, count):
                self.move(name, "pool", "treasury", count)
            case MergerBegan(name) | RefinancingBegan(name):
                self.halving = True
                self.move(name, "ipo", "pool", SHARES)
            case HoldingHalved():
                self.halved(event)
            case OptionSettled(_, name, kept=False):
                self.presidents[name] = self.president_of(self.game.companies[name])
                self.even_out(self.game.companies[name], latest=True)
            case Merged(name) | Refinanced(name):
                self.halving = False
                self.settle(self.game.companies[name])

    def sold(self, player: int, company: str, count: int) -> None:
        size = self.game.shares.president_shares(self.game.companies[company])
        if self.presidents[company] == player and (0 in self.named or count > len(self.piles[company].get(player, ()))):
            self.presidents[company] = "pool"
            count = len(self.named) - 1 if self.named else max(count - size, len(self.piles[company].get(player, ())))
        self.move(company, player, "pool", count)

    def halved(self, event: HoldingHalved) -> None:
        """Change and returned shares come off the end of a pile; exchanged ones off its beginning."""
        company = self.game.companies[event.company]
        holder = event.holder if isinstance(event.holder, int) else "treasury"
        self.presidents[company.id] = self.president_of(company)
        self.move(company.id, "pool", holder, event.change, latest=True)
        self.move(company.id, holder, "pool", event.returned, latest=True)
        wanted = self.wanted(company)
        first = holder if isinstance(holder, int) else 0
        givers: list[Holder] = ["pool", *self.game.clockwise(first), "treasury"]
        for giver in givers:
            if giver != holder:
                surplus = len(self.piles[company.id].get(giver, ())) - wanted[giver]
                self.move(company.id, giver, holder, surplus)

    def follow(self) -> None:
        self.named = []
        if self.halving:
            return
        for company in self.game.companies.values():
            if company.par is None:
                continue
            now = company.ipo + company.treasury, company.pool, company.president
            if self._seen.get(company.id) != now:
                self._seen[company.id] = now
                self.settle(company)

    def settle(self, company: Company) -> None:
        """A new president pays for the certificate with the earliest ordinary ones."""
        self.piles.setdefault(company.id, {})
        former, president = self.presidents.get(company.id, "pool"), self.president_of(company)
        if president not in (former, "pool"):
            self.move(company.id, president, former, self.game.shares.president_shares(company))
        self.presidents[company.id] = president
        self.even_out(company)

    def even_out(self, company: Company, latest: bool = False) -> None:
        """Whoever has too many gives them to the pool, and whoever has too few takes its earliest."""
        piles = self.piles[company.id]
        surplus = {holder: len(piles.get(holder, ())) - many for holder, many in self.wanted(company).items()}
        del surplus["pool"]
        for holder, many in surplus.items():
            self.move(company.id, holder, "pool", many, latest)
        for holder, many in surplus.items():
            self.move(company.id, "pool", holder, -many)

    def president_of(self, company: Company) -> Holder:
        return "pool" if company.president is None else company.president

    def wanted(self, company: Company) -> dict[Holder, int]:
        """How many ordinary certificates each holder has in the game."""
        found: dict[Holder, int] = {source: getattr(company, source) for source in SOURCES}
        found |= {player.id: player.shares.get(company.id, 0) for player in self.game.players}
        found[self.president_of(company)] -= self.game.shares.president_shares(company)
        return found
