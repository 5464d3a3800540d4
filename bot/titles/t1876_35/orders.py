"""Its only move of its own is the bid for seats, which it shares with 1876-30."""

from bot.titles.t1876_30.orders import WORDS

__all__ = ["WORDS"]
