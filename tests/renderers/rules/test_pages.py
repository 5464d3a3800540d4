import json

import pytest

from engine.differences.printed import difference_list
from engine.differences.rulebook import Rulebook, all_titles
from engine.errors import TurntableError
from renderers.rules import answer, as_json
from renderers.rules.query import label, read_query
from renderers.text.document import Table
from renderers.text.phone import grid
from tests.renderers.words import game_after, text

SELL_BUY = "In what order may a player sell and buy within one stock turn?"


@pytest.mark.parametrize("title", all_titles())
def test_a_title_s_page_answers_every_question_and_fits_a_phone(title):
    page = answer(title)
    told, book = text(page), Rulebook.of(title)
    for question in difference_list().questions:
        assert f"- {label(question)}: {'' if book.answer(question.key) else 'Unknown.'}" in told
    assert "Keith Thomasson" in told and "None." not in told
    # The names of 2038's ships are too long for columns, so its table is written a row to a line.
    assert title == "2038" or all(grid(block) for block in page if isinstance(block, Table))
    assert ("reconstruction" in told) == bool(book.edition and book.edition.box.reconstruction)


def test_a_comparison_shows_only_what_differs():
    told = text(answer("1862 18EU"))
    assert "How much of one company may be in the bank pool?\n\n- 1862: 100%.\n- 18EU: 50%." in told
    assert SELL_BUY not in told


def test_any_number_of_titles_can_be_compared():
    told = text(answer(" ".join(all_titles())))
    assert SELL_BUY in told and "1862, " in told


def test_unknown_is_never_the_same():
    title, question = next(
        (title, question)
        for title in all_titles()
        for question in difference_list().questions
        if not Rulebook.of(title).answer(question.key)
    )
    assert f"{label(question)}: unknown for {title}." in text(answer(f"1830 {title}"))
    assert f"{title}: Unknown." in text(answer(f"1830 {title} {question.key}"))
    (entry,) = (entry for entry in as_json(["1830", title])["questions"] if entry["key"] == question.key)
    assert (entry["verdict"], entry["answers"][title]) == ("unknown", None)


def test_a_departure_shows_both_answers():
    assert "1830: Sell before and after buying. (Printed: sell before or after buying" in text(answer("1830 selling"))


@pytest.mark.parametrize(
    ("words", "found", "not_found"),
    [
        ("selling", "price_drop_on_sale", "advance_bids"),
        ("Sales", "price_drop_on_sale", "bank"),
        ("tokens", "station_cost", "bank"),
        ("who is director after a tie?", "presidency_tie", "presidency_in_pool"),
        ("can I sell in the first stock round", "sell_in_first_round", "sell_buy_order"),
        ("divdends", "half_dividend", "bank"),
        ("cert limit", "certificate_limit", "pool_limit_percent"),
        ("do towns count", "village_counting", "station_cost"),
        ("going bankrupt", "bankruptcy", "bank"),
        ("sell-buy-order", "sell_buy_order", "sell_just_bought"),
        ("2.9", "price_drop_on_sale", "sell_buy_order"),
    ],
)
def test_a_topic_is_found_by_ordinary_words(words, found, not_found):
    keys = [question.key for question in read_query(f"1830 1856 {words}").questions]
    assert found in keys and not_found not in keys


def test_every_question_is_found_by_its_own_label():
    for question in difference_list().questions:
        assert question in read_query(label(question)).questions, question.key


@pytest.mark.parametrize(
    ("words", "titles"),
    [
        ("1862 vs. 18eu", ["1862", "18EU"]),
        ("how does 18 EU differ from 1830?", ["18EU", "1830"]),
        ("1876 v2, 1876v2-30 and 1876", ["1876v2", "1876v2-30", "1876-30"]),
        ("Crisis 1827 jr 1876–35", ["18DT", "1827Jr", "1876-35"]),
    ],
)
def test_titles_are_read_as_people_type_them(words, titles):
    assert read_query(words) == (titles, [], [], "")


def test_a_topic_that_no_question_covers_is_looked_for_in_the_special_rules():
    assert "1862: Companies merge" in text(answer("1862 mergers"))


def test_phases():
    assert "The phases of 1830" in text(answer("1830 how many operating rounds?"))
    told = text(answer("phases 1837"))
    assert "5+2" in told and "First 4+1: the K+K must form." in told


def test_in_a_game_the_rules_are_this_game_s():
    game = game_after(options=["optional_6_train"], house_rules={"bank": "9000"})
    page, compared = text(answer("", game)), text(answer("1830", game))
    assert "House rule: bank 9000." in page and "Money in the game: 9,000. (Printed: 12,000.)" in page
    assert "They differ on 2 of the 64 questions." in compared and "- This game: 9,000." in compared
    assert "answers every question as that does" in text(answer("1830", game_after()))
    assert "How this game and 1830 differ" in text(answer("1830", game_after(title="18EU")))


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        ("1846", "no rules for '1846'"),
        ("1830 zebras", "no rule about 'zebras'"),
        ("phases", "which title"),
        ("x" * 999, "too long"),
    ],
)
def test_what_cannot_be_answered_says_why(words, reason):
    with pytest.raises(TurntableError, match=reason):
        answer(words)


def test_json_has_all_the_questions_of_one_title_and_the_differences_of_two():
    one, two = (json.loads(json.dumps(as_json(titles))) for titles in (["1830"], ["1862", "18eu"]))
    assert len(one["questions"]) == 64 and "Keith Thomasson" in one["credit"]
    order = next(entry["answers"]["1830"] for entry in one["questions"] if entry["key"] == "sell_buy_order")
    assert (order["value"], order["printed"]["value"]) == ("sell_buy_sell", "sell_buy_or_buy_sell")
    keys = [entry["key"] for entry in two["questions"]]
    assert "pool_limit_percent" in keys and "sell_buy_order" not in keys
