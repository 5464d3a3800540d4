"""The words of 1862."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from bot.orders.phrases.facing import sides, wanted
from bot.orders.phrases.shares import START
from bot.orders.phrases.trains import spell_buy
from bot.orders.reading import slots
from bot.orders.reading.patterns import Line
from bot.orders.reading.slots import Place, Track
from bot.orders.refusals import Mendable
from bot.orders.words import Sense, Speaker, Words
from engine.box import catalogue
from engine.box.reading import read_components
from engine.errors import IllegalMove, with_article
from engine.game import Game
from engine.moved import keep_old_names
from engine.moves import Bid, BuyTrain, Dividend, Move, Par, PlaceStation
from engine.titles.t1862.dividends import HUDSON
from engine.titles.t1862.mergers import ProposeAcquisition, ProposeMerger
from engine.titles.t1862.moves import (
    Acquire,
    AddTown,
    BuyStations,
    KeepOption,
    MergeWith,
    OfferCharter,
    ParWithStations,
    Refinance,
    RemoveStation,
    SellOption,
    SellTreasuryShares,
)
from engine.titles.t1862.parliament import CharterPar
from engine.titles.t1862.shares import startable
from engine.titles.t1862.state import figures, own
from engine.titles.t1862.stations import LONDON, is_link
from engine.titles.t1862.track import new_towns
from engine.titles.t1862.trains import BuyTrains1862

WORDS = Words()
WORDS.known.add("warranty")

_CARDS = read_components(catalogue.components_text("1862")).trains
BANDS = {card.name.lower(): [form.name for form in card.forms] for card in _CARDS}
_STATION = "(station|token)"
_OPTION = "(option [share|cert|certificate] | half share)"
_OFFER = (
    "((offer|auction|nominate|charter | put up) [charter [of|for]] <company> [charter] | put <company> up)"
    " [for auction]"
)
_PARTNER = (
    "<second:company> [[,] [and|with] (<survivor:company> (survive|surviving | as survivor | is survivor)"
    " | (keep|survivor) [:] <survivor:company>)]"
)


# Parliament, and starting a company


@WORDS.phrase(
    OfferCharter,
    f"{_OFFER} [in|to parliament] [[,] [[and|with] [opening] bid [of] | [opening|starting] at|for | @] <bid:number>]",
    "(open|start) (auction|bidding) (on|for|of) <company> [(at|for|with | @) <bid:number>]",
    "bid|offer <bid:number> on|for <company> [in parliament]",
    "bid [on|for] <company> [at|for | @] <bid:number>",
    "<company> [at|for | @ | :] <bid:number>",
    "<company> [in|to parliament] , [i] [opening] bid [of] <bid:number>",
)
def offer(seat: Speaker, company: str, bid: int | None = None) -> Iterable[Move]:
    if bid is None:
        seat.note(f"You named no bid, so the auction opens at {seat.game.money(0)}.")
    return [OfferCharter(company, bid or 0)]


@WORDS.phrase(OfferCharter, "bid <bid:number>")
def offer_which(seat: Speaker, bid: int) -> Iterable[Move]:
    return [OfferCharter(company, bid) for company in startable(seat.game)]


@WORDS.phrase(OfferCharter, "par|start|float|buy <company> [[at|for | @] <price:number>]")
def start_too_soon(seat: Speaker, company: str, price: int = 0) -> Iterable[Move]:
    if seat.game.company(company).started:
        raise IllegalMove(f"Shares of {company} are bought in the stock round, not in Parliament.")
    reason = "In Parliament a company is started by winning the auction of its charter."
    raise Mendable(reason, spell_offer(seat.game, OfferCharter(company, 0)))


@WORDS.spelling(OfferCharter)
def spell_offer(game: Game, move: OfferCharter) -> str:
    return f"offer {move.company} in parliament, bid {move.bid}"


WORDS.shorthand("float [it] | buy enough to float [it]", "buy 2 more", after=Par)
WORDS.shorthand("float it (at|for | @) <price:number>", "par {price}, buy 2 more")
# Half is the most that the winner of a charter may hold, so these count the director's three shares.
WORDS.shorthand("[take|buy|with] [to | up to] (5 share | five share | 50 %) [total | in all]", "buy 2 more", after=Par)
WORDS.shorthand("[take|buy|with] [to | up to] (4 share | four share | 40 %) [total | in all]", "buy 1 more", after=Par)
WORDS.shorthand("(take|buy) <count> (extra|additional) [share]", "buy {count} more")
WORDS.shorthand("([plus] <count> (extra|more) [share] | (+ | plus) <count> share)", "buy {count} more", after=Par)
_PASS_PARLIAMENT = "pass [in|on] parliament [round]"
WORDS.skip(OfferCharter, "no (bid|offer|charter|auction)", _PASS_PARLIAMENT)
WORDS.skip(Bid, _PASS_PARLIAMENT)
WORDS.hints(OfferCharter, "chartered propose opening")

_UNCHARTERED = "([as] (unchartered | (non|un) [-] chartered | nonchartered) [company] | without charter)"


@WORDS.phrase(
    Par,
    f"{START} ({_UNCHARTERED} <company> | <company> {_UNCHARTERED}) [at|for | @] <price:number>",
    f"{START} <company> [at|for | @] <price:number> [,] {_UNCHARTERED}",
)
def start_unchartered(seat: Speaker, company: str, price: int) -> Iterable[Move]:
    if isinstance(seat.game.step, CharterPar):
        raise IllegalMove(f"{seat.game.step.company} has a charter, and its par is to be set.")
    return [Par(company, price)]


@WORDS.phrase(
    ParWithStations,
    f"par|start|open|launch|float <company> [at|for | @] [par] <price:number> [,] (with|and) <count> {_STATION}",
)
def start(seat: Speaker, company: str, price: int, count: int) -> Iterable[Move]:
    if isinstance(seat.game.step, CharterPar) and count == figures(seat.game).chartered_stations.count:
        return [Par(company, price)]
    seat.note(f"{company} will buy {count} stations when it floats, if you still direct it and it can pay.")
    return [ParWithStations(company, price, count)]


@WORDS.spelling(ParWithStations)
def spell_start(game: Game, move: ParWithStations) -> str:
    return f"start {move.company} at {move.price} with {move.stations} stations"


@WORDS.phrase(BuyStations, f"[buy|purchase|take|get] <count> {_STATION} [marker] [for <company>]")
def buy_stations(seat: Speaker, count: int, company: str = "") -> Iterable[Move]:
    if company not in ("", seat.company):
        raise IllegalMove(f"It is {seat.company} that is to buy its stations.")
    return [BuyStations(count)]


@WORDS.spelling(BuyStations)
def spell_buy_stations(game: Game, move: BuyStations) -> str:
    return f"buy {move.count} stations"


# Building


def _first_link(game: Game) -> PlaceStation:
    hexes = figures(game).london_station_hexes
    return PlaceStation(next((hex for hex in hexes if game.stations.free_slots((hex, "c0")) > 0), hexes[0]))


@WORDS.phrase(
    PlaceStation,
    "([build] link [to|with] london | [build|place|make|buy] london (link|station|token)) [(at|in|on) <hex>]",
    f"[place|lay|build] {_STATION} [at|in|on] london",
)
def link(seat: Speaker, hex: str = "") -> Iterable[Move]:
    if hex and not is_link(seat.game, PlaceStation(hex)):
        raise IllegalMove(f"London's stations are on {' and '.join(figures(seat.game).london_station_hexes)}.")
    return [PlaceStation(hex) if hex else _first_link(seat.game)]


@WORDS.spelling(PlaceStation)
def spell_link(game: Game, move: PlaceStation) -> str | None:
    if not is_link(game, move):
        return None
    return "link London" if move == _first_link(game) else f"link London at {move.hex}"


@WORDS.phrase(
    AddTown,
    "add|build|place (town|dit|halt | small station) [[at|on|in|to] <hex>] [[on|facing] [line] <facing> [line]]",
)
def add_town(seat: Speaker, hex: str = "", facing: Sequence[Track] = ()) -> Iterable[Move]:
    if not hex:
        return seat.choices(AddTown)
    game = seat.game
    said = frozenset(edge for line in wanted(game, hex, facing) for edge in line.edges)
    ways = new_towns(game, hex) if hex in game.state.tiles else {}
    if ways and not any(said <= line for line in ways):
        lines = " and ".join(sides(game, line) for line in ways)
        raise Mendable(f"On {hex} a town can be added only on {lines}.", spell_town(game, next(iter(ways.values()))))
    return [move for line, move in ways.items() if said <= line] or [AddTown(hex, "", 0)]


@WORDS.spelling(AddTown)
def spell_town(game: Game, move: AddTown) -> str:
    line = next(line for line, way in new_towns(game, move.hex).items() if way == move)
    return f"add town at {move.hex} on {sides(game, line)}"


# Trains and money


def _by_band(line: Line, at: int) -> Iterator[tuple[int, str]]:
    """`B express`, `A train as a 2E`. A bare `a` is the article."""
    band, end = line.word(at), at + 1
    while end < at + 5 and line.word(end) in ("-", "train", "as", "a", "an"):
        end += 1
    if band in BANDS and (band != "a" or end > at + 1):
        yield from ((last, name) for last, name in slots.trains(line, end) if name in BANDS[band])
    last = at + 1 + (line.word(at + 1) == "-")
    is_article = band == "a" and last == at + 1 and line.word(at - 1) != "an"
    if band in BANDS and line.word(last) in ("train", "trains") and not is_article:
        yield from ((last + 1, name) for name in BANDS[band])


WORDS.slot("train")(lambda line, at: [*slots.train(line, at), *_by_band(line, at)])
WORDS.slot("trains")(lambda line, at: [*slots.trains(line, at), *_by_band(line, at)])
WORDS.means(
    Dividend(HUDSON),
    "pay with hudson",
    "[(pay [out] | payout) [with|using] | use|do] [george] hudson [manoeuvre|maneuver|manouvre] [[and] pay [out]]",
    "top up [and pay [out]]",
)


@WORDS.caution(BuyTrain)
def mind_permit(seat: Speaker, move: BuyTrain, sense: Sense) -> str:
    kind = seat.game.edition.trains[move.train.rstrip("*")][1].kind
    permits = own(seat.game).permits[seat.company]
    if kind in permits:
        return ""
    train = with_article(f"{move.train}-train")
    return f"{seat.company} has no {kind} permit, only {' and '.join(permits)}, so it cannot run {train}."


WORDS.means(Refinance(), "refinance", "re - finance", hurts=True)


@WORDS.phrase(SellTreasuryShares, "sell [<shares>] (treasury|company) (share|stock)", hurts=True)
def sell_treasury(seat: Speaker, shares: int | None = None) -> Iterable[Move]:
    step, move = seat.game.step, SellTreasuryShares()
    if isinstance(step, BuyTrains1862) and seat.allows(move) and shares not in (None, step.shares_to_sell(seat.game)):
        reason = f"{step.company} sells just as many as the train needs, which is {step.shares_to_sell(seat.game)}."
        raise Mendable(reason, spell_sell_treasury(seat.game, move))
    return [move]


@WORDS.spelling(SellTreasuryShares)
def spell_sell_treasury(game: Game, move: SellTreasuryShares) -> str:
    return "sell treasury shares"


# Mergers


def _merger(
    kind: type[MergeWith | Acquire], seat: Speaker, second: str, first: str = "", survivor: str = ""
) -> Iterable[Move]:
    if first and seat.company not in (first, second):
        raise IllegalMove(f"It is {seat.company}'s turn, so it must be one of the two.")
    partner = first if first and second == seat.company else second
    return [kind(partner, name) for name in ([survivor] if survivor else [seat.company, partner])]


def _merger_into(kind: type[MergeWith | Acquire], seat: Speaker, second: str, first: str = "") -> Iterable[Move]:
    return _merger(kind, seat, second, first, survivor=second)


def _takeover(
    kind: type[MergeWith | Acquire], seat: Speaker, second: str, first: str = "", survivor: str = ""
) -> Iterable[Move]:
    return _merger(kind, seat, second, first, survivor or first or seat.company)


# Players call it a merger at either end of the turn, so `merge` means whichever of the two steps comes next.
for _kind in (MergeWith, Acquire):
    WORDS.phrase(_kind, f"merge [with | <first:company> with|and] {_PARTNER}")(partial(_merger, _kind))
    WORDS.phrase(_kind, "merge [<first:company>] into <second:company>")(partial(_merger_into, _kind))
    WORDS.phrase(_kind, f"<first:company> (absorb|swallow | take over) {_PARTNER}")(partial(_takeover, _kind))
    WORDS.phrase(_kind, "absorb|swallow <second:company>")(partial(_takeover, _kind))
WORDS.phrase(Acquire, f"(acquire | take over) {_PARTNER}")(partial(_merger, Acquire))
WORDS.question(ProposeMerger, no="no merger")
WORDS.question(ProposeAcquisition, no="no acquisition")


@WORDS.spelling(MergeWith)
@WORDS.spelling(Acquire)
def spell_merger(game: Game, move: MergeWith | Acquire) -> str:
    return f"{'acquire' if isinstance(move, Acquire) else 'merge with'} {move.partner}, {move.survivor} survives"


WORDS.skip(MergeWith, "no|skip merge|merger")
WORDS.skip(Acquire, "no|skip acquire|acquisition")
WORDS.means(KeepOption(), "keep option", f"(keep|redeem|buy|take|exercise | pay for) {_OPTION}", "keep [it]")
WORDS.means(SellOption(), "sell option", f"(sell | cash in) {_OPTION}", "sell [it]")


@WORDS.phrase(
    RemoveStation, f"(remove|drop|discard | give up) [{_STATION} [at|on|in|from]] <place> [station|token|link]"
)
def remove_station(seat: Speaker, place: Place) -> Iterable[Move]:
    """A link may be named for London, though it stands on a hex beside it."""
    game = seat.game
    stops = (stop for hex in place.hexes if hex in game.edition.grid.hexes for stop in game.board.face(hex).tile.stops)
    london = figures(game).london_station_hexes if any(stop.area == LONDON for stop in stops) else ()
    return [RemoveStation(hex) for hex in dict.fromkeys((*london, *place.hexes))]


keep_old_names(__name__, spell_remove_station="bot.mechanics.mergers:spell_remove_station")


@WORDS.slot("warranties")
def paid_warranties(line: Line, at: int) -> slots.Found[int]:
    numbers = [(at, 1), *slots.count(line, at)]
    if line.word(at) == "no":
        numbers.append((at + 1, 0))
    for end, number in numbers:
        if line.word(end) in ("extra", "paid"):
            end += 1
        if line.word(end) in ("warranty", "warranties", "w"):
            yield end + 1, number


@WORDS.spelling(BuyTrain)
def spell_warranties(game: Game, move: BuyTrain) -> str | None:
    if not move.warranties:
        return None
    return f"{spell_buy(game, move)} with {move.warranties} {'warranty' if move.warranties == 1 else 'warranties'}"
