"""1837: the opening auction, and the exchanges, which come before every round."""

from bot.moderator.standing import rounds
from bot.moderator.standing.order import Order, Play
from bot.moderator.standing.words import companies_of
from engine.game import Game
from engine.titles.t1837 import Title1837
from engine.titles.t1837.auction import Lot, unsold
from engine.titles.t1837.joining import Invitation
from engine.titles.t1837.parts import Figures, Join, Joined, StayOut, is_coal


@rounds.lots_of.register
def _item(step: Lot, game: Game) -> list[rounds.Lot]:
    return [rounds.Lot(step.item, step.leader)]


@rounds.still_to_sell.register
def _items(title: Title1837, game: Game) -> list[str]:
    return list(unsold(game)) if game.state.round.kind == "Auction" else []


@rounds.companies_called.register
def _coal(title: Title1837, game: Game, words: str) -> list[str]:
    if words.removeprefix("all ") not in ("coal", "coal companies"):
        return []
    return [name for name in Figures.of(game).small if is_coal(game, name)]


@rounds.merged_companies.register
def _joined(event: Joined) -> tuple[str, ...]:
    return event.small, event.company


class AnswerExchange(Order):
    company: str
    joins: bool

    @property
    def subject(self) -> str:
        return f"exchange of {self.company}"

    def text(self, game: Game) -> str:
        return f"always {'exchange' if self.joins else 'keep'} {self.company}"

    def meaning(self, game: Game) -> str:
        parent = Figures.of(game).small[self.company].joins
        if self.joins:
            return f"The first time that {self.company} may join or form {parent}, I will say yes."
        return f"I will keep {self.company} out of {parent} whenever you are asked, until it must join."

    def answer(self, game: Game, player: int) -> Play | None:
        if game.step != Invitation(self.company):
            return None
        return Play.of(game, player, Join(self.company) if self.joins else StayOut(self.company))

    def is_done(self, game: Game, player: int) -> bool:
        return self.company not in companies_of(game, player)
