"""Who is told what, once a judgement has settled: one notice for each reader."""

from bot import orders
from bot.messages import Address, NoticeKind
from bot.moderator import history
from bot.moderator.case import Case, Letter, Refusal
from bot.moderator.post import send
from bot.store.records import Seat
from engine.events import Event
from renderers.text.document import Document, Orders
from renderers.text.news import news
from renderers.text.reports import final_scores, report
from renderers.text.sheet import status
from renderers.text.turn import turn_notice, what_is_left
from renderers.text.wording import listed

LONGEST_STORY = 40  # entries


def tell_everyone(case: Case) -> None:
    for game in list(case.sittings):
        if game != case.game_id:
            _tell_table(case.at(game), None)
    reply = case.answer if case.incoming else None
    if case.has_table:
        _tell_table(case, reply)
    elif reply:
        send(case, _reply_address(case), "reply", reply)


def secret_in_public() -> Refusal:
    return Refusal(
        "That is a secret, and others could read it, so I have not kept it and nothing was played. Send it with /do, "
        "in a direct message, or in a mail to me alone. You may want to change it first.",
        private=True,
    )


def _reply_address(case: Case) -> Address:
    message = case.message
    return message.place if message.place and not (message.private or case.answer.private) else message.sender


def _tell_table(case: Case, reply: Letter | None) -> None:
    table, sitting = case.table, case.sitting
    moved = table.position > sitting.began
    if not (moved or sitting.announcements or sitting.letters or sitting.prompted):
        if reply:
            send(case, _reply_address(case), "reply", reply if reply.blocks else reply.add("Done."))
        return
    reply_to = _reply_address(case) if reply else None
    answered = None
    if reply and reply_to and reply_to != table.place:
        answered = (case.own_seat and case.seat.address) or case.sender
        reply.join(_for_person(case, answered, replying=True)[1])
        if answered not in case.draft.person(case.message.sender).addresses:
            answered = None  # the operator wrote for them
        send(case, reply_to, "reply", reply if reply.blocks else reply.add("Done."))
    if table.place:
        kind, letter = _for_place(case)
        if reply and reply_to == table.place:
            kind, letter = "reply", reply.join(letter)
        if letter.blocks or kind == "reply":
            send(case, table.place, kind, letter if letter.blocks else letter.add("Done."))
        if moved:
            send(case, table.place, "status", Letter(status(case.game.view(None))))
    for address in dict.fromkeys([*sorted(table.addresses, key=lambda a: (a.channel, a.id)), *sitting.letters]):
        if address != answered:
            kind, letter = _for_person(case, address, replying=False)
            if letter.blocks:
                send(case, address, kind, letter)
    if table.report_to and moved and _turn_ended(case):
        letter = Letter(report(case.game.view(None), case.label, _story(case, sitting.began, None)))
        letter.sketches.append(case.sketch("turn"))
        send(case, table.report_to, "report", letter)


def _for_place(case: Case) -> tuple[NoticeKind, Letter]:
    """What the game's Discord thread gets."""
    letter = Letter()
    for announcement, _ in case.sitting.announcements:
        letter.join(announcement)
    if not case.table.position:
        return "report", letter
    awaited = [seat for seat in _awaited(case) if _reads_place(case, _reader(seat))]
    due = [seat for seat in awaited if _is_due(case, seat)]
    if len(case.table.awaited) == 1 and due:
        letter.join(turn_letter(case, due[0], None, buttons=True))
    elif _turn_ended(case) or any(entry.kind == "moves" for entry in history.since(case, case.sitting.began)):
        letter.join(_what_happened(case, None))
        if len(case.table.awaited) == 1 and awaited:
            letter.join(_rest_of_turn(case, awaited[0], None, buttons=True))
            due = awaited
        elif case.table.awaited and not case.table.paused:
            letter.add(f"Waiting for {listed(seat.name for seat in case.table.awaited)}.")
    letter.ping += filter(None, map(_reader, due))
    return "turn" if due else "report", letter


def _for_person(case: Case, address: Address, replying: bool) -> tuple[NoticeKind, Letter]:
    table, sitting, letter = case.table, case.sitting, Letter()
    own = next((seat for seat in table.seats if seat.address == address), None)
    viewer = own.player if own and own.player >= 0 else None
    at_place = _reads_place(case, address) and not (replying and case.message.place is None)
    for announcement, to in sitting.announcements:
        if replying or (not at_place and (to is None or address in to) and not (own and own.vacant)):
            letter.blocks += announcement.blocks
            letter.buttons += announcement.buttons if address in announcement.ping else ()
    letter.join(sitting.letters.get(address, Letter()))
    if not table.position:
        return "report", letter
    moved, follows = table.position > sitting.began, case.draft.person(address).follows
    acting = next((seat for seat in _awaited(case) if _reader(seat) == address), None)
    due = acting is not None and _is_due(case, acting)
    buttons = (case.message.sender if replying else address).channel == "discord"
    if at_place and not (due and len(table.awaited) > 1):
        if moved:  # the thread has the rest
            seen = [e for e in _story(case, sitting.began, viewer) if replying or e.audience is not None]
            letter.add(*news(case.game.view(viewer), seen, viewer))
        return "report", letter.add(*_put_by(own)) if own and (due or replying) else letter
    if acting and due and (replying or follows != "digest"):
        viewer = viewer if acting is own else None  # a deputy sees none of the seat's secrets
        if replying and moved:
            letter.add(*news(case.game.view(viewer), _story(case, sitting.began, viewer), viewer))
        letter.add(*_put_by(acting) if acting is own else ())
        return "turn", letter.join(turn_letter(case, acting, viewer, buttons, story=not (replying and moved)))
    followed = own in sitting.concerned or (follows == "every turn" and _turn_ended(case))
    if moved and (replying or (not (own and own.vacant) and (followed or _ended(case)))):
        letter.join(_what_happened(case, viewer))
        letter.add(*_put_by(own) if own and replying else ())
        if acting and replying:
            letter.join(_rest_of_turn(case, acting, viewer if acting is own else None, buttons))
        elif table.awaited and not table.paused:
            letter.add(f"Waiting for {listed(seat.name for seat in table.awaited)}.")
    return "report", letter


def present_position(case: Case) -> Letter:
    """For a sender who has fallen behind."""
    seat = case.mover
    viewer = case.viewer if seat is case.own_seat else None
    if seat.turn:
        return turn_letter(case, seat, viewer, buttons=case.sender.channel == "discord")
    view = case.game.view(viewer)
    return Letter([*news(view, _story(case, seat.moved, viewer), viewer), *status(view)], [case.sketch("turn")])


def turn_letter(case: Case, seat: Seat, viewer: int | None, buttons: bool, story: bool = True) -> Letter:
    view = case.game.view(viewer)
    since = _story(case, seat.moved, viewer) if story else []
    letter = Letter(turn_notice(view, seat.player, since, orders.examples(view, seat.player)), [case.sketch("turn")])
    if case.table.advice and case.game.state.operating:
        letter.sketches.append(case.sketch("advice"))
    letter.buttons += orders.buttons(view, seat.player) if buttons else ()
    return letter


def _rest_of_turn(case: Case, seat: Seat, viewer: int | None, buttons: bool) -> Letter:
    view = case.game.view(viewer)
    letter = Letter(what_is_left(view, seat.player, orders.examples(view, seat.player)))
    letter.buttons += orders.buttons(view, seat.player) if buttons else ()
    return letter


def _what_happened(case: Case, viewer: int | None) -> Letter:
    view = case.game.view(viewer)
    letter = Letter(news(view, _story(case, case.sitting.began, viewer), viewer))
    if _turn_ended(case):
        letter.sketches.append(case.sketch("turn"))
    if _ended(case):
        letter.add(*final_scores(view))
        letter.sketches += (case.sketch("worth"), case.sketch("export"))
    return letter


def _put_by(seat: Seat) -> Document:
    """What was kept for this seat's next notice, which it now is."""
    letter = Letter().add(*seat.held)
    if seat.unplayed and seat.turn:
        letter.add("The rest of your last message, to send if it still stands:", Orders((*seat.unplayed.split("\n"),)))
        seat.unplayed = ""
    seat.held = []
    return letter.blocks


def _story(case: Case, position: int, viewer: int | None) -> list[Event]:
    events = history.events_of(case, reversed(history.since(case, position, LONGEST_STORY)))
    return [event for event in events if event.audience in (None, viewer)]


def _awaited(case: Case) -> list[Seat]:
    return [] if case.table.paused else case.table.awaited


def _reader(seat: Seat) -> Address | None:
    return seat.deputy or (None if seat.vacant else seat.address)


def _reads_place(case: Case, address: Address | None) -> bool:
    return address in case.table.regulars


def _is_due(case: Case, seat: Seat) -> bool:
    """Whether an awaited seat has yet to be told of this decision."""
    return max(seat.since, case.table.rewound) > case.sitting.began or seat in case.sitting.prompted


def _turn_ended(case: Case) -> bool:
    return any(max(seat.since, case.table.rewound) > case.sitting.began for seat in case.table.seats)


def _ended(case: Case) -> bool:
    return case.table.stage == "over" and _turn_ended(case)
