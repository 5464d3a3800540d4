"""1856's markers, and the forming of the CGR. Loans and borrowed trains have shared words."""

from msgspec.structs import replace

from bot.orders.phrases import track
from bot.orders.phrases.shares import BUY
from bot.orders.words import Meant, Sense, Speaker, Words
from engine.errors import IllegalMove
from engine.game import Game
from engine.mechanics.loans import RepayLoans
from engine.moves import Discard, LayTile, Move, PlaceStation
from engine.titles.t1856.cgr import JoinCGR, RepayOrMerge
from engine.titles.t1856.markers import BuyMarker, PlacePort
from engine.titles.t1856.parts import CGR, Figures

WORDS = Words()

_MARKER = "(marker|token|rights|right)"

for _kind in ("bridge", "tunnel"):
    WORDS.means(BuyMarker(_kind), f"buy {_kind} marker", f"[{BUY}|get] {_kind} {_MARKER}")


@WORDS.phrase(PlacePort, "[place|put|lay] port [marker|token] [[at|on|in] <hex>] [using|with <using:private>]")
def place_port(seat: Speaker, hex: str = "", using: str = "GLSC") -> list[Move]:
    return [PlacePort(at, using) for at in ([hex] if hex else Figures.of(seat.game).port.hexes)]


@WORDS.spelling(PlacePort)
def spell_port(game: Game, move: PlacePort) -> str:
    return f"port at {move.hex}"


@WORDS.caution(PlaceStation)
def mind_wsrc(seat: Speaker, move: PlaceStation, sense: Sense) -> str:
    if move.using or not seat.allows(replace(move, using="WSRC")):
        return ""
    return "That station is paid for. Adding `using WSRC` would make it free, and close the WSRC after this round."


def _replacements(seat: Speaker, hex: str, by_city: bool) -> list[Meant]:
    tiles = seat.game.edition.tiles
    if hex not in seat.game.edition.grid.hexes:
        raise IllegalMove(f"There is no hex {hex} on the map.")
    names = [name for name in seat.game.board.face(hex).tile.upgrades if bool(tiles[name].stops) == by_city]
    if not names or seat.game.board.face(hex).cities:
        raise IllegalMove(f"{hex} has no town tile that could become {'a city' if by_city else 'plain track'}.")
    return [move for name in names for move in track.lay(seat, hex, name)]


@WORDS.phrase(LayTile, "(upgrade|turn|make|convert) [town [at|on|in]] <hex> [to|into] city")
def make_city(seat: Speaker, hex: str) -> list[Meant]:
    return _replacements(seat, hex, by_city=True)


@WORDS.phrase(LayTile, "(remove|drop) (town|village) (at|on|in|from) <hex>")
def remove_town(seat: Speaker, hex: str) -> list[Meant]:
    return _replacements(seat, hex, by_city=False)


@WORDS.phrase(
    JoinCGR,
    "(merge|fold|join) [it | <company>] [[into|with|to] <into:company>]",
    "(nationalise|nationalize) [it | <company>]",
    "let (it | <company>) (fold|merge|go)",
    hurts=True,
)
def join(seat: Speaker, company: str = "", into: str = CGR) -> list[Move]:
    if into != CGR:
        raise IllegalMove("A company can merge only into the CGR.")
    if company not in ("", CGR, seat.company) and isinstance(seat.game.step, RepayOrMerge):
        raise IllegalMove(f"The question is about {seat.company} now, and not {company}.")
    return [JoinCGR()]


@WORDS.spelling(JoinCGR)
def spell_join(game: Game, move: JoinCGR) -> str:
    return "merge into CGR"


WORDS.shorthand("(keep|save) (it|company) [,] <with_cash>", "repay with my cash")


@WORDS.spelling(RepayLoans)
def spell_repay(game: Game, move: RepayLoans) -> str | None:
    return "repay with my cash" if move.with_cash else None


WORDS.skip(Discard, "keep [all] (train | rest | them) [all]")
