"""The little signs printed on the map, as sprites."""

from functools import lru_cache

from PIL import Image

from renderers.geometry.palette import REED as REED
from renderers.geometry.palette import ROCK as ROCK
from renderers.geometry.palette import TINTS as TINTS
from renderers.geometry.signs import SIGNS as SIGNS
from renderers.geometry.signs import anchor as anchor
from renderers.pictures.pen import Pen


@lru_cache(maxsize=256)
def sign(name: str, size: int) -> Image.Image:
    pen = Pen(round(size * 1.25), size)
    SIGNS[name](pen, 0, size)
    return pen.sprite()
