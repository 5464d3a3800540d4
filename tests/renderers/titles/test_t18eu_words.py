from engine.titles.t18eu.minors import ExchangeTurn
from engine.titles.t18eu.stock import ChooseHome
from renderers.text.turn import turn_notice
from tests.renderers.words import game_after, play_until, text


def notice(game):
    return text(turn_notice(game, game.decisions[0].player, game.events))


def test_bidding_names_the_leader_and_who_is_still_in():
    told = notice(game_after("Ann: bid 100 on minor 7", title="18EU"))
    assert "Ann bids £100 on minor 7 of Berlin (J5). Bid £105 to £450" in told and "Still in: Ann and Cy." in told


def test_a_falling_price_says_what_comes_next():
    told = notice(game_after("Ann: auction minor 7\nBob: pass\nCy: pass", title="18EU"))
    assert "You may buy minor 7 of Berlin (J5) for £90, or pass. If everybody passes, it falls to £80." in told


def test_a_founder_sees_what_each_minor_brings():
    game = play_until(game_after(title="18EU"), lambda game: isinstance(game.step, ChooseHome))
    minors = [c for c in game.companies.values() if c.minor and c.president == game.decisions[0].player]
    assert minors and all(f"Minor {m.id} of" in notice(game) and f"with £{m.cash} and" in notice(game) for m in minors)


def test_the_final_exchange_lists_every_way_out():
    game = play_until(game_after(title="18EU"), lambda game: isinstance(game.step, ExchangeTurn))
    single = [move for move in game.choices(game.step.player) if len(getattr(move, "minors", "x")) == 1]
    assert notice(game).count("- Merge minor") + notice(game).count("- Close minor") == len(single) > 0
