from engine.game import Game
from engine.moves import Pass
from engine.titles.t1853.dealing import DealingTurn
from renderers.text.plain import plain
from renderers.text.turn import turn_notice
from renderers.titles.t1853.marks import contract_marks
from tests.engine.titles.t1853.test_port import hired
from tests.players import NAMES, play_out


def test_a_dealing_turn_says_whether_one_may_pass():
    game, said = Game.new("1853", NAMES[:4], options=["random-draw"]), set()
    for _ in play_out(game, seed=1):
        if game.state.round.label != "Dealing":
            break
        if isinstance(game.step, DealingTurn):
            player = game.step.player
            notice = plain(turn_notice(game, player), 10_000)
            (rule,) = (words for words in ("you must draw", "must buy one", "- Pass.") if words in notice)
            assert (rule == "- Pass.") == (Pass() in game.choices(player))
            said.add(rule)
    assert said >= {"you must draw", "must buy one"}


def test_a_hired_builder_hears_of_its_duty_before_the_moves():
    game = hired()
    notice = plain(turn_notice(game, game.decisions[0].player, examples=["done"]), 10_000)
    assert notice.index("SIR has hired MSM") < notice.index("You could send")


def test_the_map_has_contract_values_only_in_a_game_with_contracts():
    assert list(contract_marks(Game.new("1853", NAMES[:4])))
    assert not list(contract_marks(Game.new("1853", NAMES[:4], options=["random-draw"])))
