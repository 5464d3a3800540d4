"""What trains would earn, by a short search for the best run."""

from collections.abc import Hashable, Sequence

from msgspec.structs import replace

from engine.game import Game
from engine.routes.earnings import Best
from engine.state import Company, Train

GLANCE = 4_000  # steps of search for a run that is only weighed
REMEMBERED = 2_000

_found: dict[Hashable, Best] = {}  # many decisions in a row ask about the same map


def best_run(game: Game, company: Company, trains: Sequence[str]) -> Best:
    state = game.state
    map_and_markers = game.codec.encode((state.tiles, state.stations, state.privates, state.own))
    question = game.edition, state.phase, map_and_markers, company.id, tuple(sorted(trains))
    if (best := _found.get(question)) is None:
        if len(_found) > REMEMBERED:
            _found.clear()
        routes = type(game.routes)(game)
        routes.most_steps = GLANCE
        best = _found[question] = routes.best(replace(company, trains=[Train(name) for name in sorted(trains)]))
    return best


def revenue(game: Game, company: Company) -> int:
    """With the trains that it has. If they all ran last time, that figure is near enough."""
    trains = sorted(train.name for train in company.trains)
    if not trains or not game.board.stations_of(company.id):
        return 0
    if trains == sorted(route.train for route in company.last_run):
        return company.revenue
    return best_run(game, company, trains).revenue
