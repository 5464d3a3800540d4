"""What is written on a tile or a hex, most important first."""

from functools import lru_cache

from engine.board.faces import Face, face_of
from engine.box.edition import Edition
from engine.components import Hex, Stop
from engine.game import Game
from renderers.geometry.labels import SIGNS, Label, Value
from renderers.geometry.palette import CRIMSON, GLYPHS, INK, MUTED, NAVY, TILES, TINTS, WATER, livery
from renderers.geometry.palette import FAINT as FAINT
from renderers.geometry.shapes import Point, shape_of
from renderers.titles import Mark


def ground_colour(face: Face) -> str:
    tile = face.tile
    if isinstance(tile, Hex) and tile.colour == "white" and tile.terrain:
        return next((TINTS[kind] for kind in tile.terrain.kinds if kind in TINTS), TILES["white"])
    return TILES[tile.colour]


def tile_labels(game: Game, face: Face) -> list[Label]:
    """Its values and its letter."""
    labels: dict[object, Label] = {}
    # Stops of one value share a label. Where values differ, each must be beside its own stop.
    alike = len({(str(stop.revenue), stop.port) for stop in face.tile.stops}) == 1
    for stop in sorted(face.tile.stops, key=lambda stop: stop.slots):
        if not stop.revenue or (stop.area and speakers(game.edition).get(stop.area, face.tile) is not face.tile):
            continue
        if isinstance(stop.revenue, int):
            at = _seat(game, face, stop.id)
            signs = ("port",) if stop.port else ()
            near = 0.55 - 0.3j if alike and abs(at) < 0.1 else at
            label = Label("revenue", str(stop.revenue), near, signs=signs, pull=1 if alike else 6)
        else:
            values = _values(game, stop)
            label = Label("values", "/".join(str(value.amount) for value in values), 0.1j, values=values)
        labels.setdefault((label.text, label.signs), label)
    letter = [Label("text", face.tile.label, -0.6 - 0.25j, 0.28, pull=0.6)] if face.tile.label else []
    return [*labels.values(), *letter]


def hex_labels(game: Game, name: str, face: Face, marks: list[Label]) -> list[Label]:
    hex = game.edition.grid.hexes[name]
    bare = face.tile is hex
    labels = tile_labels(game, face)
    if hex.name:
        tall = any(label.style == "values" for label in labels)
        labels.insert(tall, Label("name", hex.name, 0.5j if face.stops else 0))
    if hex.terrain and (costs := _costs(game, hex, face)):
        signs = tuple(kind for kind in hex.terrain.kinds if kind in SIGNS)
        labels.append(Label("text", costs, -0.36j if face.stops else 0, signs=signs))
    labels.append(Label("text", name, -0.68j, colour=FAINT if face.tile.colour == "white" else INK))
    labels += marks + _icons(hex, face)
    if face.tile.colour in GLYPHS and not (bare and hex.fixed):
        number = "" if bare else face.tile.variant_of or face.tile.id
        labels.append(Label("text", GLYPHS[face.tile.colour] + number, 0.4 + 0.65j, 0.18, pull=0.3))
    return labels


def takings(game: Game, face: Face, stop: str, amount: int, colour: str) -> Label:
    """What a train earns at a stop."""
    return Label("badge", str(amount), _seat(game, face, stop), 0.34, colour, pull=2)


def _seat(game: Game, face: Face, stop: str) -> Point:
    site = dict(shape_of(face, game.edition.grid.layout).sites).get(stop)
    return site.centre if site else 0


def _costs(game: Game, hex: Hex, face: Face) -> str:
    """Of the next tile there, broad gauge first. Of upgrades, the dearest."""
    if hex.terrain and face.tile is hex:
        costs = [hex.terrain.cost, hex.terrain.metre_cost]
    else:
        upgrades = (face_of(game.edition.tiles[tile], 0) for tile in game.track.successors(hex.id))
        costs = [max((game.track.cost(hex.id, upgrade) for upgrade in upgrades), default=0)]
    return "/".join(str(cost) for cost in dict.fromkeys(costs) if cost)


def _icons(hex: Hex, face: Face) -> list[Label]:
    subsidy = f"+{hex.subsidy}" if hex.subsidy and face.tile is hex else ""
    drawn = any(stop.port and (stop.kind == "town" or not hex.fixed) for stop in face.tile.stops)
    icons = {*hex.icons, *("port" for stop in face.tile.stops if stop.port)} - ({"port"} if drawn else set())
    icons.update("mountain_pass" for stop in face.tile.stops if stop.mountain_pass)
    signs = tuple(sorted(icons.intersection(SIGNS)))
    labels = [Label("text", subsidy, 0.45j, colour=CRIMSON, signs=signs)] if signs or subsidy else []
    words = sorted(icons.difference(SIGNS))
    return labels + [Label("name", word.replace("_", " ").title(), 0.6j, 0.2, WATER) for word in words]


def claims(game: Game) -> dict[str, list[Label]]:
    """By hex: who bars building there, and whose home it is while the city is still to be chosen."""
    found = [
        (hex, private.id, CRIMSON)
        for private in game.state.privates.values()
        if not isinstance(private.owner, str)
        for hex in game.edition.privates[private.id].blocks
    ]
    found += [
        (hex, game.name(company), CRIMSON)
        for company in game.companies
        if game.board.stations_of(company) or any(home.company == company for home in game.state.homes)
        for hex in game.edition.charters[company].protects
        if hex not in game.state.tiles
    ]
    found += [(home.hex, home.company, MUTED) for home in game.state.homes if not home.city]
    labels: dict[str, list[Label]] = {}
    for hex, text, colour in found:
        labels.setdefault(hex, []).append(badge(text, colour))
    return labels


def mark_colour(game: Game, mark: Mark) -> str:
    return livery(game.edition.charters[mark.company])[0] if mark.company else mark.colour or NAVY


def badge(text: str, colour: str) -> Label:
    return Label("badge", text, 0.4j, 0.25, colour, pull=0.5)


def _values(game: Game, stop: Stop) -> tuple[Value, ...]:
    assert not isinstance(stop.revenue, int)
    phases = [phase for phase in game.edition.box.phases if phase.name in stop.revenue]
    come = [phase for phase in phases if game.edition.has_come(phase.name, game.state.phase)]
    values = [
        Value(phase.name, stop.revenue[phase.name], TILES[phase.tile_colours[-1]], [phase] == come[-1:])
        for phase in phases
    ]
    for train, amount in stop.train_revenue.items():
        values.append(Value(train, amount, TILES["gray"], game.depot.has_sold(train)))
    return tuple(values)


@lru_cache(maxsize=64)
def speakers(edition: Edition) -> dict[str, Hex]:
    """For each area of several hexes, the one that shows its value: the named one, or else the emptiest."""
    hexes = sorted(edition.box.hexes, key=lambda hex: (bool(hex.name), -len(hex.stops), -len(hex.track)))
    return {stop.area: hex for hex in hexes if hex.joined for stop in hex.stops if stop.area}
