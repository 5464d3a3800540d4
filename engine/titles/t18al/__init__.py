"""18AL, by Mark Derrick: objectives, a coal field, named trains and a train at half price."""

from collections.abc import Iterable

from msgspec import Struct

from engine.choices import Choice
from engine.errors import IllegalMove
from engine.events import Event, PhaseBegan, PrivateBought, StationPlaced
from engine.game import Game
from engine.moves import BuyTrain, Move
from engine.powers import BuyPrivates, CompanyPower, ExtraTileWithTrack
from engine.rounds.trains import BuyTrains
from engine.title import Title
from engine.titles.t18al.routes import Routes18AL


class NamedTrain(Struct):
    name: str
    hexes: tuple[str, ...]
    bonus: int


class Objective(Struct):
    hex: str
    bonus: int


class Figures(Struct, forbid_unknown_fields=True):
    coal_bonus: int
    coal_hexes: tuple[str, ...]
    name_markers: tuple[NamedTrain, ...]
    objective: dict[str, Objective]


class Own(Struct):
    coal: tuple[str, str] | None = None  # whose the marker is, and its hex
    named_trains: str | None = None  # whose they are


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


class CoalField(CompanyPower):
    takes = (PlaceCoal,)

    def candidates(self, game: Game, player: int) -> Iterable[Choice]:
        return map(PlaceCoal, game.edition.figures.coal_hexes)

    def check(self, game: Game, player: int, move: Move) -> None:
        assert isinstance(move, PlaceCoal)
        company, hexes = self.user(game, player), game.edition.figures.coal_hexes
        if move.hex not in hexes:
            raise IllegalMove(f"The coal marker goes on one of {', '.join(hexes)}.")
        if not company.trains or all(hex != move.hex for hex, _ in game.board.reach(company.id).pieces):
            raise IllegalMove(
                f"{company.id} needs a train, and track that reaches {move.hex}, to place the coal there."
            )

    def apply(self, game: Game, player: int, move: Move) -> None:
        assert isinstance(move, PlaceCoal)
        game.state.own.coal = coal = self.use(game).id, move.hex
        game.emit(CoalPlaced(*coal))


class HalfPriceTrain(CompanyPower):
    takes = (BuyTrain,)
    during = BuyTrains

    def candidates(self, game: Game, player: int) -> Iterable[Choice]:
        return [BuyTrain(card.name, "bank", card.price // 2, using=self.private) for card in game.depot.on_sale()]

    def check(self, game: Game, player: int, move: Move) -> None:
        assert isinstance(move, BuyTrain)
        company = self.user(game, player)
        game.find(BuyTrains).check_bank(game, move)
        if move not in self.candidates(game, player):
            raise IllegalMove(f"{self.private} buys a new train at half its price, from the company's own money.")
        game.depot.check_room(company, move.train)
        game.afford(company, move.price, f"a {move.train}-train at half price")

    def apply(self, game: Game, player: int, move: Move) -> None:
        assert isinstance(move, BuyTrain)
        self.use(game)
        game.find(BuyTrains).buy(game, move)


class Title18AL(Title):
    figures = Figures
    own = Own
    routes = Routes18AL
    powers = (
        BuyPrivates(),
        CoalField("SNAR"),
        ExtraTileWithTrack("BLC", hexes=("G2", "M2", "N5", "O4", "P5"), tiles=("445",)),
        HalfPriceTrain("NDY", closes=True),
    )

    def set_up(self, game: Game) -> None:
        game.state.own = Own()
        super().set_up(game)

    def react(self, game: Game, event: Event) -> None:
        match event:
            case StationPlaced(company, hex) if (goal := game.edition.figures.objective[company]).hex == hex:
                game.pay(game.bank, game.companies[company], goal.bonus)
                game.emit(ObjectiveReached(company, hex, goal.bonus))
            case PrivateBought(str(company), "M&C"):
                game.state.own.named_trains = company
            case PhaseBegan() if "coal_marker_removed" in game.phase.flags:
                game.state.own.coal = None


TITLE = Title18AL()
