"""1870's protection, redemption, markers and connections."""

from msgspec.structs import replace

from bot.orders.phrases.shares import SHARE
from bot.orders.reading import slots
from bot.orders.reading.patterns import Line
from bot.orders.reading.slots import Found
from bot.orders.words import Sense, Speaker, Words
from engine.errors import IllegalMove
from engine.game import Game
from engine.moves import LayTile, Move
from engine.titles.t1870.connections import PlaceDestination
from engine.titles.t1870.markers import PlaceCattle, PlacePort
from engine.titles.t1870.parts import Figures, Own
from engine.titles.t1870.protection import LetFall, Protect, Protection
from engine.titles.t1870.river import BRIDGE
from engine.titles.t1870.stock import RedeemShare, Reissue

WORDS = Words()


def _sold(seat: Speaker, company: str) -> str:
    if not isinstance(seat.game.step, Protection):
        raise IllegalMove("No sale is waiting for you to protect it.")
    return company or seat.game.step.sale.company


@WORDS.phrase(
    Protect,
    f"[price [-]] protect [it|them | price [of <company>] | <company> [price | {SHARE}]]",
    "buy them [up|back|all]",
)
def protect(seat: Speaker, company: str = "") -> list[Move]:
    return [Protect(_sold(seat, company))]


@WORDS.phrase(
    LetFall,
    "(no|dont|skip | do not | decline [to]) [price [-]] (protect|protection) [it|them | [of|for|on] <company>]",
    "let (it|them|price | <company>) (fall|drop|go)",
    "decline",
)
def let_fall(seat: Speaker, company: str = "") -> list[Move]:
    return [LetFall(_sold(seat, company))]


WORDS.question(Protection, yes="protect", no="no protect")


@WORDS.spelling(Protect)
@WORDS.spelling(LetFall)
def spell_protect(game: Game, move: Protect | LetFall) -> str:
    return f"protect {move.company}" if isinstance(move, Protect) else f"no protect {move.company}"


_WHOSE = "(from (<pool> | <player> | <mine:me>) | of <mine:me>)"
_REDEEM = "(redeem|redeems | (buy|buys) back)"


@WORDS.slot("me")
def me(line: Line, at: int) -> Found[bool]:
    if line.word(at) in ("me", "mine", "myself"):
        yield at + 1, True


WORDS.known |= {"me", "mine", "myself"}


@WORDS.slot("pool")
def pool(line: Line, at: int) -> Found[bool]:
    return ((end, True) for end, source in slots.source(line, at) if source == "pool")


@WORDS.phrase(
    RedeemShare,
    f"{_REDEEM} [<number:count>] [{SHARE}] [of|for] [<company>] [{SHARE}] [{_WHOSE}]",
    f"<company> [:] {_REDEEM} [<number:count>] [own] [{SHARE}] [{_WHOSE}]",
)
def redeem(
    seat: Speaker, company: str = "", number: int = 1, pool: bool = False, player: int | None = None, mine: bool = False
) -> list[Move]:
    if number != 1:
        raise IllegalMove("A company redeems one share in a stock round.")
    game = seat.game
    holders: list[int | None] = [None, *game.clockwise(seat.player)]
    if pool or mine or player is not None:
        holders = [seat.player if mine else player]
    return [RedeemShare(name, holder) for name in _companies(seat, company) for holder in holders]


def _companies(seat: Speaker, named: str) -> list[str]:
    if named:
        return [named]
    return [company.id for company in seat.game.companies.values() if company.president == seat.player]


@WORDS.spelling(RedeemShare)
def spell_redeem(game: Game, move: RedeemShare) -> str:
    return f"redeem 1 {move.company} from {'pool' if move.holder is None else game.name(move.holder)}"


_REISSUE = "(reissue|reissues | re [-] issue)"


@WORDS.phrase(
    Reissue, f"{_REISSUE} [all] [{SHARE}] [of|for] [<company>] [{SHARE}]", f"<company> [:] {_REISSUE} [all] [{SHARE}]"
)
def reissue(seat: Speaker, company: str = "") -> list[Move]:
    return [Reissue(name) for name in _companies(seat, company)]


@WORDS.spelling(Reissue)
def spell_reissue(game: Game, move: Reissue) -> str:
    return f"reissue {move.company}"


WORDS.shorthand("buy (slsf|frisco) [,] [and|at|with] par [slsf|frisco] [at|of] <price:number>", "buy SLSF; par {price}")


@WORDS.caution(LayTile)
def mind_bridge(seat: Speaker, move: LayTile, sense: Sense) -> str:
    if move.using or not seat.allows(replace(move, using=BRIDGE)):
        return ""
    return f"That lay does not use {BRIDGE}. Adding `using {BRIDGE}` would make it cheaper, and use up the power."


_PLACED = "[marker|token] [[at|on|in] <hex>] [using|with <using:private>]"


@WORDS.phrase(PlaceCattle, f"[place|put|lay] (cattle|cow|cows) {_PLACED}")
def place_cattle(seat: Speaker, hex: str = "", using: str = "SCC") -> list[Move]:
    return [PlaceCattle(at, using) for at in ([hex] if hex else Figures.of(seat.game).cattle.hexes)]


@WORDS.spelling(PlaceCattle)
def spell_cattle(game: Game, move: PlaceCattle) -> str:
    return f"cattle at {move.hex}"


def _ports(seat: Speaker, hex: str, using: str, *kinds: bool) -> list[Move]:
    hexes = [hex] if hex else Figures.of(seat.game).port.hexes
    return [PlacePort(at, closed, using) for at in hexes for closed in kinds]


@WORDS.phrase(PlacePort, f"[place|put|lay] port {_PLACED}")
def place_port(seat: Speaker, hex: str = "", using: str = "GSC") -> list[Move]:
    """Once it is open, these words do not close it."""
    return _ports(seat, hex, using, False) if Own.of(seat.game).port else _ports(seat, hex, using, False, True)


@WORDS.phrase(PlacePort, f"[place|put|lay] open port {_PLACED}")
def open_port(seat: Speaker, hex: str = "", using: str = "GSC") -> list[Move]:
    return _ports(seat, hex, using, False)


@WORDS.phrase(PlacePort, f"([place|put|lay] closed | close) port {_PLACED}")
def closed_port(seat: Speaker, hex: str = "", using: str = "GSC") -> list[Move]:
    return _ports(seat, hex, using, True)


@WORDS.spelling(PlacePort)
def spell_port(game: Game, move: PlacePort) -> str:
    if Own.of(game).port:
        return "close port"
    return f"{'closed' if move.closed else 'open'} port at {move.hex}"


_STATION = "[place|put|keep] (destination [station|token|marker] | it)"
WORDS.means(PlaceDestination("map"), "destination on map", f"{_STATION} (on|to|onto) map", "[on] map")
WORDS.means(
    PlaceDestination("charter"), "destination to charter", f"{_STATION} (on|to|onto) charter", "[to|on] charter"
)


@WORDS.phrase(PlaceDestination, "connect")
def connect(seat: Speaker) -> list[Move]:
    return [PlaceDestination("map")]
