"""1876v2's panic sales, assisted purchases and the STR's homes."""

from collections.abc import Iterator

from bot.orders.phrases.shares import PRICE, SHARE, sell_all
from bot.orders.phrases.trains import spell_train
from bot.orders.reading import slots
from bot.orders.reading.patterns import Line
from bot.orders.refusals import Mendable
from bot.orders.words import Meant, Speaker, Words
from engine.choices import Amounts, example_of
from engine.errors import IllegalMove
from engine.game import Game
from engine.moves import BuyTrain, Move, SellShares
from engine.titles.t1876v2.assistance import AnswerCall, BuyWithHelp, Contribute
from engine.titles.t1876v2.homes import ChooseHomes
from engine.titles.t1876v2.stock import PanicSell

WORDS = Words()

_PANIC = "panic [-] sell|dump"


@WORDS.phrase(PanicSell, f"{_PANIC} [<shares>] [{SHARE}] [of] <company> [{SHARE}]", hurts=True)
def panic_sell(seat: Speaker, company: str, shares: int | None = None) -> list[Move]:
    held = seat.game.players[seat.player].shares.get(company, 1)
    return [PanicSell(company, count) for count in (range(1, held + 1) if shares is None else [shares])]


@WORDS.phrase(PanicSell, f"{_PANIC} all [of] <company> [{SHARE}]", hurts=True)
def panic_sell_all(seat: Speaker, company: str) -> list[Move]:
    return [PanicSell(company, seat.game.players[seat.player].shares.get(company, 1))]


@WORDS.spelling(PanicSell)
def spell_panic(game: Game, move: PanicSell) -> str:
    return f"panic sell {move.count} {move.company}"


@WORDS.phrase(
    BuyWithHelp,
    f"buy (<train> | train | it) {{from (<bank> | <source> | <company>) | {PRICE}}} with [shareholder] help|assistance",
    "(call | ask) [[on] shareholder] for help",
    f"buy (<train> | train) with help {{from (<bank> | <source> | <company>) | {PRICE}}}",
    "offer <company> <price:number> for [its] <train> [,] with help",
    hurts=True,
)
def buy_with_help(
    seat: Speaker, train: str = "", bank: bool = False, source: str = "", company: str = "", price: int | None = None
) -> list[Meant]:
    sellers = ["bank"] if bank else ["bank", "pool"]
    if company or source:
        sellers = [company or source]
    offers = [(offer, example_of(offer)) for offer in seat.choices(BuyWithHelp)]
    fitting = [o for o, m in offers if isinstance(m, BuyWithHelp) and m.source in sellers and train in ("", m.train)]
    if price is not None:
        fitting = [Amounts(getattr(offer, "move", offer), "price", price, price).at(price) for offer in fitting]
    if fitting or not train:
        return fitting
    return [BuyWithHelp(train, sellers[0], price or seat.game.depot.card(train).price)]


@WORDS.phrase(BuyTrain, "buy <train> [from <bank>]")
def buy_or_call(seat: Speaker, train: str, bank: bool = False) -> list[Move]:
    """Help is never filled in, but a president who is short is told of it."""
    for move in seat.choices(BuyWithHelp):
        if isinstance(move, BuyWithHelp) and move.train == train:
            cash, money = seat.game.companies[seat.company].cash, seat.game.money
            reason = f"{seat.company} has {money(cash)}; a {train}-train costs {money(move.price)}."
            asks = (
                f"To call {money((move.price - cash) // 10)} on each share and pay the rest yourself, say 'with help'."
            )
            raise Mendable(f"{reason} {asks}", spell_help(seat.game, move))
    return []


@WORDS.spelling(BuyWithHelp)
def spell_help(game: Game, move: BuyWithHelp) -> str:
    seller = move.source if move.source in ("bank", "pool") else f"{move.source} for {move.price}"
    return f"buy {spell_train(move.train)} from {seller} with help"


WORDS.means(
    Contribute(),
    "contribute",
    "pay (call | up | share | part | rest)",
    "contribute share|part|rest",
    "keep holding|share|them",
)
WORDS.question(AnswerCall, yes="contribute")


@WORDS.phrase(Contribute, "pay [it]", "pay|contribute <number>")
def pay_call(seat: Speaker, number: int | None = None) -> list[Move]:
    """At any other step these words are about a dividend."""
    game, step = seat.game, seat.game.step
    if not isinstance(step, AnswerCall):
        return []
    if number not in (None, step.owed(game)):
        raise IllegalMove(f"The call on your shares comes to {game.money(step.owed(game))}.")
    return [Contribute()]


@WORDS.phrase(Contribute, "pay|contribute <number> (a | per | for each | on each) share")
def pay_by_the_share(seat: Speaker, number: int) -> list[Move]:
    step = seat.game.step
    if not isinstance(step, AnswerCall):
        return []
    if number != step.call:
        raise IllegalMove(f"The call is {seat.game.money(step.call)} a share.")
    return [Contribute()]


@WORDS.phrase(SellShares, "sell|dump (all | them [all] | it all | holding)")
def sell_out(seat: Speaker) -> list[Move]:
    """A call is about one company, which then need not be named."""
    step = seat.game.step
    if not isinstance(step, AnswerCall):
        raise IllegalMove("Say which company's shares you sell.")
    return list(sell_all(seat, step.company))


@WORDS.slot("hexes")
def hexes(line: Line, at: int) -> Iterator[tuple[int, tuple[str, ...]]]:
    named: tuple[str, ...] = ()
    while len(named) < 9 and (found := max(slots.hex(line, at), default=None)):
        at, named = found[0], (*named, found[1])
        yield at, named
        while line.word(at) in (",", "and", "&"):
            at += 1


@WORDS.phrase(ChooseHomes, "[place|choose|take] home [station|token] [at|in|on | :] <hexes>")
def choose_homes(seat: Speaker, hexes: tuple[str, ...]) -> list[Move]:
    return [move for move in seat.choices(ChooseHomes) if sorted(move.hexes) == sorted(hexes)] or [ChooseHomes(hexes)]


@WORDS.spelling(ChooseHomes)
def spell_homes(game: Game, move: ChooseHomes) -> str:
    return f"home at {' and '.join(move.hexes)}"
