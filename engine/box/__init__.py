"""What a game is set up from: the titles, their components, options and house rules."""

from engine.box.reading import MOST_CHARACTERS, read_components

__all__ = ["MOST_CHARACTERS", "read_components"]
