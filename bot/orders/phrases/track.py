"""Laying tiles and placing stations."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from bot.orders.phrases.facing import edge_of, faces_so, facing_so, sides, spell_facing, wanted
from bot.orders.phrases.tiles import LOOKS, forms_for, forms_of_tile, gauges_of, has_gauges, looks_of
from bot.orders.reading.patterns import Line
from bot.orders.reading.slots import Found, Place, Track
from bot.orders.refusals import Mendable
from bot.orders.words import Meant, Sense, Speaker, Words
from engine.board.faces import Face, face_of
from engine.errors import IllegalMove
from engine.game import Game
from engine.game.track import fits
from engine.moves import LayTile, Move, PlaceStation
from engine.powers import CompanyPower
from engine.rounds.building import PlaceStations
from renderers.text.wording import word

WORDS = Words()

USING = "(using|with|via) <using:private> [power|ability]"
LAY = "lay|place|build|put|play"
TILE = "([yellow|green|brown|gray|grey] [<gauge>] [tile] [no [.] | number] <tile> [tile])"
AT = "[at|on|in|onto|to | @] [hex]"
FACING = "(facing|running|pointing|going|heading|oriented|orientation|connecting|towards|toward|to|from|exit) [to]"
HOW = (
    f"{{[,] {FACING} <facing> | [with | ,] <facing:compass>"
    f" | [,] [with|at] (rotation|rot|r) <rotation:number> | {USING} | <price>}}"
)
_STATION = "(station|token|base|marker)"
_HOME = "home"  # in the place of a hex
NONE = "(: | -) (none|no|nil|nothing|skip|pass | n / a | -)"  # after a label, as in `Token: none`


@WORDS.phrase(
    LayTile,
    f"({LAY} | tile|track) [track|tile] [:] {TILE} [[with] rotation <rotation:number>] [{AT} <hex>] {HOW}",
    f"({LAY} [track|tile] | track|tile) {AT} <hex> [[with | :] {TILE}] {HOW}",
    f"upgrade|replace|promote [tile] [at|on|in] <hex> [from <old:tile>] [[to|with|into | -] {TILE}] {HOW}",
    f"upgrade|replace [tile] <old:tile> {AT} <hex> to|with|into {TILE} {HOW}",
    f"upgrade [to|with] {TILE} {AT} <hex> {HOW}",
    f"[{LAY} | upgrade] [tile] <tile> / <hex> [/ (<facing> | [r] <rotation:number>)] {HOW}",
    f"{LAY} {TILE} {AT} <hex> / (<facing> | <rotation:number>) [{USING}]",
    f"{TILE} [goes] {AT} <hex> {HOW}",
    f"<hex> [: | - | gets|becomes] {TILE} {HOW}",
    f"({LAY} | tile|track) {TILE} {AT} <hex:home> {HOW}",
    f"upgrade <hex:home> [[to|with] {TILE}] {HOW}",
    f"use <using:private> [power] [to|and] {LAY} [{TILE}] [{AT} <hex>] {HOW}",
    "lay [tile|track]",
)
def lay(
    seat: Speaker,
    hex: str = "",
    tile: str = "",
    facing: Sequence[Track] = (),
    rotation: int | None = None,
    using: str = "",
    old: str = "",
    price: int | None = None,
    gauge: str = "",
) -> list[Meant]:
    """A private's power is used unasked only where nothing else would do."""
    game = seat.game
    if hex == _HOME:
        return [move for home in _homes(seat) for move in lay(seat, home, tile, facing, rotation, using, gauge=gauge)]
    if old and game.state.tiles.get(hex, ("",))[0] not in forms_of_tile(game, old):
        raise IllegalMove(f"There is no tile {old} on {hex}.")
    if gauge and tile in game.edition.tiles and gauge not in gauges_of(game, tile):
        raise IllegalMove(f"Tile {tile} has no {word(game, gauge)} gauge track.")
    if hex and tile and rotation is not None and not facing:
        moves = [LayTile(hex, name, rotation, using) for name in forms_for(game, hex, tile)]
    else:
        offered = seat.choices(LayTile) if not hex else []
        hexes = (
            [hex] if hex else dict.fromkeys(m.hex for m in offered if not tile or m.tile in forms_of_tile(game, tile))
        )
        hexes = [at for at in hexes if hex or all(_borders(game, at, track) for track in facing)]
        moves = [
            LayTile(at, face.tile.id, face.rotation, using)
            for at in hexes
            for face in _faces(seat, at, tile, facing, rotation, using)
        ]
    if not (using or price):
        moves = [replace(move, using=_implied(game, move)) for move in moves]
    for move in filter(seat.allows, moves) if price is not None and not using else ():
        _check_cost(seat, move, price, _price(game, move))
    return seat.prefer(moves, (replace(move, using=name) for name in _powers(seat, using) for move in moves))


def _implied(game: Game, move: LayTile) -> str:
    return next(filter(None, (power.implied(game, move) for power in game.title.powers)), "")


def _price(game: Game, move: LayTile) -> int:
    return game.track.price(move, face_of(game.edition.tiles[move.tile], move.rotation))


def _check_cost(seat: Speaker, move: Move, said: int | None, cost: int) -> None:
    if said != cost:
        raise Mendable(f"That costs {seat.game.money(cost)}, not {seat.game.money(said or 0)}.", move=move)


@WORDS.slot("home")
def own_home(line: Line, at: int) -> Found[str]:
    if line.word(at) == "home":
        yield at + 1 + (line.word(at + 1) in ("hex", "city")), _HOME


def _homes(seat: Speaker) -> list[str]:
    return seat.game.edition.charters[seat.company].home_hexes


@WORDS.slot("gauge")
def gauge_word(line: Line, at: int) -> Found[str]:
    if (gauge := LOOKS.get(line.word(at))) in ("broad", "metre", "dual"):
        end = at + 1 + (line.word(at + 1) == "-")
        yield end + 1 if line.word(end) == "gauge" else at + 1, str(gauge)


@WORDS.slot("look")
def tile_look(line: Line, at: int) -> Found[tuple[str, ...]]:
    """Such as `green`, `gentle town` and `metre gauge straight`."""
    looks: tuple[str, ...] = ()
    while line.word(at) in LOOKS and len(looks) < 4:
        looks += (LOOKS[line.word(at)],)
        at += 1 + (line.word(at + 1) in ("gauge", "curve", "bend"))
        if looks[1:] or looks[0] not in ("town", "city"):
            yield at, looks


WORDS.known.update(LOOKS)
_FACED = f"[[,] {FACING} <facing> | <facing:compass>]"


@WORDS.phrase(
    LayTile,
    f"[{LAY}] <look> [curve|bend] [tile|track] {AT} <hex> {_FACED}",
    f"[{LAY}] {AT} <hex> [with | :] <look> [tile|track] {_FACED}",
    f"{LAY} <look> [tile|track] {AT} <hex:home> {_FACED}",
    f"upgrade <hex> to|with <look> [tile] {_FACED}",
)
def lay_by_look(seat: Speaker, look: tuple[str, ...], hex: str, facing: Sequence[Track] = ()) -> list[Meant]:
    """A tile that is named by its colour, its gauge, its stop, or how its one piece of track bends."""

    def looks_so(move: Meant) -> bool:
        assert isinstance(move, LayTile)
        return set(look) <= set(looks_of(face_of(seat.game.edition.tiles[move.tile], move.rotation)))

    if moves := list(filter(looks_so, lay(seat, hex, facing=facing))):
        return moves
    raise IllegalMove(f"No {' '.join(look)} tile fits {hex}{' that way' if facing else ''}.")


@WORDS.phrase(LayTile, f"connect|link|join <hex> (to|with) <facing> [(with|using) {TILE}]")
def connect(seat: Speaker, hex: str, facing: Sequence[Track], tile: str = "", gauge: str = "") -> list[Meant]:
    track = Track(tuple(side for track in facing for side in track.sides))
    said, tiles = wanted(seat.game, hex, [track]), seat.game.edition.tiles
    moves = [move for move in lay(seat, hex, tile, [track], gauge=gauge) if isinstance(move, LayTile)]
    return [move for move in moves if faces_so(face_of(tiles[move.tile], move.rotation), said, joined=True)]


def _powers(seat: Speaker, using: str) -> list[str]:
    """The privates to try, if none was named."""
    if using:
        return []
    if private := seat.game.step.using():
        return [private]
    powers = (power for power in seat.game.title.powers if isinstance(power, CompanyPower))
    spared = [power.private for power in powers if power.must_be_named]
    return [private.id for private in seat.game.privates.of(seat.company) if private.id not in spared]


def _borders(game: Game, hex: str, track: Track) -> bool:
    neighbours = game.edition.grid.adjacent[hex]
    return all(isinstance(side, str) or any(other in neighbours for other in side.hexes) for side in track.sides)


def _faces(seat: Speaker, hex: str, tile: str, facing: Sequence[Track], rotation: int | None, using: str) -> list[Face]:
    """The ways that fit the words. Those that do not fit the hex are left out, unless they are all that there is."""
    game, tiles = seat.game, seat.game.edition.tiles
    if hex not in game.edition.grid.hexes:
        raise IllegalMove(f"There is no hex {hex} on the map.")
    if tile and tile not in tiles:
        raise IllegalMove(f"There is no tile {tile} in this game.")
    names = forms_for(game, hex, tile) if tile else list(game.track.successors(hex))
    if not tile and (using or _powers(seat, using)):
        names = list(dict.fromkeys(names + [move.tile for move in seat.choices(LayTile) if move.hex == hex]))
    if not names:
        raise IllegalMove(f"Nothing more can be laid on {hex}.")
    somehow = LayTile(hex, names[0], 0, using)
    try:
        said = wanted(game, hex, facing)
    except IllegalMove as error:
        raise Mendable(str(error), move=somehow) from None
    every = (face_of(tiles[name], turn) for name in names for turn in range(6) if rotation in (None, turn))
    if rotation is None:
        fitting = (face for name in names for face in fits(game.edition.grid, hex, game.board.face(hex), tiles[name]))
        if faces := facing_so(fitting, said):
            return faces
    if faces := [face for face in every if faces_so(face, said)]:
        return faces if rotation is not None else faces[:1]
    way = ", ".join(sides(game, line.edges) for line in said)
    if rotation is not None:
        way += f" with rotation {rotation}"
    raise Mendable(f"Tile {tile} cannot face {way}." if tile else f"No tile for {hex} can face {way}.", move=somehow)


WORDS.skip(
    LayTile,
    "no|skip|pass [on] (lay|build | (tile|track) [lay]) [tile|track|step]",
    "lay no tile|track",
    "lay nothing",
    f"tile|track|lay|build {NONE}",
)


@WORDS.spelling(LayTile)
def spell_lay(game: Game, move: LayTile) -> str:
    face = face_of(game.edition.tiles[move.tile], move.rotation)
    words = [f"lay {face.tile.number} at {move.hex}", spell_facing(game, move.hex, face)]
    if move.using:
        words.append(f"using {move.using}")
    elif _implied(game, move):
        words.append(f"for {_price(game, move)}")
    return " ".join(filter(None, words))


@WORDS.description(LayTile)
def describe_lay(seat: Speaker, move: LayTile) -> str:
    face = face_of(seat.game.edition.tiles[move.tile], move.rotation)
    beyond = (seat.game.edition.grid.adjacent[move.hex][edge] for edge in face.exits)
    return " ; ".join([*looks_of(face), *filter(None, beyond)])


@WORDS.remark(LayTile)
def say_gauge(seat: Speaker, move: LayTile) -> str:
    if not has_gauges(seat.game.edition):
        return ""
    gauges = (word(seat.game, gauge) for gauge in gauges_of(seat.game, move.tile))
    return f"Tile {move.tile} is {' and '.join(gauges)} gauge."


@WORDS.caution(LayTile)
def mind_gauge(seat: Speaker, move: LayTile, sense: Sense) -> str:
    """A tile's number names its gauge as well as the word does."""
    said = sense.arguments
    marks = {*said.get("look", ()), *(mark for track in said.get("facing", ()) for mark in track.marks)}
    if "tile" in said or "metre" in marks or gauges_of(seat.game, move.tile) != ["metre"]:
        return ""
    if seat.game.edition.break_of_gauge:  # there every train can use either
        return f"The only tile that fits is {word(seat.game, 'metre')} gauge, and you named no gauge."
    return "The only tile that fits is metre gauge, which broad gauge trains cannot use, and you named no gauge."


WORDS.label(LayTile, "lay", "track tile build lay upgrade")
WORDS.label(PlaceStation, "station", "station token base marker")
WORDS.hints(LayTile, "l laid upgraded curve gauge")
WORDS.hints(PlaceStation, "tok tokened")


@WORDS.phrase(
    PlaceStation,
    f"([{LAY} | buy|add|drop] [free|home] {_STATION} [marker|token] [:] [{AT} <place>] | home [:] {AT} <place>)"
    f" {{[,] [in|on|at] <side> [city|side|circle] | [in] city <number>"
    f" | (facing|towards|toward) <towards:place> | {USING} | <price>}}",
    f"[{LAY}] {_STATION} {AT} <side> city (of|on|at|in) <place>",
    f"use <using:private> [power] [to|and] [{LAY}] {_STATION} [{AT} <place>]",
    f"<place> {_STATION}",
    "home (facing|towards|toward) <towards:place>",
)
def station(
    seat: Speaker,
    place: Place | None = None,
    side: str | None = None,
    number: int | None = None,
    towards: Place | None = None,
    using: str = "",
    price: int | None = None,
) -> list[Meant]:
    game = seat.game
    hexes = place.hexes if place else dict.fromkeys(move.hex for move in seat.choices(PlaceStation))
    served = {annex: city for (city, _), annexes in game.edition.annexes.items() for annex, _ in annexes}
    hexes = dict.fromkeys(served.get(hex, hex) for hex in hexes)
    if using in game.state.privates and game.state.privates[using].used and not isinstance(game.step, PlaceStations):
        using = ""  # the station follows from the tile that the private has just laid
    number = place.stop if place and number is None else number
    moves = [PlaceStation(hex, city, using) for hex in hexes for city in _cities(game, hex, side or towards, number)]
    if price is not None and not using and isinstance(game.step, PlaceStations):
        for move in filter(seat.allows, moves):
            _check_cost(seat, move, price, game.stations.cost(game.companies[seat.company], (move.hex, move.city)))
    return seat.prefer(moves, (replace(move, using=name) for name in _powers(seat, using) for move in moves))


@WORDS.phrase(PlaceStation, f"[{LAY}] {_STATION} [on|in] (it|there|that | same|that hex|city)")
def station_there(seat: Speaker) -> list[Meant]:
    if not (hex := seat.last_named("hex")):
        raise IllegalMove("Say where the station goes: no hex has been named.")
    return station(seat, Place((hex,)))


def _cities(game: Game, hex: str, side: str | Place | None, number: int | None) -> list[str]:
    if hex not in game.edition.grid.hexes:
        raise IllegalMove(f"There is no hex {hex} on the map.")
    face = game.board.face(hex)
    stops = [stop for index, stop in enumerate(face.stops, 1) if number in (None, index)]
    cities = [stop for stop in stops if stop in face.cities] or stops
    if len(cities) > 1 and not face.exits:  # until there is track, one is as good as another
        cities = [city for city in cities if game.stations.free_slots((hex, city)) > 0][:1] or cities
    if side and len(cities) > 1:
        cities = [city for city in cities if _lies_to(game, hex, face.lies_towards(city), side)]
    if not cities:
        raise IllegalMove(f"There is no {'such city' if face.cities else 'city'} on {hex}.")
    return cities


def _lies_to(game: Game, hex: str, edges: Iterable[int], side: str | Place) -> bool:
    compass = game.edition.grid.compass
    if isinstance(side, str) and side not in compass:  # north, on a map with only north-east and north-west
        return any(side in compass[edge] for edge in edges)
    return edge_of(game, hex, side) in edges


WORDS.skip(PlaceStation, f"no|skip|pass [on] {_STATION} [step]", f"{_STATION} {NONE}")


@WORDS.spelling(PlaceStation)
def spell_station(game: Game, move: PlaceStation) -> str:
    face, which = game.board.face(move.hex), ""
    if len(face.cities or face.stops) > 1 or (face.cities and move.city not in face.cities):
        others = {edge for city in face.cities if city != move.city for edge in face.edges_of(city)}
        own = face.edges_of(move.city) - others if face.cities and move.city in face.cities else ()
        which = f" {sides(game, [min(own)])} city" if own else f".{list(face.stops).index(move.city) + 1}"
    using = f" using {move.using}" if move.using else ""
    return f"station at {move.hex}{which}{using}"
