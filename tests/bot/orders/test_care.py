"""Legal moves that are hardly meant, and the names that players really use."""

import re

import pytest

from bot.orders import Illegal, name_of, play, spell
from engine.box import catalogue
from engine.game import Game
from engine.moves import LayTile
from engine.state import Train
from tests.bot.orders import tables
from tests.engine.titles.t1862.support import ANN, found, operating_round, table
from tests.engine.titles.t1862.test_1862_trains import at_trains
from tests.typed import assert_reads_back, send, talk


def held(game, text):
    with pytest.raises(Illegal) as caught:
        play(game, game.decisions[0].player, text, wary=True)
    return caught.value


def test_a_run_with_no_route_names_the_link_that_would_give_one():
    game = table(tiles={"D13": ("57", 0)})
    found(game, "ECR", 100, {ANN: 5}, cash=500)
    game = operating_round(game)
    game.companies["ECR"].trains = [Train("1F"), Train("2E"), Train("2L")]
    refusal = held(game, "run, pay")
    assert "'link London' would give it one" in str(refusal) and refusal.fix == "link London, run, pay"


def test_a_train_without_its_permit_is_bought_only_in_the_canonical_form():
    game = at_trains(cash=400)
    kind = game.edition.trains[game.depot.on_sale()[0].forms[0].name][1].kind
    refusal = held(game, f"buy a {kind}")
    assert f"no {kind} permit" in str(refusal)
    assert f"no {kind} permit" in " ".join(play(game, ANN, refusal.fix, wary=True).notes)


def test_metre_gauge_is_never_chosen_unasked():
    game = talk(
        Game.new("1853", ["Ann", "Bob", "Cy"], 3),
        """Ann: contract Calcutta EIR, Patna EIR, Delhi NWR, Nagpur BNR, minimum bond
        Bob: contract Bombay GIP, Allahabad GIP, Cawnpore GIP, Nagpur BNR, minimum bond
        Cy: contract Delhi NWR, Lahore NWR, Multan NWR, Peshawar NWR, minimum bond""",
    )
    while not game.companies["EIR"].floated:
        game = send(game, tables.awaited(game), "buy EIR").game
    game = tables.passing(game, lambda game: game.state.operating == "EIR")
    assert "metre gauge" in str(held(game, "lay a gentle town at I27 SE-W"))
    for text, gauge in (("lay a metre gauge gentle town at I27 SE-W", "metre"), ("lay 4 I27", "broad")):
        assert f"is {gauge} gauge" in " ".join(play(game, game.decisions[0].player, text, wary=True).notes)


@pytest.mark.parametrize("old", ["8850", "8851", "8852", "16_1a", "19_1b", "20_1"])
def test_a_town_is_upgraded_by_the_number_printed_on_the_tile(old):
    game = table(tiles={"D13": ("57", 0), "D11": ("57", 0), "D9": ("57", 0)})
    found(game, "ECR", 100, {ANN: 5}, cash=500)
    game = operating_round(game)
    game.state.phase = "F"
    lays = []
    for turn in range(6):
        game.state.tiles |= {"D13": ("6", 2), "C12": (old, turn)}
        game = game.copy()
        lays += (spell(game, move) for move in game.choices(ANN) if isinstance(move, LayTile) and "_" in move.tile)
        assert_reads_back(game)
    assert lays and not any("_" in words for words in lays)


def test_a_stored_game_without_nicknames_has_those_of_the_box():
    old = re.sub(r"\n\[nicknames\].*", "", catalogue.components_text("1830"), flags=re.DOTALL)
    game = Game.new("1830", tables.NAMES, components=old)
    assert not game.edition.box.nicknames and name_of(game, "company", "the Pennsy") == "PRR"


@pytest.mark.parametrize("title", catalogue.names())
def test_every_nickname_names_its_thing(title):
    game = Game.new(title, tables.NAMES[:3])
    edition = game.edition
    kinds = dict.fromkeys(edition.privates, "private") | dict.fromkeys(edition.charters, "company")
    every = [nickname for nicknames in edition.box.nicknames.values() for nickname in nicknames]
    for name, nicknames in edition.box.nicknames.items():
        own = [nickname for nickname in nicknames if every.count(nickname) == 1]  # one that two have is asked about
        assert [name_of(game, kinds.get(name, "hex"), nickname) for nickname in own] == [name] * len(own)
