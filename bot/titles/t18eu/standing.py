"""18EU: the auction of the minors."""

from bot.moderator.standing import rounds
from engine.game import Game
from engine.titles.t18eu import Title18EU
from engine.titles.t18eu.auction import MinorLot, unsold
from engine.titles.t18eu.parts import BuyMinor


@rounds.lots_of.register
def _minor(step: MinorLot, game: Game) -> list[rounds.Lot]:
    offer = BuyMinor(step.minor, step.price) if step.falling(game) else None
    return [rounds.Lot(step.minor, step.leader, offer, step.price)]


@rounds.still_to_sell.register
def _minors(title: Title18EU, game: Game) -> list[str]:
    return unsold(game)
