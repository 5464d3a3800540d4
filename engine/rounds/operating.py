"""The operating round: the privates pay, and each company takes its turn."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from engine.events import TurnBegan
from engine.game.step import CompanyStep, Task
from engine.rounds.building import PlaceHomes
from engine.state import Company

if TYPE_CHECKING:
    from engine.game import Game


def operating_order(game: Game, companies: Iterable[Company]) -> list[str]:
    """Minors by number, and then the others."""
    floated = [company for company in companies if company.floated]
    majors = [company for company in floated if not company.minor]
    if game.rules.operating_order == "share_price":
        majors = game.market.in_order(majors)
    return [company.id for company in floated if company.minor] + [company.id for company in majors]


class OperatingRound(Task):
    waiting: list[str] = []  # the companies whose turns are to come
    begun: bool = False

    def run(self, game: Game) -> None:
        game.state.operating = None
        if not self.begun:
            self.begun = True
            game.privates.pay_income()
            self.waiting = self.order(game, game.companies.values())
            if game.rules.homes_placed_as_round_opens:
                game.push(*map(PlaceHomes, self.waiting), self)
                return
        if game.state.ending and game.state.ending.after == "turn":
            return
        while self.waiting:
            company = game.companies.get(self.waiting.pop(0))
            if company and self.comes_up(game, company):  # it may have closed meanwhile
                company.turns += 1
                game.state.turn += 1
                game.state.operating = company.id
                game.push(self)
                game.push(*game.title.turn(game, company))
                game.emit(TurnBegan(company.id))
                return

    def order(self, game: Game, companies: Iterable[Company]) -> list[str]:
        """Those of them that take part, in the order of their turns."""
        return operating_order(game, companies)

    def comes_up(self, game: Game, company: Company) -> bool:
        """It is next in the order. Returns whether it takes its turn."""
        return company.floated

    def reorder(self, game: Game) -> None:
        """After prices have moved in an emergency."""
        self.waiting = self.order(game, (c for c in game.companies.values() if c.id in self.waiting))


class ListedRound(OperatingRound):
    """For a title that asks companies something in the round's order, whether or not they have had their turn."""

    gone: list[str] = []

    def comes_up(self, game: Game, company: Company) -> bool:
        self.gone.append(company.id)
        return super().comes_up(game, company)

    def companies(self, game: Game) -> list[Company]:
        return [game.companies[name] for name in self.gone + self.waiting if name in game.companies]


class LastCall(CompanyStep):
    """It has no moves of its own, but waits while the company could still buy a private or use one."""

    name = "privates"
