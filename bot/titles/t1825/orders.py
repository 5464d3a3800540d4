"""1825's fixed pars, its privates, receivership, double heading and tank engines."""

import re

from bot.orders.phrases import runs, shares, trains
from bot.orders.phrases.shares import BUY, SHARE
from bot.orders.reading import slots
from bot.orders.reading.patterns import Line
from bot.orders.reading.slots import Found
from bot.orders.words import Sense, Speaker, Words, in_shares
from engine.errors import IllegalMove
from engine.game import Game
from engine.mechanics.borrowing import BorrowTrain
from engine.moves import BuyTrain, Discard, Move, Par, Run, SellShares
from engine.titles.t1825.parts import SellPrivate, is_minor, train_of
from engine.titles.t1825.routes import PAIRED
from engine.titles.t1825.search import routes_of
from engine.titles.t1825.stock import fetches

WORDS = Words()

# Shares and privates


@WORDS.phrase(Par, f"{BUY} <company>")
def buy_unstarted(seat: Speaker, company: str) -> list[Move]:
    """A major has only one par, so there is nothing else that this could mean."""
    game, firm = seat.game, seat.game.company(company)
    if firm.started or is_minor(game, firm):
        return []
    return [Par(company, game.shares.pars(firm)[0])]


@WORDS.remark(Par)
def still_to_form(seat: Speaker, move: Par) -> str:
    game, company = seat.game, seat.game.companies[move.company]
    if not is_minor(game, company):
        return ""
    cost = game.shares.amount(company, game.shares.president_shares(company), move.price)
    lack = train_of(game, company).price - cost
    needs = f"it needs {game.money(lack)} more to form" if lack > 0 else "that is enough for it to form"
    return f"The director's 40% of {company.id} costs {game.money(cost)}, and {needs}."


@WORDS.phrase(SellPrivate, "sell|dump [private] <private> [back] [to bank|pool|market] [[at|for] <price:number>]")
def sell_private(seat: Speaker, private: str, price: int | None = None) -> list[Move]:
    game = seat.game
    if price not in (None, fetches(game, private)):
        raise IllegalMove(f"The bank pays {game.money(fetches(game, private))} for {private}, not {game.money(price)}.")
    return [SellPrivate(private)]


@WORDS.spelling(SellPrivate)
def spell_private_sale(game: Game, move: SellPrivate) -> str:
    return f"sell {move.private} to the bank"


_RECEIVERSHIP = "[,] [in|into|to] receivership"


@WORDS.phrase(SellShares, f"sell|dump (<count:shares> | all) [{SHARE}] [of] <company> [{SHARE}] {_RECEIVERSHIP}")
def sell_out(seat: Speaker, company: str, count: int | None = None) -> list[Move]:
    if count is None:
        return list(shares.sell_all(seat, company))
    return [SellShares(company, in_shares(seat.game, company, count))]


def leaves_no_director(game: Game, sale: SellShares) -> bool:
    company = game.company(sale.company)
    if not isinstance(company.president, int) or company.president not in game.step.actors(game):
        return False
    director, size = game.players[company.president], game.shares.president_shares(company)
    return director.shares[company.id] - sale.count < size > game.shares.largest_other_holding(director, company)


@WORDS.caution(SellShares)
def mind_receivership(seat: Speaker, move: SellShares, sense: Sense) -> str:
    if sense.phrase.meaning is sell_out or not leaves_no_director(seat.game, move):
        return ""
    return f"That sale leaves {move.company} with no director, in receivership."


@WORDS.spelling(SellShares)
def spell_sale(game: Game, move: SellShares) -> str | None:
    return f"{shares.spell_sell(game, move)} into receivership" if leaves_no_director(game, move) else None


WORDS.signal("courtesy", "on credit")  # a receiver has it unasked

# Trains

_PAIR = (PAIRED, "t", "+", PAIRED, "t")


@WORDS.slot("train")
def train(line: Line, at: int) -> Found[str]:
    """A double-headed route goes by the name of one of its two trains."""
    yield from slots.train(line, at)
    if tuple(line.words[at : at + len(_PAIR)]) == _PAIR:
        yield at + len(_PAIR), PAIRED


WORDS.shorthand("(double [-] head|header|headed | doublehead) [:] <route>", "run 2T+2T {route}")


def _unmistakably(game: Game, order: str) -> str:
    """Where there are tank engines, `3T` could be either."""
    return re.sub(r"\b(\d)T\b(?! tank)", lambda t: f"{t[1]}-train" if t[0] in game.edition.trains else t[0], order)


@WORDS.spelling(Run)
def spell_run(game: Game, move: Run) -> str:
    orders = []
    for route in move.routes:
        order = runs.spell_run(game, Run((route,)))
        orders.append(order.replace("2T", "2T+2T", 1) if routes_of(game).engines(route) > 1 else order)
    return _unmistakably(game, "; ".join(orders)) or runs.spell_run(game, move)


@WORDS.spelling(BuyTrain)
def spell_purchase(game: Game, move: BuyTrain) -> str:
    return _unmistakably(game, trains.spell_buy(game, move))


@WORDS.spelling(Discard)
def spell_discard(game: Game, move: Discard) -> str:
    return _unmistakably(game, trains.spell_discard(game, move))


@WORDS.spelling(BorrowTrain)
def spell_lease(game: Game, move: BorrowTrain) -> str:
    return _unmistakably(game, f"lease {trains.spell_train(move.train)}")
