"""Picking a private."""

from bot.orders.words import Words

WORDS = Words()

WORDS.shorthand("pick|choose|select [private] <private>", "buy {private}")
