"""From a company's trains to the plans open to them."""

from collections import Counter
from collections.abc import Iterator

from engine.routes.budget import OutOfTime
from engine.titles.t1862.runs.atlas import Atlas, Way
from engine.titles.t1862.runs.freight import Freight, divisions
from engine.titles.t1862.runs.plans import trips
from engine.titles.t1862.runs.prices import Fleet
from engine.titles.t1862.runs.ways import list_ways


class Fleets:
    """One fleet for each way of dividing the freight trains into chains."""

    def __init__(self, atlas: Atlas, short: bool) -> None:
        """`short` keeps the routes of expresses and locals that could be longer."""
        self.atlas = atlas
        self.trains = sorted(atlas.routes.runners(atlas.graph.company))
        self.goods = [train for train in self.trains if atlas.routes.kind(train) == "freight"]
        self.ways: dict[str, list[Way]] = {train: [] for train in self.trains}
        self.complete = True
        for train, ways in self.ways.items():
            try:
                self.complete &= list_ways(atlas, train, ways, short or train in self.goods)
            except OutOfTime:
                self.complete = False

    def __iter__(self) -> Iterator[Fleet]:
        atlas, goods = self.atlas, self.goods
        counts = Counter(train for train in self.trains if train not in goods)
        others = [(count, trips(atlas, train, self.ways[train])) for train, count in counts.items()]
        freight = Freight(atlas, {train: self.ways[train] for train in goods})
        permanent = tuple(filter(atlas.routes.is_permanent, goods))
        for teams in divisions(tuple(train for train in goods if train not in permanent), permanent):
            chains = [(count, freight.chains(team)) for team, count in Counter(teams).items()]
            if fleet := [(count, plans) for count, plans in others + chains if plans]:
                yield fleet
