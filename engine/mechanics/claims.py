"""A revenue that is counted by hand and paid without its routes, as Rails allows. A log from there may need it."""

from engine.errors import IllegalMove
from engine.events import Event
from engine.game import Game
from engine.game.step import Power
from engine.moves import Move
from engine.rounds.running import RunTrains

CLAIMED_REVENUE = "claimed_revenue"  # the title's option that allows it
STEP = 10
MOST = 10_000


class ClaimRevenue(Move):
    revenue: int


class RevenueClaimed(Event):
    company: str
    revenue: int


class Claims(Power):
    """It offers nothing, so that no hint or button ever suggests a claim."""

    takes = (ClaimRevenue,)

    def check(self, game: Game, player: int, move: ClaimRevenue) -> None:
        if CLAIMED_REVENUE not in game.setup.options:
            raise IllegalMove("In this game a run needs its routes. Send `run` for the best.")
        if not isinstance(game.step, RunTrains) or player not in game.step.actors(game):
            raise IllegalMove("A revenue can be claimed only in your company's run step.")
        if move.revenue % STEP or not STEP <= move.revenue <= MOST:
            raise IllegalMove(f"A revenue is a multiple of {game.money(STEP)}, up to {game.money(MOST)}.")

    def apply(self, game: Game, player: int, move: ClaimRevenue) -> None:
        step = game.find(RunTrains)
        game.finish(step)
        company = game.companies[step.company]
        company.last_run, company.revenue = (), move.revenue
        game.emit(RevenueClaimed(company.id, move.revenue))
