"""A company's pieces: its round station, and the chip that marks its price."""

from functools import lru_cache

from PIL import Image

from engine.components import Charter
from renderers.geometry.palette import INK
from renderers.geometry.palette import legible_on as legible_on
from renderers.geometry.palette import livery as livery
from renderers.pictures.canvas import inscribe, plate
from renderers.pictures.lettering import width_of


@lru_cache(maxsize=256)
def roundel(text: str, diameter: int, colour: str, letters: str) -> Image.Image:
    sprite = plate(diameter, diameter, diameter // 2, colour).copy()
    size = diameter * {0: 0.6, 1: 0.6, 2: 0.6, 3: 0.46}.get(len(text), 0.4)
    inscribe(sprite, text, 0, round(size), letters, diameter * 0.84)
    return sprite


def chip(charter: Charter, width: int, height: int) -> Image.Image:
    return pill(charter.id, height, *livery(charter), width, rim=INK)


@lru_cache(maxsize=256)
def pill(text: str, height: int, colour: str, letters: str, width: int = 0, rim: str = "") -> Image.Image:
    size = round(height * 0.7)
    width = width or width_of(text, size) + height // 2
    sprite = plate(width, height, height // 3, colour, rim, 1).copy()
    inscribe(sprite, text, 0, size, letters, width - height / 4)
    return sprite
