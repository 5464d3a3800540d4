"""The standing orders of 1856 and 1870, for questions that come in another player's turn."""

import pytest

from bot.moderator.letter import Refusal
from bot.moderator.standing.book import Book
from bot.moderator.standing.commands import read_order
from engine.mechanics.loans import RepayLoans
from engine.titles.t1856.cgr import JoinCGR
from engine.titles.t1870.protection import LetFall, Protect
from tests.engine.titles.test_1856 import called_in
from tests.engine.titles.test_1870 import denver, market
from tests.positions import table
from tests.typed import say


def answered(game, *texts):
    """What the awaited player's orders play, and what the player is told."""
    book = Book(game.decisions[0].player)
    for text in texts:
        for order in read_order(game, book.player, text):
            assert read_order(game, book.player, order.text(game))[0].text(game) == order.text(game)
            assert order.meaning(game).endswith(".")
            book.add(order)
    _, play = book.answer(game, 1) or (None, None)
    return play, book.news


@pytest.mark.parametrize(
    ("texts", "move"),
    [
        (["never protect"], LetFall("MP")),
        (["protect MP up to 180"], Protect("MP")),
        (["protect up to $179"], LetFall("MP")),
        (["never protect", "always protect MoPac"], Protect("MP")),
        (["autopass"], None),
    ],
)
def test_protection(texts, move):
    play, _ = answered(say(market(), "Bob", "sell 2 MP, done"), *texts)
    assert (play and play.moves[0]) == move


def test_a_connection_run_is_made_whole_and_nothing_of_the_next_turn():
    play, _ = answered(denver("FW"), "FW: on connecting, run best and pay")
    assert (play.game.companies["FW"].revenue, play.game.step.name) == (80, "track")
    assert answered(denver("FW"), "FW: always run best and pay")[0] is None


@pytest.mark.parametrize(
    ("answer", "move"),
    [
        ("merge", JoinCGR()),
        ("repay with my cash up to 150", RepayLoans(2, with_cash=True)),
        ("repay with my cash up to 149, else merge", JoinCGR()),
    ],
)
def test_the_call_for_the_loans(answer, move):
    assert answered(called_in(), f"GW: when loans fall due, {answer}")[0].moves == [move]


def test_a_repayment_beyond_its_limit_is_left_to_the_player():
    play, news = answered(called_in(), "GW: when loans fall due, repay up to 100")
    assert play is None and "$150" in news[0]


@pytest.mark.parametrize("text", ["never protect", "PRR: on connecting, pay", "PRR: when loans fall due, merge"])
def test_other_titles_refuse_them(text):
    with pytest.raises(Refusal, match="1830"):
        read_order(table(), 0, text)
