"""1889's own words: the seller's tile at Ohzu."""

from engine.game import Game
from engine.moves import LayTile
from engine.titles.t1889 import SellersTile
from renderers.text.document import Bullets, Document, Paragraph
from renderers.text.wording import listed, place, prompt


@prompt.register
def _(step: SellersTile, game: Game, player: int) -> Document:
    lays = [move for move in step.choices(game, player) if isinstance(move, LayTile)]
    where = listed((place(game, hex) for hex in step.hexes(game)), "or")
    tiles = []
    for tile in dict.fromkeys(move.tile for move in lays):
        city = game.edition.tiles[tile].stops[0]
        worth = game.money(game.edition.value(city, game.state.phase))
        tiles.append(f"Tile {tile}: worth {worth}, with room for {city.slots}; {game.track.left(tile)} left")
    offer = f"You have sold {step.private}, so you may upgrade {where} for nothing. If you pass, that is lost."
    return [Paragraph(offer), Bullets(tuple(tiles))]
