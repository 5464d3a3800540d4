"""Each player's worth, and each company's price, over the game."""

from collections.abc import Mapping, Sequence

from engine.game import Game
from renderers.geometry.palette import INK, MUTED, PAPER, PLAYERS, RULE, livery
from renderers.pictures.canvas import Canvas
from renderers.pictures.lettering import PLAIN, shortened, width_of
from renderers.pictures.page import MARGIN, WIDTH, Picture, publish
from renderers.pictures.pen import Pen
from renderers.standings import Series, Standing, price_series, scale, worth_of, worth_series

History = Sequence[tuple[str, Mapping[int, int]]]  # oldest first: a round, and each player's worth after it

HEIGHT = 900  # unless there are too many names for that
LEFT, RIGHT, TOP, BOTTOM = 150, WIDTH - 270, 60, HEIGHT - 80
NAME_HEIGHT = 82


def draw_worth(game: Game, history: History) -> Picture:
    """Return a chart of the players' worth, from a `history` of it by round to the present position of the `game`."""
    now = {player.id: worth_of(game, player) for player in game.players}
    rounds = [Standing(label, 0, dict(worths), {}) for label, worths in history]
    if not rounds or rounds[-1].worths != now:
        rounds.append(Standing("end" if game.over else "now", 0, now, {}))
    colours = [PLAYERS[player.id % len(PLAYERS)] for player in game.players]
    canvas, ending = _chart(game, rounds, worth_series(game, rounds), colours)
    alt = f"A chart of each player's worth over the game, ending at: {ending}."
    return publish(game, "worth", "Worth over the game", [canvas], alt, PLAYERS)


def draw_prices(game: Game, rounds: Sequence[Standing]) -> Picture:
    """Return a chart of the share prices of a `game`, over `rounds` in which some company has had one."""
    series = price_series(game, rounds)
    colours = [livery(game.edition.charters[str(each.owner)])[0] for each in series]
    canvas, ending = _chart(game, rounds, series, colours)
    alt = f"A chart of each company's share price over the game, ending at: {ending}."
    return publish(game, "prices", "Share prices over the game", [canvas], alt)


def _chart(game: Game, rounds: Sequence[Standing], series: list[Series], colours: list[str]) -> tuple[Canvas, str]:
    """With the last amounts in words. Each line leads to its own name, so that colour is never the only key."""
    bottom = max(BOTTOM, TOP + NAME_HEIGHT * len(series))
    height = bottom + HEIGHT - BOTTOM
    known = [[(at, amount) for at, amount in enumerate(each.amounts) if amount is not None] for each in series]
    axis = scale([amount for points in known for _, amount in points], 6)
    low, high = axis[0], axis[-1]

    def spot(index: int, amount: int) -> complex:
        across = index / (len(rounds) - 1) if len(rounds) > 1 else 1
        return complex(LEFT + across * (RIGHT - LEFT), bottom - (amount - low) / (high - low) * (bottom - TOP))

    canvas = Canvas(WIDTH, height)
    for amount in axis:
        y = round(spot(0, amount).imag)
        canvas.fill(LEFT, y - 1, RIGHT - LEFT, 2, RULE)
        canvas.write(game.money(amount), complex(LEFT - 12, y), 28, MUTED, "right", PLAIN)
    _write_rounds(canvas, [(each.round, spot(index, 0).real) for index, each in enumerate(rounds)], bottom)

    ranked = sorted(zip(series, colours, known, strict=True), key=lambda each: -each[2][-1][1])
    levels = _spread([spot(*points[-1]).imag for _, _, points in ranked], bottom)
    pen, middle = Pen(WIDTH, height), complex(WIDTH, height) / 2
    for (each, colour, points), level in reversed(list(zip(ranked, levels, strict=True))):
        line = [spot(*point) - middle for point in points]
        pen.line(line, 11, PAPER)
        pen.line(line, 7, colour)
        pen.line((line[-1], complex(RIGHT + 40, level) - middle), 2.5, colour)
        pen.disc(line[-1], 10, colour)
        name = shortened(each.name, 32, WIDTH - RIGHT - 48 - MARGIN // 2)
        canvas.write(name, complex(RIGHT + 48, level - 19), 32, colour if colour in PLAYERS else INK)
        canvas.write(game.money(points[-1][1]), complex(RIGHT + 48, level + 19), 30, weight=PLAIN)
    canvas.stamp(pen.sprite(), middle)
    return canvas, ", ".join(f"{each.name[:40]} {game.money(points[-1][1])}" for each, _, points in ranked)


def _write_rounds(canvas: Canvas, rounds: list[tuple[str, float]], bottom: int) -> None:
    """As many as there is room for, from the last backwards."""
    free = float(WIDTH)
    for label, across in reversed(rounds):
        text = shortened(label, 28, 200, PLAIN)
        half = width_of(text, 28, PLAIN) / 2
        if across + half + 30 <= free:
            canvas.fill(round(across) - 1, bottom, 2, 12, MUTED)
            canvas.write(text, complex(across, bottom + 38), 28, MUTED, "centre", PLAIN)
            free = across - half


def _spread(levels: list[float], bottom: int) -> list[float]:
    """Push names apart, keeping their order."""
    for index in range(1, len(levels)):
        levels[index] = max(levels[index], levels[index - 1] + NAME_HEIGHT)
    return [min(level, bottom - 24 - NAME_HEIGHT * (len(levels) - 1 - n)) for n, level in enumerate(levels)]
