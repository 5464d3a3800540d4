"""The port, the bridge and the tunnel, and what they add to a run."""

from collections.abc import Iterable, Sequence

from engine.choices import Choice
from engine.errors import IllegalMove
from engine.events import Event
from engine.game import Game
from engine.game.runs import Routes
from engine.game.step import Power
from engine.moves import Move, Route, Spot
from engine.powers import CompanyPower, operating_company
from engine.routes.earnings import Account, Bonus
from engine.routes.rules import Stops
from engine.state import Company
from engine.titles.t1856.parts import Figures, Own


class PlacePort(Move):
    hex: str
    using: str = "GLSC"


class BuyMarker(Move):
    kind: str  # "bridge" or "tunnel"


class PortPlaced(Event):
    company: str
    hex: str


class MarkerGained(Event):
    company: str
    kind: str
    price: int = 0
    seller: str = ""  # or else the bank


class Shipping(CompanyPower):
    takes = (PlacePort,)

    def candidates(self, game: Game, player: int) -> Iterable[Choice]:
        return map(PlacePort, Figures.of(game).port.hexes)

    def check(self, game: Game, player: int, move: PlacePort) -> None:
        self.user(game, player)
        if move.hex not in (hexes := Figures.of(game).port.hexes):
            raise IllegalMove(f"The port goes on one of {', '.join(hexes)}.")

    def apply(self, game: Game, player: int, move: PlacePort) -> None:
        Own.of(game).port = port = self.user(game, player).id, move.hex
        game.emit(PortPlaced(*port))
        self.use(game)


def markers_of(game: Game, company: str) -> list[str]:
    return [kind for kind, holders in Own.of(game).markers.items() if company in holders]


def markers_left(game: Game, kind: str) -> int | None:
    """None is no end of them. One that a closed company had is lost."""
    figures = Figures.of(game)
    return figures.markers[kind].count - len(Own.of(game).markers.get(kind, ())) if figures.markers_run_out else None


def give_marker(game: Game, event: MarkerGained) -> None:
    Own.of(game).markers.setdefault(event.kind, []).append(event.company)
    game.emit(event)


class BuyMarkers(Power):
    takes = (BuyMarker,)

    def candidates(self, game: Game, player: int) -> Iterable[Choice]:
        return map(BuyMarker, Figures.of(game).markers) if game.state.operating else ()

    def check(self, game: Game, player: int, move: BuyMarker) -> None:
        company, kinds = operating_company(game, player), Figures.of(game).markers
        if move.kind not in kinds:
            raise IllegalMove(f"The markers are for the {' and the '.join(kinds)}.")
        private = game.state.privates.get(kinds[move.kind].private)
        if private and not isinstance(private.owner, str):
            raise IllegalMove(f"No {move.kind} marker is for sale while a player owns {private.id}.")
        if move.kind in markers_of(game, company.id):
            raise IllegalMove(f"{company.id} has a {move.kind} marker already.")
        if markers_left(game, move.kind) == 0:
            raise IllegalMove(f"There is no {move.kind} marker left.")
        game.afford(company, kinds[move.kind].price, f"a {move.kind} marker")

    def apply(self, game: Game, player: int, move: BuyMarker) -> None:
        company, kind = operating_company(game, player), Figures.of(game).markers[move.kind]
        private = game.state.privates.get(kind.private)
        seller = str(private.owner) if private else ""
        game.pay(company, game.companies[seller] if seller else game.bank, kind.price)
        give_marker(game, MarkerGained(company.id, move.kind, kind.price, seller))


class Routes1856(Routes):
    def marker(self, company: Company, spot: Spot) -> Bonus | None:
        figures = Figures.of(self)
        for name, holders in Own.of(self).markers.items():
            if company.id in holders and spot[0] in figures.markers[name].hexes:
                return Bonus(name, figures.markers[name].bonus)
        return None

    def port_bonus(self, company: Company, stops: Stops) -> list[Bonus]:
        """It is no `marker`, since a route that visits two towns on its hex earns it only once."""
        port = Own.of(self).port
        if port and port[0] == company.id and any(hex == port[1] for hex, _ in stops):
            return [Bonus("port", Figures.of(self).port.bonus)]
        return []

    def account(self, company: Company, route: Route, stops: Stops) -> Account:
        account = super().account(company, route, stops)
        return account._replace(bonuses=(*account.bonuses, *self.port_bonus(company, stops)))

    def extra(self, company: Company, run: Sequence[Stops]) -> tuple[int, int]:
        return sum(bonus.amount for stops in run for bonus in self.port_bonus(company, stops)), 0

    def most_extra(self, company: Company, spots: Stops) -> tuple[int, int]:
        return self.extra(company, [spots] * len(company.trains))
