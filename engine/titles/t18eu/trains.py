"""Pullmans, and discards that wait for the end of the turn."""

from collections.abc import Iterable

from engine.choices import Choice
from engine.errors import IllegalMove
from engine.game import Game
from engine.game.depot import Depot
from engine.game.step import CompanyStep
from engine.moves import BuyTrain, Discard, Move
from engine.rounds.trains import BuyTrains
from engine.rounds.trains import DemandDiscards as DemandDiscards
from engine.state import Company, Train
from engine.titles.t18eu.parts import PULLMAN


class Depot18EU(Depot):
    def hauls(self, train: str) -> bool:
        return train != PULLMAN

    def stock_of(self, source: str) -> list[Train]:
        return [train for train in super().stock_of(source) if source == "pool" or train.name != PULLMAN]


def pullmans(company: Company) -> list[Train]:
    return [train for train in company.trains if train.name == PULLMAN]


def drop_pullmans(game: Game, company: Company) -> None:
    """A Pullman goes at once if it is a second one, has no train to run with, or is over the limit."""
    while owned := pullmans(company):
        must_go = len(owned) > 1 or owned == company.trains or game.depot.over_limit(company)
        if not must_go:
            return
        game.depot.discard(company, owned[0])


class GiveUpPullman(CompanyStep):
    name = "Pullman"
    takes = (Discard,)

    def candidates(self, game: Game, player: int) -> Iterable[Choice]:
        return [Discard(PULLMAN)] if pullmans(game.companies[self.company]) else []

    def check(self, game: Game, player: int, move: Move) -> None:
        if move != Discard(PULLMAN):
            raise IllegalMove("Only a Pullman may be given up freely.")

    def apply(self, game: Game, player: int, move: Move) -> None:
        company = game.companies[self.company]
        game.depot.discard(company, pullmans(company)[0])


class BuyTrains18EU(BuyTrains):
    def check_purchase(self, game: Game, player: int, move: BuyTrain) -> None:
        company = game.companies[self.company]
        if move.train == PULLMAN and (pullmans(company) or not company.trains):
            raise IllegalMove("A company needs an ordinary train to buy a Pullman, and may own only one.")
        if self.sold and not company.cash and move.source in game.companies:
            raise IllegalMove(
                f"{company.id} has no money and its president has sold shares: it must buy from the bank."
            )
        super().check_purchase(game, player, move)

    def after_purchase(self, game: Game) -> None:
        for company in game.companies.values():
            drop_pullmans(game, company)
