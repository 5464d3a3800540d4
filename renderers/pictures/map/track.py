"""A tile's ground, and its track and stops, as sprites."""

import zlib
from functools import lru_cache

from PIL import Image, ImageColor

from renderers.geometry.palette import CHANGED, INK, PAPER, WATER, WHITE
from renderers.geometry.shapes import APOTHEM, Curve, Point, Rail, Shape, Site, corner, corners, straight
from renderers.pictures.canvas import Canvas
from renderers.pictures.map import icons
from renderers.pictures.pen import CLEAR, Pen

TRACK = 0.14
CASING = 0.21
ROUTE = 0.18
DASH = 0.13

Colours = tuple[tuple[str, ...], ...]  # for each rail, the routes that run over it


def hex_pen(layout: str, radius: int) -> Pen:
    long, short = 2 * radius + 8, 2 * round(radius * APOTHEM) + 8
    return Pen(long, short, radius) if layout == "flat" else Pen(short, long, radius)


@lru_cache(maxsize=112)
def ground(layout: str, radius: int, colour: str, joined: tuple[int, ...] = ()) -> Image.Image:
    pen = hex_pen(layout, radius)
    pen.polygon(corners(layout, 1 + 0.8 / radius), colour)
    red, green, blue = (part * 7 // 10 for part in ImageColor.getrgb(colour)[:3])
    for edge in set(range(6)) - set(joined):
        pen.line((corner(layout, edge), corner(layout, edge + 1)), 0.028, (red, green, blue, 255))
    return pen.sprite()


@lru_cache(maxsize=48)
def inland(layout: str, radius: int, colour: str, joined: tuple[int, ...]) -> tuple[Image.Image, Image.Image]:
    """The same with a hard edge, as a picture and a mask."""
    sprite = ground(layout, radius, colour, joined)
    return sprite.convert("RGB"), sprite.getchannel("A").point(lambda alpha: 255 * (alpha > 127), "1")


@lru_cache(maxsize=16)
def veil(layout: str, radius: int) -> Image.Image:
    """Laid over a hex that is only there for its surroundings."""
    pen = hex_pen(layout, radius)
    pen.polygon(corners(layout), PAPER)
    sprite = pen.sprite()
    sprite.putalpha(sprite.getchannel("A").point(lambda alpha: alpha * 9 // 16))
    return sprite


@lru_cache(maxsize=16)
def outline(layout: str, radius: int) -> Image.Image:
    """Around a hex that has changed. It is dark beside light, so that it shows on any colour and to any eye."""
    pen, width = hex_pen(layout, radius), max(0.08, 3 / radius)
    for inset, ink in ((0, CHANGED), (width, WHITE), (width * 1.45, CLEAR)):
        pen.polygon(corners(layout, 1.015 - inset), ink)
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
    """A tile's track and stops."""
    if packed := _packed(shape, layout, radius, routes):
        size, offset, data = packed
        canvas.stamp(Image.frombuffer("RGBA", size, zlib.decompress(data), "raw", "RGBA", 0, 1), at + offset)


@lru_cache(maxsize=3072)
def _packed(shape: Shape, layout: str, radius: int, routes: Colours) -> tuple[tuple[int, int], Point, bytes] | None:
    """Cropped and compressed, a sprite takes about 7 KB, so those of every title can be kept."""
    whole = track(shape, layout, radius, routes)
    if not (box := whole.getbbox()):
        return None
    part = whole.crop(box)
    offset = complex(box[0] + part.width // 2 - whole.width // 2, box[1] + part.height // 2 - whole.height // 2)
    return part.size, offset, zlib.compress(part.tobytes(), 1)


def track(shape: Shape, layout: str, radius: int, routes: Colours = ()) -> Image.Image:
    pen = hex_pen(layout, radius)
    for start in shape.splits:
        pen.line((start, -start), 0.05, INK)
    for _, site in shape.sites:
        _surround(pen, site, site.radius + 0.035, WHITE)
    for level in shape.levels:
        _lay_level(pen, [(shape.rails[index], routes[index] if routes else ()) for index in level], 1.2 / radius)
    for _, site in shape.sites:
        _build(pen, site)
    return pen.sprite()


def _lay_level(pen: Pen, rails: list[tuple[Rail, tuple[str, ...]]], overshoot: float) -> None:
    """Track runs a little over the side, so that no seam shows. Routes that share a rail lie one inside another."""
    for rail, routes in rails:
        _lay(pen, rail, CASING + (ROUTE - TRACK) * bool(routes), WHITE)
    rails = [(rail._replace(curve=_lengthened(rail.curve, overshoot)), routes) for rail, routes in rails]
    for rail, _ in rails:
        _lay(pen, rail, TRACK, INK)
    for rail, routes in rails:
        for depth, colour in enumerate(routes):
            _lay(pen, rail, ROUTE * (1 - depth / len(routes)), colour)
    for rail, _ in rails:
        _mark_gauge(pen, rail)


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


def _lay(pen: Pen, rail: Rail, width: float, colour: str) -> None:
    start, end = rail.curve[0], rail.curve[-1]
    if rail.tapers:
        heading = (end - start) / abs(end - start)
        across, tip = heading * 1j * (width / 2 + 0.03), end + heading * (width - TRACK) * 1.5
        pen.polygon((start + across, tip, start - across), colour)
        return
    bends = abs(start + end - 2 * rail.curve[len(rail.curve) // 2]) > 0.02
    pen.band(rail.curve if bends else (start, end), width, colour)
    if abs(end) < APOTHEM - 0.01:
        pen.disc(end, width / 2, colour)


def _mark_gauge(pen: Pen, rail: Rail) -> None:
    if rail.gauge == "dual":
        pen.band(rail.curve, TRACK * 0.42, WHITE)
    elif rail.gauge == "metre":
        steps = len(rail.curve) - 1
        dashes = max(1, round(abs(rail.curve[1] - rail.curve[0]) * steps / DASH / 2))
        for dash in range(dashes):
            places = (divmod((dash + part) / dashes * steps, 1) for part in (0.25, 0.5, 0.75))
            points = [rail.curve[int(n)] * (1 - rest) + rail.curve[int(n) + 1] * rest for n, rest in places]
            pen.band(points, TRACK * 0.6, WHITE)


def _surround(pen: Pen, site: Site, radius: float, colour: str) -> None:
    pen.line((*site.spaces, site.spaces[0]), 2 * radius, colour)
    if len(site.spaces) > 2:
        pen.polygon(site.spaces, colour)


def _build(pen: Pen, site: Site) -> None:
    if site.kind == "town":
        pen.disc(site.centre, site.radius + 0.03, WHITE)
        pen.disc(site.centre, site.radius, INK)
    elif site.kind == "port":
        pen.disc(site.centre, site.radius, WATER)
        icons.anchor(pen, site.centre, site.radius * 1.4, WHITE)
    else:
        _surround(pen, site, site.radius + 0.012, INK)
        _surround(pen, site, site.radius - 0.024, WHITE)
        for space in site.spaces:
            pen.disc(space, site.radius + 0.008, INK)
        for space in site.spaces:
            pen.disc(space, site.radius - 0.024, WHITE)
