"""The pieces that the patterns of standing orders are made of, and reading what they matched."""

import re
from difflib import get_close_matches

from bot import orders
from bot.moderator.letter import Refusal
from bot.moderator.standing.rounds import still_to_sell
from engine.game import Game
from engine.moves import Source
from renderers.text.terms import lot_name
from renderers.text.wording import listed

_MINOR = r"(?:(?:minor ?#?|m|#)?\d{1,2}|(?:minor )?[a-z]{2}\d)"
_NUMBERED = r"(?:p|private ?#?)\d{1,2}"  # as the privates of some titles are
NAME = rf"(?:{_MINOR}|{_NUMBERED}|[^\W\d](?:(?! then )[^\d:;,?!\n]){{0,39}}?)"
# Before a colon, where the orders in front of it must not be taken for a part of the name.
LEADING_NAME = rf"(?:{_MINOR}|[^\W\d](?:(?! then | and \w\w|\. )[^\d:;,?!\n]){{0,39}}?)"
MONEY = r"[$£€₹¥]? ?(?:\d{1,3}(?:,\d{3})|\d{1,6})(?: ?(?:[$£€₹¥]|dollars|pounds|yen))?"
SOURCE = r"(?:the |its )?(?:ipo|initial offering|treasury|(?:bank )?pool|(?:open )?market)"
UP_TO = r"(?:up ?to|to|until|till|max(?:imum)?(?: of)?|at most)"
OR_LESS = r"or (?:less|lower|below|under|cheaper|better)"


def amount(text: str) -> int:
    return int(re.sub(r"\D", "", text))


def source_in(text: str) -> Source:
    words = text.lower()
    if "treasury" in words:
        return "treasury"
    return "pool" if words.endswith(("pool", "market")) else "ipo"


def company_in(game: Game, text: str) -> str:
    name = orders.name_of(game, "company", f"minor {text.lstrip('#')}" if text.lstrip("#").isdecimal() else text)
    if name is None:
        raise _unknown("company", text, [game.name(company) for company in game.companies])
    if name not in game.companies:
        raise Refusal(f"{game.name(name)} is no longer in the game.")
    return name


def lot_in(game: Game, text: str) -> str:
    unsold = still_to_sell(game.title, game)
    if not unsold:
        raise Refusal("Nothing is left to be auctioned in this game.")
    named = [name for kind in ("lot", "private", "company") if (name := orders.name_of(game, kind, text))]
    names = [lot_name(game, lot) for lot in unsold]
    if lot := next((name for name in (*named, text.lstrip("#")) if name in unsold), None):
        return lot
    if named:
        raise Refusal(f"{lot_name(game, named[0])} is not for sale; what is left is {listed(names)}.")
    raise _unknown("lot", text, names)


def player_in(game: Game, me: int, text: str) -> int:
    name = text.casefold().removeprefix("@")
    if name in ("i", "me"):
        return me
    for found in (
        [player.id for player in game.players if player.name.casefold() == name],
        [player.id for player in game.players if player.name.casefold().startswith(name)],
    ):
        if len(found) == 1:
            return found[0]
    raise _unknown("player", text, [player.name for player in game.players])


def company_of(game: Game, player: int, text: str) -> str:
    """A company whose decisions are this player's."""
    name = company_in(game, text)
    if game.shares.runs(game.companies[name]) != player:
        raise Refusal(f"You do not run {game.name(name)}, so you cannot leave orders for it.")
    return name


def companies_of(game: Game, player: int) -> list[str]:
    return [company.id for company in game.companies.values() if game.shares.runs(company) == player]


def _unknown(kind: str, text: str, names: list[str]) -> Refusal:
    spelt = {name.upper(): name for name in names}
    near = get_close_matches(text.upper(), spelt, 1)
    hint = f"Did you mean {spelt[near[0]]}?" if near else f"It could be {listed(names, 'or')}."
    return Refusal(f"I do not know which {kind} “{text[:60]}” is, so nothing was kept. {hint}")
