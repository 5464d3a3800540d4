"""What 1841 adds to the components and the position, and the kinds of company that it has."""

from engine.game import Game
from engine.game.own import OwnFigures, OwnState
from engine.state import Company

PRESIDENTS = 2  # shares in every president's certificate


class Figures(OwnFigures):
    opening_bid: int
    bid_step: int
    company_certificate_limit: int
    historical_station: int
    station_by_distance: tuple[int, int, int, int]
    second_station: int
    further_station: int
    successor_station: int
    major_cities: tuple[str, ...]
    ferdinandea: str
    successors: tuple[str, str]
    veneto: tuple[str, ...]
    tuscans: tuple[str, str, str]
    tuscan_union: str
    tuscan_cities: tuple[str, ...]
    stand_in: str
    austrian_zones: tuple[str, ...]
    zones: dict[str, tuple[str, ...]]
    borders: dict[str, tuple[str, ...]]
    first_base_serves: bool = False
    loop_upgrades: bool = False
    sealed_bids: bool = False
    union_runs_at_once: bool = True

    @property
    def formed(self) -> tuple[str, ...]:
        """The companies that nobody starts."""
        return *self.successors, self.tuscan_union, self.stand_in


class Own(OwnState):
    reached: list[str] = []  # the off-board hexes to which track has been built
    frozen: list[str] = []  # as last told


def is_minor(company: Company) -> bool:
    """Unlike the minors of other titles it has shares: five."""
    return company.unit == 20


def is_historical(game: Game, company: Company) -> bool:
    return bool(game.edition.charters[company.id].homes) or company.id in Figures.of(game).formed


def is_unified(game: Game) -> bool:
    """Whether the first 4-train has been bought."""
    return "unified" in game.phase.flags


def is_bound(game: Game, company: Company) -> bool:
    """Until then a historical company keeps its president, and cannot merge."""
    return is_historical(game, company) and not is_unified(game)


def is_frozen(game: Game, company: Company) -> bool:
    return company.started and game.shares.runs(company) is None


def has_finished_a_turn(game: Game, company: Company) -> bool:
    under_way = int(game.state.operating == company.id)
    return company.turns > under_way


def free_majors(game: Game) -> list[str]:
    """The ordinary majors that are not in play."""
    idle = (company for company in game.companies.values() if not company.started)
    return [company.id for company in idle if not is_minor(company) and not is_historical(game, company)]


def most_stations(game: Game, company: Company) -> int:
    return len(game.edition.charters[company.id].station_costs)


def least_stations(company: Company) -> int:
    return 1 if is_minor(company) else 2


def station_count(game: Game, company: Company) -> int:
    return len(game.board.stations_of(company.id)) + len(company.unplaced)


def set_station_count(game: Game, company: Company, count: int) -> None:
    """Those that are not on the map are on its charter, paid for."""
    company.unplaced = [0] * (count - len(game.board.stations_of(company.id)))
