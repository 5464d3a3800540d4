"""A turn in a stock round. Cash and certificates are both scarce, so a purchase is judged by what it makes of them."""

from collections.abc import Sequence

from bot.player.floating import launches
from bot.player.hints import Advice
from bot.player.lookahead import LEAST_GAIN, MOST_MOVES, Trial, attempt
from bot.player.reasons import reason_for, reason_to_pass, reason_to_swap
from bot.player.trials import moves_of, spread
from bot.player.valuation import Valuer
from engine.game import Game
from engine.game.step import PASS
from engine.moves import Move, Par, SellShares

MOST_PARS = 4  # prices that are tried for the best company
MOST_SALES = 4  # that are made for one purchase
SWAP_MARGIN = 20


def choose(valuer: Valuer, moves: Sequence[Move]) -> Advice:
    game, seat = valuer.game, valuer.seat
    sales = _sales(valuer, game, moves)
    sale = max(sales, key=lambda trial: trial.gain, default=None)
    purchase = _best_purchase(valuer, game, moves)
    if sale and sale.gain > SWAP_MARGIN:
        return Advice(sale.move, reason_for(game, seat, sale, None))
    if swap := _swap(valuer, sales, purchase):
        return swap
    if purchase and purchase.gain >= LEAST_GAIN:
        return Advice(purchase.move, reason_for(game, seat, purchase, None))
    forced = max(filter(None, (sale, purchase)), key=lambda trial: trial.gain, default=None)
    if PASS in moves or forced is None:
        return Advice(PASS, reason_to_pass(game, seat, purchase))
    return Advice(forced.move, reason_for(game, seat, forced, None))


def _sales(valuer: Valuer, game: Game, moves: Sequence[Move]) -> list[Trial]:
    """Of each company, the least and the most that can be sold."""
    by_company: dict[str, list[Move]] = {}
    for move in moves:
        if isinstance(move, SellShares):
            by_company.setdefault(move.company, []).append(move)
    return [attempt(valuer, game, move) for sales in by_company.values() for move in spread(sales, 2)]


def _best_purchase(valuer: Valuer, game: Game, moves: Sequence[Move]) -> Trial | None:
    others = [move for move in moves if move != PASS and not isinstance(move, Par | SellShares)]
    trials = [attempt(valuer, game, move) for move in spread(others, MOST_MOVES)]
    trials += _starts(valuer, game, [move for move in moves if isinstance(move, Par)])
    return max(trials, key=lambda trial: _yield(valuer, game, trial), default=None)


def _starts(valuer: Valuer, game: Game, pars: Sequence[Par]) -> list[Trial]:
    """First the company, at a price that the player could float it at, and then the price."""
    cash = game.players[valuer.seat].cash
    prices: dict[str, list[Par]] = {}
    for par in sorted(pars, key=lambda par: par.price):
        company = game.companies[par.company]
        to_float = game.shares.within(company, game.by_players(game.rules.float_percent))
        if par.company not in prices or game.shares.amount(company, to_float, par.price) <= cash:
            prices.setdefault(par.company, []).append(par)
    if not prices:
        return []
    dearest = {name: attempt(valuer, game, each[-1]) for name, each in prices.items()}
    best = max(dearest, key=lambda name: dearest[name].gain)
    return [dearest[best], *(attempt(valuer, game, par) for par in spread(prices[best], MOST_PARS)[:-1])]


def _free_cash(game: Game, seat: int) -> int:
    """What is not needed to float the player's companies."""
    return game.players[seat].cash - sum(each.cost for each in launches(game).values() if each.backer == seat)


def _yield(valuer: Valuer, game: Game, trial: Trial) -> float:
    """The gain on the cash that it uses or, for a player with more cash than room, on the room."""
    seat, player = valuer.seat, game.players[valuer.seat]
    if trial.gain < LEAST_GAIN:
        return trial.gain - LEAST_GAIN
    cash = _free_cash(game, seat)
    spent = cash - _free_cash(trial.after, seat)
    if spent <= 0:
        return trial.gain
    room = max(1, game.shares.limit_for(player) - game.shares.certificates(player))
    to_come = sum(each.shares for name, each in launches(trial.after).items() if each.backer == seat)
    return trial.gain / max(spent, cash / room * (1 + to_come))


def _swap(valuer: Valuer, sales: Sequence[Trial], purchase: Trial | None) -> Advice | None:
    """Sell the poorest holdings, if that pays for something much better than can be had now."""
    game, seat = valuer.game, valuer.seat
    if getattr(game.step, "bought", None) or not sales:
        return None
    to_beat = max(0, purchase.gain if purchase else 0) + SWAP_MARGIN
    position, first = game, None
    for _ in range(MOST_SALES):
        sale = _cheapest(valuer, position, sales)
        first, position = first or sale, sale.after
        moves = moves_of(position, seat, list(position.step.choices(position, seat)))
        moves = [move for move in moves if valuer.hints.considers(position, seat, move)]
        is_first = sale is first
        wanted = _best_purchase(valuer, position, [move for move in moves if is_first or isinstance(move, Par)])
        if wanted and wanted.gain > to_beat and (purchase is None or wanted.move != purchase.move):
            return Advice(first.move, reason_to_swap(game, seat, first, wanted))
        if all(company.started or company.minor for company in game.companies.values()):
            break
        if not (sales := _sales(valuer, position, moves)):
            break
    return None


def _cheapest(valuer: Valuer, game: Game, sales: Sequence[Trial]) -> Trial:
    """The sale that loses least for the cash that it raises."""
    cash, so_far = game.players[valuer.seat].cash, valuer.gain(game)
    return max(sales, key=lambda sale: (sale.gain - so_far) / max(1, sale.after.players[valuer.seat].cash - cash))
