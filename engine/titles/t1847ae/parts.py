"""1847AE's own figures, state and events."""

from collections.abc import Iterator

from engine.components import Components, Money
from engine.events import Event
from engine.frozen import Frozen
from engine.game.own import OwnFigures, OwnState

WORKS = "LFK"  # a company of one certificate, which has a price and nothing else
INVESTORS = {"MNR": "HLB", "SCR": "Saar", "VIW": "Saar"}


class Traffic(Frozen, forbid_unknown_fields=True):
    """A bonus for a route that has one of the `ends` as an end, and one of the `visits` as a stop."""

    name: str
    amount: Money
    ends: tuple[str, ...]
    visits: tuple[str, ...]
    not_for: tuple[str, ...] = ()


class Figures(OwnFigures):
    nationalising_needs_percent: Money
    nationalising_pays_percent: Money
    works_percent: Money
    rammelsbach: str
    starts_after: dict[str, str]
    zone_of: dict[str, str]
    zones: dict[str, tuple[str, ...]]
    bonuses: tuple[Traffic, ...]
    weidenthal_unasked: bool

    def mistakes(self, box: Components) -> Iterator[str]:
        for charter in box.companies:
            if charter.homes and self.zone_of.get(charter.id) not in self.zones:
                yield f"zone_of: {charter.id} needs one of the zones."


class Own(OwnState):
    works_busy: bool = False  # a new train has been bought in this operating round


class WorksPaid(Event):
    player: int
    amount: int
