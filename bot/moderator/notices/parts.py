"""The parts that notices are made of. `viewer` is the player whose secrets one may show, or None."""

from bot import orders
from bot.moderator import history
from bot.moderator.case import Case
from bot.moderator.letter import Letter, Refusal
from bot.moderator.notices import sketches
from bot.moderator.notices.counsel import NUMBERED
from bot.moderator.notices.numbers import may_number
from bot.store.records import Seat, Sketch
from engine.assist.plans import may_build
from engine.events import Event
from renderers.text import first_screen
from renderers.text.document import Aside, Document, Heading, Orders
from renderers.text.news import news
from renderers.text.prompts.pictures import CLOSE_UP, picture_for
from renderers.text.reports import final_scores
from renderers.text.sheet import status
from renderers.text.turn import turn_notice, what_is_left
from renderers.text.wording import listed

LONGEST_STORY = 100  # earlier entries: more than a turn notice shows before it refers to the log


def turn_letter(
    case: Case,
    seat: Seat,
    viewer: int | None,
    buttons: bool,
    with_story: bool = True,
    since: int | None = None,
    numbered: bool = True,
) -> Letter:
    """Its story begins after the seat's last move, or else at the position `since`."""
    view = case.game.view(viewer)
    since = seat.moved if since is None else since
    events = story(case, since, viewer) if with_story else []
    advice = _advice(case, numbered and may_number(case, seat))
    document = turn_notice(view, seat.player, events, orders.suggested(view, seat.player), advised=bool(advice))
    letter = Letter(document, [case.sketch("turn"), *advice])
    letter.buttons += orders.buttons(view, seat.player) if buttons else ()
    return letter


def rest_of_turn(case: Case, seat: Seat, viewer: int | None, buttons: bool) -> Letter:
    view, advice = case.game.view(viewer), _advice(case, may_number(case, seat))
    letter = Letter(what_is_left(view, seat.player, orders.suggested(view, seat.player), advised=bool(advice)), advice)
    if picture_for(view.step) == CLOSE_UP:
        letter.sketches.append(sketches.close_up(case))
    letter.buttons += orders.buttons(view, seat.player) if buttons else ()
    return letter


def _advice(case: Case, numbered: bool) -> list[Sketch]:
    if may_build(case.game):
        return [sketches.advice(case, NUMBERED if numbered else "")]
    return [sketches.advice(case)] if case.table.advice and case.game.state.operating else []


def introduced(preface: Letter, turn: Letter) -> Letter:
    """A turn notice with what else its reader is told. That comes first, unless it would hide the decision."""
    if first_screen.height(preface.blocks) <= first_screen.SQUEEZE:
        return preface.join(turn)
    headings = [at for at, block in enumerate(turn.blocks) if isinstance(block, Heading)]
    end = headings[1] if len(headings) > 1 else len(turn.blocks)
    said, preface.blocks = preface.blocks, turn.blocks[:end]
    if not isinstance(said[0], Heading):
        said.insert(0, Heading("Also for you"))
    turn.blocks = said + turn.blocks[end:]
    return preface.join(turn)


def what_happened(case: Case, viewer: int | None) -> Letter:
    """In this judgement. A turn's end brings the pictures, and the game's end the scores, the export and the page."""
    view = case.game.view(viewer)
    letter = Letter(news(view, story(case, case.sitting.began, viewer), viewer))
    if turn_ended(case):
        letter.sketches.append(case.sketch("turn"))
        if view.over:
            letter.add(*final_scores(view))
            letter.sketches += (case.sketch("worth"), case.sketch("export"), case.sketch("page"))
    return letter


def waiting(case: Case) -> Letter:
    names = "" if case.table.paused else listed(case.game.name(seat.player) for seat in case.table.awaited)
    return Letter().add(names and f"Waiting for {names}.")


def present_position(case: Case) -> Letter:
    """For a sender who has fallen behind."""
    seat = case.mover
    viewer = case.viewer if seat is case.own_seat else None
    if seat.turn:
        return turn_letter(case, seat, viewer, buttons=case.sender.channel == "discord")
    view = case.game.view(viewer)
    return Letter([*news(view, story(case, seat.moved, viewer), viewer), *status(view)], [case.sketch("turn")])


def put_by(seat: Seat) -> Document:
    """What was kept for this seat's next notice, which this now is."""
    letter = Letter().add(*seat.held)
    if seat.unplayed and seat.turn:
        letter.add("The rest of your last message, to send if it still stands:", Orders((*seat.unplayed.split("\n"),)))
        seat.unplayed = ""
    seat.held = []
    return letter.blocks


def ignored(lines: list[str]) -> Aside:
    return Aside("Read as talk, and ignored: " + " / ".join(line[:60] for line in lines[:5]))


def secret_in_public() -> Refusal:
    return Refusal(
        "That is a secret, and others could read it, so I have not kept it and nothing was played. Send it with /do, "
        "in a direct message, or in a mail to me alone. You may want to change it first.",
        private=True,
    )


def story(case: Case, position: int, viewer: int | None) -> list[Event]:
    most = LONGEST_STORY + case.table.position - case.sitting.began
    events = history.events_of(case, reversed(history.since(case, position, most)))
    return [event for event in events if event.audience in (None, viewer)]


def turn_ended(case: Case) -> bool:
    return any(max(seat.since, case.table.rewound) > case.sitting.began for seat in case.table.seats)
