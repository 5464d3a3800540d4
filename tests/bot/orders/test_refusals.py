"""An illegal order changes nothing, and the reply gives the reason, the figures and the likeliest fix."""

import pytest

from bot.orders import Illegal
from engine.game import Game
from tests.bot.orders.tables import (
    auction,
    awaited,
    baltimore,
    first_stock_round,
    first_turns,
    green,
    passing,
    second_stock_round,
)
from tests.typed import refused, send, talk

CASES = [
    (auction, "bid 100 on CA", "at least $165, not $100", "bid 165 on CA"),
    (auction, "bid 700 on CA", "has $600, not $700", "bid 600 on CA"),
    (auction, "bid on CA", "from $165 to $600", "bid 165 on CA"),
    (auction, "bid 20 on SV", "bought, not bid on", "buy SV"),
    (auction, "buy CA", "SV is the one on sale, for $20", "bid 165 on CA"),
    (auction, "buy SV, buy CS", "never spill", "buy SV"),
    (auction, "lay 57 at E19", "in an auction", ""),
    (auction, "accept", "No offer is open", ""),
    (auction, "Bob passes", "cannot give orders for Bob", ""),
    (first_stock_round, "par NYC at 68", "$67, $71", "par NYC at 67"),
    (first_stock_round, "buy NYC at 76", "not been started", "par NYC at 76"),
    (first_stock_round, "buy 2 B&O", "one purchase", "buy 1 B&O from ipo"),
    (first_stock_round, "buy B&O from pool", "no B&O share", "buy 1 B&O from ipo"),
    (first_stock_round, "buy B&O for 90", "$100 from the ipo, not $90", "buy 1 B&O from ipo"),
    (first_stock_round, "buy B&O, sell 1 B&O", "first stock round", "buy B&O"),
    (second_stock_round, "sell 1 B&O, sell 2 PRR, buy NYC", "holds 10% of PRR", "sell 1 B&O, sell 1 PRR, buy NYC"),
    (second_stock_round, "sell 1 PRR, buy PRR", "sold PRR in this round", "sell 1 PRR"),
    (second_stock_round, "sell 1 ERIE", "holds 0% of ERIE", ""),
    (second_stock_round, "sell 0 PRR", "", "sell 1 PRR"),
    (second_stock_round, "buy 0 PRR", "would do nothing", ""),
    (second_stock_round, "buy CA from Bob for 50", "belongs to Ann", ""),
    (second_stock_round, "exchange MH for PRR", "only exchange is MH for a NYC", "exchange MH for NYC from ipo"),
    (second_stock_round, "lay 57 at E19, buy 2T", "in your stock turn", ""),
    (first_turns, "lay 57 at J14 facing E-W", "may not point E", "lay 57 at J14 facing NE-SW"),
    (first_turns, "lay 57 at J14 facing N", "no N side", "lay 57 at J14 facing NE-SW"),
    (first_turns, "lay 57 at J14 facing NE-E", "cannot face NE-E", "lay 57 at J14 facing NE-SW"),
    (first_turns, "lay 14 at J14", "it takes 57", "lay 57 at J14 facing NE-SW"),
    (first_turns, "lay 57 at E19", "no track that leads", ""),
    (first_turns, "lay 999 at J14", "no tile 999", ""),
    (first_turns, "lay 57 at Z9", "no hex Z9", ""),
    (first_turns, "buy 2T, lay 9 at I17", "past its track step", "buy 2T"),
    (first_turns, "lay 9 at I17, lay 57 at J14", "past its track step", "lay 9 at I17"),
    (first_turns, "station at J14", "no track that leads to that city", ""),
    (first_turns, "buy 3T", "a 2-train for $80", "buy 2T from bank"),
    (first_turns, "buy 9T", "no 9-train", ""),
    (first_turns, "buy 2 trains", "2 trains or a 2-train", "buy 2 2T"),
    (first_turns, "buy five 2T", "limit, which is 4", ", ".join(["buy 2T from bank"] * 4)),
    (first_turns, "buy CS for 40", "not buy privates in phase 2", ""),
    (first_turns, "bankrupt", "not forced", ""),
    (first_turns, "lay 9 at I17 for $40", "costs $80, not $40", "lay 9 at I17 facing E-W"),
    (first_turns, "run 2T I15-J14", "no train to run", ""),
    (first_turns, "lay 57 at J14, buy 2T, run", "past its run step", "lay 57 at J14, buy 2T"),
    (baltimore, "token J14 for 100", "costs $40, not $100", "station at J14"),
    (baltimore, "run 2T I15-J14; total 70", "earns $50, not $70", "run 2T I15-J14"),
    (baltimore, "token Baltimore", "already has a station", ""),
    (baltimore, "run for 180, pay", "best earns $50", "run 2T I15-J14, pay"),
    (baltimore, "run 3T I15-J14", "no 3-train", "run 2T I15-J14"),
    (baltimore, "run 2T I15-J14; run 2T I15-J14", "used twice", "run 2T I15-J14"),
    (baltimore, "run 2T I15-J14 for 60", "earns $50, not $60", "run 2T I15-J14"),
    (baltimore, "run, half", "only pay or withhold", "run, pay"),
    (baltimore, "run, pay 70", "earned $50, not $70", "run, pay"),
    (baltimore, "pay, buy 2T from NYC", "from $1 to $760", "pay, buy 2T from NYC for 1"),
    (baltimore, "pay, buy 2T from NYC for 2000", "has $760", "pay, buy 2T from NYC for 760"),
    (baltimore, "pay, discard 2T", "cannot be done", "pay"),
    (green, "buy CA for 400", "from $80 to $320", "buy CA for 320"),
    (green, "lay 57 at F16 using DH", "does not own DH", ""),
]


@pytest.mark.parametrize(("position", "text", "reason", "fix"), CASES, ids=[case[1] for case in CASES])
def test_refusal(position, text, reason, fix):
    game = position()
    refusal = refused(game, awaited(game), text)
    assert isinstance(refusal, Illegal) and reason in str(refusal)
    assert refusal.order.rstrip(":") in text and refusal.fix == fix
    if fix:
        assert send(game, awaited(game), fix).moves


def test_a_step_that_ends_by_itself_still_says_what_was_wrong():
    game = first_turns()
    game.companies["B&O"].cash = 0
    assert str(refused(game, "Bob", "buy 2T")) == "B&O has $0; a 2-train costs $80."


def test_the_rule_behind_a_refusal_is_named():
    assert refused(baltimore(), "Bob", "half").rule == "half_dividend"


def test_the_fix_for_a_wrong_price_is_the_source_with_the_nearest():
    game = second_stock_round()
    company = game.companies["PRR"]
    company.ipo, company.pool = company.ipo - 1, 1
    assert refused(game, "Di", f"buy PRR at {game.market.price(company) - 1}").fix == "buy 1 PRR from pool"


def test_a_limit_is_named_even_when_the_next_turn_is_the_same_players():
    game = talk(
        Game.new("1876-30", ["Ann", "Bob", "Cy"]),
        """Ann: buy CG
        Bob: buy DB
        Cy: buy PV
        Ann: buy TP, par 67
        Bob: buy FTR
        Cy: buy FTR
        Ann: buy FTR
        Bob: pass
        Cy: buy FTR""",
    )
    game = passing(game, lambda game: game.state.operating)
    assert awaited(send(game, "Ann", "buy 2T").game) == "Ann"
    for text in ("buy two 2-trains", "buy 2T, buy 2T"):
        refusal = refused(game, "Ann", text)
        assert refusal.rule == "bank_trains_per_turn" and "turn is over" not in str(refusal)
