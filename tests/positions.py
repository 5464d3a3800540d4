"""Positions set up by hand, for the rules that an opening does not reach. Money and trains stay conserved."""

import pytest

from engine.board.faces import face_of
from engine.errors import IllegalMove
from engine.game import Game
from engine.moves import Pass
from engine.state import Round, Train
from tests.players import NAMES


def table(title="1830", players=4, options=(), phase=None, privates=None, **house_rules):
    """A game whose opening is behind it. `privates` are those still open, with their owners' names."""
    game = Game.new(title, NAMES[:players], 1, options, {key: str(value) for key, value in house_rules.items()})
    game.state.agenda.clear()
    for name in list(game.state.privates):
        if owner := (privates or {}).get(name):
            game.state.privates[name].owner = NAMES.index(owner) if owner in NAMES else owner
        else:
            del game.state.privates[name]
    if phase:
        enter_phase(game, phase)
    return game


def enter_phase(game, phase):
    """The trains before its own have gone from the bank."""
    game.state.phase = phase
    for card in game.edition.box.trains:
        if card.name == game.phase.starts_on:
            return
        if not card.available_on:
            game.state.depot[card.name] = 0


def player(game, name):
    return game.players[NAMES.index(name)]


def set_cash(game, holder, cash):
    holder = player(game, holder) if holder in NAMES else game.companies[holder]
    game.bank.cash -= cash - holder.cash
    holder.cash = cash


def company(game, name, par, cash=None, trains=(), cell=None, pool=0, operated=True, home=True, **holdings):
    """Start a company: `company(game, "PRR", 100, Ann=4, Bob=2)`. The first named is its president."""
    found = game.companies[name]
    source = "ipo" if found.ipo else "treasury"
    found.par, found.president = par, NAMES.index(next(iter(holdings)))
    game.market.place(found, cell or game.market.par_cell(par))
    for holder, count in holdings.items():
        game.shares.hand(player(game, holder), found, source, count)
    setattr(found, source, getattr(found, source) - pool)
    found.pool += pool
    found.floated = game.shares.floats(found)
    found.operated = found.floated and operated
    found.turns = int(found.operated)
    set_cash(game, name, (10 * par if found.floated else 0) if cash is None else cash)
    give_trains(game, name, *trains)
    if found.operated and home:
        game.stations.place_homes(found)
    return found


def give_trains(game, name, *trains):
    for train in trains:
        game.companies[name].trains.append(Train(train))
        card = game.depot.card(train).name
        game.state.depot[card] = game.state.depot[card] and game.state.depot[card] - 1


def tiles(game, laid):
    """`tiles(game, "E19 57/1, E17 9/1")`: a hex, its tile and the rotation."""
    for entry in laid.split(","):
        hex, tile, rotation = entry.replace("/", " ").split()
        game.board.lay(hex, face_of(game.edition.tiles[tile], int(rotation)))


def station(game, name, hex, city="c0"):
    game.stations.place(game.companies[name], (hex, city), free=True)


def stock_round(game, first="Ann", number=2):
    game.state.agenda.clear()
    game.state.operating, game.state.priority = None, NAMES.index(first)
    game.title.begin_stock(game, number)
    game.go_on()
    return game


def operating_round(game, *order, part=1, parts=2):
    """Just these companies operate, in this order. The privates are taken to have paid."""
    game.state.agenda.clear()
    game.begin(Round("OR", 2, part, parts), game.title.operating_round(list(order), begun=True))
    game.go_on()
    return game


def refusal(game, who, move):
    before = game.save()
    with pytest.raises(IllegalMove) as caught:
        game.play(who, move)
    assert game.save() == before
    return str(caught.value)


def play(game, *moves):
    """Each is made by whoever is awaited."""
    for move in moves:
        game.play(game.decisions[0].player, move)
    return game


def pass_until(game, step):
    for _ in range(1000):
        if game.step.name == step:
            return game
        play(game, Pass())
    raise AssertionError(f"passing never leads to the {step} step")
