"""Buying and discarding trains."""

from collections.abc import Iterator

from msgspec.structs import replace

from bot.orders.phrases.track import NONE, USING
from bot.orders.reading.patterns import Line, compile_pattern
from bot.orders.reading.slots import Found
from bot.orders.refusals import Mendable
from bot.orders.words import Meant, Speaker, Words
from engine.choices import Amounts
from engine.errors import IllegalMove, with_article
from engine.game import Game
from engine.moved import keep_old_names
from engine.moves import Bankrupt, BuyTrain, Discard, Dividend, Move

WORDS = Words()

_BUY = "([force|forced|emergency] buy|purchase [:] | train : [buy])"
_DETAILS = (
    "{[from|off] (<bank> | <source> | <company>) | <price> [each] | [,] <with_cash> | "
    "[,] (trading | (with|and) trade) [-] [in] [of] <trade_in:train> | "
    f"(with|plus|and | +) <warranties> | for|at <extreme> | {USING}}}"
)


_OWN_MONEY = compile_pattern(
    "(with|using|from|adding | out of) (my | president|director [s]) [own] (cash|money|funds|pocket) | out of pocket"
    " | [and] [ill | i [will]] (pay|cover | make up) (difference|rest|shortfall) | with president|director [s] help",
    {},
)


@WORDS.slot("with_cash")
def own_money(line: Line, at: int) -> Found[bool]:
    return ((end, True) for end, _ in _OWN_MONEY.match(line, [(at, ())]))


_ALL_IN = compile_pattern(
    "all [of] [(its|our|company) [s]] (cash|money) | everything [it has] | max|maximum [price]", {}
)


@WORDS.slot("extreme")
def dearest_or_cheapest(line: Line, at: int) -> Found[str]:
    """A price between companies, as in `for all its cash`."""
    yield from ((end, "high") for end, _ in _ALL_IN.match(line, [(at, ())]))
    if line.word(at) in ("min", "minimum"):
        yield at + 1, "low"


@WORDS.slot("warranties")
def nothing_extra(line: Line, at: int) -> Found[int]:
    """A title that sells something with a train reads it in a slot of this name."""
    return iter(())


keep_old_names(__name__, paid_warranties="bot.titles.t1862.orders:paid_warranties")


@WORDS.phrase(
    BuyTrain,
    f"{_BUY} ([new|first|next|last] <train> | [one] [new|next] train) {_DETAILS}",
    f"{_BUY} <times:how_many_trains> [new|more] <train:trains> {_DETAILS}",
    f"(get|grab|take | pick up) [new|first|next|last] <train:plain_train> {_DETAILS}",
    f"{_BUY} <train> x <times:count> {_DETAILS}",
    f"{_BUY} <company> (<train> | train) {_DETAILS}",
    f"(get|grab|take | pick up) <times:how_many_trains> [new|more] <train:trains> {_DETAILS}",
    f"{_BUY} <times:how_many_trains> more train {_DETAILS}",
    f"(another | <times:how_many_trains> more) <train:trains> {_DETAILS}",
    f"({_BUY} | get) second|third|fourth <train> {_DETAILS}",
    "move|transfer|shift|bring <train> [over|across] from <company> [<price> | for|at <extreme>]",
    "(trade|exchange|swap|upgrade) [in] <trade_in:train> [in] (for|to|towards) <train> [<price>]",
    "trade in <trade_in:train> [,] [and] buy <train> [<price>]",
    f"use <using:private> [power] [to|and] buy <train> {_DETAILS}",
)
def buy(
    seat: Speaker,
    train: str = "",
    bank: bool = False,
    source: str = "",
    company: str = "",
    price: int | None = None,
    with_cash: bool = False,
    trade_in: str = "",
    warranties: int = 0,
    using: str = "",
    extreme: str = "",
) -> list[Meant]:
    game = seat.game
    if source not in ("", "pool"):
        raise IllegalMove("Trains are bought from the bank, the pool or a company.")
    seller = company or source
    if not seller and (bank or trade_in or using):
        seller = "bank"
    asked = BuyTrain(train, seller, price or 0, trade_in, False, using, warranties)
    plain = list(_purchases(seat, asked, price))
    if extreme:
        plain = [_at_extreme(meant, extreme) for meant in plain]
    if with_cash:
        return seat.prefer(_purchases(seat, replace(asked, with_cash=True), price), plain)
    moves = plain if not bank else seat.prefer(plain, _purchases(seat, replace(asked, source="pool"), price))
    if not any(map(seat.allows, moves)):
        for move in _purchases(seat, replace(asked, with_cash=True), price):
            if isinstance(move, BuyTrain) and seat.allows(move):
                cash, purse = game.companies[seat.company].cash, game.players[seat.player].cash
                train = with_article(f"{move.train}-train")
                costs = f"{seat.company} has {game.money(cash)}; {train} costs {game.money(move.price)}."
                asks = f"To pay the other {game.money(move.price - cash)} out of your own {game.money(purse)}"
                raise Mendable(f"{costs} {asks}, say 'with my cash'.", spell_buy(game, move))
    return moves


def _at_extreme(meant: Meant, extreme: str) -> Move:
    if not isinstance(meant, Amounts):
        return meant
    return meant.at(meant.high if extreme == "high" else meant.low)


def _purchases(seat: Speaker, asked: BuyTrain, price: int | None) -> Iterator[Meant]:
    """The purchase with its blanks filled in, in every way. No seller means the bank or the pool."""
    game = seat.game
    for source in [asked.source] if asked.source else ["bank", "pool"]:
        if source == "bank":
            stock = [form.name for card in game.depot.on_sale() for form in card.forms]
        else:
            stock = [train.label for train in game.depot.stock_of(source)]
        # A train named without stars is whichever of that name there is, unless one has no warranty.
        alike = [label for label in dict.fromkeys(stock) if asked.train in ("", label, label.rstrip("*"))]
        if not alike and not asked.source and any(train.name == asked.train for train in game.state.train_pool):
            continue
        for label in [asked.train] if asked.train in stock or (asked.train and not alike) else alike:
            move = replace(asked, train=label, source=source)
            yield from [move] if price is not None else _priced(seat, move)


def _priced(seat: Speaker, move: BuyTrain) -> list[Meant]:
    card = seat.game.depot.card(move.train)
    usual = replace(move, price=card.price - card.trade_in.get(move.trade_in, 0))
    if move.source in ("bank", "pool") and not move.using:
        return [usual]
    offers = [c for c in seat.choices(BuyTrain) if replace(c.move if isinstance(c, Amounts) else c, price=0) == move]
    return offers or [usual]


@WORDS.phrase(BuyTrain, f"{_BUY} <count> trains")
def buy_unclearly(seat: Speaker, count: int) -> list[Meant]:
    """`buy 2 trains` is two trains to one player, and a 2-train to another."""
    on_sale = [form.name for card in seat.game.depot.on_sale() for form in card.forms]
    reason = f"I cannot tell if that means {count} trains or a {count}-train."
    raise Mendable(reason, f"buy {count} {spell_train(on_sale[0])}" if on_sale else "")


WORDS.shorthand("<train>", "buy {train}", after=BuyTrain)
WORDS.shorthand("<count:how_many_trains> <train:trains>", "buy {count} {train}", after=BuyTrain)
WORDS.shorthand("[new] <train:plain_train> [from <bank>]", "buy {train}", after=Dividend)
WORDS.shorthand("<count:how_many_trains> <train:plain_train> [from <bank>]", "buy {count} {train}", after=Dividend)
WORDS.label(BuyTrain, "buy", "train")
WORDS.hints(BuyTrain, "b get grab acquire bought max maximum min minimum second third")
WORDS.skip(
    BuyTrain, "no|skip|pass [on] [buying] train [purchase|step]", "buy no train", f"(train [purchase] | buy) {NONE}"
)


def spell_train(name: str) -> str:
    if name.endswith("T"):
        return f"{name} tank"  # or it would be taken for the plain train of that number
    return f"{name}T" if name.isdecimal() else name


@WORDS.spelling(BuyTrain)
def spell_buy(game: Game, move: BuyTrain) -> str:
    if move.trade_in:
        return f"trade in {spell_train(move.trade_in)} for {spell_train(move.train)}"
    seller = move.source if move.source in ("bank", "pool") else f"{game.name(move.source)} for {move.price}"
    words = [f"buy {spell_train(move.train)} from {seller}"]
    if move.with_cash:
        words.append("with my cash")
    if move.using:
        words.append(f"using {move.using}")
    return " ".join(words)


_DISCARD = "discard|scrap|drop|dump (<train> | <times:how_many_trains> <train:trains> | train)"


@WORDS.phrase(Discard, _DISCARD)
@WORDS.phrase(Discard, f"{_DISCARD} from <company>", anytime=True)
def discard(seat: Speaker, train: str = "", company: str = "") -> list[Move]:
    game = seat.game
    other = company if company != game.step.acts_for() else ""
    legal = [move for move in game.choices(seat.player) if isinstance(move, Discard) and move.company == other]
    offered: list[Move] = [move for move in legal if train in ("", move.train.rstrip("*"))]
    return [Discard(train, other)] if Discard(train, other) in offered or (train and not offered) else offered


@WORDS.spelling(Discard)
def spell_discard(game: Game, move: Discard) -> str:
    words = f"discard {spell_train(move.train)}"
    return f"{words} from {move.company}" if move.company else words


WORDS.means(Bankrupt(), "bankrupt", "[go|declare] (bankrupt|bankruptcy)", hurts=True)
