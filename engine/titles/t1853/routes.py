"""1853's runs: two gauges, and the mail."""

from collections.abc import Sequence

from engine.game.runs import Routes
from engine.moves import Route
from engine.routes.paths import stops_of
from engine.routes.rules import Stops
from engine.state import Company
from engine.titles.t1853.parts import Figures


class Routes1853(Routes):
    def gauge(self, train: str) -> str:
        return self.edition.trains[train][0].gauge

    def cities(self, stops: Stops) -> list[int]:
        """The value of each, in order."""
        return [self.edition.value(self.board.stop(spot), self.state.phase) for spot in stops if spot[1][0] == "c"]

    def mail(self, run: Sequence[Stops]) -> int:
        """It goes by the route whose first and last cities are worth most."""
        return self.fee(max((values[0] + values[-1] for values in map(self.cities, run) if len(values) > 1), default=0))

    def fee(self, cities: int) -> int:
        percent: int = Figures.of(self).mail_percent
        return cities * percent // 100

    def subsidy(self, routes: Sequence[Route]) -> int:
        return self.mail([stops_of(route.path) for route in routes])

    def extra(self, company: Company, run: Sequence[Stops]) -> tuple[int, int]:
        return 0, self.mail(run)

    def most_extra(self, company: Company, spots: Stops) -> tuple[int, int]:
        return 0, self.fee(sum(sorted(self.cities(spots))[-2:]))
