"""Each player's worth over the game."""

from collections.abc import Mapping, Sequence

from engine.game import Game
from renderers.geometry.palette import MUTED, PAPER, PLAYERS, RULE
from renderers.pictures.canvas import Canvas
from renderers.pictures.lettering import PLAIN, shortened, width_of
from renderers.pictures.page import MARGIN, WIDTH, Picture, publish
from renderers.pictures.pen import Pen
from renderers.standings import scale

History = Sequence[tuple[str, Mapping[int, int]]]  # oldest first: a round, and each player's worth after it

HEIGHT = 900
LEFT, RIGHT, TOP, BOTTOM = 150, WIDTH - 270, 60, HEIGHT - 80
NAME_HEIGHT = 82


def draw_worth(game: Game, history: History) -> Picture:
    """Return a chart of the players' worth, from a `history` of it by round to the present position of the `game`."""
    result = game.state.result
    now = result.scores if result else {player.id: game.shares.worth(player) for player in game.players}
    points = [*history]
    if not history or dict(history[-1][1]) != now:
        points.append(("end" if result else "now", now))
    amounts = [amount for _, worths in points for amount in worths.values()]
    axis = scale(amounts, 6)
    low, high = axis[0], axis[-1]

    def spot(index: int, amount: int) -> complex:
        across = index / (len(points) - 1) if len(points) > 1 else 1
        return complex(LEFT + across * (RIGHT - LEFT), BOTTOM - (amount - low) / (high - low) * (BOTTOM - TOP))

    canvas = Canvas(WIDTH, HEIGHT)
    for amount in axis:
        y = round(spot(0, amount).imag)
        canvas.fill(LEFT, y - 1, RIGHT - LEFT, 2, RULE)
        canvas.write(game.money(amount), complex(LEFT - 12, y), 28, MUTED, "right", PLAIN)
    _write_rounds(canvas, [(label, spot(index, 0).real) for index, (label, _) in enumerate(points)])

    ranked = sorted(now, key=lambda player: -now[player])
    levels = _spread([spot(0, now[player]).imag for player in ranked])
    pen, middle = Pen(WIDTH, HEIGHT), complex(WIDTH, HEIGHT) / 2
    for player, level in reversed(list(zip(ranked, levels, strict=True))):
        colour = PLAYERS[player % len(PLAYERS)]
        line = [spot(n, worths[player]) - middle for n, (_, worths) in enumerate(points) if player in worths]
        pen.line(line, 11, PAPER)
        pen.line(line, 7, colour)
        pen.line((line[-1], complex(RIGHT + 40, level) - middle), 2.5, colour)
        pen.disc(line[-1], 10, colour)
        name = shortened(game.name(player), 32, WIDTH - RIGHT - 48 - MARGIN // 2)
        canvas.write(name, complex(RIGHT + 48, level - 19), 32, colour)
        canvas.write(game.money(now[player]), complex(RIGHT + 48, level + 19), 30, weight=PLAIN)
    canvas.stamp(pen.sprite(), middle)
    standings = ", ".join(f"{game.name(player)[:40]} {game.money(now[player])}" for player in ranked)
    alt = f"A chart of each player's worth over the game, ending at: {standings}."
    return publish(game, "worth", "Worth over the game", [canvas], alt, PLAYERS)


def _write_rounds(canvas: Canvas, rounds: list[tuple[str, float]]) -> None:
    """As many as there is room for, from the last backwards."""
    free = float(WIDTH)
    for label, across in reversed(rounds):
        text = shortened(label, 28, 200, PLAIN)
        half = width_of(text, 28, PLAIN) / 2
        if across + half + 30 <= free:
            canvas.fill(round(across) - 1, BOTTOM, 2, 12, MUTED)
            canvas.write(text, complex(across, BOTTOM + 38), 28, MUTED, "centre", PLAIN)
            free = across - half


def _spread(levels: list[float]) -> list[float]:
    """Push names apart, keeping their order."""
    for index in range(1, len(levels)):
        levels[index] = max(levels[index], levels[index - 1] + NAME_HEIGHT)
    return [min(level, BOTTOM - 24 - NAME_HEIGHT * (len(levels) - 1 - n)) for n, level in enumerate(levels)]
