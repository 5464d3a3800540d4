"""Lou Jerkich's Port variant: inland homes that wait for track, and builders hired to reach them."""

from engine.board.faces import face_of
from engine.board.network import Board
from engine.errors import IllegalMove
from engine.events import Event
from engine.game import Game
from engine.moves import LayTile, Move
from engine.state import Company
from engine.titles.t1853.building import lines, unreached
from engine.titles.t1853.parts import figures, own


class HireBuilder(Move):
    company: str


class DismissBuilder(Move):
    pass


class BuilderHired(Event):
    company: str
    builder: str | None  # None when it is dismissed
    hex: str


class BuilderPaid(Event):
    company: str
    builder: str
    terrain: int
    fee: int


class HomeReached(Event):
    hex: str


def is_reached(game: Game, board: Board, hex: str) -> bool:
    """An empty home is reached when it has a tile; a printed one, when any company has a line to one of its cities."""
    if game.edition.grid.hexes[hex].colour == "white":
        return hex in board.tiles
    return any(there == hex for name in game.companies for line in lines(board, name) for there, _ in line.stops)


def open_homes(game: Game) -> None:
    for hex in unreached(game):
        if hex not in own(game).reached and is_reached(game, game.board, hex):
            own(game).reached.append(hex)
            game.emit(HomeReached(hex))
            for home in [home for home in game.state.homes if home.hex == hex]:
                own(game).builders.pop(home.company, None)
                if game.companies[home.company].floated:
                    game.stations.place_home(game.companies[home.company], home)


def check_hirer(game: Game, hirer: str) -> None:
    if figures(game).hiring.get(hirer) not in unreached(game):
        raise IllegalMove(f"{hirer} has no waiting home to which it may hire a builder.")


def check_builder(game: Game, hirer: str, builder: Company) -> None:
    if builder.id == hirer or not builder.floated or not game.board.stations_of(builder.id):
        raise IllegalMove("The builder must be another company that has floated and has a base on the map.")
    if own(game).builders.get(hirer) == builder.id:
        raise IllegalMove(f"{builder.id} is {hirer}'s builder already.")


def distance(game: Game, board: Board, builder: str, goal: str) -> int | None:
    """The fewest empty hexes that the builder must still build on."""

    def empty(hex: str | None) -> bool:
        return hex is not None and board.face(hex).tile.colour == "white"

    around = board.grid.adjacent
    ends = {goal} if empty(goal) else {around[goal][edge] for edge in board.face(goal).exits}
    front = {hex for line in lines(board, builder) for hex in line.hexes if empty(hex)}
    seen, length = set(front), 1
    while front and not front & ends:
        front = {other for hex in front for other in around[hex] if other and empty(other)} - seen
        seen |= front
        length += 1
    return length if front else None


def is_contract_lay(game: Game, builder: str, hirer: Company, move: LayTile) -> bool:
    """Whether a lay that fits brings the builder nearer to the hirer's home, at a price that the hirer can pay."""
    goal, face = figures(game).hiring[hirer.id], face_of(game.edition.tiles[move.tile], move.rotation)
    if game.track.is_upgrade(move.hex) or hirer.cash < game.track.cost(move.hex, face) + figures(game).builder_fee:
        return False
    before = distance(game, game.board, builder, goal)
    if before is None or game.edition.grid.distance(move.hex, goal) > before:
        return False
    board = game.board.trial(move.hex, face)
    return is_reached(game, board, goal) or (distance(game, board, builder, goal) or before) < before
