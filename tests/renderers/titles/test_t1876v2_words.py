from engine.titles.t1876v2.assistance import AssistedTrains
from renderers.text.turn import turn_notice
from tests.engine.titles.test_1876 import sfr_needs_a_train
from tests.renderers.words import play_until, text


def notice(game):
    game = play_until(game, lambda game: isinstance(game.step, AssistedTrains))
    return " ".join(text(turn_notice(game, game.decisions[0].player)).split())


def test_a_purchase_with_help_says_what_to_send_and_who_pays():
    told = notice(sfr_needs_a_train())
    assert "for $300 (say `with help`). The other shareholders pay $23 a share or sell" in told
    assert "$120 if all keep their shares" in told


def test_a_president_with_no_other_shareholder_pays_alone():
    assert "You alone pay the $235 that it lacks." in notice(sfr_needs_a_train(Cy=6))
