"""A tile's ground, and its track and stops, as sprites."""

from collections.abc import Callable, Hashable, Iterator
from functools import lru_cache

from PIL import Image

from renderers.geometry.palette import CHANGED, INK, PAPER, WATER, WHITE, rim
from renderers.geometry.patterns import marks_along
from renderers.geometry.scene import Colours as Colours
from renderers.geometry.shapes import APOTHEM, Curve, Point, Rail, Shape, Site, corner, corners, straight
from renderers.pictures.canvas import Canvas
from renderers.pictures.inks import VEIL
from renderers.pictures.map import icons
from renderers.pictures.pen import CLEAR, Cutter, Pen, Stencil

TRACK = 0.14
CASING = 0.21
ROUTE = TRACK
DASH = 0.13
BLEED = 2.0  # pixels by which a hex is drawn beyond its sides, so that no seam shows


def hex_size(layout: str, radius: int) -> tuple[int, int]:
    long, short = 2 * radius + 8, 2 * round(radius * APOTHEM) + 8
    return (long, short) if layout == "flat" else (short, long)


def hex_pen(layout: str, radius: int) -> Pen:
    return Pen(*hex_size(layout, radius), radius)


@lru_cache(maxsize=8)
def ground(layout: str, radius: int, colour: str, joined: tuple[int, ...] = ()) -> Image.Image:
    pen, outer = hex_pen(layout, radius), 1 + BLEED / radius
    pen.polygon(corners(layout, outer), (*rim(colour), 255))
    pen.polygon(corners(layout, 0.984), colour)
    for edge in joined:
        pen.polygon((0, corner(layout, edge) * outer, corner(layout, edge + 1) * outer), colour)
    return pen.sprite()


@lru_cache(maxsize=48)
def inland(layout: str, radius: int, colour: str, joined: tuple[int, ...]) -> tuple[Image.Image, Image.Image]:
    """The same with a hard edge, as a picture and a mask."""
    sprite = ground(layout, radius, colour, joined)
    return sprite.convert("RGB"), sprite.getchannel("A").point(lambda alpha: 255 if alpha > 127 else 0, "1")


@lru_cache(maxsize=16)
def veil(layout: str, radius: int) -> Image.Image:
    """Unused here, but released."""
    pen = hex_pen(layout, radius)
    pen.polygon(corners(layout, 1 + BLEED / radius), PAPER)
    sprite = pen.sprite()
    sprite.putalpha(sprite.getchannel("A").point(lambda alpha: round(alpha * VEIL)))
    return sprite


@lru_cache(maxsize=16)
def outline(layout: str, radius: int) -> Image.Image:
    """Around a hex that has changed. It is dark beside light, so that it shows on any colour and to any eye."""
    pen, width = hex_pen(layout, radius), max(0.08, 3 / radius)
    for inset, ink in ((0, CHANGED), (width, WHITE), (width * 1.45, CLEAR)):
        pen.polygon(corners(layout, 1.015 - inset), ink)
    return pen.sprite()


@lru_cache(maxsize=12)
def fence(layout: str, radius: int, edge: int, colour: str) -> Image.Image:
    """Along the inside of a side at which an area ends."""
    pen, start, end = hex_pen(layout, radius), corner(layout, edge), corner(layout, edge + 1)
    pen.line((start, end), 0.28, WHITE)
    pen.line((start, end), 0.22, colour)
    return pen.sprite()


@lru_cache(maxsize=64)
def stroke(start: complex, end: complex, radius: int, width: float, colour: str) -> Image.Image:
    """A border, to be stamped halfway between its ends."""
    half = (end - start) / 2
    across, down = (2 * round((abs(reach) + width) * radius) for reach in (half.real, half.imag))
    pen = Pen(across, down, radius)
    pen.line((-half, half), width, colour)
    return pen.sprite()


def paint(canvas: Canvas, at: Point, shape: Shape, layout: str, radius: int, routes: Colours = ()) -> None:
    """A tile's track and stops. There are few curves and stops, so each is drawn once and serves many tiles."""
    x, y = round(at.real), round(at.imag)
    for (mask, left, top), colour in _coats(shape, radius, routes):
        canvas.tint(mask, colour, x + left, y + top)


def track(shape: Shape, layout: str, radius: int, routes: Colours = ()) -> Image.Image:
    """The same as one sprite."""
    sprite = Image.new("RGBA", hex_size(layout, radius))
    for (mask, left, top), colour in _coats(shape, radius, routes):
        coat = Image.new("RGBA", mask.size, colour)
        coat.putalpha(mask)
        sprite.alpha_composite(coat, (sprite.width // 2 + left, sprite.height // 2 + top))
    return sprite


def _coats(shape: Shape, radius: int, routes: Colours) -> Iterator[tuple[Stencil, str]]:
    """In the order in which they are put on. Routes that share a rail lie one inside another."""
    for start in shape.splits:
        yield _stencil(radius, _split, start), INK
    for _, site in shape.sites:
        yield _stencil(radius, _surround, site, site.radius + 0.035), WHITE
    for level in shape.levels:
        rails = [(shape.rails[index], routes[index] if routes else ()) for index in level]
        for width, colour in ((CASING, WHITE), (TRACK, INK)):
            for rail, _ in rails:
                yield _stencil(radius, _lay, rail.curve, rail.tapers, width, BLEED / radius), colour
        for rail, colours in rails:
            for colour in dict.fromkeys(colours):
                yield _stencil(radius, _mark_route, rail.curve, colours, colour), colour
            for depth, colour in enumerate(colours):
                width = TRACK * (1 - depth / len(colours))
                yield _stencil(radius, _lay, rail.curve, rail.tapers, width, BLEED / radius), colour
        for rail, _ in rails:
            if rail.gauge != "broad":
                yield _stencil(radius, _mark_gauge, rail), WHITE
    for _, site in shape.sites:
        yield from _stop(site, radius)


def _stop(site: Site, radius: int) -> Iterator[tuple[Stencil, str]]:
    if site.kind == "town":
        yield _stencil(radius, _spaces, site, site.radius + 0.03), WHITE
        yield _stencil(radius, _spaces, site, site.radius), INK
    elif site.kind == "port":
        yield _stencil(radius, _spaces, site, site.radius), WATER
        yield _stencil(radius, icons.anchor, site.centre, site.radius * 1.4), WHITE
    else:
        if len(site.spaces) > 1:
            yield _stencil(radius, _surround, site, site.radius + 0.012), INK
            yield _stencil(radius, _surround, site, site.radius - 0.024), WHITE
        yield _stencil(radius, _spaces, site, site.radius + 0.01), INK
        yield _stencil(radius, _spaces, site, site.radius - 0.024), WHITE


@lru_cache(maxsize=2048)
def _stencil(radius: int, draw: Callable[..., None], *what: Hashable) -> Stencil:
    cutter = Cutter(radius)
    draw(cutter, *what)
    return cutter.stencil()


@lru_cache(maxsize=32)
def route_sample(colour: str, size: int) -> Image.Image:
    pen, line = Pen(size * 5 // 2, size, 2.4 * size), straight(-0.5, 0.5)
    pen.band(line, ROUTE, colour)
    for mark, _ in marks_along(line, [colour]):
        pen.polygon(mark, colour)
    return pen.sprite()


@lru_cache(maxsize=16)
def gauge_sample(gauge: str, size: int) -> Image.Image:
    pen = Pen(2 * size, size, 3 * size)
    rail = Rail(straight(-0.33, 0.33), gauge, False)
    pen.band(rail.curve, TRACK, INK)
    _mark_gauge(pen, rail)
    return pen.sprite()


def _lengthened(curve: Curve, by: float) -> Curve:
    start, end = (
        point * (1 + by / APOTHEM) if abs(point) > APOTHEM - 0.01 else point for point in (curve[0], curve[-1])
    )
    return (start, *curve[1:-1], end)


def _lay(pen: Pen, curve: Curve, tapers: bool, width: float, overshoot: float) -> None:
    """Track runs a little over the side, so that no seam shows."""
    curve = _lengthened(curve, overshoot)
    start, end = curve[0], curve[-1]
    if tapers:
        heading = (end - start) / abs(end - start)
        across, tip = heading * 1j * (width / 2 + 0.03), end + heading * (width - TRACK) * 1.5
        pen.polygon((start + across, tip, start - across), WHITE)
        return
    bends = abs(start + end - 2 * curve[len(curve) // 2]) > 0.04
    pen.band(curve if bends else (start, end), width, WHITE)
    if abs(end) < APOTHEM - 0.01:
        pen.disc(end, width / 2, WHITE)


def _mark_route(pen: Pen, curve: Curve, routes: tuple[str, ...], route: str) -> None:
    for mark, colour in marks_along(curve, routes):
        if colour == route:
            pen.polygon(mark, WHITE)


def _mark_gauge(pen: Pen, rail: Rail) -> None:
    if rail.gauge == "dual":
        pen.band(_lengthened(rail.curve, 0.03), TRACK * 0.42, WHITE)
    elif rail.gauge != "broad":
        steps = len(rail.curve) - 1
        dashes = max(1, round(abs(rail.curve[1] - rail.curve[0]) * steps / DASH / 2))
        for dash in range(dashes):
            places = (divmod((dash + part) / dashes * steps, 1) for part in (0.25, 0.5, 0.75))
            points = [rail.curve[int(n)] * (1 - rest) + rail.curve[int(n) + 1] * rest for n, rest in places]
            pen.band(points, TRACK * 0.6, WHITE)


def _split(pen: Pen, start: Point) -> None:
    pen.line((start, -start), 0.05, WHITE)


def _surround(pen: Pen, site: Site, radius: float) -> None:
    pen.line((*site.spaces, site.spaces[0]), 2 * radius, WHITE)
    if len(site.spaces) > 2:
        pen.polygon(site.spaces, WHITE)


def _spaces(pen: Pen, site: Site, radius: float) -> None:
    for space in site.spaces:
        pen.disc(space, radius, WHITE)
