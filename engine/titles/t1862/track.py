"""A turn's track: two yellow tiles, or one N tile, one upgrade or one new town."""

from collections.abc import Iterator

from engine.board.faces import Face, face_of
from engine.choices import Choice
from engine.errors import IllegalMove
from engine.game import Game
from engine.moves import LayTile
from engine.rounds.building import LayTrack
from engine.titles.t1862.events import TownAdded
from engine.titles.t1862.homes import home_of
from engine.titles.t1862.moves import AddTown
from engine.titles.t1862.stations import PlaceStations1862

WHOLE_TURN = "N"  # the label of a yellow tile that cannot be one of two

Line = frozenset[int]  # the two sides that it joins


def lines(face: Face) -> dict[Line, bool]:
    """The lines of a tile without a city, and whether each has a town."""
    plain = {frozenset((a, b)): False for a, b, *_ in face.pieces if isinstance(a, int) and isinstance(b, int)}
    return plain | {face.edges_of(town): True for town in face.stops}


def new_towns(game: Game, hex: str) -> dict[Line, AddTown]:
    """For each line on the hex that could have a town, the move that adds it."""
    old = game.board.face(hex)
    tiles = (game.edition.tiles[name] for name in old.tile.upgrades)
    variants = [tile for tile in tiles if tile.variant_of and tile.variant_of == old.tile.variant_of]
    found: dict[Line, AddTown] = {}
    for face in (face_of(tile, (old.rotation + turn) % 6) for tile in variants for turn in range(6)):
        if line := added_line(old, face):
            found.setdefault(line, AddTown(hex, face.tile.id, face.rotation))
    return found


def added_line(old: Face, new: Face) -> Line | None:
    """The line that gains a town, if that is all that changes."""
    before, after = lines(old), lines(new)
    return next((line for line, town in before.items() if not town and before | {line: True} == after), None)


def is_variant(game: Game, move: LayTile) -> bool:
    """Whether the tile is the same piece of cardboard as the one on the hex."""
    piece = game.edition.tiles[move.tile].variant_of if move.tile in game.edition.tiles else ""
    return bool(piece) and move.hex in game.state.tiles and piece == game.board.face(move.hex).tile.variant_of


class LayTrack1862(LayTrack):
    takes = (LayTile, AddTown)

    def duty(self, game: Game, player: int) -> str | None:
        home = home_of(game, self.company)[0]
        if home in game.state.tiles or not self.offers(game, player):
            return None
        return f"{self.company} must first lay a tile at its home, {home}."

    def candidates(self, game: Game, player: int) -> Iterator[Choice]:
        yield from super().candidates(game, player)
        if not self.laid:
            for hex in game.state.tiles:
                yield from new_towns(game, hex).values()

    def check(self, game: Game, player: int, move: LayTile | AddTown) -> None:
        if isinstance(move, AddTown):
            self.check_town(game, move)
            return
        if is_variant(game, move):
            raise IllegalMove(
                f"That is the tile on {move.hex} already. To give it a town, say 'add town at {move.hex}'."
            )
        super().check(game, player, move)
        if self.laid and game.edition.tiles[move.tile].label == WHOLE_TURN:
            raise IllegalMove(f"An {WHOLE_TURN} tile is the whole of a turn's track, so it cannot be the second.")

    def check_town(self, game: Game, move: AddTown) -> None:
        if self.laid:
            raise IllegalMove("Adding a town is the whole of a turn's track.")
        if move.hex not in game.state.tiles or move not in new_towns(game, move.hex).values():
            raise IllegalMove(f"A town can be added only to a line that has none, and {move.hex} has no such line.")

    def apply(self, game: Game, player: int, move: LayTile) -> None:
        if isinstance(move, AddTown):
            self.laid, self.upgraded = [move.hex], True
            game.board.lay(move.hex, face_of(game.edition.tiles[move.tile], move.rotation))
            game.emit(TownAdded(self.company, move.hex, move.tile, move.rotation, 0))
            return
        super().apply(game, player, move)
        if game.edition.tiles[move.tile].label == WHOLE_TURN:
            self.upgraded = True

    def leave(self, game: Game, forced: bool) -> None:
        game.find(PlaceStations1862).may_link = not self.laid
        super().leave(game, forced)
