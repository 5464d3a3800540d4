"""The price chart, the stock round, and a corporation's trade in its own shares."""

from collections.abc import Iterator

from engine.choices import Choice
from engine.errors import IllegalMove
from engine.game import Game
from engine.game.market import At, Market
from engine.mechanics.issuing import IssueOrRedeem
from engine.moves import BuyShare, Issue, Move, Par, Redeem
from engine.rounds.stock import StockRound, StockTurn
from engine.state import Company, Ending
from engine.titles.t1849.parts import Figures, Own


class Market1849(Market):
    def is_open(self, cell: At) -> bool:
        return self.edition.cells[cell].zones.isdisjoint(("blue", "end")) or "blue_zone_open" in self.game.phase.flags

    def reach_top(self, company: Company) -> None:
        """Outside its own turn, the game goes on until it has had one."""
        Own.of(self).at_top.append(company.id)
        self.game.trigger_end(Ending("stock_market", "turn" if company.id == self.state.operating else "round"))


class StockTurn1849(StockTurn):
    started: str = ""

    def buys_again(self, game: Game, move: BuyShare) -> bool:
        return move.company == self.started and len(self.bought) <= Figures.of(game).singles_at_start

    def check_may_buy(self, game: Game) -> None:
        if self.started:
            most = Figures.of(game).singles_at_start
            reason = f"After starting {self.started} you may buy only {most} more of its singles."
            raise IllegalMove(reason, "certificates_per_turn")
        super().check_may_buy(game)

    def apply(self, game: Game, player: int, move: Move) -> None:
        if isinstance(move, Par):
            self.started = move.company
        super().apply(game, player, move)


class StockRound1849(StockRound):
    def turn(self, player: int) -> StockTurn:
        return StockTurn1849(player)

    def close(self, game: Game) -> None:
        for company in game.market.in_order(game.companies.values()):
            if company.pool:
                game.market.move(company, "down")
            elif game.rules.sold_out_rises and self.is_sold_out(company):
                game.market.move(company, "up")


class IssueOrRedeem1849(IssueOrRedeem):
    def candidates(self, game: Game, player: int) -> Iterator[Choice]:
        company = game.companies[self.company]
        for count, large in game.shares.bundles(company, "treasury", company.treasury):
            yield Issue(count, large)
        for count, large in game.shares.bundles(company, "pool", company.pool):
            yield Redeem(count, large)

    def check(self, game: Game, player: int, move: Issue | Redeem) -> None:
        super().check(game, player, move)
        company = game.companies[self.company]
        if isinstance(move, Issue):
            if move.large and move.count < company.treasury:
                raise IllegalMove(f"{company.id} may issue its last certificate only with all its singles.")
        elif move.count != max(move.large, default=1):
            raise IllegalMove(f"{company.id} may redeem only one certificate in a turn.")
        else:
            game.shares.check_size(company, "pool", move.count)
