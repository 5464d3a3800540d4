"""The answer to any step at all: make each move on a copy, play out what it sets going, and value the result."""

from collections.abc import Sequence
from contextlib import suppress
from statistics import fmean
from typing import NamedTuple

from bot.player import runs
from bot.player.hints import Advice, hints_for
from bot.player.reasons import reason_for, reason_to_pass
from bot.player.trials import idle_answer, is_bid, made, moves_of, play_on, spread
from bot.player.valuation import RUIN, Valuer
from engine.errors import IllegalMove
from engine.game import Game
from engine.game.step import PASS
from engine.moves import Accept, BuyPrivate, BuyTrain, Move, Pass

MOST_MOVES = 40  # that are tried in one decision
MOST_SEQUELS = 4  # that are tried where a move leads to another decision of one's own
LEAST_GAIN = 1  # for which a move is better than passing
OFFER_MARGIN = 15  # whoever makes an offer may know something
AUCTION_CASH = 0.15  # what cash would gain by being kept for the first shares
LAST_CASH = 1.5  # and how much more the last of it would

OFFER_PROFIT = 0.3  # what a profit on paper counts for; a loss counts in full
SHUFFLE = 25  # what moving a train between one's own companies must gain
USED_TRAIN = 0.75  # of its price


class Trial(NamedTuple):
    move: Move
    after: Game
    gain: float


def choose(valuer: Valuer, moves: Sequence[Move]) -> Advice:
    game, seat = valuer.game, valuer.seat
    trials = [attempt(valuer, game, move) for move in spread([m for m in moves if m != PASS], MOST_MOVES)]
    trials.sort(key=lambda trial: -trial.gain)
    if PASS in moves and (not trials or trials[0].gain < LEAST_GAIN):
        return Advice(PASS, reason_to_pass(game, seat, trials[0] if trials else None))
    return Advice(trials[0].move, reason_for(game, seat, trials[0], trials[1] if trials[1:] else None))


def attempt(valuer: Valuer, game: Game, move: Move) -> Trial:
    """A move whose outcome is hidden from this seat counts as changing nothing."""
    with suppress(IllegalMove, LookupError):
        after = _outcome(valuer, game, move)
        return Trial(move, after, valuer.gain(after) + _leaning(game, valuer.seat, move, after))
    return Trial(move, game, 0)


def _outcome(valuer: Valuer, game: Game, move: Move) -> Game:
    seat = valuer.seat

    def answer(position: Game, actor: int) -> Move:
        return _sequel(valuer, position) if actor == seat else idle_answer(position, actor)

    if is_bid(move) and getattr(move, "lot", "") in game.state.privates:
        return _with_private(game, seat, getattr(move, "lot", ""), getattr(move, "amount", 0))
    after = game.copy()
    earlier = list(after.agenda)
    after.judge(seat, move).apply(after, seat, move)
    if is_bid(move):  # as if nobody bid more
        owned = _belongings(game, seat)
        play_on(after, lambda position: _belongings(position, seat) == owned, answer)
        earlier = list(after.agenda)
    play_on(after, lambda position: position.step.interrupts or _is_set_going(position, earlier), answer)
    return after


def _is_set_going(game: Game, earlier: Sequence[object]) -> bool:
    """Whether the move itself has brought the next step about. What comes of an auction is not known."""
    return game.state.round.kind != "Auction" and all(step is not game.step for step in earlier)


def _sequel(valuer: Valuer, game: Game) -> Move:
    """One's own next decision, by a shallower look."""
    seat = valuer.seat
    moves = spread(moves_of(game, seat, list(game.step.choices(game, seat))), MOST_SEQUELS)
    if game.step.kind == "auction" or not moves:
        return idle_answer(game, seat)
    if game.step.duty(game, seat) is None:
        moves.append(PASS)
    return max(moves, key=lambda move: valuer.score(made(game, seat, move)))


def _belongings(game: Game, seat: int) -> object:
    presidencies = [company.id for company in game.companies.values() if company.president == seat]
    return dict(game.players[seat].shares), presidencies, len(game.privates.of(seat))


def _with_private(game: Game, seat: int, name: str, price: int) -> Game:
    """The position if a bid wins, which may not be known until many turns later."""
    after, card = game.copy(), game.edition.privates[name]
    player = after.players[seat]
    after.privates.buy(seat, name, price)
    if card.share:
        after.shares.give(player, after.companies[card.share], after.title.unsold_shares, name)
    if card.presidency and not (company := after.companies[card.presidency]).started:
        after.shares.start(player, company, max(after.shares.pars(company)), free=True)
    return after


def _leaning(game: Game, seat: int, move: Move, after: Game) -> float:
    """What counts for or against a move, besides the position that it leaves."""
    if isinstance(move, Accept):
        profit = _goods(after, seat) - _goods(game, seat)
        return min(profit, OFFER_PROFIT * profit) - OFFER_MARGIN
    if not isinstance(move, Pass) and after.state == game.state:
        return -RUIN
    if isinstance(move, BuyTrain) and move.source in ("bank", "pool") and not move.with_cash:
        return hints_for(game.setup.title).haste * move.price if _earns_more(game, after) else 0
    if isinstance(move, BuyTrain) and move.source in game.companies:
        return -SHUFFLE
    if game.state.round.kind != "Auction":
        return 0
    spent, had = game.players[seat].cash - after.players[seat].cash, game.edition.box.starting_cash[len(game.players)]
    gone = 1 - fmean(each.players[seat].cash for each in (game, after)) / had
    leaning = _unpriced(game, after, seat) - spent * (AUCTION_CASH + LAST_CASH * max(0, gone))
    if isinstance(move, BuyPrivate):
        leaning += game.state.turn  # somebody has to buy it, or the game never begins
    elif is_bid(move) and _leads(game, seat, getattr(move, "lot", "")):
        leaning -= RUIN
    return leaning


def _goods(game: Game, seat: int) -> float:
    """The least that a player's belongings would fetch. No forecast is trusted so far as to give them away."""
    companies = [company for company in game.companies.values() if game.shares.runs(company) == seat]
    trains = sum(game.depot.card(train.name).price for company in companies for train in company.trains)
    return game.shares.worth(game.players[seat]) + sum(company.cash for company in companies) + trains * USED_TRAIN


def _earns_more(game: Game, after: Game) -> bool:
    name = game.step.acts_for() or ""
    if name not in game.companies or name not in after.companies:
        return False
    return runs.revenue(after, after.companies[name]) > runs.revenue(game, game.companies[name])


def _unpriced(game: Game, after: Game, seat: int) -> float:
    """Shares that come with a lot are worth something before their company has a price."""
    held, had = after.players[seat].shares, game.players[seat].shares
    unpriced = (name for name in held if not after.companies[name].started)
    return sum(held[name] - had.get(name, 0) for name in unpriced) * max(game.edition.pars, default=0)


def _leads(game: Game, seat: int, lot: str) -> bool:
    """Whether the seat has bid on a lot that is not yet being fought over."""
    if getattr(game.step, "lot", "") == lot:
        return False
    auctions = (step for step in game.agenda if isinstance(getattr(step, "bids", None), dict))
    return any(seat in getattr(step, "bids", {}).get(lot, ()) for step in auctions)
