import re
from pathlib import Path

import engine
from engine.box import catalogue
from engine.errors import IllegalMove
from renderers.rules import why
from tests.renderers.words import AUCTION, game_after
from tests.typed import refused


def reason(rule, **setup):
    return why(game_after(**setup), IllegalMove("No.", rule))


def test_a_refusal_compares_this_title_with_1830():
    assert (
        reason("sell_buy_order", title="18EU")
        == "In 18EU you sell before you buy (in 1830 you may sell afterwards too)."
    )


def test_in_1830_it_names_a_title_that_differs():
    game = game_after(AUCTION, "Ann: pass")
    assert why(game, refused(game, "Bob", "sell 1 PRR")).startswith(
        "In 1830 selling begins with the second stock round (in 18"
    )


def test_a_house_rule_is_compared_with_the_plain_title():
    told = reason("sell_buy_order", house_rules={"sell_buy_order": "sell_buy"})
    assert told == "In this game you sell before you buy (in plain 1830 you may sell afterwards too)."


def test_figures_are_for_this_many_players():
    assert "is 15 certificates (in 1830 the limit for this many players is 20" in reason(
        "certificate_limit", title="18AL"
    )


def test_nothing_is_added_where_titles_agree():
    assert reason("") == reason("stock_round_end_of_nothing") == reason("run_into_full_city") == ""


def test_every_rule_that_a_refusal_names_has_its_own_words():
    source = "".join(file.read_text(encoding="utf-8") for file in Path(engine.__file__).parent.rglob("*.py"))
    rules = set(re.findall(r'IllegalMove\([^\n]*, "([a-z_]+)"\)', source))
    assert len(rules) > 10
    for title in catalogue.names():
        game = game_after(title=title)
        assert [rule for rule in rules if "the rule is" in why(game, IllegalMove("No.", rule))] == []
