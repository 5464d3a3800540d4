"""A game in play, and its policies: the rules about shares, the market, track, stations, runs and trains."""

from engine.game.game import STALLED_AFTER, Game, S, T

__all__ = ["STALLED_AFTER", "Game", "S", "T"]
