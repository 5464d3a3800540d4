"""1849's own figures, state, moves and events."""

from collections.abc import Iterator

from engine.components import Components
from engine.events import Event
from engine.frozen import Frozen
from engine.game.own import OwnFigures, OwnState
from engine.moves import Move

LAST = 2  # the shares in the last certificate
ELECTRIC = "E"


class SmallGame(Frozen, forbid_unknown_fields=True):
    players: tuple[int, ...]
    fewer_trains: tuple[str, ...]
    certificate_limit: dict[int, int] = {}


class Electric(Frozen, forbid_unknown_fields=True):
    doubled: tuple[str, ...]
    first_licence: dict[str, int]  # its price, by phase
    later_licence: dict[str, int]


class Figures(OwnFigures):
    station_fees: dict[str, int]
    home_choices: dict[str, tuple[str, ...]]
    pars_from: dict[int, str]
    singles_at_start: int
    small_game: SmallGame
    narrow_gauge_divisor: int
    earthquake: str
    coastal_cities: tuple[str, ...]
    port_bonus: int
    stations_traded_from: str
    bonds_from: str
    electric: Electric
    delayed: str = ""  # the corporation that is never among the first three

    def mistakes(self, box: Components) -> Iterator[str]:
        cities = {hex.id for hex in box.hexes if any(stop.id == "c0" for stop in hex.stops)}
        homes = [hex for choices in self.home_choices.values() for hex in choices]
        for hex in dict.fromkeys((*homes, *self.coastal_cities, self.earthquake)):
            if hex not in cities:
                yield f"figures: there is no city on {hex}."
        for charter in box.companies:
            if charter.id not in self.station_fees:
                yield f"figures.station_fees: {charter.id} has none."
            if not charter.homes and not self.home_choices.get(charter.id):
                yield f"figures.home_choices: {charter.id} has no home, and none to choose from."
            if charter.certificates != (20, 10, 10, 10, 10, 10, 10, 20):
                yield f"companies[{charter.id}].certificates: the rules are for 20%, six of 10%, and a last of 20%."
        if self.narrow_gauge_divisor < 1:
            yield "figures.narrow_gauge_divisor: it must be at least 1."
        if self.electric.first_licence.keys() != self.electric.later_licence.keys():
            yield "figures.electric: give both prices of a licence for the same phases."


class Own(OwnState):
    """The queue is not here: it is the order of the companies in the position."""

    resting: list[str] = []  # closed since the last stock round began
    shut_out: list[str] = []  # without a home to choose
    at_top: list[str] = []  # of the market, so that the game ends with the next turn of one
    sales_turn: int = 0  # the turn to which the next two belong
    before_sales: list[str] = []  # the price order
    fallen: list[str] = []
    port_marker: tuple[str, str] | None = None  # whose it is, and where
    ruined: bool = False  # Messina, until the next stock round
    lost_tile: str = ""  # in the earthquake
    trains_gone: list[str] = []  # left out of a small game, or lost with a corporation
    licences: list[str] = []
    licences_sold: int = 0


class TakeCertificates(Move):
    """What an outgoing president takes for the president's certificate."""

    last: bool  # or else two singles


class CloseSMS(Move):
    """Gives up the SMS, to build and place a station in a coastal city instead of the turn's own."""


class PlacePortMarker(Move):
    hex: str
    using: str = "CNM"


class BuyLicence(Move):
    """For electric trains."""


class QueueDrawn(Event):
    queue: tuple[str, ...]
    removed: tuple[str, ...]


class FeePaid(Event):
    company: str
    fee: int


class ShutOut(Event):
    company: str


class CertificatesTaken(Event):
    player: int
    company: str
    last: bool


class PortMarked(Event):
    company: str
    hex: str


class Earthquake(Event):
    hex: str
    stations: tuple[str, ...]  # whose were lost


class PresidentFailed(Event):
    player: int
    company: str
    forfeited: int


class LicenceBought(Event):
    company: str
    price: int
