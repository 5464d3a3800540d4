"""A message that is not understood is held and asked about, and an answer is taken in its context."""

import pytest

from tests.bot.moderator.standing.tables import (
    arrange,
    awaited,
    operating_round,
    second_stock_round,
    standing,
    stock_round,
)


def held(club, member, text, **fields):
    before = club.table.position
    said = member.refused(text, **fields)
    assert club.table.position == before
    return said


@pytest.mark.parametrize("yes", ["yes", "Yes please!", "ok", "Hi,\nthat's right\nThanks, Ann", "👍", "confirm"])
def test_a_held_message_is_asked_about_and_yes_plays_it(club, yes):
    ann, _, _ = operating_round(club)
    said = held(club, ann, "H14 straight E-W please matey\nbuy 2T")
    assert "Did you mean: lay 9 at H14 facing E-W, buy 2T from bank?" in said and "bought a 2-train" in said
    assert "Played: lay 9 at H14 facing E-W, buy 2T from bank" in ann.say(yes)
    assert awaited(club) == "Cy"


def test_steps_out_of_order_are_refused_truly_and_put_in_order(club):
    ann, _, _ = operating_round(club)
    said = held(club, ann, "buy 2T, lay 9 H14")
    assert "past its track step" in said and "no track" not in said and "Did you mean: lay 9 at H14" in said


def test_several_readings_are_numbered(club):
    ann, _, _ = second_stock_round(club)
    assert "2. sell 2 PRR" in held(club, ann, "s PRR")
    assert "Which one?" in held(club, ann, "yes")
    assert "Played: sell 2 PRR" in ann.say("2")


def test_a_question_lapses_when_the_game_moves_on(club):
    ann, _, _ = stock_round(club)
    held(club, ann, "1 B&O")
    arrange(club, lambda game: None)
    assert "lapsed" in held(club, ann, "yes")
    assert "No question is open" in held(club, ann, "yes")


@pytest.mark.parametrize("then", ["no thanks", "buy 1 XYZ"])
def test_a_question_that_was_passed_over_is_not_answered_later(club, then):
    ann, _, _ = stock_round(club)
    held(club, ann, "1 B&O")
    held(club, ann, then)
    held(club, ann, "yes")


def test_a_button_answers_only_its_own_question(club):
    ann, _, _ = stock_round(club, discord=["Ann"])
    held(club, ann, "1 B&O")
    old = ann.reply.notice.buttons[0]
    held(club, ann, "NYC president 67")
    new = ann.reply.notice.buttons[0]
    assert old.label == new.label == "Yes"
    assert "Played: par NYC at 67" in ann.say(new.order, typed=False)
    assert awaited(club) == "Bob"
    assert "closed" in held(club, ann, old.order, typed=False)


@pytest.mark.parametrize(
    "text",
    ["buy B&O\nj/k", "Bob should\nbuy B&O", "buy B&O, or else par NYC at 67", "no way", "buy B&O\nonly on Tuesday"],
)
def test_nothing_is_proposed_that_may_have_been_taken_back(club, text):
    ann, _, _ = stock_round(club)
    assert "Did you mean" not in held(club, ann, text)
    held(club, ann, "yes")


def test_a_proposal_says_what_it_leaves_out_and_keeps_the_commands(club):
    ann, _, _ = stock_round(club)
    assert "leaves out “wibble”" in held(club, ann, "buy B&O\nwibble\nnote look at NYC")
    assert "Played: buy 1 B&O" in ann.say("yes")
    assert "look at NYC" in ann.say("notes")


@pytest.mark.parametrize(
    ("answer", "owner"), [("agreed 👍", 0), ("sure, no problem", 0), ("no thanks", 1), ("nope", 1)]
)
def test_yes_and_no_answer_an_offer(club, answer, owner):
    ann, bob, _ = second_stock_round(club)
    ann.say("buy CS from Bob for 50")
    bob.say(answer)
    assert club.game.state.privates["CS"].owner == owner and awaited(club) == "Ann"


def test_with_two_things_open_yes_asks_which(club):
    ann, bob, cy = second_stock_round(club)
    ann.say("buy CS from Bob for 50")
    cy.say("propose end")
    assert "Several things wait" in held(club, bob, "yes")
    bob.say("2")
    assert club.game.state.privates["CS"].owner == 0


def test_bare_figures_answer_parliament(club):
    ann, bob, cy = club.start("1862", "Ann", "Bob", "Cy", seed=46925)
    ann.say("offer WVR")
    assert "Played: bid 10 on WVR" in bob.say("£10")
    cy.say("fold")
    ann.say("not interested")
    assert "cannot start at £70" in held(club, bob, "70")
    assert "only up to 50%" in held(club, bob, "par 68 and buy 3 shares")
    assert "Played: par WVR at 68" in bob.say("68")


def test_a_message_that_plays_nothing_says_that_the_turn_goes_on(club):
    ann, _, _ = club.start("1853 with random-draw", "Ann", "Bob", "Cy")
    assert "It is still your turn" in ann.say("wait")


def test_a_bare_par_may_go_on(club):
    ann, bob, cy = club.start("1862", "Ann", "Bob", "Cy", seed=46925)
    for member, text in ((ann, "offer WVR"), (bob, "pass"), (cy, "pass")):
        member.say(text)
    held(club, ann, "68 and maybe float it")
    assert "WVR floated" in ann.say("68 and float it")


def test_an_answer_may_be_said_twice_but_not_both_ways(club):
    ann, _, _ = club.start("1853 with random-draw", "Ann", "Bob", "Cy")
    ann.say("draw")
    held(club, ann, "yes, put it up")
    held(club, ann, "no, buy it")
    assert "Played: put it up" in ann.say("no thanks, put it up")


def test_a_bare_figure_does_not_pick_among_several_lots(club):
    ann, _, _ = club.start("1830", "Ann", "Bob", "Cy")
    assert "Did you mean: bid 45 on CS?" in held(club, ann, "45")


def test_conditions_on_the_present_turn(club):
    ann, _, _ = stock_round(club)
    assert "The price is $67" in held(club, ann, "buy B&O if it's under 60")
    assert "does not hold" in held(club, ann, "buy B&O if B&O is in the pool")
    assert "does not hold" in held(club, ann, "buy B&O if it is in the pool")
    assert "Played: buy 1 B&O" in ann.say("if B&O is in the pool, pass, else buy B&O")


@pytest.mark.parametrize("verb", ["say", "note"])
def test_an_order_after_talk_is_not_swallowed(club, verb):
    ann, bob, _ = club.start("1830", "Ann", "Bob", "Cy")
    assert "reads as an order" in held(club, ann, f"{verb} Good luck!\nbid on CA up to 200")
    ann.say("yes")
    assert standing(club, ann) == ["bid on CA up to 200"] and "200" not in bob.news()


def test_a_standing_order_is_held_by_a_line_that_is_not_harmless(club):
    _, bob, _ = stock_round(club)
    held(club, bob, "autopass\nj/k")
    held(club, bob, "yes")
    assert not standing(club, bob)


def test_stop_by_mail_drops_the_standing_orders(club):
    _, bob, _ = stock_round(club)
    bob.say("autopass")
    said = bob.say("Stop!")
    assert "dropped" in said and "rejoin" in said and not standing(club, bob) and club.table.seats[1].vacant


def test_stop_elsewhere_asks_whether_the_standing_orders_are_meant(club):
    _, bob, _ = stock_round(club, discord=["Bob"])
    bob.say("autopass")
    assert "cancel orders" in held(club, bob, "Stop!")
    bob.say("yes")
    assert not standing(club, bob) and not club.table.seats[1].vacant


def test_a_sale_given_beforehand_stops_when_the_price_has_fallen(club):
    ann, bob, _ = second_stock_round(club)
    assert "would sell PRR below" in bob.say("next: sell 1 PRR")
    ann.say("sell 1 PRR, done")
    assert "has fallen" in bob.news() and club.game.players[1].shares["PRR"] == 1


@pytest.mark.parametrize("prefix", ["", "game 1: "])
def test_a_move_in_answer_to_a_digest_can_be_outdated(club, prefix):
    ann, bob, cy = club.start("1830", "Ann", "Bob", "Cy")
    ann.say("digest daily")
    ann.unread()
    club.wait(days=1)
    (digest,) = ann.unread()
    assert "Played" in ann.say(f"{prefix}buy SV", game=None, seen=digest.position)
    bob.say("buy CS")
    cy.say("buy DH")
    assert "earlier notice" in held(club, ann, f"{prefix}pass", game=None, seen=digest.position)


def test_undo_of_a_whole_turn_takes_back_each_of_its_messages(club):
    ann, _, _ = operating_round(club)
    ann.say("lay 9 H14 E-W")
    ann.say("buy 2T")
    ann.say("undo my whole turn")
    assert not club.game.state.tiles and not club.game.companies["PRR"].trains and awaited(club) == "Ann"


def test_a_run_with_no_route_is_held(club):
    ann, bob, cy = second_stock_round(club)
    for member in (ann, bob, cy):
        member.say("pass")
    arrange(club, lambda game: game.state.tiles.clear())
    runner = club.members[club.game.decisions[0].player]
    assert "no route" in held(club, runner, "run, pay, buy 2T")
    assert "buy 2T" in runner.say("yes")


@pytest.mark.parametrize(
    "line",
    [
        *("for the whole round, thanks", "Sorry, autocorrect", "lol, you wish", "Ha! In your dreams", "Ouch, too much"),
        *("Sorry, forgot the train", "Happy to be overruled", "no bid", "x2", "~~sell 1 PRR~~", "Thanks, next time"),
    ],
)
def test_a_courtesy_does_not_vouch_for_the_words_beside_it(club, line):
    ann, _, _ = stock_round(club)
    held(club, ann, f"buy B&O\n{line}")


@pytest.mark.parametrize(
    "lines",
    [
        *("Sorry for the delay, the router died", "Evening all. Long day here.", "Have a good weekend, all"),
        *("Regards,\nAnn Smith\nSenior Lecturer, Dept of History", "Thanks for the reminder!", "Sell: none"),
    ],
)
def test_courtesies_cost_no_round_trip(club, lines):
    ann, _, _ = stock_round(club)
    assert "Played: buy 1 B&O" in ann.say(f"buy B&O\n{lines}")


def test_a_reading_names_the_word_that_it_passes_over(club):
    ann, _, _ = stock_round(club)
    said = held(club, ann, "use the money to par NYC at 67")
    assert "Did you mean: par NYC at 67?" in said and "leaves out “money”" in said


def test_a_denial_that_names_nothing_may_be_a_pass(club):
    ann, _, _ = stock_round(club)
    assert "Did you mean: pass?" in held(club, ann, "I don't want to buy anything")
    for text in ("don't buy B&O", "don't pass", "I don't understand", "same again"):
        assert "Did you mean" not in held(club, ann, text)


def test_a_beginner_is_shown_the_choices(club):
    ann, _, _ = club.start("1830", "Ann", "Bob", "Cy")
    assert "buy SV" in ann.say("what should I do?")
