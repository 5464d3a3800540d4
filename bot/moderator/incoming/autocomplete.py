"""What Discord offers while an order is being typed."""

from contextlib import suppress

from bot import orders
from bot.messages import Address, Message, tidy
from bot.moderator.case import Case
from bot.moderator.incoming import questions
from bot.moderator.incoming.access import admit
from bot.moderator.registry import PLAYING, commands
from bot.store.draft import Draft
from bot.store.store import Store
from config.settings import Settings
from engine.errors import TurntableError


def suggest(
    store: Store, settings: Settings, sender: Address, place: Address | None, typed: str, now: float
) -> list[str]:
    """Whole orders and commands that fit what has been typed so far."""
    case = Case(Draft(store, now), settings, Message("", sender, "", tidy(typed[:200]), place))
    found = []
    with suppress(TurntableError):
        questions.open_named_game(case)
        admit(case, "mover", PLAYING)
        found = orders.complete(case.game.view(case.viewer), case.mover.player, case.message.text)
    start = case.message.text.lower()
    examples = (example for command in commands() for example in command.examples if example.lower().startswith(start))
    return [*found, *(examples if start or not found else ())][:25]
