"""Positions of 1841, in which companies hold shares too."""

from engine.moves import BuyTrain
from engine.state import Station
from engine.titles.t1841.parts import set_station_count
from tests.positions import NAMES, give_trains, operating_round, play, set_cash, table, tiles


def italy(phase="2", players=4, options=(), concessions=None):
    game = table("1841", players, options, phase, concessions)
    if "unified" in game.phase.flags:
        game.state.homes.clear()
    return game


def firm(game, name, par, at="", cash=0, trains=(), cell=None, pool=0, stations=2, turns=1, **holdings):
    """`firm(game, "AFI", 100, "K11 H4:c1", Ann=3, SB=1)`. The first holder named is its president."""
    company = game.companies[name]
    owners = {NAMES.index(holder) if holder in NAMES else holder: count for holder, count in holdings.items()}
    company.par, company.president, company.floated = par, next(iter(owners), None), True
    company.turns, company.operated = turns, bool(turns)
    game.market.place(company, cell or game.market.par_cell(par))
    for owner, count in {**owners, "pool": pool}.items():
        game.shares.transfer(company, "treasury", owner, count)
    game.state.homes[:] = [home for home in game.state.homes if home.company != name]
    for spot in at.split():
        hex, _, city = spot.partition(":")
        game.board.add(Station(name, hex, city or "c0"))
    set_station_count(game, company, max(stations, len(at.split())))
    set_cash(game, name, cash)
    give_trains(game, name, *trains)
    return company


def at_step(game, company, step, *others):
    """The company's turn, with the steps before this one left out."""
    operating_round(game, company, *others)
    while game.step.name != step:
        game.agenda.pop()
    game.go_on()
    return game


def hexes_of(game, name):
    return [station.hex for station in game.board.stations_of(name)]


def needy(cash=0):
    """AFI, which CTS presides over, must buy a 4-train for 350."""
    game = italy("4")
    tiles(game, "K11 57/2, L12 57/2")
    firm(game, "CTS", 100, "K13", cash=30, Ann=4, Bob=2, Cy=2)
    firm(game, "AFI", 68, "K11", cash=20, CTS=2, Bob=2, Cy=2, Di=2)
    firm(game, "ATFA", 144, "K15", Bob=2, Ann=1)
    set_cash(game, "Ann", cash)
    return at_step(game, "AFI", "trains")


def first_four(game, *waiting):
    """Di's ILTF buys the first 4-train."""
    game.state.depot["3"] = 0
    firm(game, "ILTF", 340, "K15", cash=350, Di=2)
    return play(at_step(game, "ILTF", "trains", *waiting), BuyTrain("4", "bank", 350))
