"""Which slot of its city each station is in. The site names a station by that, and leaves a gap where one has gone."""

from bot.exchange.record import BadRecord
from engine.events import CompanyClosed, Event, StationPlaced, StationRemoved, TileLaid
from engine.game import Game
from engine.mechanics.station_trade import StationSold
from engine.moves import Spot
from engine.titles.t1841.merging import Merged


class Slots:
    def __init__(self, game: Game) -> None:
        self.game = game
        self.cities: dict[Spot, list[str]] = {}  # "" is an empty slot
        self.first = ""  # of the last two to merge, whose station stays where both had one

    def slot(self, spot: Spot, company: str) -> int:
        self.catch_up()
        return self.cities[spot].index(company)

    def free_slot(self, spot: Spot) -> int:
        self.catch_up()
        return [*self.cities.get(spot, ()), ""].index("")

    def occupant(self, spot: Spot, slot: int) -> str:
        self.catch_up()
        there = dict(enumerate(self.cities.get(spot, ())))
        if not there.get(slot):
            raise BadRecord(f"There is no station in that slot on {spot[0]}.")
        return there[slot]

    def catch_up(self) -> None:
        """One that has come takes the slot of one that has just gone, or else the first gap."""
        board = self.game.board
        for spot in {*self.cities, *(station.spot for station in board.stations)}:
            here, slots = board.occupants(spot), self.cities.setdefault(spot, [])
            gone = sorted((name for name in slots if name and name not in here), key=lambda name: name != self.first)
            for name in here:
                if name not in slots:
                    slots.append("")
                    slots[slots.index(gone.pop(0) if gone else "")] = name
            slots[:] = [name if name in here else "" for name in slots]

    def watch(self, event: Event) -> None:
        if isinstance(event, TileLaid):
            self.close_gaps(event.hex)
        elif isinstance(event, Merged):
            self.first = event.company
        if isinstance(event, StationPlaced | StationRemoved | StationSold | Merged | CompanyClosed):
            self.catch_up()

    def close_gaps(self, hex: str) -> None:
        """On a new tile the stations are placed afresh, city by city."""
        old = [name for spot in sorted(self.cities) if spot[0] == hex for name in self.cities.pop(spot)]
        for city in self.game.board.face(hex).cities:
            here = self.game.board.occupants((hex, city))
            self.cities[hex, city] = [name for name in dict.fromkeys(old) if name in here]
