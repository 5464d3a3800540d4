"""One hex in two layers, between which a run is drawn: its ground and track, and its stops and labels."""

from functools import lru_cache

from markupsafe import Markup

from engine.board.faces import Face
from engine.game import Game
from renderers.geometry.palette import INK, WATER, WHITE, rim
from renderers.geometry.placing import place
from renderers.geometry.printing import ground_colour, tile_labels
from renderers.geometry.scene import Plot, Token
from renderers.geometry.shapes import Point, Rail, Shape, Site, corner, shape_of
from renderers.geometry.signs import anchor
from renderers.web import lettering, svg


def under(plot: Plot) -> Markup:
    return Markup(f"{_ground(plot.layout, plot.ground, plot.joined)}\n{_track(plot.shape)}")


def over(plot: Plot) -> Markup:
    labels = place(plot.shape, plot.layout, plot.labels, lettering.measure)
    stops = "".join(_stop(site) for _, site in plot.shape.sites)
    return Markup("\n".join([stops, *map(_token, plot.tokens), *map(lettering.placed, labels)]))


def loose(game: Game, face: Face) -> Markup:
    """A tile that is not on the map."""
    layout = game.edition.grid.layout
    plot = Plot(layout, ground_colour(face), shape_of(face, layout), tuple(tile_labels(game, face)))
    return under(plot) + over(plot)


@lru_cache(maxsize=256)
def _ground(layout: str, colour: str, joined: tuple[int, ...]) -> str:
    edges = (edge for edge in range(6) if edge not in joined)
    sides = "".join(svg.through((corner(layout, edge) * 0.993, corner(layout, edge + 1) * 0.993)) for edge in edges)
    line = f'<path class="rim" d="{sides}" stroke="#{bytes(rim(colour)).hex()}"/>'
    return f'<path d="{svg.hexagon(layout, 1.006)}" fill="{colour}"/>{line}'


@lru_cache(maxsize=2048)
def _track(shape: Shape) -> str:
    parts = [svg.stroke((start, -start), 0.05, INK) for start in shape.splits]
    for level in shape.levels:
        rails = [shape.rails[index] for index in level]
        if whole := "".join(svg.along(rail.curve) for rail in rails if not rail.tapers):
            parts += [f'<path class="casing" d="{whole}"/>', f'<path class="track" d="{whole}"/>']
        parts += (f'<path class="spike" d="{spike(rail)}"/>' for rail in rails if rail.tapers)
        for rail in rails:
            if rail.gauge != "broad":
                parts.append(f'<path class="{gauge_class(rail.gauge)}" d="{svg.along(rail.curve)}"/>')
    return "".join(parts)


def gauge_class(gauge: str) -> str:
    return "dual" if gauge == "dual" else "narrow"


def spike(rail: Rail, at: Point = 0) -> str:
    start, end = rail.curve[0] * svg.OVERSHOOT + at, rail.curve[-1] + at
    across = (end - start) / abs(end - start) * 0.1j
    return svg.through((start + across, end, start - across))


def _stop(site: Site) -> str:
    if site.kind == "town":
        return svg.circle(site.centre, site.radius + 0.015, 'class="town"')
    if site.kind != "city":
        pen = svg.Pen()
        pen.disc(site.centre, site.radius, WATER)
        anchor(pen, site.centre, site.radius * 1.4, WHITE)
        return pen.drawn
    parts = [_surround(site, site.radius + 0.035, WHITE)]
    if len(site.spaces) > 1:
        parts += [_surround(site, site.radius + 0.012, INK), _surround(site, site.radius - 0.024, WHITE)]
    return "".join(parts + [svg.circle(space, site.radius - 0.007, 'class="space"') for space in site.spaces])


def _surround(site: Site, radius: float, colour: str) -> str:
    return svg.stroke((*site.spaces, site.spaces[0]), 2 * radius, colour)


def _token(token: Token) -> str:
    across = 2 * token.radius
    size = across * {1: 0.6, 2: 0.6, 3: 0.46}.get(len(token.text), 0.4)
    disc = svg.circle(token.at, token.radius, f'fill="{token.colour}"')
    return disc + lettering.text(token.text, token.at, size, token.letters, across * 0.84)
