"""The pictures of the map: the whole of it, and close-ups of a place, a region or a company."""

from collections.abc import Sequence

from msgspec.structs import replace

from engine.game import Game
from engine.moves import LayTile, PlaceStation, Route
from engine.routes.paths import Trip
from renderers.geometry import frames
from renderers.geometry.frames import Frame
from renderers.geometry.traces import changed_hexes as changed_hexes
from renderers.pictures.map import insets, legend
from renderers.pictures.map.runs import last_to_run, traced
from renderers.pictures.map.scene import Scene
from renderers.pictures.page import Entry, Picture, key, publish
from renderers.text.wording import capital, place, tile_name, train_noun, word
from renderers.titles import Area, look

Run = Sequence[tuple[Route, Trip]]


def draw_map(game: Game, changed: Sequence[str] = (), company: str | None = None) -> Picture:
    """The whole map, with a company's last run."""
    company = company if company in game.companies else last_to_run(game)
    run = traced(game, game.companies[company].last_run) if company else []
    area = _area_of(game, game.state.operating)
    scene = Scene(game, _known(game, changed), trips=[trip for _, trip in run], area=area)
    frame = frames.overview(game.edition.grid)
    size = max(28, frame.width // 56)
    entries = legend.pointers(scene, size)
    alt = f"The map, with {len(game.state.tiles)} tiles laid.{_changes(game, scene.changed)}"
    if company and run:
        entries += _run_key(game, company, run, size)
        alt += _run_told(game, company, run)
    homes = {name: [station.hex for station in game.board.stations_of(name)] for name in game.companies}
    if stations := "; ".join(f"{game.name(name)} {', '.join(hexes)}" for name, hexes in homes.items() if hexes):
        alt += f" Stations: {stations}."
    alt += "".join(f" {goal.text}." for goal in look(game).progress(game))
    signs = legend.printed(game, size, None, scene) + legend.claimed(game, game.edition.grid.hexes, size)
    parts = [scene.paint_all(), key(entries, frame.width, size), key(signs, frame.width, size)]
    parts += insets.goals(game, frame.width, size) + insets.areas(game, frame.width, size)
    return publish(game, "map", "Map", parts, alt)


def draw_close_up(
    game: Game, hexes: Sequence[str] = (), changed: Sequence[str] = (), company: str | None = None
) -> Picture:
    """The given hexes; or else a company, by default the one that is operating; or else what has changed."""
    grid, company = game.edition.grid, company or game.state.operating
    asked = _known(game, hexes)
    if company in game.companies and not asked:
        return draw_company(game, company, changed)
    scene = _scene(game, changed, company)
    if asked:
        wanted, frame = asked, frames.holding(grid, asked)
    else:
        wanted = [*scene.changed] or [*game.state.tiles] or [*grid.hexes]
        frame = frames.busiest(grid, wanted)
    middle = complex(frame.width, frame.height) / 2
    centre = min(
        asked or _shown(frame),
        key=lambda hex: (not grid.hexes[hex].name, hex not in wanted, abs(frame.centre(hex) - middle)),
    )
    alt = f"A close-up of the map around {place(game, centre)}."
    return _close_up(scene, frame, f"Around {grid.hexes[centre].name or centre}", alt, asked)


def draw_region(game: Game, name: str, changed: Sequence[str] = ()) -> Picture:
    """One of `frames.REGIONS`."""
    grid = game.edition.grid
    frame = frames.holding(grid, frames.region(grid, name) or list(grid.hexes), frames.WIDTH)
    picture = _close_up(_scene(game, changed, game.state.operating), frame, f"The {name}", f"The {name} of the map.")
    return replace(picture, name=f"{name}.png")


def draw_company(game: Game, company: str, changed: Sequence[str] = ()) -> Picture:
    """Its stations, its last run and, in its turn, the hexes where it may build: all of them, and whole."""
    grid, name = game.edition.grid, game.name(company)
    run = traced(game, game.companies[company].last_run)
    scene = _scene(game, changed, company, run)
    stations = [station.hex for station in game.board.stations_of(company)]
    homes = [home.hex for home in game.state.homes if home.company == company]
    wanted = [*stations, *homes, *scene.open, *(hex for _, trip in run for hex, _ in trip.path)]
    if scene.area and not stations:
        wanted += scene.area.hexes
    frame = frames.setting(grid, wanted) if wanted else frames.overview(grid)
    alt = f"A close-up of {name}, with {word(game, 'station')}s at {', '.join(stations)}."
    if not stations:
        alt = f"A close-up of {name}, which has no {word(game, 'station')} yet."
    entries = _run_key(game, company, run, _key_size(frame))
    return _close_up(scene, frame, capital(name), alt + _run_told(game, company, run), run=entries)


def _scene(game: Game, changed: Sequence[str], company: str | None, run: Run = ()) -> Scene:
    sites = _building_sites(game) if company == game.state.operating else []
    return Scene(game, _known(game, changed), sites, [trip for _, trip in run], area=_area_of(game, company))


def _close_up(
    scene: Scene, frame: Frame, heading: str, alt: str, asked: Sequence[str] = (), run: Sequence[Entry] = ()
) -> Picture:
    game, shown, size = scene.game, _shown(frame), _key_size(frame)
    entries = legend.pointers(scene, size, shown)
    if elsewhere := sorted(hex for hex in scene.open if hex not in shown):
        entries.append((None, f"Elsewhere it may build on {', '.join(elsewhere)}"))
    entries += legend.gauges(game, size, map(game.board.face, shown)) + legend.claimed(game, shown, size)
    entries += legend.names(scene, shown)
    alt += _changes(game, [hex for hex in scene.changed if hex in shown])
    if scene.open and game.state.operating:
        alt += f" {game.name(game.state.operating)} may build on {', '.join(scene.open)}."
    alt += "".join(f" {_described(game, hex)}." for hex in asked or shown if asked or hex in game.state.tiles)
    parts = [scene.paint(frame), key(run, frame.width, size), key(entries, frame.width, size)]
    return publish(game, "close-up", heading, parts, alt)


def _shown(frame: Frame) -> list[str]:
    return [hex for hex in frame.in_sight() if frame.holds(hex)]


def _key_size(frame: Frame) -> int:
    """A wider picture is shown smaller."""
    if frame.width < frames.WIDTH:
        return 26
    return 30 if frame.width <= frames.WIDEST else 38


def _area_of(game: Game, company: str | None) -> Area | None:
    return next((area for area in look(game).areas(game) if area.company == company), None)


def _run_key(game: Game, company: str, run: Run, size: int) -> list[Entry]:
    if not run:
        return []
    samples = (
        (legend.route_sample(index, size), train_noun(route.train, game)) for index, (route, _) in enumerate(run)
    )
    return [(None, _earned(game, company)), *samples]


def _run_told(game: Game, company: str, run: Run) -> str:
    ends = (" to ".join(place(game, trip.stops[end][0]) for end in (0, -1)) for _, trip in run)
    return f" {_earned(game, company)} {'; '.join(ends)}." if run else ""


def _earned(game: Game, company: str) -> str:
    return f"Last run of {game.name(company)}, {game.money(game.companies[company].revenue)}:"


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
    facts = ["no tile"]
    if hex in game.state.tiles:
        facts = [f"{face.tile.colour} tile {tile_name(game, face.tile.id)}"]
    if face.exits:
        facts.append(f"track to {' '.join(compass[edge] for edge in sorted(face.exits))}")
    if stations := [station.company for station in game.state.stations if station.hex == hex]:
        facts.append(f"station of {' and '.join(map(game.name, stations))}")
    return f"{place(game, hex)}: {', '.join(facts)}"
