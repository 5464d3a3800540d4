"""Starting companies, and buying and selling their shares."""

from collections.abc import Iterable

from bot.orders.reading import slots
from bot.orders.reading.patterns import Line
from bot.orders.reading.slots import Found
from bot.orders.reading.tokens import SEPARATORS
from bot.orders.refusals import Mendable
from bot.orders.words import Speaker, Words, in_shares
from engine.errors import IllegalMove
from engine.game import Game
from engine.game.holdings import UNHELD
from engine.game.shares import SOURCES
from engine.moves import BuyShare, Issue, Move, Par, Redeem, SellShares, Sizes, Source
from engine.state import Company, Place

WORDS = Words()

BUY = "buy|purchase|take"
WANT = "(ill have | i will have | id like | i would like | give me | gimme)"
START = "par|start|open|launch|found|form|ipo|float"
SHARE = "(share|stock|cert|certificate)"
FROM = "[from|in|off | out of] (<source> | <bank>)"
PRICE = "<price>"
_CERTIFICATE = ("certificate", "certificates", "cert", "certs", "share", "shares")
MOST_NAMED = 20  # certificates in one sale
Named = tuple[int, ...] | None  # what the slot <made_of> reads
UNSAID: Named = (-1,)
MADE_OF = "(as|in|with|including) <made_of>"
PRESIDENCY = "(presidency|directorship | (president|director|pres|prez) [share|cert|certificate])"


@WORDS.phrase(
    Par,
    f"{START} [up] <company> [[at|for|to|with | @] [par [value|price] [of]] <price:number> [par]]",
    f"{START} <company> , (par [value|price] | [share|starting|ipo] price) [of|at | @] <price:number>",
    "(par [it | value|price] [at|of | @] | start [it] at | (ipo|share|starting) price [at|of | @]) <price:number>",
    "set [<company>] par [value|price] [(of|for) <company>] [at|to | @] <price:number>",
    "set <company> (at|to | @) <price:number>",
    "par [at | @] <price:number> [for|on] <company>",
    f"buy [{PRESIDENCY} of] <company> [{PRESIDENCY}] [,] [at|with] par [of|at] <price:number>",
    f"{BUY} ({PRESIDENCY} of <company> | <company> {PRESIDENCY}) [{PRICE}]",
    f"({PRESIDENCY} of <company> | <company> {PRESIDENCY}) {PRICE}",
)
def par(seat: Speaker, company: str = "", price: int | None = None) -> Iterable[Move]:
    if company and price is not None:
        return [Par(company, price)]
    fitting = [move for move in seat.choices(Par) if company in ("", move.company) and price in (None, move.price)]
    if not fitting and not company and price is not None:  # so that the refusal is about that price
        return [Par(name, price) for name in dict.fromkeys(move.company for move in seat.choices(Par))]
    if fitting or not company:
        return fitting
    return [Par(company, min(seat.game.edition.pars))]


@WORDS.spelling(Par)
def spell_par(game: Game, move: Par) -> str:
    return f"par {move.company} at {move.price}"


@WORDS.phrase(
    BuyShare,
    f"({BUY} | +) [<wanted:shares>] [more] [<source>] [{SHARE}] [of|in] <company> [{SHARE}] {{{FROM} | {PRICE}}}",
    f"{BUY} <company> (x <wanted:count> | <wanted:shares> [{SHARE}]) {{{FROM} | {PRICE}}}",
    f"{BUY} <wanted:shares> (more [{SHARE}] | {SHARE}) [{FROM}]",
    f"{BUY} another [{SHARE}] [{FROM}]",
    f"{BUY} (<wanted:double> [{SHARE}] [of|in] <company> | <company> <wanted:double> [{SHARE}]) {{{FROM} | {PRICE}}}",
)
def buy(
    seat: Speaker,
    company: str = "",
    source: Source | None = None,
    bank: bool = False,
    price: int | None = None,
    wanted: int | None = None,
) -> Iterable[Move]:
    game = seat.game
    if not company:
        offered = [move for move in seat.choices(BuyShare) if source in (None, move.source)]
        if not offered and (last := seat.last_named("company") or getattr(game.step, "company", "")):
            return buy(seat, last, source, bank, price, wanted)  # for the reason
        return [move for move in offered if move.size in _sizes(game, move.company, move.source, wanted)]
    firm = game.company(company)
    if not firm.started and not firm.minor and price and seat.allows(Par(company, price)):
        raise Mendable(f"{company} has not been started.", spell_par(game, Par(company, price)))
    sources = [source] if source else [place for place in SOURCES if not (bank and place == "treasury")]
    has_no_par = game.title.unsold_shares == "treasury" or game.rules.starting_price == "founder_no_par"
    if source == "ipo" and not firm.ipo and has_no_par:
        sources = ["treasury"]  # players call any unsold shares the IPO
    stocked = [place for place in sources if game.shares.on_sale(firm, place)] or sources[:1]
    moves = [BuyShare(company, place, size) for place in stocked for size in _sizes(game, company, place, wanted)]
    if any(move.size > 1 for move in moves) and wanted is not None:
        moves = [move for move in moves if move.size > 1]  # one certificate of just that size, wherever it lies
    if price is None or not firm.started:
        return moves
    costs = {move: game.shares.cost(firm, move.source, move.size) for move in moves}
    fitting = [move for move in moves if price in (costs[move], game.shares.price(firm, move.source))]
    if not fitting:
        offers = " and ".join(f"{game.money(cost)} from the {move.source}" for move, cost in costs.items())
        nearest = min(moves, key=lambda move: abs(costs[move] - price))
        raise Mendable(f"{company} costs {offers}, not {game.money(price)}.", spell_buy(game, nearest))
    return fitting


def _sizes(game: Game, company: str, source: Source, wanted: int | None) -> Sizes:
    """Any size on sale, if none is given. An amount is one certificate where one is of that size, or else singles."""
    on_sale = game.shares.sizes_on_sale(game.companies[company], source)
    if wanted is None:
        return on_sale or (1,)
    count = in_shares(game, company, wanted)
    return (count,) if count in on_sale else (1,)


@WORDS.slot("double")
def double(line: Line, at: int) -> Found[int]:
    if line.word(at) == "double":
        yield at + 1, slots.Percent(20)


def spell_amount(game: Game, company: Company, count: int) -> str:
    """In per cent wherever a number might be taken for so many certificates."""
    if company.unit == 10 and not company.large:
        return str(count)
    return f"{game.shares.percent(company, count)}%"


@WORDS.spelling(BuyShare)
def spell_buy(game: Game, move: BuyShare) -> str:
    return f"buy {spell_amount(game, game.company(move.company), move.size)} {move.company} from {move.source}"


@WORDS.slot("made_of")
def made_of(line: Line, at: int) -> Found[tuple[int, ...] | None]:
    """The per cent of each certificate named: `10+10`, `20% certificate`, `singles`. `one certificate` is None."""
    if line.word(at) == "singles":
        yield at + 1, ()
    if line.word(at) in ("one", "1") and line.word(at + 1) in _CERTIFICATE:
        yield at + 2, None
        return
    sizes: tuple[int, ...] = ()
    if line.word(at) in ("a", "the", "my"):
        at += 1
    while len(sizes) < MOST_NAMED and (found := max(_size(line, at), default=None)):
        at, sizes = found[0], (*sizes, found[1])
        yield at + 1 if line.word(at) in _CERTIFICATE else at, sizes
        if line.word(at) != "+":
            return
        at += 1


def _size(line: Line, at: int) -> Found[int]:
    yield from double(line, at)
    yield from slots.percent(line, at)
    yield from slots.digits(line, at)


def _bundles(game: Game, company: Company, place: Place, count: int, named: Named) -> list[Sizes]:
    """The larger certificates that could be among so many shares, of which the player may have `named` some."""
    if named == UNSAID:
        held = game.shares.register(company).counts[place] if company.large else 0
        return [large for some, large in game.shares.bundles(company, place, held) if some == count] or [()]
    sizes = [count] if named is None else [game.shares.exactly(company, percent) for percent in named]
    if sum(sizes) > count or not all(sizes):
        raise IllegalMove(f"Those certificates do not make {game.shares.percent(company, count)}% of {company.id}.")
    large = tuple(sorted(size for size in sizes if size > 1))
    size = game.shares.president_shares(company)
    if company.president == place and large.count(size) > game.shares.large(company, place).count(size):
        at = large.index(size)
        large = large[:at] + large[at + 1 :]  # that one is the president's, which is exchanged before it is sold
    return [large]


def _spell_large(game: Game, company: Company, large: Sizes, lying: Sizes) -> str:
    """`lying` are the larger certificates that could have been meant."""
    if large:
        return f" with {' + '.join(f'{game.shares.percent(company, size)}%' for size in large)} certificate"
    return " as singles" if lying else ""


@WORDS.phrase(
    SellShares,
    f"(sell|dump | -) [<shares>] [{SHARE}] [of|in] <company> [{SHARE}] "
    f"{{to|into (<source> | bank) | {PRICE} [each] | {MADE_OF}}}",
    f"sell|dump <company> [x] <shares> [{SHARE}] [{MADE_OF}]",
)
def sell(
    seat: Speaker,
    company: str,
    shares: int | None = None,
    source: Source = "pool",
    price: int | None = None,
    made_of: Named = UNSAID,
) -> Iterable[Move]:
    game = seat.game
    if source != "pool":
        raise IllegalMove("Shares are sold to the pool.")
    firm, seller = game.company(company), game.step.trader(game, seat.player)
    if shares is None and made_of != UNSAID:
        raise IllegalMove(f"Say how much of {company} you sell in all, in per cent.")
    counts = range(1, seller.shares.get(company, 1) + 1) if shares is None else [shares]
    moves = [SellShares(company, n, large) for n in counts for large in _bundles(game, firm, seller.id, n, made_of)]
    if price is not None and any(map(seat.allows, moves)):
        moves = [m for m in moves if price in (game.market.price(firm), game.shares.proceeds(firm, m.count))]
        if not moves:
            raise IllegalMove(f"{company} stands at {game.money(game.market.price(firm))}, not {game.money(price)}.")
    return moves


@WORDS.phrase(SellShares, f"sell|dump all [of] [{SHARE} of|in] <company> [{SHARE}]")
def sell_all(seat: Speaker, company: str) -> Iterable[Move]:
    game, seller = seat.game, seat.game.step.trader(seat.game, seat.player)
    return [SellShares(company, seller.shares.get(company, 1), game.shares.large(game.company(company), seller.id))]


@WORDS.slot("listed_company")
def listed_company(line: Line, at: int) -> Found[str]:
    """As in `sell PRR, NYC and B&O`. In `sell PRR, B&O buys 4T` the second name is the subject of the next order."""
    for end, name in line.find(slots.company, at):
        ends = line.word(end) in ("", *SEPARATORS)
        before = at - 2 if line.word(at - 1) in ("my", "the") else at - 1
        if ends and (line.word(before) == "and" or line.find(slots.company, end + 1)):
            yield end, name


WORDS.shorthand("<company:listed_company>", "sell {company}", after=SellShares)
WORDS.shorthand(f"<shares> [{SHARE}] [of] <company> [{SHARE}]", "sell {shares} {company}", after=SellShares)
WORDS.shorthand("all [of] <company>", "sell all {company}", after=SellShares)
WORDS.shorthand(f"sell|dump <shares> single [{SHARE}] [of] <company>", "sell {shares} {company} as singles")
WORDS.shorthand(
    f"sell|dump (double [{SHARE}] [of] <company> | <company> double [{SHARE}])", "sell 20% {company} as one certificate"
)
WORDS.shorthand(f"sell|dump both [of] <company> [{SHARE}]", "sell 2 {company}")


@WORDS.spelling(SellShares)
def spell_sell(game: Game, move: SellShares) -> str:
    company = game.company(move.company)
    held = tuple(certificate.size for certificate in company.large if certificate.place not in UNHELD)
    return f"sell {spell_amount(game, company, move.count)} {company.id}{_spell_large(game, company, move.large, held)}"


@WORDS.phrase(
    Issue, f"issue [<shares>] [<company>] [{SHARE}] {{to|into pool|market | {MADE_OF}}}", "sell <shares> treasury share"
)
def issue(seat: Speaker, shares: int | None = None, company: str = "", made_of: Named = UNSAID) -> Iterable[Move]:
    _check_own(seat, company)
    if shares is None:
        return seat.choices(Issue) or [Issue(1)]
    return [Issue(shares, large) for large in _own_bundles(seat, "treasury", shares, made_of)]


@WORDS.phrase(Redeem, f"(redeem | buy back) [<shares>] [<company>] [{SHARE}] {{from pool|market | {MADE_OF}}}")
def redeem(seat: Speaker, shares: int | None = None, company: str = "", made_of: Named = UNSAID) -> Iterable[Move]:
    _check_own(seat, company)
    if shares is None:
        return seat.choices(Redeem) or [Redeem(1)]
    return [Redeem(shares, large) for large in _own_bundles(seat, "pool", shares, made_of)]


def _own_bundles(seat: Speaker, place: Source, count: int, named: Named) -> list[Sizes]:
    company = seat.game.companies.get(seat.company)
    return _bundles(seat.game, company, place, count, named) if company else [()]


def _check_own(seat: Speaker, company: str) -> None:
    if company not in ("", seat.company):
        raise IllegalMove(f"{seat.company} can issue and redeem only its own shares.")


WORDS.skip(Issue, f"no|skip issue [{SHARE}]")
WORDS.skip(Redeem, "no|skip redeem|redemption")


@WORDS.spelling(Issue)
@WORDS.spelling(Redeem)
def spell_treasury(game: Game, move: Issue | Redeem) -> str:
    verb, place = ("issue", "treasury") if isinstance(move, Issue) else ("redeem", "pool")
    company = game.companies.get(game.step.acts_for() or "")
    if company is None:
        return f"{verb} {move.count}"
    large = _spell_large(game, company, move.large, game.shares.large(company, place))
    return f"{verb} {spell_amount(game, company, move.count)}{large}"
