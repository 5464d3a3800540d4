"""The pictures of the map: the whole of it, and a close-up."""

from collections.abc import Iterable, Sequence

from engine.events import Event, StationPlaced, StationRemoved, TileLaid
from engine.game import Game
from engine.moves import LayTile, PlaceStation
from renderers.geometry import frames
from renderers.pictures.map import legend
from renderers.pictures.map.runs import last_to_run, traced
from renderers.pictures.map.scene import Scene
from renderers.pictures.page import Picture, key, publish
from renderers.text.wording import place, train_noun


def changed_hexes(events: Iterable[Event]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(e.hex for e in events if isinstance(e, TileLaid | StationPlaced | StationRemoved)))


def draw_map(game: Game, changed: Sequence[str] = (), company: str | None = None) -> Picture:
    """The whole map, with a company's last run."""
    company = company if company in game.companies else last_to_run(game)
    run = traced(game, game.companies[company].last_run) if company else []
    scene = Scene(game, _known(game, changed), trips=[trip for _, trip in run])
    frame = frames.overview(game.edition.grid)
    size = max(28, frame.width // 56)
    entries = legend.pointers(scene, size)
    alt = f"The map, with {len(game.state.tiles)} tiles laid.{_changes(game, scene.changed)}"
    if company and run:
        earned = f"Last run of {game.name(company)}, {game.money(game.companies[company].revenue)}:"
        entries += [
            (None, earned),
            *((legend.route_sample(n, size), train_noun(route.train)) for n, (route, _) in enumerate(run)),
        ]
        ends = (" to ".join(place(game, trip.stops[end][0]) for end in (0, -1)) for _, trip in run)
        alt += f" {earned} {'; '.join(ends)}."
    homes = {name: [station.hex for station in game.board.stations_of(name)] for name in game.companies}
    if stations := "; ".join(f"{game.name(name)} {', '.join(hexes)}" for name, hexes in homes.items() if hexes):
        alt += f" Stations: {stations}."
    signs = legend.printed(game, size) + legend.claimed(game, game.edition.grid.hexes, size)
    parts = [scene.paint(frame), key(entries, frame.width, size), key(signs, frame.width, size)]
    return publish(game, "map", "Map", parts, alt)


def draw_close_up(
    game: Game, hexes: Sequence[str] = (), changed: Sequence[str] = (), company: str | None = None
) -> Picture:
    """The given hexes; or else where the company can build, what has changed, and its stations."""
    grid, company = game.edition.grid, company or game.state.operating
    scene = Scene(game, _known(game, changed), _building_sites(game) if company == game.state.operating else [])
    wanted = asked = _known(game, hexes)
    if asked:
        frame = frames.holding(grid, asked)
    else:
        stations = [station.hex for station in game.board.stations_of(company or "")]
        homes = [home.hex for home in game.state.homes if home.company == company]
        wanted = [*scene.open, *scene.open, *scene.changed, *scene.changed, *stations, *homes]
        frame = frames.busiest(grid, wanted or list(game.state.tiles) or list(grid.hexes))
    shown = [hex for hex in grid.hexes if frame.shows(hex, 0.8)]
    elsewhere = [hex for hex in scene.open if hex not in shown]
    in_view = [hex for hex in grid.hexes if frame.shows(hex, -0.5)]
    scene = Scene(game, [hex for hex in scene.changed if hex in in_view], [hex for hex in scene.open if hex in shown])
    entries = legend.pointers(scene, 30)
    if elsewhere:
        entries.append((None, f"Elsewhere it may build on {', '.join(sorted(elsewhere))}"))
    entries += legend.gauges(game, 30) + legend.claimed(game, shown, 30)
    middle = complex(frame.width, frame.height) / 2
    centre = min(
        asked or shown,
        key=lambda hex: (not grid.hexes[hex].name, -wanted.count(hex), abs(frame.centre(hex) - middle)),
    )
    alt = f"A close-up of the map around {place(game, centre)}.{_changes(game, scene.changed)}"
    if company and (scene.open or elsewhere):
        alt += f" {game.name(company)} may build on {', '.join([*scene.open, *elsewhere])}."
    alt += "".join(f" {_described(game, hex)}." for hex in asked or shown if asked or hex in game.state.tiles)
    heading = f"Around {grid.hexes[centre].name or centre}"
    return publish(game, "close-up", heading, [scene.paint(frame), key(entries, frame.width)], alt)


def _known(game: Game, hexes: Sequence[str]) -> list[str]:
    return [hex for hex in dict.fromkeys(hexes) if hex in game.edition.grid.hexes]


def _building_sites(game: Game) -> list[str]:
    """One legal move on a hex is enough, so this is much quicker than listing every choice."""
    sites: list[str] = []
    for player, _, step in game.decisions:
        if any(issubclass(kind, LayTile | PlaceStation) for kind in step.takes):
            for move in step.candidates(game, player):
                if (
                    isinstance(move, LayTile | PlaceStation)
                    and move.hex not in sites
                    and step.allows(game, player, move)
                ):
                    sites.append(move.hex)
    return sites


def _changes(game: Game, changed: Sequence[str]) -> str:
    return f" Just changed: {', '.join(place(game, hex) for hex in changed)}." if changed else ""


def _described(game: Game, hex: str) -> str:
    face, compass = game.board.face(hex), game.edition.grid.compass
    facts = [f"{face.tile.colour} tile {face.tile.id}" if hex in game.state.tiles else "no tile"]
    if face.exits:
        facts.append(f"track to {' '.join(compass[edge] for edge in sorted(face.exits))}")
    if stations := [station.company for station in game.state.stations if station.hex == hex]:
        facts.append(f"station of {' and '.join(map(game.name, stations))}")
    return f"{place(game, hex)}: {', '.join(facts)}"
