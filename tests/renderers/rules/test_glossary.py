import pytest

from engine.box import catalogue
from engine.errors import TurntableError
from renderers.rules import define
from renderers.titles import look_of
from tests.renderers.words import game_after, text

OUR_WORDS = """president, par, float, pool, IPO, treasury, priority, station, run, route, withhold, dividend,
    private, minor, phase, train limit, diesel, Pullman, yellow zone, brown zone, subsidy, warranty, unproven, worth,
    operating round, stock round, offer, redeem, issue, bankrupt, home, upgrade, facing, reconstruction, house rule,
    certificate"""


@pytest.mark.parametrize("words", ["rust", "Rusting?", "a rust", "“rusts”"])
def test_a_word_is_found_in_any_form_and_credited(words):
    told = text(define(words))
    assert "leave the game" in told and "Keith Thomasson" in told


def test_the_words_of_the_notices_are_known():
    own = [word for title in catalogue.names() for word in look_of(title).words.values()]
    for word in [*OUR_WORDS.split(","), *own]:
        assert len(define(word)) <= 2 and ": " in text(define(word)), word


def test_in_a_game_its_own_names_are_known_too():
    game = game_after()
    assert "Pays $15 each operating round" in text(define("the D&H", game))
    assert "at home in Altoona (H12)" in text(define("prr", game))
    assert "The first 4-train rusts the 2-trains." in text(define("rust", game))


@pytest.mark.parametrize(("title", "label", "name"), [("18EU", "FX", "final exchange"), ("1862", "pr", "Parliament")])
def test_the_letters_of_a_round_are_explained(title, label, name):
    assert name in text(define(label, game_after(title=title)))


def test_a_misspelt_word_is_suggested():
    with pytest.raises(TurntableError, match='Did you mean "what is float"'):
        define("flaot")


@pytest.mark.parametrize("words", ["", "?", "zebra"])
def test_a_word_that_is_not_known(words):
    with pytest.raises(TurntableError):
        define(words)


@pytest.mark.parametrize(
    ("words", "answer"),
    [("the CA do", "Pays $25"), ("NYC's price", "New York Central"), ("the price of a 4 train", "$300")],
)
def test_a_longer_question_is_about_the_thing_that_it_names(words, answer):
    assert answer in text(define(words, game_after()))
