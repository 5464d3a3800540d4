"""Addressing a notice, unless its reader has asked for none or has never agreed to any."""

from secrets import token_hex

from msgspec.structs import replace

from bot.messages import Address, Notice, NoticeKind
from bot.moderator.case import Case
from bot.moderator.durations import DAY
from bot.moderator.incoming.access import is_outsider
from bot.moderator.letter import Letter
from bot.moderator.notices.counsel import NUMBERED
from bot.moderator.notices.links import link_for
from bot.moderator.notices.numbers import note_numbers
from bot.store.records import Contact, Parcel
from renderers.text.document import with_last, without_figures
from renderers.text.turn import topic
from renderers.text.wording import listed

UNCONFIRMED_ANSWERS = 3  # a day: the mail that they answer may be forged


def send(case: Case, to: Address, kind: NoticeKind, letter: Letter, subject: str = "", mark: int | None = None) -> bool:
    """Put a notice in the outbox now, and say whether it was allowed. A digest has a `mark` for its position."""
    if not to.public and not _may_write(case.draft.person(to).contact(to), kind, case):
        return False
    table = case.table if case.has_table else None
    place = (case.message.place if kind == "reply" else None) or (table.place if table else None)
    notice = Notice(
        id=token_hex(12),
        to=to,
        kind=kind,
        subject=subject or case.subject,
        # Pictures are placed by name, and those of several games would be mistaken for one another.
        body=with_last(letter.blocks, link_for(case, to)) if table else without_figures(letter.blocks),
        game=table.id if table else None,
        game_name=table.name if table else "",
        position=table.position if table else mark,
        ping=tuple(dict.fromkeys(letter.ping)),
        buttons=tuple(letter.buttons),
        reply_via=case.message.reply_via if kind == "reply" else "",
        topic=subject or _topic(case, to, kind),
        fallback=place if to.channel == "discord" and not to.public else None,
    )
    if table and kind == "reply" and is_outsider(case):
        notice = replace(notice, subject=f"Game {table.id}", game_name="", topic="")
    for sketch in letter.sketches:
        if table and sketch.about == NUMBERED:
            note_numbers(case, sketch)
    case.draft.add_parcel(Parcel(notice, tuple(dict.fromkeys(letter.sketches)), tuple(letter.files)))
    return True


def _topic(case: Case, to: Address, kind: NoticeKind) -> str:
    """Whose turn it is, as this reader sees it."""
    if not case.has_table:
        return ""
    table = case.table
    if not table.position:
        return f"{table.title}: {table.stage}"
    if table.paused:
        return "Paused"
    readers = () if to.public else case.draft.person(to).addresses
    if any(seat.mover in readers for seat in table.awaited):
        return topic(case.game, "Still your" if kind == "reminder" else "Your")
    return topic(case.game, f"{listed(seat.name for seat in table.awaited)}'s")


def _may_write(contact: Contact, kind: NoticeKind, case: Case) -> bool:
    if kind == "reply" and case.message.verified:
        return True
    if contact.address.channel != "mail":
        return True
    if kind == "reply":
        if contact.blocked == "stop" and case.message.text.strip().lower() != "rejoin":
            return False
        contact.answered = [at for at in contact.answered if at > case.now - DAY]
        if (contact.blocked or not contact.confirmed) and len(contact.answered) >= UNCONFIRMED_ANSWERS:
            return False
        contact.answered = [*contact.answered, case.now][-UNCONFIRMED_ANSWERS:]
        return True
    if contact.blocked or contact.confirmed:
        return not contact.blocked
    if kind != "invitation" or contact.invited:
        return False
    contact.invited = True
    return True
