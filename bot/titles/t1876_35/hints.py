"""What the computer player must know of 1876-35: there are too few companies for everybody to have one."""

from bot.player import Hints


class TrinidadHints(Hints):
    haste = 0.9
    presidencies = (150,)


HINTS = TrinidadHints()
