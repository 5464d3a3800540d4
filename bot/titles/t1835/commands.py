"""The words of 1835's standing orders."""

from bot.moderator.letter import Refusal
from bot.moderator.standing.commands import standing_order
from bot.moderator.standing.order import Order
from engine.game import Game


@standing_order(
    r"(?:(?P<never_form>never form(?: the)? (?:Prussian?|PR))|keep (?:all )?my (?:Prussian )?papers|never exchange)",
    "never form Prussian",
    "keep my papers",
)
def keep_my_papers(game: Game, player: int, never_form: str = "") -> list[Order]:
    """In 1835, decline to form the Prussian, or to give up any paper for it, whenever you have the choice."""
    if game.setup.title != "1835":
        raise Refusal(f"There is no Prussian in {game.setup.title}.")
    from bot.titles.t1835.standing import KeepPapers

    order = KeepPapers(all_papers=not never_form)
    if order.is_done(game, player):
        raise Refusal(f"You have no {'minor 2' if never_form else 'Prussian papers'}, so nothing was kept.")
    return [order]
