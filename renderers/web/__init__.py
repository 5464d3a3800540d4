"""The board in a browser: one HTML file with a game's whole history. It is made only of what a spectator may see."""

from renderers.web.chronicle import Chronicle, Moment
from renderers.web.page import Page, publish

__all__ = ["Chronicle", "Moment", "Page", "publish"]
