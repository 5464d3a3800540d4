"""Whether a legal move is one that a newcomer could copy without regret. It is only ever a guess."""

from functools import cache, singledispatch
from types import ModuleType

from bot.orders.guesses import hurts
from engine.board.faces import face_of
from engine.box import catalogue
from engine.game import Game
from engine.moves import BuyPrivate, BuyShare, BuyTrain, Discard, Exchange, LayTile, Move, Par, SellShares
from engine.state import Company
from renderers.text.consequences import after


def must_be_named(game: Game, move: Move) -> bool:
    return hurts(game, move) or getattr(move, "with_cash", False)


def regrets(game: Game, player: int, move: Move) -> int:
    """How many things speak against a move. One with none is safe to offer unasked."""
    against = [must_be_named(game, move), is_unwise(move, game, player), game.step.consent(game, move) is not None]
    if unwise_here := getattr(own_examples(game.setup.title), "is_unwise", None):
        against.append(unwise_here(move, game, player))
    if foreseeable(move):
        against += _losses(game, after(game, player, move), player)
    return sum(against)


@cache
def own_examples(title: str) -> ModuleType | None:
    """A title's bot/titles/*/examples.py, which may have an `is_unwise` of its own, and `HELP` on its moves."""
    return catalogue.module_in("bot.titles", title, "examples")


def foreseeable(move: Move) -> bool:
    """Whether it can be tried on a player's view. A move without blanks may draw a card."""
    return bool(move.__struct_fields__) and not move.sealed


def _losses(game: Game, trial: Game, player: int) -> list[bool]:
    losses = []
    for company in game.companies.values():
        then = trial.companies.get(company.id)
        if company.minor and then is None:
            continue  # minors are there to be merged
        if company.president == player:
            losses.append(then is None or then.president != player or len(then.trains) < len(company.trains))
        elif company.president is not None:
            losses.append(then is not None and then.president == player)  # it comes with the duty to buy trains
        if company.cell and then and then.cell and company.id in game.players[player].shares:
            losses.append(trial.market.price(then) < game.market.price(company))
    return losses


@singledispatch
def is_unwise(move: Move, game: Game, player: int) -> bool:
    """What trying the move does not show."""
    return False


@is_unwise.register
def _(move: SellShares | Exchange, game: Game, player: int) -> bool:
    return True


@is_unwise.register
def _(move: BuyPrivate, game: Game, player: int) -> bool:
    return game.state.privates[move.private].owner is not None


@is_unwise.register
def _(move: BuyShare, game: Game, player: int) -> bool:
    company = game.companies[move.company]
    if company.operated and not company.trains:
        return True
    return bool(company.cell) and game.shares.price(company, move.source) > game.market.price(company)


@is_unwise.register
def _(move: Par, game: Game, player: int) -> bool:
    busy = any(each.president == player and game.shares.is_yet_to_float(each) for each in game.companies.values())
    return (busy and not game.step.duty(game, player)) or not can_float(game, player, move.price)


def can_float(game: Game, player: int, price: int, spent: int = 0) -> bool:
    """Whether the player could float a company at this price with no help."""
    return price * game.by_players(game.rules.float_percent) // 10 <= game.players[player].cash - spent


@is_unwise.register
def _(move: BuyTrain, game: Game, player: int) -> bool:
    if move.source in game.companies:
        return True
    trial = after(game, player, move)
    buyer = trial.companies.get(game.step.acts_for() or "")  # the train may have forced it into another company
    return buyer is None or move.train not in trial.routes.runners(buyer)


@is_unwise.register
def _(move: Discard, game: Game, player: int) -> bool:
    trains = game.companies[move.company or game.step.acts_for() or ""].trains
    return game.depot.card(move.train).price > min(game.depot.card(train.name).price for train in trains)


@is_unwise.register
def _(move: LayTile, game: Game, player: int) -> bool:
    company = game.companies.get(game.step.acts_for() or "")
    return move.using != game.step.using() or (company is not None and not suits(game, company, move))


def suits(game: Game, company: Company, lay: LayTile) -> bool:
    """Whether one of its trains could use the tile's gauge. With no train yet, those on sale count."""
    trains = [train.name for train in company.trains] or [card.name for card in game.depot.on_sale()]
    return not trains or any(carries(game, lay.tile, train) for train in trains)


def carries(game: Game, tile: str, train: str) -> bool:
    gauge = game.routes.gauge(train)
    return gauge is None or any(piece.gauge in (gauge, "dual") for piece in face_of(game.edition.tiles[tile], 0).pieces)
