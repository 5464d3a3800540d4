"""Net worth and share prices, round by round."""

from math import ceil
from typing import NamedTuple

from markupsafe import Markup

from engine.game import Game
from renderers.geometry.palette import PLAYERS
from renderers.standings import Series, Standing, price_series, scale, up_to_date, worth_series
from renderers.web.chronicle import Chronicle
from renderers.web.templating import part

LEFT, RIGHT, TOP = 52, 272, 12  # of the plot, in a picture 400 wide
LINE = 15  # the height of a name
LONGEST_NAME = 9
MOST_LABELS = 5  # of rounds


class Plotted(NamedTuple):
    series: Series
    style: str
    label: str
    points: list[tuple[float, float]]
    level: float  # of its label


def charts(chronicle: Chronicle) -> list[Markup]:
    game = chronicle.view
    rounds = up_to_date(chronicle.standings, game, chronicle.log[-1].number)
    named = (("Net worth", worth_series(game, rounds)), ("Share prices", price_series(game, rounds)))
    return [_chart(game, title, rounds, series) for title, series in named if series]


def _chart(game: Game, title: str, rounds: list[Standing], series: list[Series]) -> Markup:
    axis = scale([amount for each in series for amount in each.amounts if amount is not None], 6)
    low, high = axis[0], axis[-1]
    bottom = TOP + max(200, LINE * len(series))
    pitch = (RIGHT - LEFT) / max(1, len(rounds) - 1)
    across = [round(RIGHT - pitch * (len(rounds) - 1 - index), 1) for index in range(len(rounds))]

    def level(amount: int) -> float:
        return round(bottom - (amount - low) / (high - low) * (bottom - TOP), 1)

    lines = []
    for each in series:
        known = [(x, amount) for x, amount in zip(across, each.amounts, strict=True) if amount is not None]
        name = each.name if len(each.name) <= LONGEST_NAME else each.name[: LONGEST_NAME - 1] + "…"
        points = [(x, level(amount)) for x, amount in known]
        lines.append(Plotted(each, _style(game, each.owner), f"{name} {known[-1][1]:,}", points, points[-1][1]))
    ruled = [(game.money(amount), level(amount)) for amount in axis]
    labelled = rounds[:: -ceil(len(rounds) / MOST_LABELS)]
    columns = [(each, x, each in labelled) for each, x in zip(rounds, across, strict=True)]
    return part("chart")(title, _spread(lines, bottom), ruled, columns, (LEFT, RIGHT, TOP, bottom, round(pitch, 1)))


def _style(game: Game, owner: int | str) -> str:
    if isinstance(owner, int):
        return f"p{owner % len(PLAYERS)}"
    return f"c{list(game.edition.charters).index(owner)}"


def _spread(lines: list[Plotted], bottom: float) -> list[Plotted]:
    """Push the labels apart, keeping their order."""
    spread, free = [], 0.0
    for index, line in enumerate(sorted(lines, key=lambda line: line.level)):
        lowest = bottom - LINE * (len(lines) - 1 - index)
        spread.append(line._replace(level=round(min(max(line.level, free), lowest), 1)))
        free = spread[-1].level + LINE
    return spread
