"""1837's auction and exchanges, answered beforehand."""

from engine.titles.t1837.auction import sell
from tests.bot.moderator.standing.tables import arrange, standing
from tests.positions import company, operating_round


def before_an_exchange(club):
    def change(game):
        for name in ("EPP", "RGTE"):
            sell(game, 1, name, 0)
        company(game, "BK", 70, trains=["2"], Ann=5)
        operating_round(game, "BK")

    players = club.start("1837", "Ann", "Bob", "Cy")
    arrange(club, change)
    return players


def test_one_coal_company_is_kept_and_another_exchanged_unasked(club):
    ann, bob, _ = before_an_exchange(club)
    bob.say("always keep EPP")
    bob.say("always exchange RGTE")
    ann.say("done")
    news = ann.news()
    assert "EPP stayed out of BK" in news and "RGTE joined BK" in news
    assert len(standing(club, bob)) == 1


def test_coal_stands_for_each_coal_company_that_one_runs(club):
    _, bob, _ = before_an_exchange(club)
    bob.say("coal: always run")
    assert len(standing(club, bob)) == 2


def test_a_minor_with_a_digit_in_its_name_is_bid_for(club):
    ann, bob, _ = club.start("1837", "Ann", "Bob", "Cy")
    bob.say("bid on KK1 up to 90")
    ann.say("open KK1")
    assert "Bob bid 65K on KK1" in ann.news()
