"""1876v2's own figures."""

from engine.game.own import OwnFigures


class Figures(OwnFigures):
    starting_pool: dict[str, int]  # per cent
    home_choices: dict[str, tuple[str, ...]]
