"""1853's runs: two gauges, and the mail."""

from engine.board.spots import is_city
from engine.mechanics.mail import RoutesWithMail
from engine.routes.rules import Stops
from engine.state import Company
from engine.titles.t1853.parts import Figures


class Routes1853(RoutesWithMail):
    def gauge(self, train: str) -> str:
        return self.edition.trains[train][0].gauge

    def mail_percent(self) -> int:
        return Figures.of(self).mail_percent

    def mail_values(self, company: Company, stops: Stops) -> list[int]:
        """Only cities count."""
        return [self.edition.value(self.board.stop(spot), self.state.phase) for spot in stops if is_city(spot)]
