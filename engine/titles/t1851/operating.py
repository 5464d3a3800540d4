"""The red-to-red bonus, trains between rivals, and the limit on a company's own shares."""

from collections.abc import Iterator
from dataclasses import replace

from engine.choices import Amounts
from engine.errors import IllegalMove
from engine.game import Game
from engine.game.runs import Routes, Stops
from engine.mechanics.issuing import IssueOrRedeem
from engine.moves import BuyTrain, Issue, Redeem, Spot
from engine.rounds.trains import BuyTrains
from engine.routes.earnings import Bonus
from engine.state import Company
from engine.titles.t1851.parts import Figures


class Routes1851(Routes):
    def is_bonus_end(self, spot: Spot) -> bool:
        return self.board.stop(spot).kind == "offboard"

    def route_bonuses(self, company: Company, stops: Stops) -> list[Bonus]:
        return [Bonus("red to red", Figures.of(self).red_to_red_per_stop * len(stops))]


class BuyTrains1851(BuyTrains):
    """Between companies of different presidents a train goes at face value, and without the president's help."""

    def company_offers(self, game: Game, player: int, company: Company) -> Iterator[Amounts]:
        for offer in super().company_offers(game, player, company):
            move = offer.at(offer.low)
            assert isinstance(move, BuyTrain)
            if game.companies[move.source].president == player:
                yield offer
            elif offer.low <= (face := game.depot.card(move.train).price) <= offer.high:
                yield replace(offer, low=face, high=face)

    def check_seller(self, game: Game, player: int, move: BuyTrain) -> None:
        super().check_seller(game, player, move)
        if game.companies[move.source].president == player:
            return
        face = game.depot.card(move.train).price
        if move.price != face:
            raise IllegalMove(f"{move.source} has another president, so its train costs exactly {game.money(face)}.")
        if move.with_cash:
            raise IllegalMove(f"{move.source} has another president, so you may not help to buy its train.")


class IssueOrRedeem1851(IssueOrRedeem):
    def check(self, game: Game, player: int, move: Issue | Redeem) -> None:
        super().check(game, player, move)
        company, most = game.companies[self.company], Figures.of(game).most_treasury_shares
        if isinstance(move, Redeem) and company.treasury + move.count > most:
            raise IllegalMove(f"{company.id} holds {company.treasury} of its own shares, and may not go above {most}.")
