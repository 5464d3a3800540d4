"""1841's concessions, stations, emergencies and mergers."""

from collections.abc import Iterable

from bot.orders.phrases import track, trains
from bot.orders.phrases.shares import BUY, FROM, PRESIDENCY, SHARE, START, spell_amount
from bot.orders.reading import slots
from bot.orders.reading.patterns import Line
from bot.orders.reading.slots import Found, Place
from bot.orders.words import Meant, Sense, Speaker, Words
from engine.errors import IllegalMove
from engine.game import Game
from engine.mechanics.mergers import RemoveStation
from engine.moves import Bid, BuyPrivate, BuyShare, BuyTrain, Move, PlaceStation, SellShares, Source
from engine.titles.t1841.auction import SealedBids, Tender
from engine.titles.t1841.emergency import ForcedSale
from engine.titles.t1841.forming import ShareOffer
from engine.titles.t1841.merging import ChoosePrice, Merge, Take
from engine.titles.t1841.parts import PRESIDENTS, free_majors
from engine.titles.t1841.secession import AnotherRound, OfferAgain, TakeSuccessor
from engine.titles.t1841.shares import shares_of
from engine.titles.t1841.stations import BuyStations, PlaceBase
from engine.titles.t1841.stock import BuyFromPlayer
from engine.titles.t1841.trains import BuyTrains1841
from engine.titles.t1841.transforming import RaiseForStation, Transform

WORDS = Words()

CONCESSIONS = ("Bayard", "SFLP", "SFTC", "SFMA", "SFTN", "SSFL", "SFTG", "IRSFF")  # by number, even with some left out
_STATION = "(station|token)"
_AT = "[at|for | @] <price:number>"


# Concessions


def _named(line: Line, at: int) -> Found[str]:
    """Most have the name of a company, so it takes the word "concession" to mean one."""
    if line.word(at) == "concession":
        start = at + 2 if line.word(at + 1) in ("of", "for", "no", "number") else at + 1
        yield from slots.private(line, start)
        yield from _numbered(line, start)
    for end, name in slots.private(line, at):
        if line.word(end) == "concession":
            yield end + 1, name
        elif name == CONCESSIONS[0]:
            yield end, name


def _numbered(line: Line, at: int) -> Found[str]:
    return ((end, CONCESSIONS[number - 1]) for end, number in slots.count(line, at) if 1 <= number <= len(CONCESSIONS))


def _on_sale(line: Line, at: int) -> Found[str]:
    """Nothing else is auctioned."""
    yield from dict.fromkeys([*_named(line, at), *slots.private(line, at)])


WORDS.slot("private")(_named)
WORDS.slot("lot")(_on_sale)
WORDS.slot("numbered")(_numbered)
WORDS.known.add("concession")


@WORDS.phrase(
    Bid,
    "(auction|nominate|open|offer | put up) <lot> [for auction] [[,] [at|for|with | @ | [with] bid [of]] <number>]",
    "put <lot> up [for auction|sale] [(at|for | @) <number>]",
    "bid <number> on|for <lot:numbered>",
)
def put_up(seat: Speaker, lot: str, number: int | None = None) -> list[Meant]:
    if number is None:
        return [bids for bids in seat.choices(Bid) if bids.move.lot == lot] or [Bid(lot, 0)]
    return [Bid(lot, number)]


def _one_bid(line: Line, at: int) -> Found[tuple[str, int]]:
    """`25 on Bayard`, `25 on 1` or `Bayard 25`."""
    for end, amount in slots.number(line, at):
        if line.word(end) in ("on", "for"):
            yield from ((last, (lot, amount)) for last, lot in (*_on_sale(line, end + 1), *_numbered(line, end + 1)))
    for end, lot in _on_sale(line, at):
        start = end + 1 if line.word(end) in ("at", "for", ":", "-") else end
        yield from ((last, (lot, amount)) for last, amount in slots.number(line, start))


@WORDS.slot("tender")
def tender(line: Line, at: int) -> Found[Tender]:
    bids: Tender = ()
    while len(bids) < len(CONCESSIONS) and (found := max(_one_bid(line, at), default=None)):
        at, bids = found[0], (*bids, found[1])
        yield at, bids
        while line.word(at) in (",", "and", "bid"):
            at += 1


@WORDS.phrase(SealedBids, "[sealed] bid [:] <tender>", "bid nothing", "no [sealed] bid")
def sealed_bids(seat: Speaker, tender: Tender = ()) -> list[Move]:
    return [SealedBids(tuple((lot, amount) for lot, amount in tender if amount))]


@WORDS.spelling(SealedBids)
def spell_sealed_bids(game: Game, move: SealedBids) -> str:
    return f"bids {', '.join(f'{lot} {amount}' for lot, amount in move.bids)}" if move.bids else "bid nothing"


@WORDS.spelling(BuyPrivate)
def spell_concession(game: Game, move: BuyPrivate) -> str:
    private = game.state.privates.get(move.private)
    if private and private.owner is None:
        return f"buy concession {move.private}"
    return f"buy concession {move.private} for {move.price}"


# Shares


@WORDS.phrase(BuyShare, f"{BUY} ({PRESIDENCY} of <company> | <company> {PRESIDENCY}) [{FROM}]")
def buy_presidency(seat: Speaker, company: str, source: Source = "pool", bank: bool = False) -> list[Move]:
    return [BuyShare(company, source, PRESIDENTS)]


@WORDS.phrase(BuyShare, f"buy (it | [one] {SHARE})", "take (it | offer)")
def take_offer(seat: Speaker) -> list[Move]:
    return seat.choices(BuyShare) if isinstance(seat.game.step, ShareOffer) else []


@WORDS.spelling(BuyShare)
def spell_presidency(game: Game, move: BuyShare) -> str | None:
    return f"buy president's certificate of {move.company} from {move.source}" if move.size == PRESIDENTS else None


WORDS.question(ShareOffer, yes="buy it", no="pass")
WORDS.skip(BuyShare, f"no|skip [more] {SHARE} [deal|trade]")


@WORDS.phrase(BuyFromPlayer, f"{BUY} [<shares>] [{SHARE}] [of] <company> [{SHARE}] from <player> {_AT}")
def buy_from_player(seat: Speaker, company: str, player: int, price: int, shares: int = 1) -> list[Move]:
    return [BuyFromPlayer(company, shares, player, price)]


@WORDS.spelling(BuyFromPlayer)
def spell_buy_from_player(game: Game, move: BuyFromPlayer) -> str:
    amount = spell_amount(game, game.company(move.company), move.count)
    return f"buy {amount} {move.company} from {game.name(move.seller)} for {move.price}"


# Bases and stations

_PAR = f"{START} <company> {_AT} [,]"
_IN, _WITH = "[with] [base] (in|at|on)", f"[,] with <count> {_STATION}"
WORDS.shorthand(f"{_PAR} {_WITH}", "par {company} at {price}, buy {count} stations")
for _bases, _words in (
    ("<place>", "base at {place}"),
    ("<place> and [in|at|on] <second:place>", "base at {place}, second base at {second}"),
):
    WORDS.shorthand(f"{_PAR} {_IN} {_bases}", f"par {{company}} at {{price}}, {_words}")
    WORDS.shorthand(f"{_PAR} {_IN} {_bases} {_WITH}", f"par {{company}} at {{price}}, {_words}, buy {{count}} stations")


@WORDS.phrase(PlaceStation, "(first|second) base [at|in|on] <place>")
def base(seat: Speaker, place: Place) -> Iterable[Meant]:
    return track.station(seat, place)


WORDS.skip(PlaceStation, "no second base", "(just|only) one base")


@WORDS.spelling(PlaceStation)
def spell_base(game: Game, move: PlaceStation) -> str | None:
    return track.spell_station(game, move).replace("station", "base") if isinstance(game.step, PlaceBase) else None


@WORDS.phrase(BuyStations, f"[buy|take|get] <count> [more|extra|further] {_STATION} [in all|total]")
def buy_stations(seat: Speaker, count: int) -> list[Move]:
    return [BuyStations(count)]


WORDS.skip(BuyStations, f"(no | buy no) (more|extra|further) {_STATION}")


@WORDS.spelling(BuyStations)
def spell_buy_stations(game: Game, move: BuyStations) -> str:
    return f"buy {move.count} {'station' if move.count == 1 else 'stations'}"


WORDS.skip(RemoveStation, f"keep (rest|others | all [{_STATION}])")


# Emergencies

_FORCED = f"(emergency|forced) (sell|sale [of]) <shares> [{SHARE}] [of] <company> [{SHARE}]"


def _is_emergency(game: Game) -> bool:
    return isinstance(game.step, BuyTrains1841 | RaiseForStation)


@WORDS.phrase(ForcedSale, f"{_FORCED} [from <seller:company>]", "emergency issue <shares> [<company>]", hurts=True)
def forced_sale(seat: Speaker, shares: int, company: str = "", seller: str = "") -> list[Move]:
    """Only one holder is called on at a time."""
    sellers = [seller] if seller else dict.fromkeys(move.seller for move in seat.choices(ForcedSale))
    return [ForcedSale(name, company or name, shares) for name in sellers]


@WORDS.phrase(SellShares, _FORCED)
def own_forced_sale(seat: Speaker, shares: int, company: str) -> list[Move]:
    if not _is_emergency(seat.game):
        raise IllegalMove("There is no emergency.")
    return [SellShares(company, shares)]


@WORDS.spelling(SellShares)
@WORDS.spelling(ForcedSale)
def spell_forced_sale(game: Game, move: ForcedSale | SellShares) -> str | None:
    words = f"emergency sell {spell_amount(game, game.company(move.company), move.count)} {move.company}"
    if isinstance(move, ForcedSale):
        return f"{words} from {move.seller}"
    return words if _is_emergency(game) else None


@WORDS.caution(SellShares)
def half_price(seat: Speaker, move: SellShares, sense: Sense) -> str:
    game = seat.game
    if not _is_emergency(game) or sense.phrase.meaning is own_forced_sale:
        return ""
    proceeds = shares_of(game).half_price(game.companies[move.company], move.count)
    return f"In an emergency shares fetch half their price: that sale brings {game.money(proceeds)}."


@WORDS.slot("with_cash")
def with_help(line: Line, at: int) -> Found[bool]:
    yield from trains.own_money(line, at)
    if (line.word(at), line.word(at + 1)) == ("with", "help"):
        yield at + 2, True


@WORDS.spelling(BuyTrain)
def spell_helped_purchase(game: Game, move: BuyTrain) -> str:
    return trains.spell_buy(game, move).replace("with my cash", "with help")


# Mergers, transformations and the secession


@WORDS.phrase(Merge, "merge [<first:company>] (with|and) <company> [(into|as | to form) <into:company>]", hurts=True)
def merge(seat: Speaker, company: str, first: str = "", into: str = "") -> list[Move]:
    if first not in ("", seat.company):
        raise IllegalMove(f"It is for {seat.company} to merge, not {first}.")
    return [Merge(company, _new_major(seat.game, into))]


def _new_major(game: Game, named: str) -> str:
    """They differ only in name and colour."""
    return named or next(iter(free_majors(game)), "")


@WORDS.spelling(Merge)
def spell_merge(game: Game, move: Merge) -> str:
    return f"merge with {move.partner} into {move.into}"


@WORDS.phrase(Transform, "transform|convert [(into|to) (<company> | major)]", "become (<company> | major)", hurts=True)
def transform(seat: Speaker, company: str = "") -> list[Move]:
    return [Transform(_new_major(seat.game, company))]


@WORDS.spelling(Transform)
def spell_transform(game: Game, move: Transform) -> str:
    return f"transform into {move.into}"


WORDS.skip(Merge, "no|skip merge|merger")
WORDS.skip(Transform, "no|skip transformation|conversion", "stay minor")


@WORDS.phrase(ChoosePrice, "[new] price [at|of] <number>", "take <number>")
def choose_price(seat: Speaker, number: int) -> list[Move]:
    return [ChoosePrice(number)]


@WORDS.spelling(ChoosePrice)
def spell_price(game: Game, move: ChoosePrice) -> str:
    return f"price {move.price}"


WORDS.means(Take("presidency"), "take presidency", f"(take | pay for) {PRESIDENCY}")
WORDS.means(Take("share"), "take share", "(take | pay for) [one] [new|full] share")
WORDS.means(Take("cash"), "take cash", "cash out|in", "take money")


@WORDS.phrase(Take, "trade up")
def trade_up(seat: Speaker) -> list[Move]:
    return [Take("presidency"), Take("share")]


@WORDS.phrase(TakeSuccessor, f"[pool] take|choose [{PRESIDENCY} of] <company> [{SHARE}]", "president of <company>")
def take_successor(seat: Speaker, company: str) -> list[Move]:
    return [TakeSuccessor(company)]


@WORDS.spelling(TakeSuccessor)
def spell_successor(game: Game, move: TakeSuccessor) -> str:
    return f"take {move.company}"


WORDS.means(AnotherRound(), "another round", "one more round", "offer again")
WORDS.skip(AnotherRound, "no more round|offer")
WORDS.question(OfferAgain, yes="another round", no="no more rounds")
