"""Mail from an address that has never answered ours. Most of it is spam, and an answer spends the day's quota."""

from hashlib import sha256

from bot.messages import Address, tidy
from bot.moderator.case import Case
from bot.moderator.durations import DAY
from bot.moderator.incoming.questions import without_game
from bot.moderator.incoming.splitting import Call, cut, is_courtesy, is_greeting
from bot.moderator.letter import Refusal
from bot.moderator.notices.addressing import UNCONFIRMED_ANSWERS
from bot.moderator.registry import commands, timer
from bot.store.records import Timer
from bot.store.store import Changes

# Each answer is kept as a timer, which lapses after a day, or when the address proves to be a person's.
ANSWER = "stranger"
LOOK = 2000  # characters in which a command is looked for


def why_unanswered(case: Case) -> str:
    """Words for the log, if the message is a stranger's that gets no answer and has no effect."""
    if not _is_stranger(case) or not case.settings.mail:
        return ""
    most = case.settings.mail.answers_to_strangers
    if case.message.misaddressed:
        most *= 2  # most likely a player, whom spam must not crowd out
    elif not (is_greeting(case.message.text) or _has_command(case.message.text)):
        return "not answered, as a stranger wrote no command"
    if case.draft.store.count_timers(0, ANSWER) >= most:
        return "not answered, as the day's answers to strangers are used up"
    return ""


def count_answer(case: Case, changes: Changes) -> None:
    sender = case.message.sender
    if _is_stranger(case) and any(parcel.notice.to == sender for parcel in changes.parcels):
        free = (key for key in _keys(sender) if not case.draft.store.timer(0, ANSWER, key))
        if key := next(free, None):
            changes.timers[0, ANSWER, key] = Timer(ANSWER, 0, key, case.now + DAY)


def welcome(case: Case) -> None:
    """The sender has replied, so what they were sent was no waste."""
    for key in _keys(case.message.sender):
        case.draft.cancel_timer(0, ANSWER, key)


@timer(ANSWER)
def lapse(case: Case, _: Timer) -> None:
    """It has gone with its timer."""


def check_address(case: Case, calls: list[Call]) -> None:
    """Somebody who answers another's notice may still ask for whatever needs no secret."""
    needs_game = any(call.command.who != "anyone" for call in calls) and not case.has_table
    if case.message.misaddressed and (needs_game or not calls or not all(call.command.unverified for call in calls)):
        raise Refusal(
            f"You wrote from {case.message.sender.id}, but the mail that you answered was sent to another address, "
            "so nothing was done. I know a player by the address that I write to.",
            "If that address is yours too, answer the same mail again from there. If you cannot send from it, ask "
            "the game's host to `invite` this one, or once the game has begun to `replace` you with it.",
        )


def _is_stranger(case: Case) -> bool:
    message = case.message
    if message.verified or message.sender.channel != "mail":
        return False
    found = case.draft.store.person(message.sender)
    contact = found[0].contact(message.sender) if found else None
    return not contact or not (contact.confirmed or contact.invited)


def _has_command(text: str) -> bool:
    """One that a newcomer may send, or else commands alone: the `unsubscribe` at the foot of spam is neither."""
    parts = cut(without_game(tidy(text[:LOOK])), commands(), lambda command: not command.when, lambda _: False)
    calls = [part for part in parts if isinstance(part, Call)]
    talk = [part for part in parts if isinstance(part, str) and not is_courtesy(part)]
    return any(call.command.unverified or not talk for call in calls)


def _keys(address: Address) -> list[str]:
    digest = sha256(address.id.encode(errors="replace")).hexdigest()[:16]
    return [f"{digest} {number}" for number in range(UNCONFIRMED_ANSWERS)]
