"""18AL's runs: the coal marker and the named trains."""

from collections.abc import Iterator, Sequence

from engine.game.runs import Routes
from engine.moves import Route, Spot
from engine.routes.earnings import Account, Bonus
from engine.routes.paths import stops_of
from engine.routes.rules import Stops
from engine.state import Company
from engine.titles.t18al.parts import Figures, Own


class Routes18AL(Routes):
    def marker(self, company: Company, spot: Spot) -> Bonus | None:
        coal = Own.of(self).coal
        if coal and tuple(coal) == (company.id, spot[0]):
            return Bonus("coal", Figures.of(self).coal_bonus)
        return None

    def named_trains(self, company: Company, run: Sequence[Stops]) -> Iterator[tuple[int, Bonus]]:
        """Each bonus that is earned, with the last route that qualifies for it."""
        if Own.of(self).named_trains == company.id:
            visited = [{hex for hex, _ in stops} for stops in run]
            for named in Figures.of(self).name_markers:
                if fitting := [index for index, hexes in enumerate(visited) if hexes.issuperset(named.hexes)]:
                    yield fitting[-1], Bonus(named.name, named.bonus)

    def extra(self, company: Company, run: Sequence[Stops]) -> tuple[int, int]:
        return sum(bonus.amount for _, bonus in self.named_trains(company, run)), 0

    def itemise(self, company: Company, routes: Sequence[Route]) -> list[Account]:
        accounts = super().itemise(company, routes)
        for index, bonus in self.named_trains(company, [stops_of(route.path) for route in routes]):
            accounts[index] = accounts[index]._replace(bonuses=(*accounts[index].bonuses, bonus))
        return accounts
