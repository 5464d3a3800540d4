"""Positions of 1862, built directly. The deal is that of seed 46925."""

import pytest

from engine.board.faces import face_of
from engine.errors import IllegalMove
from engine.game import Game
from engine.game.offers import Offer
from engine.moves import Accept, Pass, Run
from engine.rounds.running import RunTrains
from engine.state import Round, Station, Train
from engine.titles.t1862.prices import par_for
from tests.players import NAMES, assert_conserved

ANN, BOB, CY, DI = range(4)
# Beccles (WVR, express), Lowestoft and Great Yarmouth (Y&N, freight), in a line.
COAST = {"G8": ("57", 1), "H7": ("6", 1), "H5": ("201", 0)}


def table(players=4, phase="A", tiles=None, options=()):
    game = Game.new("1862", NAMES[:players], 46925, options)
    game.state.phase = phase
    for card in game.edition.cards:
        if card < phase:
            game.state.depot[card] = 0
    for hex, (tile, rotation) in (tiles or {}).items():
        game.board.lay(hex, face_of(game.edition.tiles[tile], rotation))
    return game


def set_cash(game, owner, cash):
    game.pay(game.bank, game.holder(owner), cash - game.holder(owner).cash)


def found(game, name, price, holdings, cash=0, trains=(), treasury=0, pool=0, stations=None, par=None, floated=True):
    """Start a company. The shares not accounted for are in the IPO; `stations` defaults to its home."""
    company = game.companies[name]
    company.par, company.floated, company.treasury, company.pool = par or par_for(game, price), floated, treasury, pool
    company.ipo = 10 - treasury - pool - sum(holdings.values())
    game.market.place(company, next(at for at, cell in game.edition.cells.items() if cell.price == price))
    for player, held in holdings.items():
        game.players[player].shares[name] = held
    largest = max(holdings, key=holdings.get, default=None)
    company.president = largest if holdings.get(largest, 0) >= 3 else None
    if company.ipo:
        game.state.own.chartered.append(name)
    set_cash(game, name, cash)
    for label in trains:
        company.trains.append(Train(label.rstrip("*"), label.count("*")))
        card = game.depot.card(label).name
        game.state.depot[card] = game.state.depot[card] and game.state.depot[card] - 1
    (home,) = (home for home in game.state.homes if home.company == name)
    for hex in ([home.hex] * floated) if stations is None else stations:
        game.board.add(Station(name, hex, "c0"))
        company.unplaced = company.unplaced[1:]
        if hex == home.hex:
            game.state.homes.remove(home)
    return company


def _begin(game, begin):
    game.state.agenda.clear()
    begin()
    game.go_on()
    return game


def parliament(game):
    return _begin(game, lambda: game.title.begin_parliament(game, Round("PR", 2, 1, 1)))


def stock_round(game):
    return _begin(game, lambda: game.title.begin_stock(game, 2))


def operating_round(game, part=1, parts=1):
    return _begin(game, lambda: game.title.begin_operating(game, Round("OR", 2, part, parts)))


def play(game, *moves):
    """Each by whoever is awaited. Offers are accepted."""
    for move in moves:
        game.play(game.decisions[0].player, move)
        if not game.over and isinstance(game.step, Offer):
            game.play(game.step.to, Accept(game.step.number))
        assert_conserved(game)
    return game


def skip_to(game, name):
    """Pass, and run the best routes, up to the step of this name."""
    while game.step.name != name:
        running = isinstance(game.step, RunTrains)
        play(game, Run(game.routes.best(game.companies[game.step.company]).routes) if running else Pass())
    return game


def pass_round(game):
    label = game.state.round.label
    while game.state.round.label == label and not game.step.duty(game, game.decisions[0].player):
        play(game, Pass())
    return game


def refusal(game, move):
    before = game.save()
    with pytest.raises(IllegalMove) as caught:
        game.play(game.decisions[0].player, move)
    assert game.save() == before
    return str(caught.value)


def held(game, name):
    return [player.shares.get(name, 0) for player in game.players]


def price(game, name):
    return game.market.price(game.companies[name])


def labels(game, name):
    return [train.label for train in game.companies[name].trains]


def events(game, kind):
    return [event for event in game.events if isinstance(event, kind)]
