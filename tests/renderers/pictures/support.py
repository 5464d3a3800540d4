"""Positions to draw, and ways of looking at a picture."""

import random
from io import BytesIO
from itertools import combinations

from PIL import Image, ImageColor

from engine.board.faces import face_of
from engine.box import catalogue
from engine.box.reading import read_components
from engine.game import Game
from engine.game.track import fits
from engine.state import Station, Train
from renderers.geometry import frames

ODD_NAMES = ["Zoë", "W" * 80, "李明", "🚂🚂", "<b>x</b>", "@everyone", "Ægir Þór of the Far North", "=1+1"]


def fullest_table(title, names=ODD_NAMES):
    """A new game with as many players as it takes, and their names."""
    game = Game.new(
        title, [f"P{n}" for n in range(max(read_components(catalogue.components_text(title)).starting_cash))], 1
    )
    for player, name in zip(game.players, names, strict=False):
        player.name = name
    return game


def crowded(title):
    """More than any real game: every hex built up, every city full, and every company started in three cells."""
    game, chance = fullest_table(title), random.Random(1)
    grid, cells = game.edition.grid, list(game.edition.cells)[-3:]
    for hex in [*grid.hexes] * 4:
        tiles = (game.edition.tiles[name] for name in game.track.successors(hex))
        if ways := [face for tile in tiles for face in fits(grid, hex, game.board.face(hex), tile)]:
            game.board.lay(hex, chance.choice(ways))
    game.state.homes.clear()
    game.state.stations.clear()
    for hex in grid.hexes:
        for stop in game.board.face(hex).tile.stops:
            for _ in range(stop.slots):
                game.board.add(Station(chance.choice(list(game.companies)), hex, stop.id))
    for index, company in enumerate(game.companies.values()):
        player = game.players[index % len(game.players)]
        company.president, company.floated, company.cash = player.id, True, 1234
        company.trains = [Train(name) for name in list(game.edition.trains)[-3:]]
        if not company.minor:
            company.par, company.cell, company.ipo, company.pool = 100, cells[index % 3], 2, 2
            player.shares[company.id], player.cash = 6, 12345
    return game


def lay(game, hex, tile, rotation):
    game.board.lay(hex, face_of(game.edition.tiles[tile], rotation))


def opened(picture):
    return Image.open(BytesIO(picture.png)).convert("RGB")


def said(picture):
    return [word.text for word in picture.words]


def middle_of(word):
    return complex(word.left + word.right, word.top + word.bottom) / 2


def shows(image, at, colour):
    pixel = image.getpixel((round(at.real), round(at.imag)))[:3]
    return max(abs(a - b) for a, b in zip(pixel, ImageColor.getrgb(colour), strict=True)) < 24


class Overview:
    """The whole map, with its hexes found from the top of the board."""

    def __init__(self, game, picture):
        self.image, self.frame = opened(picture), frames.overview(game.edition.grid)
        self.radius = self.frame.radius
        self.top = next(y for y in range(300) if shows(self.image, y * 1j, "#e9c46a")) + 4

    def centre(self, hex):
        return self.frame.centre(hex) + self.top * 1j

    def between(self, hex, other, part=0.5):
        return self.centre(hex) + (self.centre(other) - self.centre(hex)) * part


def assert_tidy(picture):
    """It is small, and no text is cut off or lies on other text."""
    width, height = opened(picture).size
    assert len(picture.png) < 500_000
    assert 20 < len(picture.alt) <= 1024
    assert not [w for w in picture.words if w.left < 0 or w.top < 0 or w.right > width or w.bottom > height]
    pairs = combinations(picture.words, 2)
    assert not [
        (a, b) for a, b in pairs if a.left < b.right and b.left < a.right and a.top < b.bottom and b.top < a.bottom
    ]


def deuteranopia(image):
    """After Machado, Oliveira and Fernandes (2009), in linear light."""
    matrix = (0.367, 0.861, -0.228, 0, 0.280, 0.673, 0.047, 0, -0.012, 0.043, 0.969, 0)
    linear = image.point(lambda value: round(255 * (value / 255) ** 2.2))
    return linear.convert("RGB", matrix).point(lambda value: round(255 * (value / 255) ** (1 / 2.2)))
