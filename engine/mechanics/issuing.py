"""A company sells its own shares to the pool or buys them back, once in a turn, and issues none in its first."""

from collections.abc import Iterator

from engine.choices import Choice
from engine.errors import IllegalMove
from engine.game import Game
from engine.game.step import CompanyStep
from engine.moves import Issue, Redeem


class IssueOrRedeem(CompanyStep):
    name = "issue or redeem"
    takes = (Issue, Redeem)

    def candidates(self, game: Game, player: int) -> Iterator[Choice]:
        company = game.companies[self.company]
        yield from map(Issue, range(1, company.treasury + 1))
        yield from map(Redeem, range(1, company.pool + 1))

    def check(self, game: Game, player: int, move: Issue | Redeem) -> None:
        company = game.companies[self.company]
        if isinstance(move, Issue) and company.turns == 1:
            raise IllegalMove(f"{company.id} may not issue shares in its first turn.")
        place, there = ("its treasury", company.treasury) if isinstance(move, Issue) else ("the pool", company.pool)
        asked = game.shares.percent(company, move.count)
        if not 1 <= move.count <= there:
            held = game.shares.percent(company, there)
            raise IllegalMove(f"{company.id} has {held}% of its shares in {place}, not {asked}%.")
        game.shares.check_bundle(company, "treasury" if isinstance(move, Issue) else "pool", move.count, move.large)
        if isinstance(move, Issue):
            game.shares.check_pool(company, move.count)
        else:
            game.afford(company, move.count * game.market.price(company), f"redeeming {asked}%")

    def apply(self, game: Game, player: int, move: Issue | Redeem) -> None:
        game.finish(self)
        trade = game.shares.issue if isinstance(move, Issue) else game.shares.redeem
        trade(game.companies[self.company], move.count, move.large)
