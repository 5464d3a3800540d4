"""A turn in a stock round. Cash and certificates are both scarce, so a purchase is judged by what it makes of them."""

from collections.abc import Sequence

from bot.player.floating import can_float, free_cash, launches
from bot.player.hints import Advice
from bot.player.lookahead import LEAST_GAIN, MOST_MOVES, Trial, attempt
from bot.player.reasons import reason_for, reason_to_pass, reason_to_swap
from bot.player.trials import moves_of, spread
from bot.player.valuation import Valuer
from engine.game import Game
from engine.game.step import PASS
from engine.moves import Move, Par, SellShares

MOST_SALES = 4  # that are made for one purchase
MOST_STARTS = 10
SWAP_MARGIN = 20
DOUBT = 0.2  # of what a sale raises: forecasts differ by so much for no good reason
PRESIDENCY = 120  # what it is worth to decide for a company, beyond what its forecast shows


def choose(valuer: Valuer, moves: Sequence[Move]) -> Advice:
    game, seat = valuer.game, valuer.seat
    has_bought = PASS in moves and getattr(game.step, "bought", None)
    sales = [] if has_bought else _sales(valuer, game, moves)
    sale = max(sales, key=lambda trial: trial.gain, default=None)
    purchase = _best_purchase(valuer, game, moves)
    if sale and sale.gain > SWAP_MARGIN + _reluctance(game, seat, sale.after):
        return Advice(sale.move, reason_for(game, seat, sale, None))
    if swap := _swap(valuer, moves, sales, purchase):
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
        if isinstance(move, SellShares) and not (PASS in moves and _is_nursing(game, valuer.seat, move.company)):
            by_company.setdefault(move.company, []).append(move)
    return [attempt(valuer, game, move) for sales in by_company.values() for move in spread(sales, 2)]


def _is_nursing(game: Game, seat: int, name: str) -> bool:
    """Whether the player has started a company that is yet to operate."""
    company = game.companies[name]
    return company.president == seat and not company.operated


def _reluctance(game: Game, seat: int, after: Game) -> float:
    """What the sales that lead there must gain, to be worth the risk that the forecast is wrong."""
    presidencies = (name for name, company in game.companies.items() if company.president == seat)
    lost = sum(name not in after.companies or after.companies[name].president != seat for name in presidencies)
    return DOUBT * (after.players[seat].cash - game.players[seat].cash) + PRESIDENCY * lost


def _best_purchase(valuer: Valuer, game: Game, moves: Sequence[Move]) -> Trial | None:
    others = [move for move in moves if move != PASS and not isinstance(move, Par | SellShares)]
    others = spread(others, MOST_MOVES) + spread(_starts(game, valuer.seat, moves), MOST_STARTS)
    trials = [attempt(valuer, game, move) for move in others]
    return max(trials, key=lambda trial: _yield(valuer, game, trial), default=None)


def _starts(game: Game, seat: int, moves: Sequence[Move]) -> list[Move]:
    """Others may help to float one company, but not several at once."""
    pars = [move for move in moves if isinstance(move, Par)]
    waiting = launches(game) if pars else {}
    if any(game.companies[name].president == seat for name in waiting):
        return []
    return [par for par in pars if not waiting or can_float(game, par, game.players[seat].cash)]


def _yield(valuer: Valuer, game: Game, trial: Trial) -> float:
    """The gain on the cash that it uses or, for a player with more cash than room, on the room."""
    seat, player = valuer.seat, game.players[valuer.seat]
    if trial.gain < LEAST_GAIN:
        return trial.gain - LEAST_GAIN
    cash = free_cash(game, seat)
    spent = cash - free_cash(trial.after, seat)
    if spent <= 0:
        return trial.gain
    room = max(1, game.shares.limit_for(player) - game.shares.certificates(player))
    to_come = sum(each.shares for name, each in launches(trial.after).items() if each.backer == seat)
    return trial.gain / max(spent, cash / room * (1 + to_come))


def _swap(valuer: Valuer, possible: Sequence[Move], sales: Sequence[Trial], purchase: Trial | None) -> Advice | None:
    """Sell the poorest holdings, if that pays for something much better than can be had now."""
    game, seat = valuer.game, valuer.seat
    if not sales:
        return None
    to_beat = max(0, purchase.gain if purchase else 0) + SWAP_MARGIN
    position, first = game, None
    for _ in range(MOST_SALES):
        sale = _cheapest(valuer, position, sales)
        first, position = first or sale, sale.after
        moves = moves_of(position, seat, [*position.step.choices(position, seat), PASS])
        # Only a company of one's own is worth several sales.
        unlocked = [move for move in moves if move not in possible and (sale is first or isinstance(move, Par))]
        wanted = _best_purchase(valuer, position, unlocked)
        if wanted and wanted.gain > to_beat + _reluctance(game, seat, position):
            return Advice(first.move, reason_to_swap(game, seat, first, wanted))
        if all(company.started or company.minor for company in game.companies.values()):
            break
        if not (sales := _sales(valuer, position, moves)):
            break
    return None


def _cheapest(valuer: Valuer, game: Game, sales: Sequence[Trial]) -> Trial:
    """The sale that loses least for the cash that it raises."""
    seat, so_far = valuer.seat, valuer.gain(game)

    def loss(sale: Trial) -> float:
        raised = max(1, sale.after.players[seat].cash - game.players[seat].cash)
        return (so_far - sale.gain + _reluctance(game, seat, sale.after)) / raised

    return min(sales, key=loss)
