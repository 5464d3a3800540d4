"""Positions for the route search: laid by hand, or grown from a seed."""

import random

from engine.box.setup import new_company
from engine.errors import IllegalMove
from engine.moves import Route
from engine.routes.paths import paths_along
from engine.state import Station, Train
from tests.positions import table, tiles

PERMITS = ["freight", "express", "local"]


def position(title, phase, name, trains, laid="", stations="", rivals="", options=()):
    """Stations are written "H12 G19:c1". Returns the game and the company."""
    game = table(title, 3, options, phase)
    for station in list(game.state.stations):
        game.board.remove(station)
    if laid:
        tiles(game, laid)
    game.companies.setdefault(name, new_company(game.edition, game.edition.charters[name]))
    others = [other for other in game.companies if other != name]
    for owner, spot in [*((name, spot) for spot in stations.split()), *zip(others, rivals.split(), strict=False)]:
        hex, _, city = spot.partition(":")
        game.board.add(Station(owner, hex, city or "c0"))
    if title == "1862":
        game.state.own.permits[name] = list(PERMITS)
    game.companies[name].trains = [Train(train) for train in trains.split()]
    return game, game.companies[name]


def run(game, *routes):
    """Each is written "2 I15 J14", with every hex."""
    words = [route.split() for route in routes]
    return tuple(Route(train, next(paths_along(game.board, hexes))) for train, *hexes in words)


def grown(title, seed, lays=(8, 22), trains=(1, 3), names=None, options=()):
    """A tangle of track around one company's home, with stations of its own and of others."""
    chance = random.Random(f"{title} {seed}")
    edition = table(title, 3, options).edition
    name = chance.choice([charter.id for charter in edition.box.companies if charter.homes])
    hex, _, city = edition.charters[name].homes[0].partition(":")
    names = names or chance.sample(list(edition.trains), 3)
    fleet = " ".join(chance.choices(names, k=chance.randint(*trains)))
    phase = chance.choice(list(edition.phases)[2:])
    game, company = position(title, phase, name, fleet, stations=f"{hex}:{city or 'c0'}", options=options)
    for _ in range(chance.randint(*lays)):
        _lay(game, company, chance, hex)
    cities = [spot for spot in game.board.reach(name).stops if spot[1][0] == "c"]
    for spot in cities:
        owner = chance.choice([name, name, None, None, None, next(other for other in game.companies if other != name)])
        if owner and not game.board.occupants(spot) and game.board.stop(spot).slots:
            game.board.add(Station(owner, *spot))
    if title == "18AL":
        game.state.own.coal, game.state.own.named_trains = (name, chance.choice(cities)[0]), name
    if title == "1862" and chance.random() < 0.5:
        game.board.add(Station(name, "B15", "c0"))
    return game, company


def _lay(game, company, chance, home):
    """Near home, so that the track meets itself."""
    reach = game.board.reach(company.id)
    for hex in sorted(reach.hexes, key=lambda hex: game.board.grid.distance(home, hex) + 4 * chance.random()):
        if faces := [face for face in game.track.ways(hex) if _connects(game, company, hex, face)]:
            game.board.lay(hex, chance.choice(faces))
            return


def _connects(game, company, hex, face):
    try:
        game.track.check_connection(company, hex, face)
    except IllegalMove:
        return False
    return True


def lay_along(game, *lines):
    """On each empty hex of a line such as "F1 F3 E2", the first yellow tile that joins its neighbours."""
    grid = game.board.grid
    for hexes in map(str.split, lines):
        for at, hex in enumerate(hexes):
            edges = {grid.adjacent[hex].index(other) for other in hexes[max(0, at - 1) : at + 2] if other != hex}
            if game.board.face(hex).tile.colour == "white":
                game.board.lay(hex, next(face for face in game.track.ways(hex) if edges <= face.exits))
