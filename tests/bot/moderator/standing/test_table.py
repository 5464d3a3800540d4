"""Standing orders among the rest of the table: secrets, notices, undo, `try`, deputies and restarts."""

from bot.moderator.standing import chain
from tests.bot.moderator.standing.tables import awaited, played, standing, stock_round
from tests.club import text_of


def test_orders_and_cancel_orders(club):
    ann, bob, _cy = stock_round(club)
    assert "no standing orders" in bob.say("orders")
    bob.say("autopass, buy B&O up to 30%\nnext: pass")
    club.restart()
    listed = bob.say("orders")
    assert "Order 1: `next: pass`" in listed and "Order 3: `autopass`" in listed and "starts a company" in listed
    bob.say("cancel order 2")
    bob.say("cancel autopass")
    assert standing(club, bob) == ["next: pass"]
    assert "Cancelled: `next: pass`" in bob.say("cancel orders")
    ann.say("pass")
    assert awaited(club) == "Bob"


def test_an_order_that_others_could_read_is_not_kept(club):
    _ann, bob, _cy = stock_round(club, discord=["Ann", "Bob", "Cy"])
    club.channel.unread()
    assert "secret" in bob.refused("autopass", private=False)
    assert bob.reply.notice.to == bob.address and standing(club, bob) == []
    bob.say("autopass")
    assert "autopass" in bob.say("orders", private=False) and bob.reply.notice.to == bob.address
    assert club.channel.unread() == []


def test_a_stop_is_told_in_private_when_the_turn_is_told_in_the_thread(club):
    ann, bob, cy = stock_round(club, discord=["Ann", "Bob", "Cy"])
    bob.say("autopass")
    cy.say("buy B&O up to 30% at 5 or less")
    ann.say("par NYC at 67", private=False)
    bob.say("pass", private=False)
    assert "Ann started NYC" in bob.news() and "costs $67" in cy.news()
    assert "standing" not in club.channel.news()


def test_a_chain_goes_out_as_one_notice(club):
    ann, bob, cy = stock_round(club)
    bob.say("buy B&O up to 20%")
    cy.say("buy B&O up to 50%")
    for player in (ann, bob, cy):
        player.unread()
    ann.say("autopass")
    (reply,), (turn,) = ann.unread(), bob.unread()
    assert cy.unread() == [] and turn.kind == "turn"
    assert text_of(reply).count("B&O") >= 4


def test_a_long_chain_is_cut_short(club, monkeypatch):
    monkeypatch.setattr(chain, "MOST_TURNS", 6)
    ann, bob, cy = club.start("18EU", "Ann", "Bob", "Cy")
    bob.say("bid on minor 1 up to 400")
    cy.say("bid on minor 1 up to 400")
    assert "a long way" in ann.say("bid 100 on minor 1, bid on minor 1 up to 400") + bob.news()
    assert len(played(club, bob) + played(club, cy) + played(club, ann)) == 7


def test_undo_is_free_past_autopasses_and_sets_them_again(club):
    ann, bob, cy = stock_round(club)
    bob.say("autopass")
    cy.say("autopass")
    ann.say("pass")
    assert club.game.state.round.label == "SR 2" and standing(club, bob) == []
    ann.say("undo")
    assert (awaited(club), standing(club, bob), standing(club, cy)) == ("Ann", ["autopass"], ["autopass"])
    ann.say("buy B&O")
    assert awaited(club) == "Ann"


def test_undo_takes_back_a_stop_too(club):
    ann, _bob, cy = stock_round(club)
    cy.say("autopass")
    ann.say("par NYC at 67")
    ann.say("undo")
    assert standing(club, cy) == ["autopass"] and not club.table.seats[2].held


def test_undo_does_not_bring_back_what_was_cancelled(club):
    ann, _bob, cy = stock_round(club)
    cy.say("autopass")
    ann.say("par NYC at 67")
    assert "Ann started NYC" in cy.say("cancel orders")
    ann.say("undo")
    assert standing(club, cy) == []


def test_my_own_orders_do_not_replay_the_turn_that_i_take_back(club):
    ann, _bob, _cy = stock_round(club)
    ann.say("buy B&O, buy B&O up to 30%, autopass")
    assert "taken back to your turn" in ann.say("undo")
    assert (awaited(club), standing(club, ann), club.game.players[0].shares) == ("Ann", [], {})


def test_a_purchase_by_standing_order_is_a_move_that_needs_consent_to_undo(club):
    ann, bob, _cy = stock_round(club)
    bob.say("next: buy B&O")
    ann.say("pass")
    ann.say("undo")
    assert awaited(club) == "Cy"
    bob.say("accept")
    assert (awaited(club), standing(club, bob)) == ("Ann", ["next: buy B&O"])


def test_next_stops_when_a_move_that_it_was_given_after_is_taken_back(club):
    ann, _bob, cy = stock_round(club)
    ann.say("pass")
    cy.say("next: buy B&O")
    ann.say("undo")
    assert "taken back" in cy.say("orders") and standing(club, cy) == []


def test_try_wakes_none_and_keeps_none(club):
    ann, bob, cy = stock_round(club)
    bob.say("buy B&O up to 30%")
    cy.say("autopass")
    position = club.table.position
    assert "Bob buys" not in ann.say("try par NYC at 67")
    ann.send("try autopass")
    assert club.table.position == position
    assert (standing(club, ann), standing(club, cy)) == ([], ["autopass"])


def test_a_deputy_sees_none(club):
    ann, bob, cy = stock_round(club)
    bob.say("deputy Cy")
    cy.say("accept")
    bob.say("buy B&O up to 30% at 11 or less")
    cy.unread()
    ann.say("pass")
    assert "no standing orders" in cy.say("orders")
    seen = cy.news()
    assert "11 or less" not in seen and "stopped" not in seen
    assert "has stopped" in bob.news()


def test_a_paused_table_plays_none_until_it_resumes(club):
    ann, _bob, _cy = stock_round(club)
    ann.say("pause")
    ann.say("autopass")
    assert awaited(club) == "Ann"
    ann.say("resume")
    assert awaited(club) == "Bob"


def test_they_may_answer_any_notice(club):
    _ann, bob, _cy = stock_round(club)
    bob.say("autopass", seen=1)
    assert standing(club, bob) == ["autopass"]
