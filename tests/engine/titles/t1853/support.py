from engine.game import Game
from engine.titles.t1853.dealing import DealingRound
from engine.titles.t1853.parts import own
from tests import positions
from tests.players import NAMES
from tests.typed import say


def dealing(players=4, cards=None, options=()):
    """A Random Draw game. If `cards` are given, they are the whole deck, from the top."""
    game = Game.new("1853", NAMES[:players], 1, ["random-draw", *options])
    if cards is not None:
        game.find(DealingRound).deck = cards.split()[::-1]
    return game


def in_turn(game, *messages):
    """Each is typed by whoever is awaited."""
    for text in messages:
        game = say(game, awaited(game), text)
    return game


def awaited(game):
    return game.name(game.decisions[0].player)


def india(*options, phase=None, players=4):
    game = positions.table("1853", players, options, phase)
    own(game).named = list(game.companies)
    return game


def floated(game, name, cash=None, trains=(), pool=0, **holdings):
    par = game.edition.charters[name].par
    company = positions.company(game, name, par, cash, trains, pool=pool, **(holdings or {"Ann": 6}))
    company.president = None
    game.shares.settle_presidency(company)
    return company


def cash(game, *names):
    return [(positions.player(game, name) if name in NAMES else game.companies[name]).cash for name in names]


def bases(game, name):
    return [station.hex for station in game.board.stations_of(name)]
