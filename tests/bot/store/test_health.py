from bot.store.health import Condition, Health
from tests.club import Club


def test_trouble_keeps_its_beginning_and_the_latest_words_until_the_channel_works(tmp_path):
    now = [100]
    health = Health(Club(tmp_path).store.db, lambda: now[0])
    assert health.of("mail", "sending") == Condition()
    health.worked("mail", "sending")
    for now[0], words in [(101, "421 busy"), (102, "554 5.7.1\r\nblocked")]:
        health.failed("mail", "sending", words)
    assert health.of("mail", "sending") == Condition(100, 101, "554 5.7.1 blocked")
    assert health.of("mail", "reading") == health.of("discord", "sending") == Condition()
    health.worked("mail", "sending")
    assert health.of("mail", "sending") == Condition(102)
