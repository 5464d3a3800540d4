"""What the computer player must know of 1870: ten companies bring on the trains fast enough to ruin a president."""

from bot.player import Hints


class Hints1870(Hints):
    haste = 0.1


HINTS = Hints1870()
