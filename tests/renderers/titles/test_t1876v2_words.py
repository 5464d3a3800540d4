import pytest

from engine.titles.t1876v2.assistance import AssistedTrains, Contribute
from renderers.text.turn import headline, turn_notice
from tests.engine.titles.test_1876 import sfr_needs_a_train
from tests.renderers.words import play_until, text
from tests.typed import refused, say, send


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


@pytest.mark.parametrize("words", ["I'll pay", "pay it", "pay the $69", "contribute 69"])
def test_to_pay_is_to_answer_the_call(words):
    assert send(called(), "Ann", words).moves == [Contribute()]


def test_another_sum_is_not_taken_for_the_call():
    assert "comes to $69" in str(refused(called(), "Ann", "pay 23"))


def test_a_question_that_leads_in_to_a_list_still_comes_before_the_moves():
    game = called()
    first = turn_notice(game, game.decisions[0].player, examples=["contribute"])[1]
    assert first.text.endswith("you must contribute $23, or sell it.")


def test_a_name_that_has_the_title_does_not_get_it_twice():
    assert headline(called(), "#1 1876v2 with Ann").startswith("#1 1876v2 with Ann OR")
    assert headline(called(), "#1 Friday").startswith("#1 Friday (1876v2) OR")
