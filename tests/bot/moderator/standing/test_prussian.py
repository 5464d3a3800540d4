"""1835's exchange rounds, answered beforehand."""

from engine.titles.t1835.parts import Own
from tests.bot.moderator.standing.tables import arrange, standing
from tests.engine.titles.test_1835 import at_trains, started


def first_4_is_next(club):
    def change(game):
        Own.of(game).unsold.clear()
        game.state.phase = "3"
        game.state.depot.update(dict.fromkeys(("2", "2+2", "3", "3+3"), 0))
        game.state.privates["BB"].owner = game.companies["2"].president = Own.of(game).founder = 1
        game.state.privates["HB"].owner = 2
        for name in "13456":
            del game.companies[name]
        started(game, "BY", Ann=[1, 1, 1])
        at_trains(game, "BY")

    players = club.start("1835", "Ann", "Bob", "Cy")
    arrange(club, change)
    return players


def test_never_form_prussian_declines_and_stands(club):
    ann, bob, _ = first_4_is_next(club)
    bob.say("never form Prussian")
    ann.say("buy 4T")
    assert "Bob kept minor 2" in ann.news() and len(standing(club, bob)) == 1


def test_papers_are_kept_or_exchanged_unasked(club):
    ann, bob, cy = first_4_is_next(club)
    bob.say("when asked: form Prussian")
    bob.say("when asked: exchange all")
    cy.say("keep my papers")
    ann.say("buy 4T")
    news = ann.news()
    assert "exchanged BB for 10% of PR" in news and "Cy kept HB" in news


def test_yes_forms_it(club):
    ann, bob, _ = first_4_is_next(club)
    ann.say("buy 4T")
    bob.say("yes")
    assert "The Prussian formed" in bob.news()
