"""1876v2-30, by Peter Jacobi: the map of 1876v2, played by the rules of 1830."""

from engine.title import Title

TITLE = Title()
