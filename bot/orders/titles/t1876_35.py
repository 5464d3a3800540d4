"""Its only move of its own is the bid for seats, which it shares with 1876-30."""

from bot.orders.titles.t1876_30 import WORDS

__all__ = ["WORDS"]
