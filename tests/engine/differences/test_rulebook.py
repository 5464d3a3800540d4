import json
import tomllib
from copy import copy
from pathlib import Path

import msgspec
import pytest

from engine.box import catalogue
from engine.differences.coded import DECIDED_BY
from engine.differences.played import played
from engine.differences.printed import difference_list, printed
from engine.differences.rulebook import Rulebook, all_titles
from engine.game import Game
from engine.game.step import Step
from engine.rules import Rules
from engine.title import Title
from tests.shared import shared

DEPARTURES = tomllib.loads((Path(__file__).parent / "departures.toml").read_text(encoding="utf-8"))
QUESTIONS = difference_list().questions
LISTED = [title.id for title in difference_list().titles]
SHAPES = {
    "boolean": bool,
    "number": int,
    "enum": (),
    "set": list,
    "table_by_players": dict,
    "list_or_enum": list,
    "train_or_enum": str,
    "roster": list,
    "manifest": dict,
}


def this_game(title, **changes):
    return Rulebook("this game", title, Game.new(title, ["Ann", "Bob", "Cy"], **changes).edition)


def test_the_list_is_whole():
    assert (len(LISTED), len(QUESTIONS)) == (25, 64)
    assert "Keith Thomasson" in difference_list().credit
    assert set(all_titles()) == {*LISTED, *catalogue.names()}


def test_our_files_say_what_the_source_says():
    source = json.loads(shared("facts/rule-differences.json").read_text(encoding="utf-8"))
    assert [question["question"] for question in source["questions"]] == [question.question for question in QUESTIONS]
    assert source["glossary"] == list(msgspec.to_builtins(difference_list().glossary))
    for title in LISTED:
        ours = json.loads(msgspec.json.encode(printed(title)))
        cells = {question["key"]: question["answers"][title] for question in source["questions"]}
        assert ours["answers"] == {key: {"note": ""} | cell for key, cell in cells.items() if cell}
        assert ours["special_rules"] == source["special_rules"][title]
        for row, theirs in zip(ours["phases"]["rows"], source["phases"][title]["rows"], strict=True):
            assert all(row[key] == value for key, value in theirs.items() if value is not None)


@pytest.mark.parametrize("title", all_titles())
def test_every_question_has_an_answer_of_its_kind_or_is_unknown(title):
    book = Rulebook.of(title)
    answers = {question.key: book.answer(question.key) for question in QUESTIONS}
    for question in QUESTIONS:
        if answer := answers[question.key]:
            is_word = isinstance(answer.value, str) and answer.value in question.values | difference_list().words
            by_players = question.unit == "percent" and isinstance(answer.value, dict)
            assert is_word or by_players or isinstance(answer.value, SHAPES[question.kind]), question.key
    assert sum(map(bool, answers.values())) > len(QUESTIONS) // 2
    assert book.phases()


@pytest.mark.parametrize("title", catalogue.names())
def test_play_departs_from_the_list_only_where_that_is_named(title):
    book = Rulebook.of(title)
    answers = {question.key: book.answer(question.key) for question in QUESTIONS if question.section != "Secrecy"}
    departures = {key for key, answer in answers.items() if answer and answer.printed}
    departures |= {f"{figure} from {train}" for train, figure, _ in book.phase_departures()}
    assert departures == set(DEPARTURES.get(title, {}))


@pytest.mark.parametrize("title", catalogue.names())
def test_nothing_of_a_playable_title_is_taken_on_trust(title):
    edition = Rulebook.of(title).edition
    on_trust = {question.key for question in QUESTIONS if played(edition, question.key) is None}
    assert on_trust == set(), "its own code decides these, so list its answers in `plays`"


@pytest.mark.parametrize("key", DECIDED_BY)
def test_a_title_that_overrides_the_deciding_method_must_say_what_it_plays(key):
    edition = copy(Rulebook.of("1830").edition)
    answer, (owner, name) = DECIDED_BY[key]
    assert played(edition, key) == (answer, "engine")

    own = {name: lambda *arguments: None}
    if issubclass(Title, owner):
        edition.title = type("Variant", (Title,), own)()
    elif issubclass(owner, Step):  # a step that is defined here would be every title's
        edition.title = copy(catalogue.load("1862"))
        edition.title.plays = {}
    else:
        (slot,) = (
            slot for slot in ("shares", "stations", "routes", "depot") if issubclass(getattr(Title, slot), owner)
        )
        edition.title = type("Variant", (Title,), {slot: type("Own", (getattr(Title, slot),), own)})()
    assert played(edition, key) is None
    edition.title.plays = {key: ("as it says",)}
    assert played(edition, key) == ("as it says", "engine")


def test_a_parameter_has_only_the_answers_that_its_question_knows():
    fields = {field.name: field.type for field in msgspec.inspect.type_info(Rules).fields}
    for question in QUESTIONS:
        if isinstance(kind := fields.get(question.key), msgspec.inspect.LiteralType):
            assert set(kind.values) <= set(question.values), question.key


def test_a_title_that_the_list_lacks_is_answered_by_the_engine():
    book = Rulebook.of("1876v2-30")
    assert printed("1876v2-30") is None
    assert book.answer("starting_cash").value["3"] == 600
    assert book.answer("float_percent").source == "parameter"


def test_house_rules_and_options_change_the_answer_and_keep_the_printed_one():
    book = this_game("1830", options=["optional_6_train"], house_rules={"bank": "9000", "float_percent": "50"})
    assert (book.answer("bank").value, book.answer("bank").printed.value) == (9000, 12000)
    assert (book.answer("float_percent").value, book.answer("float_percent").printed.value) == (50, 60)
    assert ["6", 3] in book.answer("train_roster").value


def test_a_game_answers_from_its_own_components():
    text = catalogue.components_text("1830").replace(
        'starts_on = "4", train_limit = 3', 'starts_on = "4", train_limit = 4'
    )
    assert this_game("1830", components=text).phase_departures() == [("4", "train_limit", 3)]
