"""A player who loses a certificate is asked again."""

from tests.bot.moderator.standing.tables import arrange, standing
from tests.positions import company, stock_round


def test_nationalising_stops_a_standing_pass(club):
    def change(game):
        game.state.privates.clear()
        company(game, "M", 80, Ann=7, Bob=1)
        stock_round(game)

    ann, bob, _ = club.start("1847AE", "Ann", "Bob", "Cy")
    arrange(club, change)
    bob.say("autopass")
    ann.say("nationalise 1 M from Bob")
    assert standing(club, bob) == [] and "Ann nationalised your 10% of M" in bob.news()
