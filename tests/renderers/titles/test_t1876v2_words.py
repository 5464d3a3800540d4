import pytest

from bot import orders
from engine.moves import SellShares
from engine.titles.t1876v2.assistance import AssistedTrains, Contribute
from renderers.text.turn import headline, turn_notice
from tests.engine.titles.test_1876 import sfr_needs_a_train
from tests.positions import company, set_cash
from tests.renderers.words import play_until, text
from tests.typed import refused, say, send, talk


def notice(game):
    game = play_until(game, lambda game: isinstance(game.step, AssistedTrains))
    return " ".join(text(turn_notice(game, game.decisions[0].player)).split())


def test_a_purchase_with_help_says_what_to_send_and_who_pays():
    told = notice(sfr_needs_a_train())
    assert "for $300 (say `with help`). The other shareholders pay $23 a share or sell" in told
    assert "$120 if all keep their shares" in told


def test_a_president_with_no_other_shareholder_pays_alone():
    assert "You alone pay the $235 that it lacks." in notice(sfr_needs_a_train(Cy=6))


def called():
    return say(sfr_needs_a_train(), "Cy", "buy 4½ with help")


@pytest.mark.parametrize(
    "words", ["I'll pay", "pay it", "pay the $69", "contribute 69", "pay 23 a share", "keep my shares"]
)
def test_to_pay_is_to_answer_the_call(words):
    assert send(called(), "Ann", words).moves == [Contribute()]


def test_another_sum_is_not_taken_for_the_call():
    assert "comes to $69" in str(refused(called(), "Ann", "pay 23"))


@pytest.mark.parametrize("words", ["buy it with help", "call for help", "ask the shareholders for help"])
def test_ways_to_call_for_help(words):
    assert send(sfr_needs_a_train(), "Cy", words).text.endswith("buy 4½ from bank with help")


@pytest.mark.parametrize("words", ["sell them", "sell all", "sell my holding"])
def test_the_company_that_calls_need_not_be_named_in_selling_out(words):
    assert send(called(), "Ann", words).moves == [SellShares("SFR", 3)]
    assert "which company" in str(refused(presidents_part(), "Cy", words))


def poor_president():
    game = sfr_needs_a_train()
    company(game, "FTR", 100, trains=["3½"], Bob=4, Cy=3)
    set_cash(game, "Cy", 0)
    return game


def test_a_president_who_is_short_is_told_that_sales_come_after_the_call():
    told = notice(poor_president())
    assert "you sell shares for it once they have answered" in told and "No sale" not in told


def presidents_part():
    return talk(poor_president(), "Cy: buy 4½ with help\nAnn: sell all SFR\nBob: sell all SFR")


def test_the_sale_that_is_suggested_completes_the_purchase():
    game = presidents_part()
    (sale,) = orders.suggested(game, 2)
    assert (sale.order, sale.note) == ("sell 3 FTR", "raises $300, which is enough")
    assert say(game, "Cy", sale.order).companies["SFR"].trains
    assert "panic" not in refused(game, "Cy", "pass").fix


def test_a_sale_that_is_refused_is_not_taken_for_that_of_another_company():
    game = presidents_part()
    assert orders.proposals(game, 2, "sell 2 SFR", refused(game, "Cy", "sell 2 SFR")) == []


def test_no_fix_leaves_the_refused_order_waiting_behind_another_player():
    assert refused(called(), "Ann", "contribute 70").fix == ""
    assert refused(poor_president(), "Cy", "bankrupt").fix == ""


def test_a_question_that_leads_in_to_a_list_still_comes_before_the_moves():
    game = called()
    first = turn_notice(game, game.decisions[0].player, examples=["contribute"])[1]
    assert first.text.endswith("you must contribute $23, or sell it.")


def test_a_name_that_has_the_title_does_not_get_it_twice():
    assert headline(called(), "#1 1876v2 with Ann").startswith("#1 1876v2 with Ann OR")
    assert headline(called(), "#1 Friday").startswith("#1 Friday (1876v2) OR")
