"""Net worth and share prices, round by round."""

from itertools import count
from math import ceil
from typing import NamedTuple

from markupsafe import Markup

from engine.game import Game
from renderers.geometry.palette import PLAYERS
from renderers.web.chronicle import Chronicle, Standing
from renderers.web.templating import part

LEFT, RIGHT, TOP = 48, 296, 12  # of the plot, in a picture 400 wide
LINE = 15  # the height of a name
LONGEST_NAME = 9
MOST_LABELS = 5  # of rounds


class Series(NamedTuple):
    name: str
    style: str
    amounts: list[int | None]  # by round


class Plotted(NamedTuple):
    series: Series
    label: str
    points: list[tuple[float, float]]
    level: float  # of its label


def charts(chronicle: Chronicle) -> list[Markup]:
    game, rounds = chronicle.view, list(chronicle.standings)
    if not rounds or rounds[-1].number != chronicle.log[-1].number:
        rounds.append(chronicle.standing("End" if game.over else "Now"))
    worths = [
        Series(player.name, f"p{player.id % len(PLAYERS)}", [each.worths.get(player.id) for each in rounds])
        for player in game.players
    ]
    prices = [
        Series(name, f"c{index}", [each.prices.get(name) for each in rounds])
        for index, name in enumerate(chronicle.chips)
        if any(name in each.prices for each in rounds)
    ]
    named = (("Net worth", worths), ("Share prices", prices))
    return [_chart(game, title, rounds, series) for title, series in named if series]


def _chart(game: Game, title: str, rounds: list[Standing], series: list[Series]) -> Markup:
    amounts = [amount for each in series for amount in each.amounts if amount is not None]
    step = _round_step((max(amounts) - min(0, *amounts)) / 5)
    low, high = min(0, *amounts) // step * step, max(1, ceil(max(amounts) / step)) * step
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
        lines.append(Plotted(each, f"{name} {known[-1][1]:,}", points, points[-1][1]))
    scale = [(game.money(amount), level(amount)) for amount in range(low, high + 1, step)]
    labelled = rounds[:: -ceil(len(rounds) / MOST_LABELS)]
    columns = [(each, x, each in labelled) for each, x in zip(rounds, across, strict=True)]
    return part("chart")(title, _spread(lines, bottom), scale, columns, (LEFT, RIGHT, TOP, bottom, round(pitch, 1)))


def _round_step(least: float) -> int:
    return next(step for power in count(1) for digit in (1, 2, 5) if (step := digit * int(10**power)) >= least)


def _spread(lines: list[Plotted], bottom: float) -> list[Plotted]:
    """Push the labels apart, keeping their order."""
    spread, free = [], 0.0
    for index, line in enumerate(sorted(lines, key=lambda line: line.level)):
        lowest = bottom - LINE * (len(lines) - 1 - index)
        spread.append(line._replace(level=round(min(max(line.level, free), lowest), 1)))
        free = spread[-1].level + LINE
    return spread
