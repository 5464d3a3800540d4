"""Starting companies, and buying and selling their shares."""

from collections.abc import Iterable

from bot.orders.reading import slots
from bot.orders.reading.patterns import Line
from bot.orders.reading.slots import Found
from bot.orders.reading.tokens import SEPARATORS
from bot.orders.refusals import Mendable
from bot.orders.words import Speaker, Words
from engine.errors import IllegalMove
from engine.game import Game
from engine.game.shares import SOURCES
from engine.moves import BuyShare, Issue, Move, Par, Redeem, SellShares, Source

WORDS = Words()

BUY = "buy|purchase|take"
START = "par|start|open|launch|found|form|ipo|float"
SHARE = "(share|stock|cert|certificate)"
FROM = "[from|in|off | out of] (<source> | <bank>)"
PRICE = "<price>"
PRESIDENCY = "(presidency|directorship | (president|director) [share|cert|certificate])"


@WORDS.phrase(
    Par,
    f"{START} <company> [[at|for|to|with | @] [par [value|price] [of]] <price:number> [par]]",
    "(par [value|price] [at|of | @] | start at) <price:number>",
    "set [<company>] par [value|price] [(of|for) <company>] [at|to | @] <price:number>",
    "set <company> (at|to | @) <price:number>",
    "par [at | @] <price:number> [for|on] <company>",
    f"buy [{PRESIDENCY} of] <company> [{PRESIDENCY}] [,] [at|with] par [of|at] <price:number>",
    f"buy ({PRESIDENCY} of <company> | <company> {PRESIDENCY}) [{PRICE}]",
)
def par(seat: Speaker, company: str = "", price: int | None = None) -> Iterable[Move]:
    if company and price is not None:
        return [Par(company, price)]
    fitting = [move for move in seat.choices(Par) if company in ("", move.company) and price in (None, move.price)]
    return fitting or [Par(company, min(seat.game.edition.pars))] * bool(company)


@WORDS.spelling(Par)
def spell_par(game: Game, move: Par) -> str:
    return f"par {move.company} at {move.price}"


@WORDS.phrase(
    BuyShare,
    f"({BUY} | +) [<times:shares>] [more] [<source>] [{SHARE}] [of|in] <company> [{SHARE}] {{{FROM} | {PRICE}}}",
    f"{BUY} <company> (x <times:count> | <times:shares> [{SHARE}]) {{{FROM} | {PRICE}}}",
    f"{BUY} <times:shares> (more [{SHARE}] | {SHARE}) [{FROM}]",
    f"{BUY} another [{SHARE}] [{FROM}]",
)
def buy(
    seat: Speaker, company: str = "", source: Source | None = None, bank: bool = False, price: int | None = None
) -> Iterable[Move]:
    game = seat.game
    if not company:
        return [move for move in seat.choices(BuyShare) if source in (None, move.source)]
    firm = game.company(company)
    if not firm.started and not firm.minor and price and seat.allows(Par(company, price)):
        raise Mendable(f"{company} has not been started.", spell_par(game, Par(company, price)))
    sources = [source] if source else [place for place in SOURCES if not (bank and place == "treasury")]
    if source == "ipo" and not firm.ipo and game.title.unsold_shares == "treasury":
        sources = ["treasury"]  # players call any unsold shares the IPO
    stocked = [place for place in sources if game.shares.on_sale(firm, place)] or sources[:1]
    moves = [BuyShare(company, place) for place in stocked]
    if price is None or not firm.started:
        return moves
    costs = {move: game.shares.price(firm, move.source) for move in moves}
    if price not in costs.values():
        offers = " and ".join(f"{game.money(cost)} from the {move.source}" for move, cost in costs.items())
        nearest = min(moves, key=lambda move: abs(costs[move] - price))
        raise Mendable(f"{company} costs {offers}, not {game.money(price)}.", spell_buy(game, nearest))
    return [move for move in moves if costs[move] == price]


@WORDS.spelling(BuyShare)
def spell_buy(game: Game, move: BuyShare) -> str:
    return f"buy 1 {move.company} from {move.source}"


@WORDS.phrase(
    SellShares,
    f"(sell|dump | -) [<shares>] [{SHARE}] [of|in] <company> [{SHARE}] {{to|into (<source> | bank) | {PRICE} [each]}}",
    f"sell|dump <company> [x] <shares> [{SHARE}]",
)
def sell(
    seat: Speaker, company: str, shares: int | None = None, source: Source = "pool", price: int | None = None
) -> Iterable[Move]:
    game = seat.game
    if source != "pool":
        raise IllegalMove("Shares are sold to the pool.")
    held = game.players[seat.player].shares.get(company, 0)
    moves = [SellShares(company, count) for count in (range(1, max(held, 1) + 1) if shares is None else [shares])]
    if price is not None and any(map(seat.allows, moves)):
        firm = game.companies[company]
        moves = [m for m in moves if price in (game.market.price(firm), game.shares.proceeds(firm, m.count))]
        if not moves:
            raise IllegalMove(f"{company} stands at {game.money(game.market.price(firm))}, not {game.money(price)}.")
    return moves


@WORDS.phrase(SellShares, f"sell|dump all [of] [{SHARE} of|in] <company> [{SHARE}]")
def sell_all(seat: Speaker, company: str) -> Iterable[Move]:
    return [SellShares(company, seat.game.players[seat.player].shares.get(company, 1))]


@WORDS.slot("listed_company")
def listed_company(line: Line, at: int) -> Found[str]:
    """As in `sell PRR, NYC and B&O`. In `sell PRR, B&O buys 4T` the second name is the subject of the next order."""
    for end, name in line.find(slots.company, at):
        ends = line.word(end) in ("", *SEPARATORS)
        if ends and (line.word(at - 1) == "and" or line.find(slots.company, end + 1)):
            yield end, name


WORDS.shorthand("<company:listed_company>", "sell {company}", after=SellShares)
WORDS.shorthand(f"<shares> [{SHARE}] [of] <company> [{SHARE}]", "sell {shares} {company}", after=SellShares)
WORDS.shorthand("all [of] <company>", "sell all {company}", after=SellShares)
WORDS.shorthand(f"sell|dump both [of] <company> [{SHARE}]", "sell 2 {company}")


@WORDS.spelling(SellShares)
def spell_sell(game: Game, move: SellShares) -> str:
    return f"sell {move.count} {move.company}"


@WORDS.phrase(Issue, f"issue [<shares>] [<company>] [{SHARE}] [to|into pool|market]", "sell <shares> treasury share")
def issue(seat: Speaker, shares: int | None = None, company: str = "") -> Iterable[Move]:
    _check_own(seat, company)
    return [Issue(shares)] if shares is not None else seat.choices(Issue) or [Issue(1)]


@WORDS.phrase(Redeem, f"(redeem | buy back) [<shares>] [<company>] [{SHARE}] [from pool|market]")
def redeem(seat: Speaker, shares: int | None = None, company: str = "") -> Iterable[Move]:
    _check_own(seat, company)
    return [Redeem(shares)] if shares is not None else seat.choices(Redeem) or [Redeem(1)]


def _check_own(seat: Speaker, company: str) -> None:
    if company not in ("", seat.company):
        raise IllegalMove(f"{seat.company} can issue and redeem only its own shares.")


WORDS.skip(Issue, f"no|skip issue [{SHARE}]")
WORDS.skip(Redeem, "no|skip redeem|redemption")


@WORDS.spelling(Issue)
@WORDS.spelling(Redeem)
def spell_treasury(game: Game, move: Issue | Redeem) -> str:
    return f"{type(move).__name__.lower()} {move.count}"
