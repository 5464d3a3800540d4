"""Whole games as the messages that play them."""

from dataclasses import dataclass
from functools import partial
from itertools import count, islice

from bot import orders
from engine.box.edition import Setup
from engine.game import Game
from tests.players import NAMES, play_out

GREEDY = partial(play_out, greedy=True)


@dataclass
class Script:
    setup: Setup
    lines: list[tuple[int, str]]  # the seat, and what it sends

    def __post_init__(self):
        """Play it on the engine alone, for what any other way of playing it must come to."""
        self.end, self.played = Game.start(self.setup), []
        for seat, text in self.lines:
            played = orders.play(self.end, seat, text)
            self.end = played.game
            self.played.append((seat, played.text))

    @property
    def rules(self):
        """What follows the title and the name in `new`."""
        rules = [*self.setup.options, *(f"{key} {value}" for key, value in self.setup.house_rules)]
        return f" with {', '.join(rules)}" * bool(rules)


def own_game(title="1830", players=4, seed=0, moves=None, player=GREEDY, **house_rules):
    """To its end, or for so many moves."""
    game = Game.new(title, NAMES[:players], seed, house_rules={key: str(value) for key, value in house_rules.items()})
    return Script(game.setup, orders.transcript(game.setup, islice(player(game, seed), moves)))


def short_game(seed, longest=120):
    """A whole game of 1830 in at most so many messages: the bank has little more than the players start with."""
    scripts = (own_game(seed=seed * 100 + attempt, moves=2 * longest, bank=2410) for attempt in count())
    return next(script for script in scripts if script.end.over and len(script.lines) <= longest)


def shortest_game():
    return own_game(seed=17, bank=2410)
