"""The ferry."""

from bot.orders.phrases.track import LAY, lay
from bot.orders.words import Meant, Speaker, Words
from engine.moves import LayTile
from engine.titles.t1899.parts import Figures

WORDS = Words()


@WORDS.phrase(LayTile, f"{LAY} ferry [(using|with) <using:private>]")
def ferry(seat: Speaker, using: str = "YSC") -> list[Meant]:
    return lay(seat, Figures.of(seat.game).ferry, "8", using=using)
