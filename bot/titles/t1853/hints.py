"""What the computer player must know of 1853: its sealed contract, and that it builds only in the broad gauge."""

from collections import Counter
from itertools import combinations

from bot.player import Advice, Hints
from engine.game import Game
from engine.state import Company
from engine.titles.t1853.contracts import Contract, ContractBids
from engine.titles.t1853.parts import figures

BOND_PER_HEX = 8  # a bond comes back once its cities are joined, so distance costs too


class Hints1853(Hints):
    def advice(self, game: Game, seat: int) -> Advice | None:
        """Shares of one company, toward directing it. Neighbours take different ones, so that several float."""
        if not isinstance(game.step, ContractBids):
            return None
        bids = list(filter(None, (_contract_for(game, seat, company) for company in game.companies)))
        if not bids:
            return None
        best = sorted(bids, key=lambda bid: _burden(game, bid))[: max(2, len(game.players) // 2 + 1)]
        bid = best[seat % len(best)]
        company, shares = Counter(company for _, company in bid.cities).most_common(1)[0]
        return Advice(bid, f"It brings {shares} shares of {company}, for a bond of only {game.money(bid.bond)}.")

    def can_use(self, game: Game, company: Company, train: str) -> bool:
        return game.routes.gauge(train.rstrip("*")) != "metre"


def _contract_for(game: Game, seat: int, company: str) -> Contract | None:
    cities = [city for city in figures(game).contract_cities if company in city.companies]
    bids = (
        Contract(tuple((city.hex, company) for city in some), sum(city.bond for city in some))
        for some in combinations(cities, game.by_players(figures(game).least_contract_cities))
    )
    legal = (bid for bid in bids if game.step.allows(game, seat, bid))
    return min(legal, key=lambda bid: _burden(game, bid), default=None)


def _burden(game: Game, bid: Contract) -> int:
    pairs = combinations((hex for hex, _ in bid.cities), 2)
    return bid.bond + BOND_PER_HEX * max((game.edition.grid.distance(*pair) for pair in pairs), default=0)


HINTS = Hints1853()
