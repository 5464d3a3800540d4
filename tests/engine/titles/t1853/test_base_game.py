"""1853 without its variants, in typed orders."""

import pytest

from engine.game import Game
from engine.titles.t1853.parts import own
from tests.engine.titles.t1853.support import awaited, bases, cash, floated, in_turn, india
from tests.players import NAMES
from tests.positions import operating_round, set_cash, stock_round, tiles
from tests.typed import refused, say, talk

TO_PATNA = "I27 8/5, I25 8/2"  # from Calcutta's north-west city


def opened():
    return talk(
        Game.new("1853", NAMES[:4]),
        """Bob: contract Patna EIR, Benares EIR, Nagpur BNR, bond 60
        Cy: contract Madras MSM, Mysore, Bangalore, bond 70
        Bob: contract Patna, Benares and Nagpur, bond 75
        Di: contract Patna EIR, Benares EIR, Dacca BAR, bond 61
        Ann: contract Calcutta EIR, Patna EIR, Delhi NWR, bond 115""",
    )


def test_the_worked_contract_and_the_seats():
    game = opened()
    assert cash(game, "Ann", "Bob") == [163, 570 - 75 - 288] and game.state.seats == [0, 1, 2, 3]
    assert (cash(game, "EIR"), bases(game, "EIR"), game.companies["EIR"].president) == ([1000], ["J28", "H24"], 0)


@pytest.mark.parametrize(
    ("bid", "reason"),
    [
        ("Calcutta EIR, Patna EIR, Benares EIR, bond 90", "At most 2 cities may be on the Ganges"),
        ("Calcutta EIR, Patna EIR, Delhi NWR, bond 109", "£110 or more"),
        ("Calcutta EIR, Delhi NWR, bond 90", "3 to 6 cities"),
        ("Calcutta GIP, Patna EIR, Delhi NWR, bond 110", "offers EIR or BNR or BAR"),
        ("Delhi NWR, Patna EIR, Delhi NWR, bond 110", "named twice"),
        ("Calcutta EIR, Patna EIR, Delhi NWR, bond 279", "Ann has £570"),
    ],
)
def test_a_bad_contract_is_refused(bid, reason):
    assert reason in str(refused(Game.new("1853", NAMES[:4]), "Ann", f"contract {bid}"))


def test_the_first_stock_round_sells_only_contract_shares_and_opens_companies_in_turn():
    game = opened()
    assert game.companies["GIP"].started and "not on sale yet" in str(refused(game, "Ann", "buy BBCI"))
    game = in_turn(game, "sell 1 NWR, buy GIP", "pass", "pass", "pass")
    assert cash(game, "Ann") == [163 + 87 - 96]
    assert "came with your contract" in str(refused(game, "Ann", "sell 1 GIP"))
    game = say(game, "Ann", "sell 1 EIR, done")  # a sale does not prolong the round
    assert (game.step.name, awaited(game), game.companies["EIR"].president) == ("Elephant", "Bob", 1)
    assert in_turn(game, "sell Elephant to Cy for 5", "decline").state.round.label == "OR 1.1"


def test_a_bond_comes_back_when_any_track_joins_the_cities():
    game = opened()
    own(game).contracts[2] = ("J28", "H24")
    tiles(game, TO_PATNA)
    before = cash(game, "Cy")
    game = say(operating_round(game, "EIR"), "Ann", "lay 69 at Patna facing SE, done")
    assert cash(game, "Cy")[0] == before[0] + 70 and list(own(game).contracts) == [0, 1, 3]


def test_a_majors_two_tiles_need_two_lines():
    game = india()
    floated(game, "EIR")
    operating_round(game, "EIR")
    assert "another base" in str(refused(game, "Ann", "lay 4 at I27 facing SE-NW, lay 8 at H26 facing SE-W"))
    assert len(say(game, "Ann", "lay 4 at I27 facing SE-NW, lay 113 at Patna facing W, done").state.tiles) == 2


def test_gauge_changes_only_at_a_base_and_metre_gauge_is_cheaper():
    game = india()
    floated(game, "EIR")
    tiles(game, "I27 8/5")
    operating_round(game, "EIR")
    assert "in its gauge" in str(refused(game, "Ann", "lay 78 at I25 facing E-NW"))
    assert [cash(say(game, "Ann", f"lay {tile} at Patna facing W, done"), "EIR") for tile in (69, 113)] == [
        [930],
        [950],
    ]


def test_upgrades_stay_in_the_territory_and_gray_tiles_never_touch():
    game = india(phase="4")
    floated(game, "BAR")
    floated(game, "BBCI")
    tiles(game, "H10 6/2, H12 9/1, H14 9/1, H16 1/1, G9 4/2, F8 9/2, E7 9/2")
    assert "only in its territory" in str(refused(operating_round(game, "BBCI"), "Ann", "lay 83 at E7 rotation 2"))
    gray = next(tile.id for tile in game.edition.box.tiles if tile.colour == "gray" and not tile.label)
    brown = next(tile.id for tile in game.edition.box.tiles if gray in tile.upgrades)
    tiles(game, f"H10 {brown}/0, G9 {gray}/0")
    assert "never touch" in str(refused(operating_round(game, "BBCI"), "Ann", f"lay {gray} at H10 rotation 0"))


def test_the_mail_and_the_dividend():
    game = india()
    floated(game, "EIR", trains=["2"], pool=1, Ann=5)
    tiles(game, f"{TO_PATNA}, H24 69/5")
    operating_round(game, "EIR")
    paid, kept = (say(game, "Ann", f"run, {kind}, done") for kind in ("pay", "withhold"))
    assert cash(paid, "EIR", "Ann") == [1070, 605] and paid.market.price(paid.companies["EIR"]) == 104
    assert cash(kept, "EIR", "Ann") == [1140, 570] and kept.market.price(kept.companies["EIR"]) == 96
    assert kept.bank.cash == game.bank.cash


def test_a_manager_buys_on_credit_and_all_income_repays_it():
    game = india()
    floated(game, "EIR", cash=100, pool=4, Bob=1, Ann=1)
    tiles(game, f"{TO_PATNA}, H24 69/5")
    refusal = refused(operating_round(game, "EIR"), "Bob", "buy 2T")
    assert "owe the other £200" in str(refusal)
    game = say(operating_round(say(game, "Bob", refusal.fix), "EIR"), "Bob", "run")
    assert (own(game).debts, cash(game, "EIR")) == ({"EIR": 60}, [0])


def test_a_director_may_add_cash_for_a_first_train():
    game = india()
    floated(game, "EIR", cash=100)
    game = say(operating_round(game, "EIR"), "Ann", "buy 2T with my cash")
    assert cash(game, "EIR", "Ann") == [0, 370]


def test_the_elephant_calls_one_extra_round():
    game = india()
    floated(game, "EIR")
    game = in_turn(stock_round(game), *["pass"] * 4, "keep Elephant", "done", "extra OR")
    assert game.state.round.label == "OR 2.2" and in_turn(game, "done").state.round.label == "SR 3"


def test_a_price_of_400_ends_the_game_at_once():
    game = india()
    floated(game, "EIR", trains=["2"]).cell = (0, 33)
    tiles(game, f"{TO_PATNA}, H24 69/5")
    result = say(operating_round(game, "EIR"), "Ann", "run, pay").state.result
    assert (result.reason, result.scores[0]) == ("stock_market", 570 + 42 + 2400)


def test_three_idle_cycles_end_the_game():
    game = india()
    for name in NAMES[:4]:
        set_cash(game, name, 0)
    assert stock_round(game).state.result.reason == "stalled" and game.state.round.label == "OR 4.1"
