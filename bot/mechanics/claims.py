"""Claiming a revenue without its routes."""

from bot.orders.words import Speaker, Words
from engine.game import Game
from engine.mechanics.claims import ClaimRevenue
from engine.moves import Move

WORDS = Words()


@WORDS.phrase(ClaimRevenue, "declare [revenue [of]] <number>", hurts=True)
def declare(seat: Speaker, number: int) -> list[Move]:
    return [ClaimRevenue(number)]


@WORDS.spelling(ClaimRevenue)
def spell_claim(game: Game, move: ClaimRevenue) -> str:
    return f"declare revenue {move.revenue}"
