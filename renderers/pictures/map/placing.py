"""Placing labels by the size that they have in our typeface."""

from functools import lru_cache

from renderers.geometry import placing
from renderers.geometry.cells import CELLS as CELLS
from renderers.geometry.cells import EVERY_CELL as EVERY_CELL
from renderers.geometry.cells import UNIT as UNIT
from renderers.geometry.labels import Label
from renderers.geometry.placing import FOLDED as FOLDED
from renderers.geometry.placing import SHRINKS as SHRINKS
from renderers.geometry.placing import SHRUNK as SHRUNK
from renderers.geometry.placing import Placed as Placed
from renderers.geometry.shapes import Shape
from renderers.pictures.map.labels import MASTER, master_of

# Unused here, but released.
CORNERS = [complex(x, y) for y in range(CELLS) for x in range(CELLS)]
EVEN_CELLS = EVERY_CELL // 3
ON_TRACK = 0.06


def place(shape: Shape, layout: str, labels: tuple[Label, ...]) -> tuple[Placed, ...]:
    return placing.place(shape, layout, labels, measure)


@lru_cache(maxsize=4096)
def measure(label: Label, folded: bool) -> tuple[float, float]:
    width, height = master_of(label._replace(near=0, pull=1), folded).size
    return width / MASTER, height / MASTER
