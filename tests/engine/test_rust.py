"""A train rusts those that name it, whether or not it starts a phase."""

import pytest

from engine.box import catalogue
from engine.differences.played import played_phases
from engine.events import PhaseBegan, TrainsObsolete, TrainsRusted
from engine.game import Game
from engine.moves import BuyTrain
from tests.players import NAMES
from tests.positions import company, give_trains


def game_with_a_plus_train(count, fate):
    """The 2+ is on sale from the start, starts no phase, and is the end of the 2-trains."""
    text = catalogue.components_text("1830")
    trains = f"""
[[options]]
id = "plus"
effect = "A 2+ train."
trains = [
  {{ name = "2", price = 80, count = 6, reach = {{ stops = 2 }}, {fate} = "2+" }},
  {{ name = "2+", price = 100, count = {count}, reach = {{ stops = 2, extra_towns = 1 }}, available_on = "2" }},
]
"""
    game = Game.new("1830", NAMES[:3], options=["plus"], components=text + trains)
    company(game, "PRR", 100, Ann=6)
    company(game, "NYC", 100, Bob=6)
    give_trains(game, "PRR", "2")
    return game


def buy_plus_train(game):
    game.events.clear()
    game.depot.buy(game.companies["NYC"], BuyTrain("2+", "bank", 100))
    return [event for event in game.events if isinstance(event, PhaseBegan | TrainsRusted | TrainsObsolete)]


@pytest.mark.parametrize("count", ["3", '"unlimited"'])
@pytest.mark.parametrize(("fate", "event"), [("rusts_on", TrainsRusted), ("obsolete_on", TrainsObsolete)])
def test_the_first_purchase_retires_them_and_the_second_does_nothing(count, fate, event):
    game = game_with_a_plus_train(count, fate)
    assert not game.depot.has_sold("2+")
    assert buy_plus_train(game) == [event("PRR", ("2",))]
    assert game.depot.has_sold("2+") and game.state.depot["2"] == 0
    assert buy_plus_train(game) == []


def test_the_table_of_phases_shows_it():
    rows = played_phases(game_with_a_plus_train(3, "rusts_on").edition)
    assert [(row.train, row.name, row.rusts) for row in rows[:3]] == [("2", "2", ""), ("2+", "2", "2"), ("3", "3", "")]
