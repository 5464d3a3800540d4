"""1870's own figures and state."""

from msgspec import Struct

from engine.game.own import OwnFigures, OwnState
from engine.game.shares import Sale


class Marker(Struct):
    bonus: int
    hexes: tuple[str, ...]


class Bridge(Struct):
    discount: int
    early_buyers: tuple[str, ...]
    early_price: tuple[int, int]


class Figures(OwnFigures):
    float_percent: dict[str, int]  # where it is not the usual
    most_unheld_shares: int
    reissue_percent: int
    charter_station_cost: int
    limits_after_closing: tuple[dict[int, int], ...]
    cattle: Marker
    port: Marker
    open_port_bonus: int
    bridge: Bridge
    destinations: dict[str, str]
    stations_take_space: tuple[str, ...] = ()
    highest_reissue: int | None = None
    may_protect_if_sold: bool = False
    share_follows_private: bool = False
    bridge_tile_may_be_third: bool = False


class Own(OwnState):
    unsettled: list[Sale] = []  # in the order in which they were made
    reissued: list[str] = []
    connected: dict[str, str] = {}  # where each has put its destination station: "map" or "charter"
    connecting: str | None = None  # the company whose connection run is under way
    cattle: tuple[str, str] | None = None  # whose it is, and its hex
    port: tuple[str, str] | None = None
    port_is_open: bool = False
