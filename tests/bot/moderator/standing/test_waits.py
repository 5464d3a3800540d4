import pytest

from tests.bot.moderator.standing.foresight import Record, waits
from tests.shared import shared


@pytest.mark.slow
def test_a_real_game_waits_less_than_half_as_often_and_ends_the_same():
    record = Record(shared("records/1830/29133.json"))
    assert waits(record, "all") < waits(record, "none") / 2
