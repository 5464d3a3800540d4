"""What standing orders ask about a position. A title adds its answers, by the type of its step, move or event."""

from functools import cache, singledispatch
from typing import NamedTuple

from engine.box import catalogue
from engine.events import CompanyStarted, Event, RoundBegan, RoundEnded
from engine.game import Game
from engine.game.hooks import Hooks
from engine.game.step import Step
from engine.moves import Bid, BuyPrivate, Move
from engine.rounds.auction import AuctionTurn, PrivateAuction, RunOff
from engine.rounds.stock import StockTurn


class Lot(NamedTuple):
    name: str
    leader: int | None  # who has the highest bid
    offer: Move | None = None  # buys it outright
    price: int = 0  # of the offer


def is_auction_turn(game: Game) -> bool:
    return game.step.kind == "auction"


def is_trading_turn(game: Game) -> bool:
    return game.step.kind == "trading"


def round_has_passes(game: Game) -> bool:
    """If not, `autopass` can only be meant for later."""
    return any(step.kind for step in game.agenda)


@cache
def learn(title: str) -> None:
    """Load the title's own standing orders and answers, if it has any."""
    catalogue.module_in("bot.titles", title, "standing")


def begins_stock_round(event: Event) -> bool:
    return isinstance(event, RoundBegan) and event.round.startswith("SR")


def ends_stock_round(event: Event) -> bool:
    return isinstance(event, RoundEnded) and event.round.startswith("SR")


@singledispatch
def lots_of(step: Step, game: Game) -> list[Lot]:
    """What this step of the agenda is selling, the present lot first."""
    return []


@lots_of.register
def _privates(step: PrivateAuction, game: Game) -> list[Lot]:
    lots: list[Lot] = []
    for name in step.unsold(game):
        bids, price = step.bids.get(name, {}), step.price(game, name)
        offer = None if lots or bids else BuyPrivate(name, price)
        lots.append(Lot(name, max(bids, key=bids.__getitem__, default=None), offer, price))
    return lots


def lots(game: Game) -> list[Lot]:
    return [lot for step in reversed(game.agenda) for lot in lots_of(step, game)]


def present_lot(game: Game) -> Lot | None:
    return next(iter(lots(game)), None)


@singledispatch
def still_to_sell(title: Hooks, game: Game) -> list[str]:
    """The lots of this auction or a later one."""
    return [lot.name for lot in lots(game)]


@singledispatch
def companies_called(title: Hooks, game: Game, words: str) -> list[str]:
    """Those that a title's own word for a kind of company stands for."""
    return []


@singledispatch
def objection_to_passing(title: Hooks, game: Game, player: int) -> str | None:
    """Why a player must not sleep through a stock round."""
    return None


@singledispatch
def company_started(event: Event, game: Game, player: int) -> str | None:
    if isinstance(event, CompanyStarted) and event.player != player:
        return f"{game.name(event.player)} started {event.company}"
    return None


@singledispatch
def merged_companies(event: Event) -> tuple[str, ...]:
    return ()


# Released names, which nothing reads: a step has its `kind`, and a move its `before_stock_round`.
AUCTION_MOVES: list[type[Move]] = [Bid]
AUCTION_STEPS: list[type[Step]] = [AuctionTurn, RunOff]
TRADING_STEPS: list[type[Step]] = [StockTurn]
WITHOUT_PASSES = ["OR"]
