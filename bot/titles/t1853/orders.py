"""1853's contracts, its deck, hired builders, credit and the Elephant."""

from collections.abc import Iterator
from itertools import product

from bot.orders.phrases import trains
from bot.orders.phrases.shares import BUY, PRICE, SHARE
from bot.orders.reading import slots
from bot.orders.reading.patterns import Line
from bot.orders.refusals import Mendable
from bot.orders.words import Meant, Speaker, Words
from engine.choices import Amounts
from engine.errors import IllegalMove
from engine.game import Game
from engine.moves import BuyTrain, Move, Pass
from engine.titles.t1853.contracts import Contract, cities_by_hex
from engine.titles.t1853.dealing import BuyAvailable, BuyDrawn, Draw, DrawnCard, PutUp
from engine.titles.t1853.operating import BuyOnCredit
from engine.titles.t1853.port import DismissBuilder, HireBuilder
from engine.titles.t1853.stock import CallExtraRound, ElephantSale, ExtraRound, SellElephant

WORDS = Words()

Cities = tuple[tuple[str, str], ...]
_LONGEST_LIST = 12


def _past(line: Line, at: int, *words: str) -> int:
    while line.word(at) in words:
        at += 1
    return at


@WORDS.slot("cities")
def contract_cities(line: Line, at: int) -> Iterator[tuple[int, Cities]]:
    """`Calcutta EIR, Patna (EIR) and Delhi`: a city, and perhaps whose share is wanted for it."""
    named: Cities = ()
    while len(named) < _LONGEST_LIST and (city := max(slots.hex(line, at), default=None)):
        firm = max(slots.company(line, _past(line, city[0], "for", "with", ":", "-", "/")), default=None)
        # "Madras" is part of a company's name too, but after a city it is the next city.
        at, company = firm if firm and not any(slots.hex(line, city[0])) else (city[0], "")
        named += ((city[1], company),)
        yield at, named
        at = _past(line, at, ",", "and", ";")


@WORDS.slot("companies")
def companies(line: Line, at: int) -> Iterator[tuple[int, tuple[str, ...]]]:
    named: tuple[str, ...] = ()
    while len(named) < _LONGEST_LIST and (firm := max(slots.company(line, at), default=None)):
        named += (firm[1],)
        yield firm[0], named
        at = _past(line, firm[0], ",", "or", "/")


_LEAST = -1  # in the place of a bond


@WORDS.slot("least")
def least_bond(line: Line, at: int) -> Iterator[tuple[int, int]]:
    if line.word(at) in ("min", "minimum", "least", "lowest"):
        yield at + 1, _LEAST


_AMOUNT = "(<bond:number> | <bond:least>)"
_BOND = f"[, | ; | . | -] [and|with] (bond [of|is | : | -] {_AMOUNT} | {_AMOUNT} bond)"


@WORDS.phrase(
    Contract,
    f"[my] (contract [bid] | bid | cities) [for|is | :] <cities> [{_BOND} | [, | ; | . | -] <bond:price>]",
    f"[contract [bid] [:]] {_BOND} [, | ; | .] [for|on | :] <cities>",
    "[my] (contract [bid] | bid) [is | :] <bond:number> [, | ; | .] [for|on | :] <cities>",
    f"<cities> {_BOND}",
)
def contract(seat: Speaker, cities: Cities, bond: int | None = None) -> list[Meant]:
    known = cities_by_hex(seat.game)
    ways = ([company] if company or hex not in known else known[hex].companies for hex, company in cities)
    bids = [tuple(zip((hex for hex, _ in cities), firms, strict=True)) for firms in product(*ways)][:64]
    least = sum(known[hex].bond for hex, _ in cities if hex in known)
    if bond is not None:
        return [Contract(bid, least if bond == _LEAST else bond) for bid in bids]
    return [Amounts(Contract(bid, 0), "bond", least, seat.game.players[seat.player].cash) for bid in bids[:1]]


@WORDS.spelling(Contract)
def spell_contract(game: Game, move: Contract) -> str:
    known = cities_by_hex(game)
    cities = (f"{known[hex].name if hex in known else hex} {company}" for hex, company in move.cities)
    return f"contract {', '.join(cities)}, bond {move.bond}"


_DRAW = f"(draw [card | {SHARE} | top card] | take [top] card) [from deck]"


@WORDS.phrase(
    Draw,
    _DRAW,
    f"{_DRAW} [,] [and] buy [it] if [it is] <companies> [[,] (else|otherwise) put [it] up]",
)
def draw(seat: Speaker, companies: tuple[str, ...] = ()) -> list[Move]:
    return [Draw(companies)]


@WORDS.spelling(Draw)
def spell_draw(game: Game, move: Draw) -> str:
    return f"draw, buy if {' or '.join(move.buy_if)}" if move.buy_if else "draw"


WORDS.shorthand("buy", "buy it", after=Draw)
WORDS.means(BuyDrawn(), "buy it", "keep|take it", "buy|keep|take (card | drawn share)")
WORDS.means(PutUp(), "put it up", "put [card|share] up", "put it (in|into|to) available", "leave it")
WORDS.question(DrawnCard, yes="buy it", no="put it up")


@WORDS.phrase(BuyDrawn, f"{BUY} [1] <company> [{SHARE}]")
def buy_drawn_by_name(seat: Speaker, company: str) -> list[Move]:
    step = seat.game.step
    return [BuyDrawn()] if isinstance(step, DrawnCard) and step.card == company else []


@WORDS.phrase(
    BuyAvailable,
    f"{BUY} [1|one] [{SHARE} of] <company> [{SHARE}] [from available [{SHARE}|area]]",
    f"{BUY} [1|one] available <company> [{SHARE}]",
)
def buy_available(seat: Speaker, company: str) -> list[Move]:
    return [BuyAvailable(company)]


@WORDS.spelling(BuyAvailable)
def spell_buy_available(game: Game, move: BuyAvailable) -> str:
    return f"buy {move.company} from available"


@WORDS.phrase(HireBuilder, "hire|appoint <company> [as builder | to build]", "builder <company>")
def hire(seat: Speaker, company: str) -> list[Move]:
    return [HireBuilder(company)]


@WORDS.spelling(HireBuilder)
def spell_hire(game: Game, move: HireBuilder) -> str:
    return f"hire {move.company}"


WORDS.means(DismissBuilder(), "dismiss builder", "fire|sack|release builder")


@WORDS.phrase(
    BuyOnCredit,
    f"buy|take|get [<train> | train | it | one] [from (<bank> | <source>)] [{PRICE}] on|with credit",
    hurts=True,
)
def buy_on_credit(
    seat: Speaker, train: str = "", bank: bool = False, source: str = "", price: int | None = None
) -> list[Move]:
    source = "bank" if bank else source
    offers = seat.choices(BuyOnCredit)
    fitting = [m for m in offers if train in ("", m.train) and source in ("", m.source) and price in (None, m.price)]
    if fitting or not train:
        return fitting
    return [BuyOnCredit(train, source or "bank", price or seat.game.depot.card(train).price)]


@WORDS.phrase(BuyTrain, "buy <train> [from <bank>]")
def buy_or_borrow(seat: Speaker, train: str, bank: bool = False) -> list[Move]:
    """Credit is never filled in, but a manager who is short is told of it."""
    for move in seat.choices(BuyOnCredit):
        if move.train == train:
            cash, money = seat.game.companies[seat.company].cash, seat.game.money
            reason = f"{seat.company} has {money(cash)}; a {train}-train costs {money(move.price)}."
            asks = f"To have it owe the other {money(move.price - cash)}, say 'on credit'."
            raise Mendable(f"{reason} {asks}", spell_credit(seat.game, move))
    return []


@WORDS.spelling(BuyOnCredit)
def spell_credit(game: Game, move: BuyOnCredit) -> str:
    return f"buy {trains.spell_train(move.train)} from {move.source} on credit"


@WORDS.phrase(
    SellElephant,
    f"sell|offer elephant {{to <player> | {PRICE}}}",
    f"sell|offer <player> elephant [{PRICE}]",
    f"offer it to <player> [{PRICE}]",
)
def sell_elephant(seat: Speaker, player: int | None = None, price: int | None = None) -> list[Meant]:
    if player is None:
        raise IllegalMove("Say to whom you offer the Elephant, and for how much.")
    if price is None:
        return [offer for offer in seat.choices(SellElephant) if offer.move.buyer == player] or [
            SellElephant(player, 1)
        ]
    return [SellElephant(player, price)]


@WORDS.spelling(SellElephant)
def spell_sell_elephant(game: Game, move: SellElephant) -> str:
    return f"sell Elephant to {game.name(move.buyer)} for {move.price}"


WORDS.skip(
    SellElephant,
    "(keep|retain|hold | (hang|hold) (on to | onto)) elephant",
    "no elephant sale",
    "(not | dont | do not) sell elephant",
)
WORDS.shorthand(f"<player> can have elephant {PRICE}", "sell elephant to {player} {price}")
WORDS.question(ElephantSale, no="keep Elephant")
WORDS.means(
    CallExtraRound(), "extra OR", "[call] [for] (extra|another | one more) (or | [operating] round)", "use elephant"
)
WORDS.skip(CallExtraRound, "no extra (or | [operating] round)")
WORDS.question(ExtraRound, yes="extra OR", no="no extra OR")


@WORDS.phrase(SellElephant, "keep it")
def keep_elephant(seat: Speaker) -> list[Move]:
    """No skip, which would give way to the same words for a drawn card."""
    return [Pass()] if isinstance(seat.game.step, ElephantSale) else []


@WORDS.spelling(Pass)
def spell_pass(game: Game, move: Pass) -> str | None:
    return {ElephantSale: "keep Elephant", ExtraRound: "no extra OR"}.get(type(game.step))
