import random

from bot.orders import spell
from tests.bot.moderator.standing.tables import awaited, play_until, played, send_in_turn, standing
from tests.players import choose


def test_bid_up_to_raises_by_the_least_step_and_then_passes(club):
    ann, bob, _cy = club.start("1830", "Ann", "Bob", "Cy")
    send_in_turn(club, "bid 165 on CA", "bid 170 on CA", "buy SV", "buy CS", "buy DH", "buy MH")
    bob.say("bid on CA up to 185")
    ann.say("bid on CA up to 200")
    assert played(club, ann)[-2:] == ["bid 175 on CA", "bid 185 on CA"]
    assert played(club, bob)[-2:] == ["bid 180 on CA", "pass"]
    assert club.game.state.privates["CA"].owner == 0
    assert standing(club, ann) == standing(club, bob) == []


def test_a_bid_never_opens_a_lot_nor_raises_my_own_and_several_may_stand(club):
    ann, _bob, _cy = club.start("1830", "Ann", "Bob", "Cy")
    ann.say("bid on CA up to 200, bid on MH up to $130")
    assert awaited(club) == "Ann" and len(standing(club, ann)) == 2
    send_in_turn(club, "bid 165 on CA", "bid 115 on MH", "pass")
    assert played(club, ann)[-1] == "bid 120 on MH"
    send_in_turn(club, "bid 130 on MH", "pass")
    assert awaited(club) == "Ann"


def test_autopass_covers_the_present_private_only(club):
    _ann, bob, _cy = club.start("1830", "Ann", "Bob", "Cy")
    assert "until SV is sold" in bob.say("autopass")
    send_in_turn(club, "bid 165 on CA", "buy SV", "pass")
    assert played(club, bob) == ["pass"] and awaited(club) == "Bob"


def test_a_table_that_only_passes_does_not_loop(club):
    ann, bob, cy = club.start("1830", "Ann", "Bob", "Cy")
    ann.say("buy SV")
    ann.say("autopass")
    cy.say("pass unless someone bids")
    assert "everybody has passed" in bob.say("pass on CS")
    assert club.game.players[0].cash == 785 and awaited(club) == "Bob"


def test_take_a_private_whose_price_falls(club):
    ann, bob, cy = club.start("1830", "Ann", "Bob", "Cy")
    bob.say("take SV at 10 or less")
    cy.say("autopass")
    ann.say("pass on SV")
    assert club.game.state.privates["SV"].owner == 1 and club.game.players[1].cash == 790


def test_next_in_an_auction(club):
    ann, bob, cy = club.start("1830", "Ann", "Bob", "Cy")
    bob.say(bob.refused("bid 165 on CA").splitlines()[-1])
    cy.say("next: buy CS")
    ann.say("buy SV")
    assert (played(club, bob), played(club, cy)) == (["bid 165 on CA"], ["buy CS"])


def test_when_an_order_stops_no_other_takes_that_turn(club):
    ann, bob, cy = club.start("18EU", "Ann", "Bob", "Cy")
    bob.say("pass on minor 7\nnext: bid 105 on minor 7")
    ann.say("bid 110 on minor 7")
    cy.say("pass on minor 1")
    assert "has stopped" in bob.news() and awaited(club) == "Bob"


def test_bid_on_a_minor(club):
    ann, bob, cy = club.start("18EU", "Ann", "Bob", "Cy")
    bob.say("bid on minor 7 up to 135")
    cy.say("bid on m7 up to 120")
    ann.say("bid 100 on minor 7, autopass")
    assert club.game.companies["7"].president == 1 and played(club, bob)[-1] == "bid 125 on minor 7"
    assert standing(club, ann) == []


def test_the_first_bid_on_a_minor_must_be_asked_for(club):
    ann, bob, cy = club.start("18EU", "Ann", "Bob", "Cy")
    bob.say("bid on minor 7 up to 135")
    cy.say("bid on minor 7 from 100 up to 110")
    ann.say("auction minor 7, pass on minor 7")
    assert awaited(club) == "Bob"
    bob.say("pass")
    assert played(club, cy) == ["bid 100 on minor 7", "bid 110 on minor 7", "pass"]


def test_a_falling_price(club):
    ann, bob, cy = club.start("18EU", "Ann", "Bob", "Cy")
    bob.say("pass on minor 9")
    cy.say("take minor 9 at 70 or less")
    ann.say("auction minor 9, take minor 9 at 60 or less")
    assert played(club, cy) == ["pass", "pass", "pass", "buy minor 9 at 70"]
    assert standing(club, ann) == standing(club, bob) == []


def test_take_stops_if_anyone_bids_and_pass_on_does_not(club):
    ann, bob, cy = club.start("18EU", "Ann", "Bob", "Cy")
    bob.say("pass on minors 1, 2 and 9")
    cy.say("take minor 9 at 70 or less, pass on all minors")
    ann.say("bid 100 on minor 9")
    assert "Ann bid £100 on minor 9" in cy.news() and awaited(club) == "Cy"
    assert "will not fall" in cy.refused("take minor 9 at 70 or less")


def test_nobody_is_made_to_pick_a_lot(club):
    ann, bob, cy = club.start("18EU", "Ann", "Bob", "Cy")
    assert "present lot only" in ann.refused("autopass")
    for player in (ann, bob, cy):
        player.say("pass on all lots")
    ann.say("auction minor 1")
    assert club.game.companies["1"].president == 0 and awaited(club) == "Bob"


def charter(club):
    return club.game.choices(club.game.decisions[0].player)[0].move.company


def test_parliament(club):
    ann, bob, cy = club.start("1862", "Ann", "Bob", "Cy")
    name = charter(club)
    bob.say(f"bid on {name} up to 20")
    cy.say("autopass")
    ann.say(f"offer {name} in parliament, bid 0\nbid on {name} up to 10")
    assert f"{name} is up for auction" in cy.news()
    assert f"until {name} is sold" in cy.say("autopass")
    assert played(club, bob) == [f"bid 5 on {name}", f"bid 15 on {name}"]
    bob.say(f"par {name} at 54, done")
    assert f"owe the charter of {name}" in bob.refused("autopass")
    bob.say(f"pass in Parliament, buy {name} until it floats, then pass")
    ann.say("pass in parliament, autopass in the stock round")
    cy.say("pass in parliament, autopass in the stock round")
    assert club.game.companies[name].floated and club.game.state.round.kind == "OR"


def test_autopass_from_an_operating_round_covers_parliament_and_the_stock_round(club):
    players = club.start("1862", "Ann", "Bob", "Cy")
    play_until(club, lambda game: game.state.round.kind == "OR")
    for player in players:
        player.say("autopass")
    skip_operating_rounds(club)
    assert club.game.state.round.label == "OR 2.1"


def skip_operating_rounds(club):
    chance = random.Random(1)
    while club.game.state.round.number == 1:
        player = club.game.decisions[0].player
        club.members[player].say(spell(club.game, choose(club.game, player, chance, greedy=True)), typed=False)


def test_the_dealing_round(club):
    players = club.start("1853 with random-draw", "Ann", "Bob", "Cy")
    second = club.game.left_of(club.game.decisions[0].player)
    third = club.game.left_of(second)
    players[second].say("next: draw")
    players[third].say("autopass")
    send_in_turn(club, "draw", "put it up")
    assert played(club, players[second]) == ["draw"] and club.game.step.name == "drawn card"
    players[second].say("put it up")
    assert "Nobody may pass while the deck lasts" in players[third].news()
