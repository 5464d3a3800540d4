"""Notes to oneself. They are kept on the seat, which forgets them when it changes hands."""

from bot.moderator.case import Case
from bot.moderator.letter import Refusal
from bot.moderator.registry import STARTED, command
from bot.store.records import Kept
from renderers.text.document import Bullets

NOTES = Kept("notes", list[str])
MOST_NOTES, LONGEST_NOTE = 50, 2000


@command(
    r"note(?: to (?:my)?self)?(?:: ?| )(?P<words>.+)",
    "Myself",
    "note Sell PRR before the 4-trains",
    stages=STARTED,
    extent="paragraph",
    secret=True,
)
def note(case: Case, words: str) -> None:
    """Keep a note that only you can read. It runs to a blank line, and comes back with your next turn notice."""
    seat, words = case.seat, " ".join(words.split())
    notes = NOTES.get(seat)
    if len(words) > LONGEST_NOTE:
        raise Refusal(f"That note has {len(words):,} characters; one may have {LONGEST_NOTE:,}.")
    if len(notes) >= MOST_NOTES:
        raise Refusal(f"You have {MOST_NOTES} notes, the most that I keep. Send `delete note 1` or `clear notes`.")
    NOTES.set(seat, [*notes, words])
    seat.held.append(_reminder(words))
    case.reply(f"Noted, for you alone: “{words}” `notes` lists your notes.")


def _reminder(words: str) -> str:
    return f"Your note: {words}"


@command(r"(?:(?:show|list) )?(?:my )?notes?", "Myself", "notes", stages=STARTED, looks=True, private=True)
def show_notes(case: Case) -> None:
    """Your notes on this game."""
    notes = NOTES.get(case.seat)
    case.reply(Bullets(tuple(notes), numbered=True) if notes else "You have no notes here. Begin one with `note`.")


@command(
    r"(?:clear|delete|drop) (?:(?:all )?(?:my )?notes|note #?(?P<number>\d{1,4}))",
    "Myself",
    "delete note 1",
    "clear notes",
    stages=STARTED,
    private=True,
)
def delete_notes(case: Case, number: str = "") -> None:
    """Drop one of your notes, or all."""
    seat, notes = case.seat, NOTES.get(case.seat)
    if number and not 1 <= int(number) <= len(notes):
        raise Refusal(f"You have no note {number}. `notes` lists them.")
    kept = [words for place, words in enumerate(notes, 1) if number and place != int(number)]
    dropped = {_reminder(words) for words in notes if words not in kept}
    seat.held = [sentence for sentence in seat.held if sentence not in dropped]
    NOTES.set(seat, kept)
    case.reply(f"Note {number} is deleted." if number else "Your notes are deleted.")
