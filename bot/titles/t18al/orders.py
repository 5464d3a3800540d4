"""18AL's coal marker."""

from bot.orders.words import Speaker, Words
from engine.game import Game
from engine.moves import Move
from engine.titles.t18al import PlaceCoal

WORDS = Words()


@WORDS.phrase(PlaceCoal, "[place|put|lay] coal [field] [marker|token] [[at|on|in] <hex>] [using|with <using:private>]")
def place_coal(seat: Speaker, hex: str = "", using: str = "SNAR") -> list[Move]:
    return [PlaceCoal(at, using) for at in ([hex] if hex else seat.game.edition.figures.coal_hexes)]


@WORDS.spelling(PlaceCoal)
def spell_coal(game: Game, move: PlaceCoal) -> str:
    return f"coal at {move.hex}"
