"""Goods trains and expresses, and how revenue is shared out."""

from collections import Counter
from collections.abc import Sequence
from math import inf

from engine.board.spots import is_city
from engine.errors import IllegalMove
from engine.game import Game
from engine.game.runs import Routes
from engine.mechanics.minors import SplitRevenue
from engine.moves import Route, Spot
from engine.rounds.running import PayDividend
from engine.routes.paths import stops_of
from engine.routes.rules import Quota, Stops
from engine.state import Company, Holder
from engine.titles.t1837.parts import Figures, Own, owners


class Routes1837(Routes):
    def is_mine(self, spot: Spot) -> bool:
        return spot[0] in Figures.of(self).mines

    def quotas(self, train: str) -> Sequence[Quota]:
        if train in Figures.of(self).goods_trains:
            return [Quota(self.is_mine, 1, 1, f"A {train}-train must run to exactly one mine.")]
        quotas = [Quota(self.is_mine, 0, 0, f"Only a goods train may go to a mine, and a {train}-train is none.")]
        if self.reach_of(train).towns == "ignored":
            quotas.append(Quota(is_city, 2, inf, f"A {train}-train must visit two cities."))
        return quotas

    def runners(self, company: Company) -> list[str]:
        spent = Own.of(self).spent_trains.get(company.id, ())
        return list((Counter(super().runners(company)) - Counter(spent)).elements())

    def check_trains(self, company: Company, routes: Sequence[Route]) -> None:
        super().check_trains(company, routes)
        if spent := Counter(route.train for route in routes) - Counter(self.runners(company)):
            name = next(iter(spent))
            raise IllegalMove(f"That {name}-train came from a company that has run in this round, so it cannot run.")

    def stop_value(self, train: str, spot: Spot) -> int:
        if self.is_mine(spot):
            return 0
        return super().stop_value(train, spot)

    def mine_values(self, stops: Stops) -> list[int]:
        return [self.edition.value(self.board.stop(spot), self.state.phase) for spot in stops if self.is_mine(spot)]

    def subsidy(self, routes: Sequence[Route]) -> int:
        return sum(self.mine_values([spot for route in routes for spot in stops_of(route.path)]))

    def extra(self, company: Company, run: Sequence[Stops]) -> tuple[int, int]:
        return 0, sum(self.mine_values([spot for stops in run for spot in stops]))

    def most_extra(self, company: Company, spots: Stops) -> tuple[int, int]:
        goods = sum(train in Figures.of(self).goods_trains for train in self.runners(company))
        return 0, sum(sorted(self.mine_values(spots), reverse=True)[:goods])


class ShareWithOwners(SplitRevenue):
    def owners(self, game: Game) -> Sequence[int | None]:
        return owners(game, game.companies[self.company])

    def run(self, game: Game) -> None:
        super().run(game)
        Own.of(game).have_run.append(self.company)


class PayDividend1837(PayDividend):
    def barred(self, game: Game) -> str:
        return "it is in debt" if game.companies[self.company].cash < 0 else ""

    def split(self, game: Game, company: Company, kind: str) -> tuple[int, int]:
        if kind == "half":
            return company.revenue - company.revenue // 2, company.revenue // 2
        return super().split(game, company, kind)

    def earning_shares(self, game: Game, holder: Holder) -> int:
        spent = sum(share == (holder.id, self.company) for share in Own.of(game).spent_shares)
        return max(0, holder.shares[self.company] - spent)

    def move_price(self, game: Game, company: Company, kind: str, dividend: int) -> None:
        if kind == "half":
            game.market.move(company, "down right")
        else:
            super().move_price(game, company, kind, dividend)
