"""1899's runs: the mail, Inner Mongolia's links, and where a rival's station shuts a company out."""

from engine.board.hexes import Border, Side
from engine.board.reach import Reach
from engine.mechanics.mail import RoutesWithMail
from engine.moves import Spot
from engine.routes.earnings import Bonus
from engine.routes.rules import Stops
from engine.state import Company
from engine.titles.t1899.parts import Figures


class Routes1899(RoutesWithMail):
    counted: tuple[Reach | None, int] = None, 0  # the links last counted, which a search asks for again and again

    def mail_percent(self) -> int:
        return Figures.of(self).mail_percent

    def mail_values(self, company: Company, stops: Stops) -> list[int]:
        values = []
        for spot in stops:
            links = self.marker(company, spot)
            values.append(self.edition.value(self.board.stop(spot), self.state.phase) + (links.amount if links else 0))
        return values

    def mongolia(self) -> list[Spot]:
        """The stop that has its station space, and then the others."""
        hub = Figures.of(self).mongolia, "c0"
        return [hub, *self.edition.annexes.get(hub, ())]

    def entries(self) -> list[Side]:
        return [(hex, edge) for hex, _ in self.mongolia() for edge in sorted(self.board.face(hex).exits)]

    def is_shut_out(self, company: Company) -> bool:
        return self.board.blocks(self.mongolia()[0], company.id)

    def links(self, company: Company) -> int:
        if self.is_shut_out(company):
            return 0
        reach = self.board.reach(company.id)  # a new one whenever the board changes
        if self.counted[0] is not reach:
            outside = [spot for spot in reach.starts if spot not in self.mongolia()]
            entered = Reach(self.board, company.id, outside).entered
            self.counted = reach, sum(entry in entered for entry in self.entries())
        return self.counted[1]

    def mongolia_values(self) -> tuple[int, ...]:
        """In this phase, by the number of links."""
        by_phase = Figures.of(self).mongolia_values
        come = [phase for phase in self.edition.phases if self.edition.has_come(phase, self.state.phase)]
        return next((by_phase[phase] for phase in reversed(come) if phase in by_phase), (0,))

    def marker(self, company: Company, spot: Spot) -> Bonus | None:
        if spot not in self.mongolia():
            return None
        links = max(1, self.links(company))
        return Bonus("1 link" if links == 1 else f"{links} links", self.mongolia_values()[:links][-1])

    def closed_borders(self, company: Company) -> dict[Border, str]:
        figures, closed = Figures.of(self), {}
        if self.is_shut_out(company):
            for hex, edge in self.entries():
                border = frozenset((hex, self.board.grid.adjacent[hex][edge]))
                closed[border] = "Another company has its station in Inner Mongolia, so nobody else may run there."
        if self.board.blocks((figures.port_arthur, "c0"), company.id):
            border = frozenset((figures.port_arthur, figures.ferry))
            closed[border] = "Another company has its station in Port Arthur, so the ferry may not land there."
        return closed
