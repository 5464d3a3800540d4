"""What the computer player must know of 1849: its few companies cannot wait for one another to buy trains."""

from bot.player import Hints


class Hints1849(Hints):
    haste = 0.9


HINTS = Hints1849()
