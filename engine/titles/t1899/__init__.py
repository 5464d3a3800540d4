"""1899, by Ingo Meyer with Dirk Clemens: 1830 with mail, a ferry and Inner Mongolia. It is a reconstruction."""

from engine.errors import IllegalMove
from engine.events import Event, StationPlaced
from engine.game import Game
from engine.game.stations import Stations
from engine.game.step import Step
from engine.moves import LayTile, Run, Spot
from engine.powers import BuyPrivates, ExtraTile, PlaceFreeStation, ShareExchange, TurnsTile
from engine.rounds.running import RunTrains
from engine.state import Company
from engine.title import Title
from engine.titles.t1899.parts import Figures, Own
from engine.titles.t1899.routes import Routes1899


class Ferry(ExtraTile):
    """A free station in Port Arthur may follow, unless the turn has had its station."""

    def apply(self, game: Game, player: int, move: LayTile) -> None:
        company = self.user(game, player)
        super().apply(game, player, move)
        if Own.of(game).station_in != game.state.turn:
            game.push(PlaceFreeStation(company.id, Figures.of(game).port_arthur))


class Stations1899(Stations):
    def check_space(self, company: Company, spot: Spot) -> None:
        super().check_space(company, spot)
        owner = self.state.privates.get("YSC")
        if spot[0] == Figures.of(self).port_arthur and owner and not owner.used:
            raise IllegalMove("Port Arthur is closed to stations until the ferry is laid, or YSC closes.")

    def sort_out(self, builder: Company, hex: str, followed: set[str]) -> None:
        """A company chooses the city for its own home, whoever lays the tile."""
        owners = (self.game.companies[station.company] for station in self.state.stations if station.hex == hex)
        super().sort_out(next(owners, builder), hex, followed)


class RunWithMail(RunTrains):
    def check(self, game: Game, player: int, move: Run) -> None:
        """Where the best must be run, less is still allowed for the sake of more mail."""
        earned = self.earnings(game, move)
        if not game.rules.must_claim_best_revenue:
            return
        best = Routes1899(game).best_with_mail(game.companies[self.company], earned.subsidy)
        if best.proven and earned.revenue < best.revenue:
            less, most = game.money(earned.revenue), game.money(best.revenue)
            reason = f"That run earns {less}, and another earns {most} with as much mail."
            raise IllegalMove(reason, "must_claim_best_revenue")


class Title1899(Title):
    figures = Figures
    own = Own
    routes = Routes1899
    stations = Stations1899
    mechanics = ("mail",)
    powers = (
        BuyPrivates(),
        TurnsTile("FGF", free=True),
        Ferry("YSC", tiles=("8",)),
        ShareExchange("BMP", "B&M"),
    )

    def turn(self, game: Game, company: Company) -> list[Step]:
        steps = super().turn(game, company)
        return [RunWithMail(company.id) if isinstance(step, RunTrains) else step for step in steps]

    def react(self, game: Game, event: Event) -> None:
        if isinstance(event, StationPlaced) and not event.home:
            Own.of(game).station_in = game.state.turn


TITLE = Title1899()
