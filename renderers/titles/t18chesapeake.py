"""18Chesapeake's own words: the drawn presidency, and the shares of a game for two."""

from typing import ClassVar

from engine.game import Game
from engine.titles.t18chesapeake import PresidencyDrawn
from engine.titles.t18chesapeake.shares import RemoveShare, ShareRemoved, SharesPooled
from renderers.text.terms import private_name, shares
from renderers.text.wording import own_choice, sentence, side_effect
from renderers.titles import Look


class Look18Chesapeake(Look):
    words: ClassVar = {"reserved": "removed"}

    def game_facts(self, game: Game) -> dict[str, str]:
        return {f"{p.id}'s company": p.presidency for p in game.state.privates.values() if p.presidency}


LOOK = Look18Chesapeake()


@sentence.register
def _(event: PresidencyDrawn, game: Game) -> str:
    return f"The presidency of {event.company} was drawn to come with {private_name(game, event.private)}."


@sentence.register
def _(event: SharesPooled, game: Game) -> str:
    return f"The IPO's last {shares(event.count, event.company)} went to the pool."


@sentence.register
def _(event: ShareRemoved, game: Game) -> str:
    return f"{game.name(event.player)} removed one of the pool's {event.company} shares from the game."


@side_effect.register
def _(event: ShareRemoved, game: Game) -> str:
    return "another share of the pool leaves the game"


@own_choice.register
def _(move: RemoveShare, game: Game) -> str:
    return f"Remove 1 {move.company}: the pool's last share leaves the game, and you pay and get nothing."
