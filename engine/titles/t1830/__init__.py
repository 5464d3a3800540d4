"""1830, by Francis Tresham. All that is its own is the powers of three privates."""

from engine.powers import BuyPrivates, ExtraTile, PlaceFreeStation, ShareExchange, TileAndStation
from engine.title import Title


class HudsonStation(PlaceFreeStation):
    """The name under which games of 1830 store this step."""


class DelawareAndHudson(TileAndStation):
    then = HudsonStation


class Title1830(Title):
    powers = (
        BuyPrivates(),
        ExtraTile("CS"),
        DelawareAndHudson("DH"),
        ShareExchange("MH", "NYC"),
    )


TITLE = Title1830()
