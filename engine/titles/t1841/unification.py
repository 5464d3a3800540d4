"""What the first 4-train sets off: the historical companies are freed, one splits, and the Tuscans merge."""

from collections.abc import Sequence

from engine.game import Game
from engine.game.step import Step, Task
from engine.rounds.operating import OperatingRound
from engine.state import Company
from engine.titles.t1841.forming import Ask, SettleTrains, retire
from engine.titles.t1841.merging import Merger
from engine.titles.t1841.parts import Figures, free_majors, is_frozen, is_minor, set_station_count
from engine.titles.t1841.secession import Secession
from engine.titles.t1841.stations import ThinStations
from engine.titles.t1841.transforming import transform


def unify(game: Game, buyer: int) -> None:
    for concession in game.edition.privates:
        company = game.companies.get(concession)
        if company and company.started:
            game.shares.settle(company)
        elif company:
            retire(game, company)
    game.push(Secession(buyer), TuscanMerger(buyer), SettleTrains())


class TuscanMerger(Task):
    buyer: int

    def run(self, game: Game) -> None:
        figures = Figures.of(game)
        tuscans = [game.companies[name] for name in figures.tuscans if name in game.companies]
        if len(tuscans) < 2:
            return
        controller = game.shares.runs(game.market.in_order(tuscans)[0])
        decider = self.buyer if controller is None else controller
        none_has_run = all(company.id in game.find(OperatingRound).waiting for company in tuscans)
        union, (first, second, *third) = figures.tuscan_union, tuscans
        stand_in = next(iter(free_majors(game)), figures.stand_in)
        game.push(Ask(decider), ThinTuscanStations(union), JoinRound(union, none_has_run))
        steps: list[Step]
        if third:
            steps = [Merger(first.id, second.id, stand_in, decider), Merger(stand_in, third[0].id, union, decider)]
        elif is_minor(second):
            steps = [Merger(first.id, second.id, union, decider)]
        else:
            steps = [Merger(stand_in, second.id, union, decider)]
        game.push(*steps)
        if not is_minor(second):
            transform(game, first, stand_in, decider)


class ThinTuscanStations(ThinStations):
    """It has five in any case, and may take any off the map but those in Pisa and Firenze."""

    def homes(self, game: Game) -> Sequence[str]:
        return Figures.of(game).tuscan_cities

    def fewest(self, game: Game) -> int:
        return 1

    def leave(self, game: Game, forced: bool) -> None:
        company = game.companies[self.company]
        if is_frozen(game, company):
            self.keep_only_homes(game, company)
        set_station_count(game, company, self.most(game))

    def keep_only_homes(self, game: Game, company: Company) -> None:
        """With neither, it keeps the base whose city comes first in the alphabet."""
        kept = {station.hex: station.spot for station in self.on_map(game) if station.hex in self.homes(game)}
        by_name = sorted(game.board.bases(company.id), key=lambda base: game.edition.grid.hexes[base[0]].name)
        for station in self.on_map(game):
            if station.spot not in (kept.values() or by_name[:1]):
                game.stations.remove(station)


class JoinRound(Task):
    union: str
    none_has_run: bool

    def run(self, game: Game) -> None:
        if self.none_has_run and Figures.of(game).union_runs_at_once:
            round = game.find(OperatingRound)
            round.waiting.append(self.union)
            round.reorder(game)
