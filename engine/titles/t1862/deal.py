"""Which companies are in the game, from when, and with which permit. A seed gives the same deal as on 18xx.games."""

from itertools import cycle, islice

from engine.chance import MODULUS as MODULUS
from engine.chance import draws, shuffled
from engine.game import Game
from engine.titles.t1862.events import CompaniesDealt
from engine.titles.t1862.state import PERMITS, Own, figures


def deal(game: Game) -> None:
    chance, numbers = draws(game.setup.seed), figures(game)
    order = shuffled(game.companies, chance)
    out = game.by_players(numbers.companies_removed)
    removed, offered = order[:out], order[out:]
    for name in removed:
        withdraw(game, name)
    later = [phase for phase, count in numbers.companies_from_phase.items() for _ in range(count)]
    available = dict(zip(offered, [game.state.phase] * (len(offered) - len(later)) + later, strict=False))
    deck = shuffled(islice(cycle(PERMITS), game.by_players(numbers.permit_cards)), chance)
    dealt = dict(zip(game.companies, cycle(deck)))
    game.state.own = Own(available, dealt, {name: [permit] for name, permit in dealt.items()})
    game.emit(CompaniesDealt(dict(available), dict(dealt), tuple(sorted(removed))))


def withdraw(game: Game, company: str) -> None:
    """Take a company that is not started out of the game."""
    game.shares.withdraw(company)
