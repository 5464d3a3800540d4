"""1835's start packet, and the Prussian."""

from bot.orders.phrases.shares import BUY, PRESIDENCY, PRICE, SHARE, WANT
from bot.orders.reading import slots
from bot.orders.reading.patterns import Line
from bot.orders.reading.slots import Found
from bot.orders.words import Speaker, Words
from engine.errors import IllegalMove
from engine.game import Game
from engine.moves import BuyTrain, Move, Par
from engine.titles.t1835.packet import BuyItem, name_of, price_of
from engine.titles.t1835.parts import PRUSSIAN, Figures, Own
from engine.titles.t1835.prussian import ExchangePapers, FormPrussian, OfferForming, papers_of
from engine.titles.t1835.shares import TakeSmall

WORDS = Words()

_EXCHANGE = "(exchange|merge|convert|swap | fold|trade|hand [in])"
_INTO = "[(into|with|to|for|in) <company> [share]]"


@WORDS.phrase(
    BuyItem,
    f"({BUY} | {WANT}) (<item:private> | <item:minor>) [{PRICE}]",
    f"({BUY} | {WANT}) (<item:company> [{PRESIDENCY}] | {PRESIDENCY} of <item:company>) [{PRICE}]",
)
def buy_item(seat: Speaker, item: str, price: int | None = None) -> list[Move]:
    game = seat.game
    if price is not None and item in Own.of(game).unsold and price != price_of(game, item):
        cost = game.money(price_of(game, item))
        raise IllegalMove(f"The price of {name_of(game, item)} is {cost}, and there is no bidding.")
    return [BuyItem(item)]


@WORDS.spelling(BuyItem)
def spell_buy_item(game: Game, move: BuyItem) -> str:
    return f"buy {name_of(game, move.item)}"


@WORDS.description(BuyItem)
def describe_item(seat: Speaker, move: BuyItem) -> str:
    return f"for {seat.game.money(price_of(seat.game, move.item))}"


@WORDS.phrase(Par, f"{BUY} <company>")
def buy_first_certificate(seat: Speaker, company: str) -> list[Move]:
    """The president's certificate is simply the first that is sold."""
    firm = seat.game.company(company)
    return [] if firm.started or firm.minor else [Par(company, seat.game.shares.pars(firm)[0])]


@WORDS.spelling(Par)
def spell_start(game: Game, move: Par) -> str:
    return f"start {move.company}"


@WORDS.slot("short_plus")
def short_plus(line: Line, at: int) -> Found[str]:
    """`2+` is the 2+2."""
    if line.word(at).isdigit() and line.word(at + 1) == "+" and not line.word(at + 2).isdigit():
        yield at + 2, line.word(at)


@WORDS.phrase(BuyTrain, f"{BUY} <short_plus> [train]")
def buy_plus_train(seat: Speaker, short_plus: str) -> list[Move]:
    card = seat.game.depot.card(f"{short_plus}+{short_plus}")
    return [BuyTrain(card.name, source, card.price) for source in ("bank", "pool")]


def _check_prussian(company: str) -> None:
    if company != PRUSSIAN:
        raise IllegalMove(f"Minors and papers go only into {PRUSSIAN}.")


@WORDS.phrase(FormPrussian, "form|start|open|float (<company> | it) [now]", "form")
def form(seat: Speaker, company: str = PRUSSIAN) -> list[Move]:
    _check_prussian(company)
    return [FormPrussian()]


@WORDS.phrase(FormPrussian, "(dont | do not | not | decline to) form [<company> | it] [yet|now]")
def do_not_form(seat: Speaker, company: str = PRUSSIAN) -> list[Move]:
    _check_prussian(company)
    return [FormPrussian(forms=False)]


@WORDS.spelling(FormPrussian)
def spell_form(game: Game, move: FormPrussian) -> str:
    return "form Prussian" if move.forms else "don't form"


WORDS.question(OfferForming, yes="form Prussian", no="don't form")


@WORDS.slot("papers")
def papers(line: Line, at: int) -> Found[tuple[str, ...]]:
    """A list such as `minor 3, 4 and HB`."""
    named: tuple[str, ...] = ()
    while found := max([*slots.minor(line, at), *slots.private(line, at)], default=None):
        at, named = found[0], (*named, found[1])
        yield at, named
        while line.word(at) in (",", "and", "&", "+", "the", "my"):
            at += 1


@WORDS.phrase(ExchangePapers, f"{_EXCHANGE} [minors] <papers> {_INTO}")
def exchange(seat: Speaker, papers: tuple[str, ...], company: str = PRUSSIAN) -> list[Move]:
    _check_prussian(company)
    known = Figures.of(seat.game).papers
    if others := [name for name in papers if name not in known]:
        raise IllegalMove(f"{others[0]} is not a Prussian paper.")
    return [ExchangePapers(tuple(paper for paper in known if paper in papers))]


@WORDS.phrase(ExchangePapers, f"{_EXCHANGE} (all|everything|both | them all) [of] [papers|paper|them] {_INTO}")
def exchange_all(seat: Speaker, company: str = PRUSSIAN) -> list[Move]:
    _check_prussian(company)
    return [ExchangePapers(papers_of(seat.game, seat.player))]


@WORDS.phrase(ExchangePapers, "exchange none|nothing", "no exchange", "(dont | do not) exchange")
def exchange_none(seat: Speaker) -> list[Move]:
    return [ExchangePapers(())]


@WORDS.spelling(ExchangePapers)
def spell_exchange(game: Game, move: ExchangePapers) -> str:
    return f"exchange {' and '.join(name_of(game, paper) for paper in move.papers) or 'none'}"


@WORDS.phrase(
    TakeSmall, f"swap [<company>] for (two | 2) ((10 | 5) (s | %) | tens|fives|single|small) [{SHARE}]", anytime=True
)
def take_small(seat: Speaker, company: str = "") -> list[Move]:
    return [TakeSmall(company)] if company else seat.choices(TakeSmall) or [TakeSmall("")]


@WORDS.spelling(TakeSmall)
def spell_take_small(game: Game, move: TakeSmall) -> str:
    return f"swap {move.company} for two singles"
