"""What is left in the box: the trains, the tiles, and the tiles that would fit one hex."""

from collections.abc import Collection, Iterator

from engine.board.faces import Face, face_of
from engine.errors import IllegalMove, TurntableError
from engine.game import Game
from engine.game.track import fits
from engine.moves import LayTile
from engine.state import Company
from renderers.text.advice import Advice, lay_notes
from renderers.text.document import Bullets, Document, Figure, Heading, Paragraph, Table
from renderers.text.figures import in_play, next_trains, phase_line, trains_of
from renderers.text.track import track_of
from renderers.text.wording import capital, count, listed, place, train, word
from renderers.titles import look


def trains(game: Game) -> Document:
    rows = tuple(
        (
            "/".join(form.name for form in card.forms) if len(card.forms) > 1 else card.name,
            game.money(card.price),
            "any" if (left := game.state.depot[card.name]) is None else str(left),
            _fate(game, card.rusts_on or card.obsolete_on),
        )
        for card in game.edition.box.trains
    )
    owners = tuple(
        f"{capital(game.name(company.id))}: {trains_of(company) or 'none'}"
        for company in in_play(game)
        if company.floated
    )
    return [
        Heading("Trains"),
        Paragraph(f"{phase_line(game)} {next_trains(game)}"),
        Table(("Train", "Price", "Left", "Rusts"), rows),
        *([Bullets(owners)] if owners else []),
    ]


def _fate(game: Game, killer: str) -> str:
    if not killer:
        return "never"
    return "rusted" if game.depot.has_sold(killer) else f"with {killer}"


def tiles(game: Game) -> Document:
    colours: dict[str, list[str]] = {}
    for tile in game.edition.box.tiles:
        if not tile.variant_of:
            colours.setdefault(tile.colour, []).append(tile.id)
    items = []
    for colour, names in colours.items():
        left = {name: game.track.left(name) for name in names}
        stock = ", ".join(
            f"{name} (×{'∞' if number is None else number})" for name, number in left.items() if number != 0
        )
        gone = ", ".join(name for name, number in left.items() if number == 0)
        when = "" if colour in game.phase.tile_colours else from_phase(game, colour)
        items.append(f"{capital(colour)}{when}: {stock or 'none'}.{f' All laid: {gone}.' if gone else ''}")
    return [Heading("Tiles left"), Bullets(tuple(items))]


def from_phase(game: Game, colour: str) -> str:
    phase = next((phase.name for phase in game.edition.box.phases if colour in phase.tile_colours), None)
    return f", from phase {phase}" if phase else ""


def tiles_at(game: Game, hex: str, advice: Advice | None = None) -> Document:
    if hex not in game.edition.grid.hexes:
        raise TurntableError(f"There is no hex {hex[:20]} on the map.")
    document: Document = [Heading(place(game, hex)), Paragraph(" ".join(hex_facts(game, hex)))]
    ways = tuple(line for name in game.track.successors(hex) if (line := _ways(game, hex, name)))
    if not ways:
        return [*document, Paragraph("Nothing more can be laid there.")]
    return [
        *document,
        Paragraph("What fits there:"),
        Bullets(ways),
        *(lay_notes(game, advice, " there") if advice else []),
    ]


def ways_at(game: Game, hex: str, drawn: Collection[LayTile], ways: Document) -> Document:
    """For the player who may build there: the picture of the ways, how to answer it, and the tiles that it lacks."""
    heading, facts, *_ = tiles_at(game, hex)
    document = [heading, facts, Figure(("lays.png",)), *ways]
    lays = [lay for lay in fitting_lays(game, hex) if lay not in drawn]
    shown = dict.fromkeys(lay.tile for lay in drawn if lay.hex == hex)
    undrawn = {lay.tile for lay in lays if _may_lay(game, hex, face_of(game.edition.tiles[lay.tile], lay.rotation))}
    if stock := [f"{left} of tile {name}" for name in shown if (left := game.track.left(name))]:
        document.append(Paragraph(f"Left in the box: {listed(stock)}."))
    others = (name for name in game.track.successors(hex) if name in undrawn or name not in shown)
    if lines := tuple(filter(None, (_ways(game, hex, name) for name in others))):
        document += [Paragraph("What else fits there:"), Bullets(lines)]
    return document


def fitting_lays(game: Game, hex: str) -> list[LayTile]:
    """Whoever builds, and in whichever phase: the tiles that are left for a hex, each way round."""
    names = [name for name in game.track.successors(hex) if game.track.left(name) != 0]
    names.sort(key=lambda name: game.edition.tiles[name].colour not in game.phase.tile_colours)
    return [LayTile(hex, name, face.rotation) for name in names for face in _fits(game, hex, name)]


def _fits(game: Game, hex: str, name: str) -> list[Face]:
    return list(fits(game.edition.grid, hex, game.board.face(hex), game.edition.tiles[name]))


def hex_facts(game: Game, hex: str) -> Iterator[str]:
    face, printed = game.board.face(hex), game.edition.grid.hexes[hex]
    track = f", with track {track_of(game, face)}" if face.exits else ""
    if hex in game.state.tiles:
        yield f"It has {face.tile.colour} tile {face.tile.number}{track}."
    else:
        yield "It is empty." if printed.colour == "white" else f"It is printed {printed.colour}{track}."
        if printed.terrain:
            named = listed(kind.replace("_", " ") for kind in printed.terrain.kinds)
            kinds = f" ({named})" if named else ""
            yield f"The first tile costs {game.money(printed.terrain.cost)}{kinds}."
    if printed.terrain:
        for colour, cost in printed.terrain.upgrade_costs.items():
            yield f"A {colour} tile costs {game.money(cost)} there."
    stops = list(face.stops.values())
    if len(stops) > 1 and all(stop.kind == "town" and not stop.revenue for stop in stops):
        yield f"It has {len(stops)} towns."
        stops = []
    for stop in stops:
        value = game.edition.value(stop, game.state.phase)
        here = listed(map(game.name, game.board.occupants((hex, stop.id))))
        room = f", with room for {count(stop.slots, word(game, 'station'))}" if stop.slots else ""
        kind = "An off-board area" if stop.kind == "offboard" else f"A {stop.kind}"
        yield f"{kind}{f' worth {game.money(value)}' if value else ''}{room}{f': {here}' if here else ''}."
        for name, amount in stop.train_revenue.items():
            yield f"To {train(name, game)} it is worth {game.money(amount)}."
    if homes := [game.name(home.company) for home in game.state.homes if home.hex == hex]:
        yield f"It is the home of {listed(homes)}."
    if (private := game.privates.blocker(hex)) and private.owner is not None:
        exempt = listed(game.name(company.id) for company in game.companies.values() if _may_build(game, company, hex))
        nobody = f"Nobody but {exempt}" if exempt else "Nobody"
        yield f"{nobody} may build there while {game.name(private.owner)} owns {private.id}."
    yield from (f"{capital(mark.meaning)}." for mark in look(game).marks(game) if mark.hex == hex)


def _may_build(game: Game, company: Company, hex: str) -> bool:
    try:
        game.track.check_block(company, hex)
    except IllegalMove:
        return False
    return True


def _ways(game: Game, hex: str, name: str) -> str:
    tile = game.edition.tiles[name]
    faces = _fits(game, hex, name)
    if not faces:
        return ""
    left = game.track.left(name)
    stock = "" if left is None else f", {left or 'none'} left"
    values = "+".join(str(game.edition.value(stop, game.state.phase)) for stop in tile.stops)
    head = f"Tile {tile.number} ({tile.colour}{f', worth {values}' if values else ''}{stock})"
    if tile.colour not in game.phase.tile_colours:
        return f"{head}{from_phase(game, tile.colour)}."
    if (company := game.state.operating) and (legal := [face for face in faces if _may_lay(game, hex, face)]):
        return f"{head}: {game.name(company)} may lay it facing {_facings(game, legal)}."
    return f"{head}: facing {_facings(game, faces)}."


def _may_lay(game: Game, hex: str, face: Face) -> bool:
    move, step = LayTile(hex, face.tile.id, face.rotation), game.step
    return not game.over and LayTile in step.takes and any(step.allows(game, p, move) for p in step.actors(game))


def _facings(game: Game, faces: list[Face]) -> str:
    ways = [track_of(game, face) for face in faces]
    return ("; or " if any("," in way for way in ways) else " or ").join(ways)
