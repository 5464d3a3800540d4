"""Making pages, and reading them without a browser."""

import gzip
import json
import re
from base64 import b64decode
from html import unescape

from bot import orders
from engine.box import catalogue
from engine.box.reading import read_components
from engine.game import Game
from renderers.web import Chronicle, Moment, publish
from tests.players import NAMES, play_out


def filmed(game, moves=()):
    """A moment for each of the `moves`, which are made on the game as they are asked for."""
    chronicle = Chronicle(Moment(1, game, game.events, note="The game began."))
    for number, (player, _) in enumerate(moves, 2):
        chronicle.add(Moment(number, game, game.events, player))
    return chronicle


def page_of(chronicle, advice=True):
    return publish(chronicle, "#1 Friday", orders.spell, advice).html


def until_a_lay(title, seed=1, tiles=3, players=4):
    """A seeded game up to where so many hexes are built on, and a company with a train is to lay a tile."""
    counts = read_components(catalogue.components_text(title)).starting_cash
    game = Game.new(title, NAMES[: min(counts, key=lambda count: abs(count - players))], seed)

    def moves():
        for made in play_out(game, seed, greedy=True):
            yield made
            company = game.companies.get(game.state.operating)
            if len(game.state.tiles) >= tiles and company and company.trains and lays_of(game):
                return

    return game, filmed(game, moves())


def lays_of(game):
    return [move for player, _, _ in game.decisions for move in game.choices(player) if hasattr(move, "rotation")]


def words(markup):
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", markup)).split())


class Reading:
    """A page with its data unpacked."""

    def __init__(self, html):
        self.html = html.decode() if isinstance(html, bytes) else html
        packed = re.search(r'<script id="film"[^>]*>([^<]*)', self.html)[1]
        self.data = json.loads(gzip.decompress(b64decode(packed)))
        self.everything = self.html.replace(packed, "\n".join(self.data["lines"]))
        self.entries = [int(number) for number in re.findall(r'<li id="m(\d+)"', self.html)]

    def markup(self, lines):
        return "\n".join(self.data["lines"][line] for line in lines)

    def slot(self, name, moment=None):
        """By default, at the latest moment."""
        held = [lines for since, lines in self.data["changes"].get(name, ()) if moment is None or since <= moment]
        return self.markup(held[-1]) if held else ""

    @property
    def tried(self):
        """What is said of each legal lay."""
        return [self.markup(slots["tried"]) for slots in self.data["tried"]]
