"""A company's run, drawn on the map."""

from collections.abc import Sequence

from engine.errors import IllegalMove
from engine.game import Game
from engine.moves import Route, Spot
from engine.routes.earnings import Account, Call
from engine.routes.paths import Trip
from engine.state import Company
from renderers.geometry import frames
from renderers.geometry.printing import speakers
from renderers.geometry.traces import traced as traced
from renderers.pictures.map.legend import route_sample
from renderers.pictures.map.scene import Scene
from renderers.pictures.page import Entry, Picture, key, publish
from renderers.text.wording import capital, train_noun


def last_to_run(game: Game) -> str | None:
    """As near as the position tells: the company now operating, or else the one that operates last."""
    ran = [company.id for company in game.market.in_order(game.companies.values()) if company.last_run]
    return game.state.operating if game.state.operating in ran else next(reversed(ran), None)


def draw_run(game: Game, company: str, routes: Sequence[Route] | None = None) -> Picture:
    """A run, by default the company's last, with what each stop pays."""
    runner, name, grid = game.company(company), capital(game.name(company)), game.edition.grid
    run = traced(game, runner.last_run if routes is None else routes)
    accounts = _accounts(game, runner, run)
    total = sum(account.revenue for account in accounts)
    lines = [_line(game, account) for account in accounts]
    notes: list[Entry] = []
    if not run:
        heading = f"{name} has no run"
    elif routes is None:
        heading = f"{name} ran for {game.money(runner.revenue)}"
        if total != runner.revenue:
            notes.append((None, "These are the stops' values today."))
    else:
        heading = f"{name} runs for {game.money(total)}"
    hexes = [hex for _, trip in run for hex, _ in trip.path]
    frame = frames.holding(grid, hexes or [s.hex for s in game.board.stations_of(company)] or list(grid.hexes))
    size = frame.width // 34
    scene = Scene(game, trips=[trip for _, trip in run], subject=hexes, calls=[account.calls for account in accounts])
    keys: list[list[Entry]] = [[(route_sample(index, size), line)] for index, line in enumerate(lines)]
    parts = [scene.paint(frame), *(key(entries, frame.width, size) for entries in (*keys, notes))]
    return publish(game, "run", heading, parts, " ".join(f"{line}." for line in (heading, *lines)).replace("\xa0", " "))


def _accounts(game: Game, company: Company, run: list[tuple[Route, Trip]]) -> list[Account]:
    try:
        return game.routes.itemise(company, [Route(route.train, trip.path) for route, trip in run])
    except IllegalMove:  # since it was run, a train has gone or a city has filled up
        value, phase = game.edition.value, game.state.phase
        return [
            Account(route, tuple(Call(s, value(game.board.stop(s), phase)) for s in trip.stops)) for route, trip in run
        ]


def _line(game: Game, account: Account) -> str:
    def name(spot: Spot) -> str:
        hex = speakers(game.edition).get(game.board.stop(spot).area, game.edition.grid.hexes[spot[0]])
        return hex.name or spot[0]

    items = [f"{name(spot)}\xa0{value}" for spot, value in account.calls if value]
    items += (f"{bonus.name}\xa0{bonus.amount}" for bonus in account.bonuses)
    noun = capital(train_noun(account.route.train, game))
    return f"{noun}, {game.money(account.revenue)}: {' + '.join(items) or 'nothing'}"
