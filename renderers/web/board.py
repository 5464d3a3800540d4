"""The map at each moment, with the card of each hex, the tiles that are left, and the key."""

from collections.abc import Sequence
from typing import NamedTuple

from markupsafe import Markup

from engine.board.faces import face_of
from engine.events import Event, TrainsRan
from engine.game import Game
from engine.game.track import fits
from renderers.geometry.labels import SIGNS, Label
from renderers.geometry.palette import CRIMSON, FRONTIER, GLYPHS, MUTED
from renderers.geometry.printing import badge, claims, mark_colour
from renderers.geometry.scene import Scene
from renderers.geometry.traces import changed_hexes
from renderers.text.supply import from_phase, hex_facts
from renderers.text.wording import place, tile_name, word
from renderers.titles import Area, look
from renderers.web import hexes, lettering, overlays, svg
from renderers.web.film import Film
from renderers.web.templating import part


class Board:
    def __init__(self, film: Film, chips: dict[str, Markup]) -> None:
        self.film, self.chips = film, chips
        self.earnings: dict[str, TrainsRan] = {}  # each company's last run
        self.runs: dict[str, list[overlays.Train]] = {}  # the same, on the present track
        self._borders: dict[str, str] = {}  # by hex
        self._pictures: dict[str, Markup] = {}

    def add(self, game: Game, events: Sequence[Event]) -> None:
        self._hexes(game)
        self._tiles(game)
        areas = {area.company: area for area in look(game).areas(game)}
        self._move(game, events, areas.get(game.state.operating or ""))
        self._companies(game, areas)

    def _hexes(self, game: Game) -> None:
        state, film = game.state, self.film
        marks, claimed = list(look(game).marks(game)), claims(game)
        on_hex: dict[str, list[object]] = {hex: [tile] for hex, tile in state.tiles.items()}
        for station in state.stations:
            on_hex.setdefault(station.hex, []).append((station.company, station.city))
        for home in state.homes:
            on_hex.setdefault(home.hex, []).append(("home", home.company, home.city))
        for mark in marks:
            on_hex.setdefault(mark.hex, []).append(mark)
        for hex, labels in claimed.items():
            blocker = game.privates.blocker(hex)
            owner = game.name(blocker.owner) if blocker and blocker.owner is not None else ""
            on_hex.setdefault(hex, []).append((labels, owner))
        if not film.is_new("map", (state.phase, on_hex)):
            return
        scene = Scene(game)
        for hex in game.edition.grid.hexes:
            if film.is_new(hex, (state.phase, on_hex.get(hex))):
                film.put(f"under:{hex}", hexes.under(scene.plot(hex)))
                film.put(f"over:{hex}", hexes.over(scene.plot(hex)))
                film.put(f"hex:{hex}", self._card(game, hex))
                self._borders[hex] = _borders(scene, hex)
        film.put("borders", Markup("\n".join(filter(None, self._borders.values()))))
        meanings = {mark.key or mark.meaning: badge(mark.label, mark_colour(game, mark)) for mark in marks}
        for label in (label for labels in claimed.values() for label in labels):
            if label.colour in _CLAIMS:
                meanings.setdefault(_CLAIMS[label.colour], label)
        film.draw("marks", part("samples"), [sample(label, meaning) for meaning, label in meanings.items()])

    def _card(self, game: Game, hex: str) -> Markup:
        grid, face = game.edition.grid, game.board.face(hex)
        upgrades = [tile for tile in game.track.successors(hex) if fits(grid, hex, face, game.edition.tiles[tile])]
        here = dict.fromkeys(each.company for each in (*game.state.stations, *game.state.homes) if each.hex == hex)
        companies = [self.chips[company] for company in here]
        return part("hex_card")(hex, place(game, hex), " ".join(hex_facts(game, hex)), companies, upgrades)

    def _tiles(self, game: Game) -> None:
        film, tiles = self.film, game.edition.tiles.values()
        if film.is_new("phase", game.state.phase):
            self._pictures = {tile.id: hexes.loose(game, face_of(tile, 0)) for tile in tiles}
        if film.is_new("tiles", (game.state.phase, dict(game.state.tiles))):
            for tile in tiles:
                when = "" if tile.colour in game.phase.tile_colours else from_phase(game, tile.colour).lstrip(", ")
                facts = self._pictures[tile.id], tile_name(game, tile.id), game.track.left(tile.id), when
                film.draw(f"tile:{tile.id}", part("tile"), *facts)

    def _move(self, game: Game, events: Sequence[Event], area: Area | None) -> None:
        trains: list[overlays.Train] = []
        for event in events:
            if isinstance(event, TrainsRan):
                self.earnings[event.company] = event
                trains += overlays.trains_of(game, event.company, event.routes, event.earnings, len(trains))
        self.film.put("run", overlays.run(game, trains))
        self.film.draw("run-key", part("run_key"), trains, self.chips)
        self.film.put("outlines", overlays.outlines(game, changed_hexes(events), "changed"))
        if self.film.is_new("area", area):
            self.film.put("fence", overlays.fence(game, area))

    def _companies(self, game: Game, areas: dict[str, Area]) -> None:
        """What the map shows instead, while a charter is open."""
        film = self.film
        for name, company in game.companies.items():
            track = [game.state.tiles.get(hex) for route in company.last_run for hex, _ in route.path]
            ran = self.earnings.get(name)
            earnings = ran.earnings if ran and ran.routes == company.last_run else ()
            if film.is_new(f"{name}'s run", (company.last_run, track, earnings)):
                self.runs[name] = overlays.trains_of(game, name, company.last_run, earnings)
                film.put(f"run:{name}", overlays.run(game, self.runs[name]))
            stations = [station.hex for station in game.board.stations_of(name)]
            stations = stations or [home.hex for home in game.state.homes if home.company == name]
            if film.is_new(f"{name}'s stations", stations):
                film.put(f"outlines:{name}", overlays.outlines(game, stations, "own"))
            if film.is_new(f"{name}'s area", areas.get(name)):
                film.put(f"fence:{name}", overlays.fence(game, areas.get(name)))


_CLAIMS = {CRIMSON: "building restricted", MUTED: "home, in a city yet to be chosen"}


class Sample(NamedTuple):
    """A line of the key."""

    picture: Markup
    meaning: str


def sample(label: Label, meaning: str) -> Sample:
    return Sample(Markup(lettering.drawn(label)), meaning)


def printed_key(game: Game) -> list[Sample]:
    box, line = game.edition.box, "M-40 0H40"
    colours = {tile.colour for tile in box.tiles}
    key = [sample(Label("text", glyph, 0), f"{name} tile") for name, glyph in GLYPHS.items() if name in colours]
    gauges = {piece.gauge for tile in box.tiles for piece in face_of(tile, 0).pieces}
    for gauge in sorted(gauges - {"broad"}):
        picture = f'<path class="track" d="{line}"/><path class="{hexes.gauge_class(gauge)}" d="{line}"/>'
        key.append(Sample(Markup(picture), f"{word(game, gauge)} gauge"))
    signs = {name for hex in box.hexes for name in (*hex.icons, *(hex.terrain.kinds if hex.terrain else ()))}
    key += (sample(Label("text", "", 0, signs=(name,)), name.replace("_", " ")) for name in SIGNS if name in signs)
    scene = Scene(game)
    for kind, meaning in (("impassable", "impassable"), ("run_off", "track may run off")):
        if hex := next((hex for hex in box.hexes if getattr(hex, kind)), None):
            border = scene.borders(hex.id)[0 if kind == "impassable" else -1]
            key.append(Sample(Markup(svg.stroke((-0.3, 0.3), border.width, border.colour)), meaning))
    if look(game).frontiers(game):
        key.append(Sample(Markup(svg.stroke((-0.3, 0.3), 0.07, FRONTIER)), "border"))
    return key


def _borders(scene: Scene, hex: str) -> str:
    at = svg.centre(scene.game.edition.grid, hex)
    return "".join(svg.stroke((at + start, at + end), width, ink) for start, end, width, ink in scene.borders(hex))
