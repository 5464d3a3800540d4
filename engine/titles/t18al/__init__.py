"""18AL, by Mark Derrick: objectives, a coal field, named trains and a train at half price."""

from collections.abc import Iterable

from engine.choices import Choice
from engine.errors import IllegalMove
from engine.events import Event, PhaseBegan, PrivateBought, StationPlaced
from engine.game import Game
from engine.moves import BuyTrain, Move
from engine.powers import BuyPrivates, CompanyPower, ExtraTileWithTrack
from engine.rounds.trains import BuyTrains
from engine.title import Title
from engine.titles.t18al.parts import Figures, Own
from engine.titles.t18al.parts import NamedTrain as NamedTrain
from engine.titles.t18al.parts import Objective as Objective
from engine.titles.t18al.routes import Routes18AL


class PlaceCoal(Move):
    hex: str
    using: str = "SNAR"


class CoalPlaced(Event):
    company: str
    hex: str


class ObjectiveReached(Event):
    company: str
    hex: str
    bonus: int


def can_mine(game: Game, company: str, hex: str) -> bool:
    reached = (piece_hex for piece_hex, _ in game.board.reach(company).pieces)
    return bool(game.companies[company].trains) and hex in reached


class CoalField(CompanyPower):
    takes = (PlaceCoal,)

    def candidates(self, game: Game, player: int) -> Iterable[Choice]:
        return map(PlaceCoal, Figures.of(game).coal_hexes)

    def check(self, game: Game, player: int, move: PlaceCoal) -> None:
        company, hexes = self.user(game, player), Figures.of(game).coal_hexes
        if move.hex not in hexes:
            raise IllegalMove(f"The coal marker goes on one of {', '.join(hexes)}.")
        if not can_mine(game, company.id, move.hex):
            raise IllegalMove(
                f"{company.id} needs a train, and track that reaches {move.hex}, to place the coal there."
            )

    def apply(self, game: Game, player: int, move: PlaceCoal) -> None:
        Own.of(game).coal = coal = self.use(game).id, move.hex
        game.emit(CoalPlaced(*coal))


class HalfPriceTrain(CompanyPower):
    takes = (BuyTrain,)
    during = BuyTrains

    def candidates(self, game: Game, player: int) -> Iterable[Choice]:
        return [BuyTrain(card.name, "bank", card.price // 2, using=self.private) for card in game.depot.on_sale()]

    def check(self, game: Game, player: int, move: BuyTrain) -> None:
        company = self.user(game, player)
        game.find(BuyTrains).check_bank(game, move)
        if move not in self.candidates(game, player):
            raise IllegalMove(f"{self.private} buys a new train at half its price, from the company's own money.")
        game.depot.check_room(company, move.train)
        game.afford(company, move.price, f"a {move.train}-train at half price")

    def apply(self, game: Game, player: int, move: BuyTrain) -> None:
        self.use(game)
        game.find(BuyTrains).buy(game, move)


class Title18AL(Title):
    figures = Figures
    own = Own
    routes = Routes18AL
    phase_flags = ("coal_marker_removed",)
    powers = (
        BuyPrivates(),
        CoalField("SNAR"),
        ExtraTileWithTrack("BLC", hexes=("G2", "M2", "N5", "O4", "P5"), tiles=("445",)),
        HalfPriceTrain("NDY", closes=True),
    )

    def react(self, game: Game, event: Event) -> None:
        match event:
            case StationPlaced(company, hex) if (goal := Figures.of(game).objective[company]).hex == hex:
                game.pay(game.bank, game.companies[company], goal.bonus)
                game.emit(ObjectiveReached(company, hex, goal.bonus))
            case PrivateBought(str(company), "M&C"):
                Own.of(game).named_trains = company
            case PhaseBegan() if "coal_marker_removed" in game.phase.flags:
                Own.of(game).coal = None


TITLE = Title18AL()
