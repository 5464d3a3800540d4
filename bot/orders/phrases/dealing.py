"""Looser ways to deal in shares: other verbs, `it`, and quantities such as `down to 30%` and `all but one`."""

from collections.abc import Iterable

from bot.orders.phrases import shares
from bot.orders.phrases.shares import BUY, FROM, SHARE, START, WANT
from bot.orders.phrases.track import NONE
from bot.orders.reading.patterns import Line
from bot.orders.reading.slots import Found
from bot.orders.words import Speaker, Words, in_shares
from engine.errors import IllegalMove
from engine.moves import BuyShare, Move, Par, SellShares, Source

WORDS = Words()

_SELL = "(sell [off] | dump|ditch|offload|unload|flog | get rid of)"
_GET = f"(get | pick up | invest in | grab a|an|one | {WANT})"


@WORDS.slot("minus")
def minus(line: Line, at: int) -> Found[bool]:
    """The sign of `PRR -1`, as against the dash of `PRR - 1` and `PRR-1`."""
    if line.word(at) == "-" and line.joined(at + 1) and not line.joined(at):
        yield at + 1, True


def _held(seat: Speaker, company: str) -> int:
    return seat.game.step.trader(seat.game, seat.player).shares.get(company, 0)


WORDS.shorthand(f"{_SELL} my <company> shares|holding|stock|stake", "sell all {company}")
WORDS.shorthand(f"{_SELL} (out of <company> | <company> completely|entirely)", "sell all {company}")
WORDS.shorthand(
    f"{_SELL} all [of] <company> [,] [and] <second:listed_company>", "sell all {company}, sell all {second}"
)
WORDS.shorthand(
    f"{_SELL} all [of] <company> , <second:company> [,] and <third:listed_company>",
    "sell all {company}, sell all {second}, sell all {third}",
)
WORDS.shorthand(f"<company> (: | -) sell <shares> [{SHARE}]", "sell {shares} {company}")
WORDS.shorthand(f"<company> (: | -) buy <shares> [{SHARE}]", "buy {shares} {company}")
WORDS.shorthand(f"{BUY} [1|one] [{SHARE} of] <company> [{SHARE}] at par", "buy 1 {company} from ipo")
WORDS.shorthand("<company> <minus> <count>", "sell {count} {company}")
WORDS.shorthand("<company> + <count>", "buy {count} {company}")
WORDS.shorthand(f"{_SELL} <company> both", "sell 2 {company}")
WORDS.shorthand("get [me] out of <company>", "sell all {company}")
WORDS.shorthand(f"{_SELL} <company> all", "sell all {company}")
WORDS.shorthand(
    f"swap|switch|trade <shares> [{SHARE} of] <company> [{SHARE}] for [1|one] <second:company> [{SHARE}]",
    "sell {shares} {company}, buy {second}",
)
WORDS.shorthand(
    f"swap|switch|trade <company> [{SHARE}] for [1|one] <second:company> [{SHARE}]", "sell {company}, buy {second}"
)
WORDS.skip(SellShares, "no sale|sell", "sell nothing | nothing to sell", f"sell|sale {NONE}")
_OTHER_VERBS = "(sell off | ditch|offload|unload|flog | get rid of)"
WORDS.shorthand(f"{_OTHER_VERBS} <shares> [{SHARE}] [of] <company> [{SHARE}]", "sell {shares} {company}")
WORDS.shorthand(f"{_OTHER_VERBS} all [of] <company> [{SHARE}]", "sell all {company}")
WORDS.shorthand(f"{_OTHER_VERBS} <company>", "sell {company}")
WORDS.shorthand(f"{_OTHER_VERBS} both [of] <company> [{SHARE}]", "sell 2 {company}")


@WORDS.phrase(
    SellShares,
    f"{_SELL} <company> down to <kept:shares> [{SHARE}]",
    f"{_SELL} down to <kept:shares> [{SHARE}] [of|in] <company>",
    f"{_SELL} all but|except|bar <kept:shares> [{SHARE}] [of] <company> [{SHARE}]",
    f"{_SELL} all [of] <company> [{SHARE}] but|except|bar <kept:shares> [{SHARE}]",
)
def sell_down(seat: Speaker, company: str, kept: int) -> Iterable[Move]:
    count = _held(seat, company) - in_shares(seat.game, company, kept)
    if count < 1:
        raise IllegalMove(f"You hold no more of {company} than that.")
    return shares.sell(seat, company, count)


@WORDS.phrase(SellShares, f"{_SELL} half [of] <company> [{SHARE}]")
def sell_half(seat: Speaker, company: str) -> Iterable[Move]:
    held = _held(seat, company)
    counts = sorted({held // 2, (held + 1) // 2} - {0}) or [1]
    return [move for count in counts for move in shares.sell(seat, company, count)]


@WORDS.phrase(SellShares, f"{_SELL} (everything | all shares)")
def sell_everything(seat: Speaker) -> Iterable[Move]:
    held = [company for company in seat.game.companies if _held(seat, company)]
    if len(held) != 1:
        raise IllegalMove("Name each company that you sell, as in 'sell all' and its name.")
    return shares.sell_all(seat, held[0])


@WORDS.phrase(SellShares, f"{_SELL} (it | that {SHARE}) [straight|right] [back|away]")
def sell_it(seat: Speaker) -> Iterable[Move]:
    bought = next((move for move in reversed(seat.moves) if isinstance(move, BuyShare)), None)
    if bought is None:
        raise IllegalMove("Say what to sell: this message has bought no share.")
    return shares.sell(seat, bought.company, bought.size)


@WORDS.phrase(BuyShare, f"{_GET} [another | one|1 [more]] [{SHARE} of|in] <company> [{SHARE}] [{FROM}]")
def get_share(seat: Speaker, company: str, source: Source | None = None, bank: bool = False) -> Iterable[Move]:
    return shares.buy(seat, company, source, bank)


@WORDS.phrase(BuyShare, f"(another | (one|1) more) [{SHARE} of|in] <company> [{SHARE}] [{FROM}]")
def one_more(seat: Speaker, company: str, source: Source | None = None, bank: bool = False) -> Iterable[Move]:
    if any(isinstance(move, SellShares) for move in seat.moves):
        raise IllegalMove(f"Say whether you buy or sell that {company}.")
    return shares.buy(seat, company, source, bank)


@WORDS.slot("end_of_range")
def end_of_range(line: Line, at: int) -> Found[bool]:
    """True for the top."""
    if line.word(at) in ("max", "maximum", "highest", "top"):
        yield at + 1, True
    elif line.word(at) in ("min", "minimum", "lowest", "bottom", "cheapest"):
        yield at + 1, False


@WORDS.phrase(Par, f"{START} [<company>] [at|for|with | @] <top:end_of_range> [par|price|value]")
def par_at_end(seat: Speaker, top: bool, company: str = "") -> Iterable[Move]:
    """The top is the highest par that there is, not the highest that the player can pay for."""
    game, end = seat.game, max if top else min
    names = [company] if company else dict.fromkeys(move.company for move in seat.choices(Par))
    return [Par(name, end(game.shares.pars(game.company(name)))) for name in names]


@WORDS.phrase(
    Par, "<company> [at | @] <price:number> [par]", "set price [at|to | @] <price:number>", "<price:number> par"
)
def par_without_verb(seat: Speaker, price: int, company: str = "") -> Iterable[Move]:
    return shares.par(seat, company, price)


WORDS.hints(BuyShare, "b grab get invest acquire add bought extra")
WORDS.hints(SellShares, "s ditch offload unload rid sold out completely")
WORDS.hints(Par, "started parred floated president")


@WORDS.description(BuyShare)
def describe_purchase(seat: Speaker, move: BuyShare) -> str:
    shares, company = seat.game.shares, seat.game.companies[move.company]
    return f"{shares.percent(company, move.size)}% ; {shares.price(company, move.source)}"


@WORDS.description(SellShares)
def describe_sale(seat: Speaker, move: SellShares) -> str:
    game, company = seat.game, seat.game.companies[move.company]
    said = [f"{game.shares.percent(company, move.count)}%", str(game.market.price(company)), "pool"]
    return " ; ".join(said)
