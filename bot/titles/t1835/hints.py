"""What the computer player must know of 1835."""

from bot.player.hints import Advice, Hints
from engine.game import Game
from engine.moves import Move
from engine.state import Company, Player
from engine.titles.t1835.packet import BuyItem, PacketTurn, price_of
from engine.titles.t1835.parts import PRUSSIAN, Figures, Own
from engine.titles.t1835.prussian import ExchangePapers, FormPrussian, OfferExchange, OfferForming, papers_of
from engine.titles.t1835.shares import TakeSmall


class Hints1835(Hints):
    def advice(self, game: Game, seat: int) -> Advice | None:
        step = game.step
        if isinstance(step, PacketTurn):
            items = [move for move in step.choices(game, seat) if isinstance(move, BuyItem)]
            dearest = max(items, key=lambda move: price_of(game, move.item))
            return Advice(dearest, "Every item is worth its price, and no share is sold until all are gone.")
        if isinstance(step, OfferForming):
            return Advice(FormPrussian(), "The 2-trains have rusted, and the minors can do more together.")
        if isinstance(step, OfferExchange):
            return Advice(ExchangePapers(papers_of(game, seat)), "Shares of the Prussian rise, and papers do not.")
        return None

    def considers(self, game: Game, seat: int, move: Move) -> bool:
        return not isinstance(move, TakeSmall)

    def debt(self, game: Game, company: Company) -> int:
        return Own.of(game).debts.get(company.id, 0)

    def prospects(self, game: Game, player: Player) -> float:
        """A minor counts for nothing at the end, but by then it is a share."""
        minors = (paper for paper in papers_of(game, player.id) if paper in game.companies)
        par = game.edition.charters[PRUSSIAN].par or 0
        return sum(Figures.of(game).papers[minor] for minor in minors) * par / 10


HINTS = Hints1835()
