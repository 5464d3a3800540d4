"""Mail: in each run one route also pays the company a part of the values of its two ends."""

from collections.abc import Sequence
from contextlib import suppress

from engine.game.runs import Routes
from engine.moves import Route
from engine.routes.budget import Budget, OutOfTime, Work
from engine.routes.earnings import Best, Earnings
from engine.routes.graph import Graph
from engine.routes.lines import Lister, line_stops
from engine.routes.paths import stops_of
from engine.routes.rules import Stops
from engine.routes.search import Search
from engine.routes.worth import runs_worth
from engine.state import Company


class RoutesWithMail(Routes):
    """The mail is the run's subsidy, so the best run is that with the most revenue, and then the most mail."""

    def mail_percent(self) -> int:
        raise NotImplementedError

    def mail_values(self, company: Company, stops: Stops) -> list[int]:
        """The value of each of these that can be an end for the mail, in order."""
        raise NotImplementedError

    def mail(self, company: Company, run: Sequence[Stops]) -> int:
        """It goes by the route whose ends are worth most."""
        routes = (self.mail_values(company, stops) for stops in run)
        ends = max((values[0] + values[-1] for values in routes if len(values) > 1), default=0)
        return ends * self.mail_percent() // 100

    def judge(self, company: Company, routes: Sequence[Route]) -> Earnings:
        earnings = super().judge(company, routes)
        return earnings._replace(subsidy=self.mail(company, [stops_of(route.path) for route in routes]))

    def extra(self, company: Company, run: Sequence[Stops]) -> tuple[int, int]:
        return 0, self.mail(company, run)

    def most_extra(self, company: Company, spots: Stops) -> tuple[int, int]:
        return 0, sum(sorted(self.mail_values(company, spots))[-2:]) * self.mail_percent() // 100

    def best_with_mail(self, company: Company, least: int) -> Best:
        """The best of the runs that have at least this much mail. It has no routes if there is none."""
        search = Search(Graph(self, company, Work(self.most_steps)))
        routes, proven = search.solve_with(lambda stops: self.mail(company, [stops]) >= least)
        earnings = self.judge(company, routes)
        return Best(tuple(routes), earnings.revenue, earnings.subsidy, proven)

    def best_for_mail(self, company: Company) -> Best:
        """The most mail, and then the most revenue."""
        graph, most = Graph(self, company, Work(self.most_steps)), 0
        for train in set(self.runners(company)):
            lister = Lister(graph, train)
            with suppress(OutOfTime):
                lister.list_up_to()
            most = max(most, self.mail(company, [line_stops(line) for line in lister.lines]))
        return self.best_with_mail(company, most)

    def worth_with_mail(self, company: Company, revenue: int, mail: int, budget: Budget) -> list[Route]:
        """A run that earns just these, if one is found."""
        runs = runs_worth(Graph(self, company, budget), revenue)
        with suppress(OutOfTime):
            return next((run for run in runs if self.judge(company, run).subsidy == mail), [])
        return []
