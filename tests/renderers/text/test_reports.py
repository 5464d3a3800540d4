from engine import events as e
from engine.box import catalogue
from engine.game.rulings import CorrectCash, EndGame
from renderers.text.reports import announcement, final_scores, report, titles
from tests.renderers.words import game_after, text


def test_titles_credit_designers_and_own_up_to_what_was_assumed():
    lines = text(titles()).splitlines()
    heads = {name: tuple(f"- {name}{end}" for end in ": ,") for name in catalogue.names()}
    about = {name: next(line for line in lines if line.startswith(head)) for name, head in heads.items()}
    assert "Francis Tresham" in about["1830"] and "reconstruction" not in about["1830"]
    assert "reconstruction" in about["1876v2"]
    assert "to learn on" in about["1876-30"]
    assumed = lines[lines.index("Assumed for 1876v2") :]
    assert assumed[3].startswith("- The map: ") and assumed[4].startswith("- The market: ")


def test_the_announcement_gives_options_and_house_rules():
    told = text(announcement(game_after(options=["optional_6_train"], house_rules={"bank": "9000"}), "Friday"))
    assert "Friday has begun" in told and "Ann, Bob, Cy" in told
    assert "Three 6-trains instead of two." in told and "House rule: bank 9000." in told


def test_the_announcement_of_a_reconstruction_lists_all_that_was_assumed():
    game = game_after(title="1876v2")
    told = text(announcement(game)).lower()
    assert "reconstruction" in told and all(item.lower() in told for item in game.edition.box.assumed)


def test_a_report_holds_no_secret():
    told = text(report(game_after(), "Friday", [e.BidMade(0, "CA", 777, audience=0), e.Passed(1)]))
    assert "Bob passed." in told and "777" not in told


def test_final_scores_rank_the_players_and_share_a_place():
    game = game_after()
    game.play(0, CorrectCash(1, 25))
    game.play(0, EndGame())
    told = text(final_scores(game))
    assert "Bob wins with $825, $25 ahead of Ann." in told
    assert [line[:6] for line in told.splitlines() if line[1:2] == "."] == ["1. Bob", "2. Ann", "2. Cy "]
