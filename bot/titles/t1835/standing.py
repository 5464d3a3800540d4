"""1835: the answers to the exchange rounds, which come before every round and in other players' turns."""

from bot.moderator.standing import rounds
from bot.moderator.standing.order import Order, Play
from engine.game import Game
from engine.titles.t1835 import Title1835
from engine.titles.t1835.parts import FOUNDER, Own
from engine.titles.t1835.prussian import OfferExchange, OfferForming, PaperExchanged, papers_of


@rounds.merged_companies.register
def _merged(event: PaperExchanged) -> tuple[str, ...]:
    return (event.paper,)


@rounds.still_to_sell.register
def _items(title: Title1835, game: Game) -> list[str]:
    return Own.of(game).unsold


class KeepPapers(Order):
    names_its_move = True

    all_papers: bool  # or only minor 2

    @property
    def subject(self) -> str:
        return "Prussian papers"

    def text(self, game: Game) -> str:
        return "keep my papers" if self.all_papers else "never form Prussian"

    def meaning(self, game: Game) -> str:
        what = "to form the Prussian or to exchange a paper" if self.all_papers else "to form the Prussian"
        return f"Whenever you may choose {what}, I will decline."

    def answer(self, game: Game, player: int) -> Play | None:
        step = game.step
        if isinstance(step, OfferForming) or (self.all_papers and isinstance(step, OfferExchange)):
            return Play.of(game, player, step.declining())
        return None

    def is_done(self, game: Game, player: int) -> bool:
        papers = papers_of(game, player)
        return not papers if self.all_papers else FOUNDER not in papers
