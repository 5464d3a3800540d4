"""The pictures of the map: the whole of it, a close-up, and a run."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace

from engine.board.hexes import Grid
from engine.errors import IllegalMove
from engine.events import Event, StationPlaced, StationRemoved, TileLaid
from engine.game import Game
from engine.moves import LayTile, PlaceStation, Route
from renderers.pictures.map import legend
from renderers.pictures.map.runs import last_to_run, place_name, traced
from renderers.pictures.map.scene import Frame, Scene
from renderers.pictures.page import WIDTH, Entry, Picture, key, publish

RADII = (120, 104, 90, 74, 60, 46, 30, 16)  # few, so that sprites are reused; at these a hex is whole pixels wide
OVERVIEW = 2100  # pixels, at most, unless hexes would be too small to read
WINDOW = complex(WIDTH, 960)


def changed_hexes(events: Iterable[Event]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(e.hex for e in events if isinstance(e, TileLaid | StationPlaced | StationRemoved)))


def overview_frame(grid: Grid) -> Frame:
    frames = (Frame.around(grid, grid.hexes, radius, 1.3, WIDTH) for radius in RADII)
    fitting = (f for f in frames if f.width * f.height <= OVERVIEW**2 * (0.8 if f.radius > 60 else 1.4))
    return next(fitting, Frame.around(grid, grid.hexes, RADII[-1], 1.3, WIDTH))


def draw_map(game: Game, changed: Sequence[str] = (), company: str | None = None) -> Picture:
    """The whole map, with a company's last run."""
    company = company if company in game.companies else last_to_run(game)
    run = traced(game, game.companies[company].last_run) if company else []
    scene = Scene(game, _known(game, changed), trips=[trip for _, trip in run])
    frame = overview_frame(game.edition.grid)
    size = max(28, frame.width // 56)
    entries = legend.pointers(scene, size)
    alt = f"The map, with {len(game.state.tiles)} tiles laid.{_changes(game, scene.changed)}"
    if company and run:
        earned = f"Last run of {game.name(company)}, {game.money(game.companies[company].revenue)}:"
        entries += [
            (None, earned),
            *((legend.route_sample(n, size), f"{route.train}-train") for n, (route, _) in enumerate(run)),
        ]
        ends = (" to ".join(place_name(game, trip.stops[end][0]) for end in (0, -1)) for _, trip in run)
        alt += f" {earned} {'; '.join(ends)}."
    homes = {name: [station.hex for station in game.board.stations_of(name)] for name in game.companies}
    if stations := "; ".join(f"{game.name(name)} {', '.join(hexes)}" for name, hexes in homes.items() if hexes):
        alt += f" Stations: {stations}."
    parts = [scene.paint(frame), key(entries, frame.width, size), key(legend.printed(game, size), frame.width, size)]
    return publish(game, "map", "Map", parts, alt)


def draw_close_up(
    game: Game, hexes: Sequence[str] = (), changed: Sequence[str] = (), company: str | None = None
) -> Picture:
    """The given hexes; or else where the company can build, what has changed, and its stations."""
    grid, company = game.edition.grid, company or game.state.operating
    scene = Scene(game, _known(game, changed), _building_sites(game) if company == game.state.operating else [])
    if asked := _known(game, hexes):
        frame = _frame_holding(grid, asked)
    else:
        stations = [station.hex for station in game.board.stations_of(company or "")]
        homes = [home.hex for home in game.state.homes if home.company == company]
        wanted = [*scene.open, *scene.open, *scene.changed, *scene.changed, *stations, *homes]
        frame = _busiest_frame(grid, wanted or list(game.state.tiles) or list(grid.hexes))
    shown = [hex for hex in grid.hexes if frame.shows(hex, 0.5)]
    elsewhere = [hex for hex in scene.open if hex not in shown]
    scene = Scene(game, *([hex for hex in marked if frame.shows(hex, -0.5)] for marked in (scene.changed, scene.open)))
    entries = legend.pointers(scene, 30) + legend.gauges(game, 30)
    if elsewhere:
        entries.append((None, f"Out of view, also open: {', '.join(elsewhere)}"))
    middle = complex(frame.width, frame.height) / 2
    centre = min(asked or shown, key=lambda hex: (not grid.hexes[hex].name, abs(frame.centre(hex) - middle)))
    alt = f"A close-up of the map around {place_name(game, centre)}.{_changes(game, scene.changed)}"
    if company and scene.open:
        alt += f" {game.name(company)} may build on {', '.join(dict.fromkeys([*scene.open, *elsewhere]))}."
    alt += "".join(f" {_described(game, hex)}." for hex in asked or shown if asked or hex in game.state.tiles)
    heading = f"Around {grid.hexes[centre].name or centre}"
    return publish(game, "close-up", heading, [scene.paint(frame), key(entries, frame.width)], alt)


def draw_run(game: Game, company: str, routes: Sequence[Route] | None = None) -> Picture:
    """A run, by default the company's last, with what each stop pays."""
    runner, name = game.company(company), game.name(company)
    run = traced(game, runner.last_run if routes is None else routes)
    hexes = [hex for _, trip in run for hex, _ in trip.path]
    earned: Sequence[int] = ()
    with suppress(IllegalMove):  # an old run's trains may have rusted
        earned = game.routes.judge(runner, [Route(route.train, trip.path) for route, trip in run]).by_route
    if routes is None and sum(earned) != runner.revenue:
        earned = ()
    lines = []
    for index, (route, trip) in enumerate(run):
        stops = (
            f"{game.edition.grid.hexes[spot[0]].name or spot[0]} {game.routes.stop_value(route.train, spot)}"
            for spot in trip.stops
        )
        pays = f" earns {game.money(earned[index])}" if earned else ""
        lines.append(f"{route.train}-train{pays}: {' – '.join(stops)}")
    total = game.money(runner.revenue if routes is None else sum(earned))
    heading = (
        f"{name} {'ran' if routes is None else 'runs'} for {total}" if routes is None or earned else f"{name}'s run"
    )
    if not run:
        heading, lines = f"{name} has no run", []
    grid = game.edition.grid
    frame = _frame_holding(grid, hexes or [s.hex for s in game.board.stations_of(company)] or list(grid.hexes))
    size = frame.width // 34
    entries: list[list[Entry]] = [[(legend.route_sample(index, size), line)] for index, line in enumerate(lines)]
    scene = Scene(game, trips=[trip for _, trip in run], subject=_with_areas(grid, hexes))
    parts = [scene.paint(frame), *(key(entry, frame.width, size) for entry in entries)]
    return publish(game, "run", heading, parts, " ".join(f"{line}." for line in (heading, *lines)))


def _known(game: Game, hexes: Sequence[str]) -> list[str]:
    return [hex for hex in dict.fromkeys(hexes) if hex in game.edition.grid.hexes]


def _with_areas(grid: Grid, hexes: Sequence[str]) -> list[str]:
    """An off-board area's value may be printed on another of its hexes."""
    areas = {stop.area for hex in hexes for stop in grid.hexes[hex].stops if stop.area}
    return [name for name, hex in grid.hexes.items() if name in hexes or any(stop.area in areas for stop in hex.stops)]


def _building_sites(game: Game) -> list[str]:
    choices = (choice for decision in game.decisions for choice in game.choices(decision.player))
    return list(dict.fromkeys(choice.hex for choice in choices if isinstance(choice, LayTile | PlaceStation)))


def _frame_holding(grid: Grid, hexes: Sequence[str]) -> Frame:
    """As close as will show them all."""
    frames = [
        Frame.around(grid, hexes, radius, 1.6, WINDOW) for radius in RADII if radius >= overview_frame(grid).radius
    ]
    return _on_the_map(next((f for f in frames if f.width <= 1400 and f.height <= 1600), frames[-1]))


def _busiest_frame(grid: Grid, wanted: Sequence[str]) -> Frame:
    """The close-up that shows most of these."""
    frames = (Frame.around(grid, [hex], RADII[0], 0, WINDOW + 240 + 360j) for hex in grid.hexes)
    held = max(([hex for hex in wanted if frame.shows(hex, 1.1)] for frame in frames), key=len)
    return _on_the_map(Frame.around(grid, held, RADII[0], 1.1, WINDOW))


def _on_the_map(frame: Frame) -> Frame:
    """Slide it in from beyond the edge."""
    whole = Frame.around(frame.grid, frame.grid.hexes, frame.radius, 1.2, complex(frame.width, frame.height))
    left = min(max(frame.origin.real, whole.origin.real), whole.origin.real + whole.width - frame.width)
    top = min(max(frame.origin.imag, whole.origin.imag), whole.origin.imag + whole.height - frame.height)
    return replace(frame, origin=complex(left, top))


def _changes(game: Game, changed: Sequence[str]) -> str:
    return f" Just changed: {', '.join(place_name(game, hex) for hex in changed)}." if changed else ""


def _described(game: Game, hex: str) -> str:
    face, compass = game.board.face(hex), game.edition.grid.compass
    facts = [f"{face.tile.colour} tile {face.tile.id}" if hex in game.state.tiles else "no tile"]
    if face.exits:
        facts.append(f"track to {' '.join(compass[edge] for edge in sorted(face.exits))}")
    if stations := [station.company for station in game.state.stations if station.hex == hex]:
        facts.append(f"station of {' and '.join(map(game.name, stations))}")
    return f"{place_name(game, hex)}: {', '.join(facts)}"
