"""The words that all titles share."""

from bot.orders.phrases import dealing, privates, runs, shares, track, trains, turns

SHARED = (turns.WORDS, dealing.WORDS, shares.WORDS, privates.WORDS, track.WORDS, runs.WORDS, trains.WORDS)
