import random

import pytest

from engine.board.crossings import START, can_enter


def across(side):
    return side[0], 1 - side[1]


def tangle(chance, sides, pieces):
    """Pairs of half sides, joined at random by track that can be run either way."""
    halves = [(str(number), half) for number in range(sides) for half in (0, 1)]
    exits = {side: set() for side in halves}
    for _ in range(pieces):
        one, other = chance.sample(halves, 2)
        exits[one].add(other)
        exits[other].add(one)
    return exits | {START: chance.sample(halves, chance.randint(1, 2))}


def entered_by_trying_every_way(exits, here=START, crossed=frozenset()):
    for way_out in exits[here]:
        if way_out[0] not in crossed:
            yield across(way_out)
            yield from entered_by_trying_every_way(exits, across(way_out), crossed | {way_out[0]})


@pytest.mark.parametrize("seed", range(4))
def test_it_agrees_with_trying_every_way(seed):
    chance = random.Random(seed)
    for _ in range(150):
        exits = tangle(chance, chance.randint(2, 8), chance.randint(2, 14))
        found = {side for side in exits if side != START and can_enter(side, exits.get, across)}
        assert found == set(entered_by_trying_every_way(exits))


def test_a_tangle_with_one_way_in_is_looked_through_once():
    """It could be left again only over the side by which it was entered."""
    exits = tangle(random.Random(1), 200, 600)
    exits |= {START: [("gate", 0)], ("gate", 0): set(), ("gate", 1): {("0", 0)}}
    exits["0", 0].add(("gate", 1))
    asked = []
    assert not can_enter(("gate", 0), lambda side: asked.append(side) or exits[side], across)
    assert len(asked) == len(set(asked)) > 200
