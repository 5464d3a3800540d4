"""1841: the sale of the concessions, mergers, and the rounds of share offers."""

from bot.moderator.standing import rounds
from bot.moderator.standing.order import Order, Play
from engine.game import Game
from engine.game.step import PASS
from engine.titles.t1841 import Title1841
from engine.titles.t1841.auction import Contest
from engine.titles.t1841.forming import ShareOffer
from engine.titles.t1841.merging import Merged
from engine.titles.t1841.secession import Seceded
from engine.titles.t1841.transforming import Transformed
from renderers.text.wording import listed


@rounds.lots_of.register
def _concession(step: Contest, game: Game) -> list[rounds.Lot]:
    return [rounds.Lot(step.lot, step.bidders[-1])]


@rounds.still_to_sell.register
def _concessions(title: Title1841, game: Game) -> list[str]:
    return game.privates.unsold() if game.state.round.kind == "Auction" else []


@rounds.objection_to_passing.register
def _concession_unused(title: Title1841, game: Game, player: int) -> str | None:
    if game.state.round.kind != "SR":
        return None
    owned = (game.companies.get(private.id) for private in game.privates.of(player))
    least = 2 * min(game.edition.pars)
    unused = [company.id for company in owned if company and not company.started and game.players[player].cash >= least]
    return f"you lose the concession for {listed(unused)} unless you start it in this round" if unused else None


@rounds.merged_companies.register
def _merged(event: Merged) -> tuple[str, ...]:
    return event.company, event.partner


@rounds.merged_companies.register
def _ended(event: Transformed | Seceded) -> tuple[str, ...]:
    return (event.company,)


class DeclineShareOffers(Order):
    def text(self, game: Game) -> str:
        return "decline all offers"

    def meaning(self, game: Game) -> str:
        return "I will turn down every share that is offered to you or your companies, until you cancel this."

    def answer(self, game: Game, player: int) -> Play | None:
        return Play.of(game, player, PASS) if isinstance(game.step, ShareOffer) else None
