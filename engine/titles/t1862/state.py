"""What 1862 adds to the components and to the position."""

from msgspec import Struct

from engine.game.own import OwnFigures, OwnState

PERMITS = ("freight", "express", "local")
OLD_FREIGHT_COUNT, TYPED_RECEIVER_RUNS = "old-freight-count", "typed-receiver-runs"  # options


class CharteredStations(Struct, frozen=True, forbid_unknown_fields=True):
    count: int
    cost_each: int


class UncharteredStations(Struct, frozen=True, forbid_unknown_fields=True):
    min: int
    max: int
    cost_each: int


class Figures(OwnFigures):
    chartered_stations: CharteredStations
    unchartered_stations: UncharteredStations
    max_stations: int  # after a merger
    warranty_cost: int
    max_warranties: int
    local_subsidy_per_hex: int
    freight_bonus_per_hex: int
    freight_bonus_per_hex_with_port: int
    missed_charter_fine_times_par: int
    london_station_hexes: tuple[str, ...]
    companies_removed: dict[int, int]  # by the number of players
    companies_from_phase: dict[str, int]  # how many wait for each later phase
    permit_cards: dict[int, int]  # by the number of players


class Own(OwnState):
    """All of it is public."""

    available: dict[str, str] = {}  # in the order of offer: the phase from which each company can be started
    dealt: dict[str, str] = {}  # the permit that each began with
    permits: dict[str, list[str]] = {}
    chartered: list[str] = []
    obligations: dict[str, int] = {}  # charters not yet floated, in the order won, and who won them
    planned: dict[str, tuple[int, int]] = {}  # by unfloated company: its founder, and the stations asked for
    lner_limit: int | None = None  # the certificate limit, once the LNER has formed

    @property
    def lner(self) -> bool:
        return self.lner_limit is not None


own = Own.of
figures = Figures.of
