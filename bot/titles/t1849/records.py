"""How 18xx.games records 1849."""

from collections.abc import Sequence

from bot.exchange.ledger import Certificates, Holder
from bot.exchange.reader import Reader
from bot.exchange.record import Action, BadRecord, Record
from bot.exchange.site import Site
from bot.exchange.writer import Writer
from engine.events import Event, StationPlaced, StationRemoved, TileLaid
from engine.game import Game
from engine.game.step import Step
from engine.mechanics.loans import PayDebt, RepayLoans, TakeLoan
from engine.mechanics.ruin import LeaveGame, PlayOn
from engine.mechanics.station_trade import BuyPlacedStation, StationSold
from engine.moves import Bankrupt, LayTile, Move, PlaceStation, Sizes, Spot
from engine.rounds.building import LayTrack, PlaceStations
from engine.rounds.operating import LastCall
from engine.state import Company
from engine.titles.t1849.options import BuyStations, licence_price
from engine.titles.t1849.parts import (
    BuyLicence,
    CertificatesTaken,
    CloseSMS,
    Earthquake,
    PlacePortMarker,
    TakeCertificates,
)
from engine.titles.t1849.privates import AskAboutSMS, CoastalStation
from engine.titles.t1849.shares import ChooseCertificates

CHOICES: dict[str, Move] = {
    "Two 10% certs": TakeCertificates(last=False),
    "One 20% cert": TakeCertificates(last=True),
    "Close SMS": CloseSMS(),
    "Take L.500 loan": PlayOn(),
    "Leave game": LeaveGame(),
}
LICENCE = "Buy E-Token for L."
SECOND_CITIES = ("B14", "C1", "C5", "H12", "M13")  # as printed, the site numbers these 1
FREE_TRADE = "free_station_trade"


class Certificates1849(Certificates):
    def bundle(self, company: str, holder: Holder, count: int, large: Sizes = ()) -> list[str]:
        """With the president's certificate it lists just enough singles, so the seller keeps one of their own."""
        found = super().bundle(company, holder, count, large)
        if f"{company}_0" in found and sum(map(self.size, found)) > count and len(found) > 1:
            found.remove(self.first(company, holder, count)[-1])
        self.expect(found, holder)
        return found

    def settle(self, company: Company) -> None:
        """A change of president waits for the outgoing one's choice."""
        if not any(isinstance(step, ChooseCertificates) and step.of == company.id for step in self.game.agenda):
            super().settle(company)

    def watch(self, event: Event) -> None:
        super().watch(event)
        if isinstance(event, CertificatesTaken):
            self.settle(self.game.companies[event.company])


class Site1849(Site):
    certificates_kind = Certificates1849

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.slots: dict[str, list[str]] = {}  # who is in each slot of a city; one that is left stays empty
        self.lost_tiles: list[str] = []
        self.found_no_room: set[str] = set()  # the site looks again after a tile or a station, but not a closing

    def asks(self, step: Step, waits: bool) -> bool:
        match step:
            case BuyStations() | PayDebt():
                return True
            case CoastalStation(name):
                return bool(self.game.companies[name].unplaced)
            case PlaceStations(name):
                if not waits and self.game.companies[name].unplaced:
                    self.found_no_room.add(name)
                return waits and name not in self.found_no_room
            case LayTrack():
                return not step.laid
            case LastCall():
                return waits
        return super().asks(step, waits)

    def answer(self, step: Step) -> Action:
        if isinstance(step, PayDebt):
            return self.by(step.actors(self.game)[0], "payoff_debt")
        action = super().answer(step)
        if isinstance(step, AskAboutSMS):
            action.type, action.choice = "choose", "Pass"
        return action

    def watch(self, event: Event) -> None:
        super().watch(event)
        if isinstance(event, TileLaid | StationPlaced | StationSold | Earthquake):
            self.found_no_room.clear()
        match event:
            case StationPlaced(company, hex):
                self.seat(hex, company)
            case StationRemoved(company, hex):
                self.hand_slot(hex, company, "")
            case StationSold(company, hex, seller):
                self.hand_slot(hex, seller, company)
            case TileLaid(_, hex):
                for company in filter(None, self.slots.pop(hex, ())):
                    self.seat(hex, company)
            case Earthquake(hex):
                self.slots[hex] = []
                self.lost_tiles.append(self.tiles.on.pop(hex, ""))

    def free_slot(self, hex: str) -> int:
        """The first that is empty, and not kept for a home."""
        slots = [*self.slots.get(hex, ()), "", ""]
        empty = [index for index, company in enumerate(slots) if not company]
        is_kept = any(home.hex == hex for home in self.game.state.homes)
        return empty[1] if is_kept else empty[0]

    def seat(self, hex: str, company: str) -> None:
        index, slots = self.free_slot(hex), self.slots.setdefault(hex, [])
        slots += [""] * (index + 1 - len(slots))
        slots[index] = company

    def hand_slot(self, hex: str, old: str, new: str) -> None:
        self.slots[hex][self.slots[hex].index(old)] = new


class Reader1849(Reader, Site1849):
    def options(self, record: Record, actions: Sequence[Action]) -> list[str]:
        return [*record.options, FREE_TRADE] if trades_freely(actions) else record.options

    def take(self, action: Action) -> None:
        if (action.type, action.choice) == ("choose", "Pass"):
            self.take_pass(action)
        else:
            super().take(action)

    def translate(self, action: Action) -> Move:
        match action.type:
            case "choose" if action.choice in CHOICES:
                return CHOICES[str(action.choice)]
            case "choose" if str(action.choice).startswith(LICENCE):
                return BuyLicence()
            case "assign":
                return PlacePortMarker(action.target, str(action.entity))
            case "take_loan":
                return TakeLoan()
            case "payoff_loan":
                return RepayLoans()
            case "buy_token":
                hex, _ = self.city(action)
                if not (seller := dict(enumerate(self.slots.get(hex, ()))).get(action.slot or 0)):
                    raise BadRecord(f"There is no station in that slot of {hex[:10]}.")
                return BuyPlacedStation(hex, seller, int(action.price or 0))
        return super().translate(action)

    def city(self, action: Action) -> Spot:
        return super().city(action)[0], "c0"


def trades_freely(actions: Sequence[Action]) -> bool:
    """Whether a station is bought before the first 6H, or a second in one turn."""
    is_open = False
    for before, action in zip([Action(""), *actions], actions, strict=False):
        if action.type == "buy_train" and action.train.startswith("6H-"):
            is_open = True
        if action.type == "buy_token" and (not is_open or before.type == "buy_token"):
            return True
    return False


class Writer1849(Writer, Site1849):
    def options(self) -> list[str]:
        return [name for name in super().options() if name != FREE_TRADE]

    def seed(self) -> int:
        return self.game.setup.seed

    def spell(self, player: int, move: Move) -> list[Action]:
        game = self.game
        action = self.by(self.actor(game.step), "choose")
        match move:
            case TakeCertificates() | CloseSMS() | PlayOn() | LeaveGame():
                action.choice = next(words for words, choice in CHOICES.items() if choice == move)
            case BuyLicence():
                action.choice = f"{LICENCE}{licence_price(game)}"
            case PlacePortMarker(hex, using):
                action = Action("assign", using, "company", target=hex, target_type="hex")
            case TakeLoan():
                action.type, action.loan = "take_loan", 0
            case RepayLoans():
                action.type, action.loan = "payoff_loan", 0
            case BuyPlacedStation(hex, seller, price):
                action.type, action.city, action.price = "buy_token", self.city(hex, "c0"), price
                action.slot = self.slots[hex].index(seller)
            case PlaceStation(hex):
                (action,) = super().spell(player, move)
                action.slot = self.free_slot(hex)
            case Bankrupt() if isinstance(game.step, PayDebt):
                self.refuse("it has no way for a president to fail over interest")
            case _:
                return super().spell(player, move)
        return [action]

    def watch(self, event: Event) -> None:
        super().watch(event)
        if isinstance(event, Earthquake) and not self.game.board.stations_of(str(self.game.state.operating)):
            self.refuse("when the buyer of the 12H closes, it also takes away the next corporation's train step")

    def tile_id(self, lay: LayTile) -> str:
        return self.tiles.free_id(lay.tile, self.lost_tiles)

    def city(self, hex: str, city: str) -> str:
        return super().city(hex, "c1" if hex in SECOND_CITIES and hex not in self.tiles.on else city)


READER, WRITER = Reader1849, Writer1849
