"""The port, which its owner may lay out of turn, and the letters on the privates' cards."""

from collections.abc import Sequence

from bot.orders.following import NotYourTurn
from bot.orders.phrases.privates import bid, buy
from bot.orders.phrases.track import AT, HOW, LAY, lay
from bot.orders.reading.patterns import Line
from bot.orders.reading.slots import Found, Track
from bot.orders.turns import is_awaited
from bot.orders.words import Meant, Speaker, Words
from engine.moves import Bid, BuyPrivate, LayTile
from engine.titles.t1889 import FERRY, PORT

WORDS = Words()

CARDS = {"a": "TR", "b": "MF", "c": "ER", "d": "SMR", "e": "DR", "f": "SIR", "g": "UTF"}


@WORDS.slot("letter")
def letter(line: Line, at: int) -> Found[str]:
    if line.word(at) in CARDS:
        yield at + 1, CARDS[line.word(at)]


WORDS.phrase(Bid, "bid <amount:number> on|for [card|private] <lot:letter>")(bid)
WORDS.phrase(BuyPrivate, "buy card|private <private:letter> [at|for <price:number>]")(buy)


@WORDS.slot("port")
def port_tile(line: Line, at: int) -> Found[str]:
    if line.word(at) == PORT:
        yield at + 1, PORT


@WORDS.phrase(
    LayTile,
    f"[{LAY}] (port|harbour|harbor [tile] [<tile:port>] | [tile] <tile:port>) [{AT} <hex>] {HOW}",
    anytime=True,
)
def port(
    seat: Speaker,
    tile: str = PORT,
    hex: str = "",
    facing: Sequence[Track] = (),
    rotation: int | None = None,
    using: str = FERRY.private,
    price: int | None = None,
) -> list[Meant]:
    game, player = seat.game, seat.player
    if FERRY.is_ready(game, player) and not FERRY.is_time(game, player) and not is_awaited(game, player):
        raise NotYourTurn(FERRY.not_now)
    return lay(seat, hex, tile, facing, rotation, using, price=price)
