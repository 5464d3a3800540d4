"""Small questions about a game, and trying a turn that is still to come."""

from itertools import islice

import pytest

from bot.moderator.notices.attachments import draw
from bot.orders import ahead
from engine.box import catalogue
from engine.errors import IllegalMove
from engine.game import Game
from renderers.text import lookups
from renderers.text.plain import plain
from tests.bot.moderator.standing.tables import awaited, operating_round, second_stock_round, stock_round
from tests.players import NAMES, play_out


@pytest.mark.parametrize("text", ["PRR", "prr?", "show the Pennsy", "info PRR", "PRR charter", "Hi,\nPRR\nThanks"])
def test_a_name_shows_the_charter(club, text):
    _, _, cy = second_stock_round(club)
    said = " ".join(cy.say(text).split())
    assert "Ann 60% (president), Bob 10%" in said and "Trains: 2T" in said and "Stations: Altoona (H12)" in said
    assert "SR 1 $71 OR 1.1 $0 $67" in said


def test_the_history_leaves_out_what_was_taken_back(club):
    ann, _, _ = second_stock_round(club)
    ann.say("sell 2 PRR, done")
    assert "SR 2" in ann.say("PRR?")
    ann.say("undo")
    assert "SR 2" not in ann.say("PRR?")


def test_in_ones_own_turn_a_name_may_also_be_a_purchase(club):
    ann, _, _ = stock_round(club)
    said = ann.say("B&O")
    assert "Held by: Cy 20%" in said and "Did you mean: buy 1 B&O from ipo?" in said and awaited(club) == "Ann"
    assert "Played: buy 1 B&O" in ann.say("yes")


def test_a_name_beside_a_move_holds_it(club):
    ann, _, _ = stock_round(club)
    assert "Held by" not in ann.refused("buy B&O\nPRR")


def test_a_name_that_is_an_order_stays_one(club):
    ann, _, _ = club.start("1862", "Ann", "Bob", "Cy", seed=46925)
    assert "Played: offer WVR" in ann.say("charter WVR")


def test_privates_order_and_bank(club):
    ann, bob, _ = operating_round(club)
    assert "Camden & Amboy (CA): owned by Bob. Pays $25" in bob.say("privates")
    order = bob.say("operating order")
    assert "Operating now, in OR 1.1: PRR" in order and "Still to operate: B&O" in order and "1. PRR at $71" in order
    assert f"The bank has ${club.game.bank.cash:,}" in bob.say("bank")
    assert "The bank has" not in ann.say("buy 2T, from the bank")


def test_who_is_winning_and_the_charts(club):
    ann, _, _ = second_stock_round(club)
    best = max(club.game.players, key=club.game.shares.worth)
    assert f"{best.name} leads with ${club.game.shares.worth(best):,}" in ann.say("who is winning?")
    ann.say("chart")
    worth, prices = (draw(club.store, club.settings, sketch).files[0] for sketch in ann.reply.sketches)
    assert worth.name == "worth.png" and "PRR $67" in prices.alt


def test_a_chart_before_any_price_has_only_the_worth(club):
    ann, _, _ = club.start("1830", "Ann", "Bob", "Cy")
    ann.say("chart")
    assert [len(draw(club.store, club.settings, sketch).files) for sketch in ann.reply.sketches] == [1, 0]


def test_try_out_of_turn_is_for_the_next_stock_turn_or_company(club):
    ann, bob, cy = second_stock_round(club)
    before = club.game.save()
    said = bob.say("try sell 1 PRR, buy B&O")
    assert "If your stock turn began now" in said and "Bob sold 1 PRR" in said and "next: sell 1 PRR, buy B&O" in said
    said = cy.say("try run, pay")
    assert "B&O laid no track, ran for $50" in said and "next B&O: run, pay" in said
    assert "If PRR's turn began now" in ann.say("try PRR: buy 2T")
    assert "you run no company" in bob.refused("try run, pay")
    assert "You do not run PRR" in bob.refused("try next PRR: run")
    assert club.game.save() == before


def test_a_turn_ahead_keeps_the_rules_of_its_round(club):
    ann, bob, _ = second_stock_round(club)
    ann.say("sell 1 PRR, done")
    assert "sold PRR" in ann.refused("try buy PRR")
    bob.say("pass")


def test_a_stock_turn_tried_in_an_operating_round_is_of_the_next_round(club):
    _, bob, _ = operating_round(club)
    assert "Bob sold 1 PRR" in bob.say("try sell 1 PRR")


@pytest.mark.slow
@pytest.mark.parametrize("title", catalogue.names())
def test_every_title_answers_and_looks_ahead(title):
    game = Game.new(title, NAMES[:3], seed=1)
    events, reached = list(game.events), 0
    for count, _ in enumerate(islice(play_out(game, seed=1, greedy=True), 240)):
        events += game.events
        if count % 40 != 39 or game.over:
            continue
        view = game.view(0)
        for document in (
            lookups.privates(view),
            lookups.operating_order(view),
            lookups.bank(view),
            lookups.leader(view),
        ):
            assert plain(document, 80)
        for name, printed in view.edition.charters.items():
            assert printed.name in plain(lookups.charter(view, name, events), 500)
        for name in ["", *view.companies]:
            try:
                turn = ahead.at_turn_of(view, name) if name else ahead.at_stock_turn(view, 0)
            except IllegalMove:
                continue
            assert turn.choices(turn.decisions[0].player) and turn.state.operating == (name or None)
            reached += 1
    assert reached
