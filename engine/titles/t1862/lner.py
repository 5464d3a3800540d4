"""The LNER is no company, but a change of rules for one last stock round and set of operating rounds."""

from engine.game import Game
from engine.state import Ending
from engine.titles.t1862.deal import withdraw
from engine.titles.t1862.events import LnerFormed
from engine.titles.t1862.state import own


def is_due(game: Game) -> bool:
    return "lner_forms_after_this_set" in game.phase.flags


def form(game: Game) -> None:
    own(game).lner_limit = limit = max(sum(player.shares.values()) for player in game.players)
    unstarted = tuple(company.id for company in game.companies.values() if not company.started)
    for name in unstarted:
        withdraw(game, name)
    for company in game.companies.values():
        company.ipo, company.pool = 0, company.pool + company.ipo
    game.emit(LnerFormed(limit, unstarted))
    game.trigger_end(Ending("lner", "set"))
