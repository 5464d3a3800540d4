"""Rules of thumb for the computer player in 1837."""

from bot.player.hints import Advice, Hints
from engine.game import Game
from engine.game.step import PASS
from engine.moves import Bid, BuyTrain, Move
from engine.rounds.stock import StockTurn
from engine.state import Company
from engine.titles.t1837.auction import BiddingStep, unsold
from engine.titles.t1837.joining import Invitation, parent_of
from engine.titles.t1837.parts import BuyLeftover, Figures, Join, StayOut, Surrender, is_coal
from engine.titles.t1837.stock import leftovers
from engine.titles.t1837.trains import BuyTrains1837

RAILWAY_ROUNDS = 4  # of a mountain railway's income that it is worth paying for


class Hints1837(Hints):
    def advice(self, game: Game, seat: int) -> Advice | None:
        match step := game.step:
            case BiddingStep():
                return _bid(game, seat, step)
            case StockTurn() if items := [move for move in game.choices(seat) if isinstance(move, BuyLeftover)]:
                best = max(items, key=lambda move: _worth(game, move.item) / leftovers(game)[move.item])
                return Advice(best, f"It costs {game.money(leftovers(game)[best.item])}, and no share is sold before.")
            case Invitation(name):
                return _exchange(game, game.companies[name])
            case BuyTrains1837(name) if game.companies[name].minor and not game.companies[name].trains:
                return _first_train(game, seat, game.companies[name])
        return None

    def considers(self, game: Game, seat: int, move: Move) -> bool:
        return not isinstance(move, Surrender)

    def can_use(self, game: Game, company: Company, train: str) -> bool:
        if train not in Figures.of(game).goods_trains or is_coal(game, company.id):
            return True
        return any(hex in Figures.of(game).mines for hex, _ in game.board.reach(company.id).stops)


def _worth(game: Game, item: str) -> int:
    """The share that it becomes, and what its railway pays meanwhile."""
    small = Figures.of(game).small.get(item)
    railway = game.edition.privates.get(small.railway if small else item)
    income = RAILWAY_ROUNDS * railway.income if railway else 0
    return income + (parent_of(game, item).par or max(game.edition.pars) if small else 0)


def _bid(game: Game, seat: int, step: BiddingStep) -> Advice:
    """Prices are scaled to the money that is left to chase what is left."""
    cash = game.players[seat].cash
    scale = min(1, sum(player.cash for player in game.players) / sum(_worth(game, item) for item in unsold(game)))
    limits = {item: max(least, int(scale * _worth(game, item))) for item, least in unsold(game).items()}
    bids = [Bid(item, least) for item, least in step.least_bids(game).items() if least <= min(cash, limits[item])]
    if not bids:
        return Advice(PASS, f"Nothing is worth its price with {game.money(cash)} in hand.")
    bid = max(bids, key=lambda bid: _worth(game, bid.lot) / max(bid.amount, 1))
    return Advice(bid, f"{bid.lot} is worth up to {game.money(limits[bid.lot])}.")


def _exchange(game: Game, small: Company) -> Advice:
    if is_coal(game, small.id) and small.trains and small.revenue:
        return Advice(StayOut(small.id), f"It still earns {game.money(small.revenue)} a turn by itself.")
    parent = parent_of(game, small.id)
    return Advice(Join(small.id), f"A {parent.id} share is worth {game.money(game.market.price(parent))}.")


def _first_train(game: Game, seat: int, small: Company) -> Advice | None:
    goods = Figures.of(game).goods_trains
    for move in game.choices(seat):
        if isinstance(move, BuyTrain) and (move.train in goods) == is_coal(game, small.id):
            return Advice(move, f"It earns nothing without a train, and this one costs {game.money(move.price)}.")
    return None


HINTS = Hints1837()
