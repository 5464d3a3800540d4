import pytest

from engine.state import Train
from engine.titles.t1853.stock import ElephantSale, ExtraRound
from engine.titles.t1862.halving import OptionShare
from tests.bot.moderator.standing.tables import (
    arrange,
    awaited,
    operating_round,
    play_until,
    played,
    second_stock_round,
    send_in_turn,
    standing,
)


def all_pass(club):
    while club.game.state.round.kind == "SR":
        send_in_turn(club, "pass")


@pytest.fixture
def table(club):
    """OR 2.1, with Ann's PRR to act before Cy's B&O."""
    players = second_stock_round(club)
    all_pass(club)
    assert club.game.state.operating == "PRR"
    return players


def test_next_turn_of_a_company(club):
    ann, _bob, _cy = operating_round(club)
    send_in_turn(club, "buy 2T", "buy 2T")
    ann.say("next PRR: lay 9 H14, run, pay")
    all_pass(club)
    assert club.game.state.tiles["H14"][0] == "9" and club.game.state.operating == "B&O"


def test_one_next_may_stand_for_each(club, table):
    ann, _bob, cy = table
    cy.say("next B&O: run, withhold\nnext: pass")
    assert "replaces" in cy.say("next: B&O: run, pay, if the next train is a 2 buy it")
    assert len(standing(club, cy)) == 2
    ann.say("done")
    assert played(club, cy)[-1].endswith("pay, buy 2T from bank")


def test_next_stops_at_a_new_phase(club, table):
    ann, _bob, cy = table
    arrange(club, lambda game: game.state.depot.update({"2": 0}))
    cy.say("next: run, pay")
    ann.say("buy 3T, done")
    assert "`next B&O: run, pay` has stopped: phase 3 has begun" in cy.news() and awaited(club) == "Cy"


@pytest.mark.parametrize("order", ["buy 4T with my cash", "run, pay, bankrupt"])
def test_next_never_does_what_must_be_named(club, table, order):
    assert "never does" in table[2].refused(f"next B&O: {order}")


@pytest.mark.parametrize("order", ["next B&O: buy 2T", "B&O: always run best and pay"])
def test_the_presidents_cash_is_never_filled_in(club, table, order):
    ann, _bob, cy = table

    def ruin(game):
        company = game.companies["B&O"]
        game.pay(company, game.bank, company.cash)
        company.trains.clear()

    arrange(club, ruin)
    cash = club.game.players[2].cash
    cy.say(order)
    ann.say("done")
    assert "has stopped" in cy.news() and (awaited(club), club.game.players[2].cash) == ("Cy", cash)


def test_always_run_best_and_pay(club):
    _ann, bob, _cy = second_stock_round(club)

    def float_nyc(game):
        game.shares.start(game.players[1], nyc := game.companies["NYC"], 100)
        game.shares.float(nyc)
        nyc.trains.append(Train("2"))
        game.state.tiles |= {"E19": ("57", 0), "F20": ("69", 2), "F18": ("8", 3)}

    arrange(club, float_nyc)
    reply = bob.say("NYC: always run best and pay")
    for stop in ("new phase", "loses a train", "earns less", "new president"):
        assert stop in reply
    all_pass(club)
    assert club.game.state.operating == "PRR" and standing(club, bob) == ["NYC: always run best and pay"]


def test_always_run_pays_every_round_and_lays_and_buys_nothing(club, table):
    ann, _bob, cy = table
    cy.say("always run and pay")
    before = club.game
    for _ in range(2):
        ann.say("done")
        all_pass(club)
    after = club.game
    assert played(club, cy).count("run 2T I15-J14, pay, done") == after.companies["B&O"].turns - 1 >= 2
    assert (after.state.tiles, after.state.depot) == (before.state.tiles, before.state.depot)


def test_talk_is_no_standing_order(club, table):
    table[2].refused("I always pay")
    assert standing(club, table[2]) == []


def test_the_dividend_is_never_assumed(club, table):
    assert "B&O: always run best and pay" in table[2].refused("B&O: always run")


def test_always_run_finishes_the_turn_that_next_begins(club, table):
    ann, _bob, cy = table
    cy.say("B&O: always run best and withhold\nnext B&O: lay 9 at I17 facing E-W")
    ann.say("done")
    assert "withhold" in played(club, cy)[-1] and "I17" in club.game.state.tiles


def test_always_run_stops_at_a_fall_in_revenue(club, table):
    ann, _bob, cy = table
    arrange(club, lambda game: setattr(game.companies["B&O"], "revenue", 90))
    cy.say("B&O: always run best and pay")
    ann.say("done")
    assert "earns $50, down from $90" in cy.news() and club.game.step.name == "track"


def test_always_run_stops_at_a_lost_train(club, table):
    ann, _bob, cy = table
    cy.say("B&O: always run best and pay")
    ann.say("buy 2T from B&O for 50")
    cy.say("accept")
    ann.say("done")
    assert "B&O has lost a train" in cy.news() and awaited(club) == "Cy"


def test_always_run_stops_at_a_new_phase(club, table):
    ann, _bob, cy = table
    arrange(club, lambda game: game.state.depot.update({"2": 0}))
    cy.say("B&O: always run best and pay")
    ann.say("buy 3T, done")
    assert "phase 3 has begun" in cy.news() and awaited(club) == "Cy"


def test_always_run_stops_at_a_new_president(club):
    ann, _bob, _cy = second_stock_round(club)
    ann.say("PRR: always run best and pay")
    send_in_turn(club, "pass", "buy PRR", "pass", "sell 5 PRR, done", "pass", "pass")
    assert "PRR has a new president" in ann.news() and standing(club, ann) == []


def test_minors_always_run(club):
    players = club.start("18EU", "Ann", "Bob", "Cy")
    play_until(club, lambda game: game.state.round.kind == "SR")
    tiles = club.game.state.tiles
    for player in players:
        player.say("minors: always run")
    for player in players:
        player.say("autopass")
    assert club.game.state.round.label == "SR 3" and club.game.state.tiles == tiles
    assert all(company.turns == 4 for company in club.game.companies.values() if company.minor)


def test_a_table_on_standing_orders_does_not_run_away(club, table):
    ann, _bob, cy = table

    def nothing_to_trade(game):
        for player in game.players:
            game.pay(player, game.bank, player.cash)
        for company in game.companies.values():
            company.ipo, company.pool = 0, 5 * company.started
        game.state.privates.clear()
        game.companies["B&O"].revenue = 0

    arrange(club, nothing_to_trade)
    cy.say("B&O: always run best and withhold")
    assert "a long way on standing orders alone" in ann.say("PRR: always run best and withhold") + cy.news()
    assert club.game.state.round.label == "OR 4.1"


@pytest.mark.parametrize(
    ("order", "answer"),
    [("always keep option", "keep option"), ("always sell option", "sell option"), ("always keep option up to 1", "")],
)
def test_options(club, order, answer):
    player, _, _ = club.start("1862", "Ann", "Bob", "Cy")

    def leave_half_a_share(game):
        company = game.companies[game.choices(0)[0].move.company]
        game.shares.start(game.players[1], company, 54)
        game.shares.hand(game.players[0], company, "ipo" if company.ipo else "treasury", 1)
        game.push(OptionShare(0, company.id, 0, shares=1, cost=27, value=27))

    arrange(club, leave_half_a_share)
    before = len(played(club, player))
    reply = player.say(order)
    assert "".join(played(club, player)[before:][:1]) == answer
    assert ("has stopped" in reply) == (not answer)


@pytest.mark.parametrize(
    ("order", "step"), [("always keep Elephant", ElephantSale), ("never call extra OR", ExtraRound)]
)
def test_the_elephants_questions(club, order, step):
    club.start("1853", "Ann", "Bob", "Cy")
    player = play_until(club, lambda game: isinstance(game.step, step))
    holder = club.game.state.priority
    player.say(order)
    assert not isinstance(club.game.step, step) and standing(club, player) == [order]
    assert club.game.state.priority == holder and not club.game.state.own.extra_round


def test_stations_when_a_company_floats(club):
    ann, bob, cy = club.start("1862", "Ann", "Bob", "Cy")
    while club.game.state.round.kind == "PR":
        send_in_turn(club, "pass")
    name = club.game.choices(0)[0].company
    ann.say(f"par {name} at 54, buy {name} until it floats, then pass\n{name}: buy 3 stations when it floats")
    bob.say("autopass")
    cy.say("autopass")
    assert "buy 3 stations" in played(club, ann) and club.game.state.operating == name
