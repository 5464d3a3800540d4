"""How everyone stood after each round of a stored game."""

from bot.moderator import history
from bot.moderator.case import Case
from renderers.standings import Standing, round_ended, standing, up_to_date


def by_round(case: Case) -> list[Standing]:
    """As a spectator saw it, with the present position last."""
    rounds = []
    for entry in reversed(list(history.line_of_play(case))):
        if ended := round_ended(history.events_of(case, [entry])):
            rounds.append(standing(case.game_at(entry.number).view(None), ended, entry.number))
    return up_to_date(rounds, case.game.view(None), case.table.position)
