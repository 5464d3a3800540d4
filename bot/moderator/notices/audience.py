"""Who is told what, once a judgement has settled: one notice for each reader."""

from bot.messages import Address, NoticeKind
from bot.moderator import history
from bot.moderator.case import Case
from bot.moderator.letter import Letter
from bot.moderator.notices import parts
from bot.moderator.notices.addressing import send
from bot.store.records import Seat, key_of
from renderers.text.news import news
from renderers.text.reports import report
from renderers.text.sheet import status


def tell_everyone(case: Case) -> None:
    reply_to = _reply_address(case)
    for table in map(case.at, list(case.sittings)):
        if _has_news(table):
            _tell_table(table, reply_to if table.game_id == case.game_id else None)
    if reply_to:
        send(case, reply_to, "reply", case.answer if case.answer.blocks else case.answer.add("Done."))
    for table in map(case.at, case.sittings):
        if table.table.place and _moved(table):
            send(table, table.table.place, "status", Letter(status(table.game.view(None))))


def _reply_address(case: Case) -> Address | None:
    if (message := case.incoming) is None:
        return None
    # Away from the game's own channel, the reply carries the sender's private share of the news.
    elsewhere = case.has_table and _has_news(case) and message.place != case.table.place
    private = message.private or case.answer.private or elsewhere
    return message.place if message.place and not private else message.sender


def _has_news(case: Case) -> bool:
    sitting = case.sitting
    return bool(_moved(case) or sitting.announcements or sitting.letters or sitting.prompted)


def _tell_table(case: Case, reply_to: Address | None) -> None:
    """Whoever the reply goes to gets their share of the news in that."""
    table, answered = case.table, None
    if reply_to and reply_to != table.place:
        address = (case.own_seat and case.seat.address) or case.sender
        case.answer.join(_Reader(case, address, replying=True).letter())
        # Unless the operator wrote for them.
        answered = address if address in case.draft.person(case.message.sender).addresses else None
    if table.place:
        letter = _for_place(case)
        if reply_to == table.place:
            case.answer.join(letter)
        elif letter.blocks:
            send(case, table.place, "turn" if _due_at_place(case) else "report", letter)
    for address in sorted((table.addresses | set(case.sitting.letters)), key=key_of):
        if address != answered and (letter := (reader := _Reader(case, address)).letter()).blocks:
            send(case, address, reader.kind, letter)
    if table.report_to and parts.turn_ended(case):
        post = report(case.game.view(None), case.label, parts.story(case, case.sitting.began, None))
        send(case, table.report_to, "report", Letter(post, [case.sketch("turn")]))


def _for_place(case: Case) -> Letter:
    """What the game's Discord thread gets."""
    table, letter = case.table, Letter()
    for announcement, _ in case.sitting.announcements:
        letter.join(announcement)
    pinged = _due_at_place(case)
    alone = next((s for s in _awaited(case) if len(table.awaited) == 1 and s.mover in table.regulars), None)
    if alone and pinged:
        letter = parts.introduced(letter, parts.turn_letter(case, alone, None, buttons=True))
    elif parts.turn_ended(case) or any(entry.kind == "moves" for entry in history.since(case, case.sitting.began)):
        letter.join(parts.what_happened(case, None))
        letter.join(parts.rest_of_turn(case, alone, None, buttons=True) if alone else parts.waiting(case))
        pinged = [alone] if alone else pinged
    letter.ping += (seat.mover for seat in pinged if seat.mover)
    return letter


class _Reader:
    """One person at a table, and their private share of the news."""

    def __init__(self, case: Case, address: Address, replying: bool = False) -> None:
        self.case, self.address, self.replying = case, address, replying
        self.own = next((seat for seat in case.table.seats if seat.address == address), None)
        self.acting = next((seat for seat in _awaited(case) if seat.mover == address), None)
        self.due = self.acting is not None and _is_due(case, self.acting)
        self.viewer = self.own.player if self.own and self.own.player >= 0 else None
        self.follows = case.draft.person(address).follows
        self.left = bool(self.own and self.own.vacant)
        self.at_place = address in case.table.regulars and not (replying and case.message.place is None)
        self.buttons = (case.message.sender if replying else address).channel == "discord"
        self.kind: NoticeKind = "report"

    def letter(self) -> Letter:
        case = self.case
        letter = self._announcements().join(case.sitting.letters.get(self.address, Letter()))
        if not case.table.position:
            return letter
        # Where several are awaited at once, the thread cannot prompt them all.
        if self.at_place and not (self.due and len(case.table.awaited) > 1):
            return letter.join(self._beside_the_thread())
        if self.acting and self.due and (self.replying or self.follows != "digest"):
            self.kind = "turn"
            return self._turn(letter, self.acting)
        return letter.join(self._report()) if _moved(case) and self._wants_report() else letter

    def _announcements(self) -> Letter:
        letter = Letter()
        for announcement, to in self.case.sitting.announcements:
            if self.replying or ((to is None or self.address in to) and not self.at_place and not self.left):
                letter.blocks += announcement.blocks
                letter.buttons += announcement.buttons if self.address in announcement.ping else ()
        return letter

    def _beside_the_thread(self) -> Letter:
        """Their secrets, and the result of their own message."""
        case, letter = self.case, Letter()
        story = parts.story(case, case.sitting.began, self.viewer)
        if events := [event for event in story if self.replying or event.audience is not None]:
            letter.add(*news(case.game.view(self.viewer), events, self.viewer))
        return letter.add(*parts.put_by(self.own)) if self.own and (self.due or self.replying) else letter

    def _turn(self, letter: Letter, seat: Seat) -> Letter:
        """Whoever has just moved and is to move again has what they did under "since your last move"."""
        case = self.case
        since = case.sitting.began if self.replying and _moved(case) else None
        letter.add(*parts.put_by(seat) if seat is self.own else ())
        turn = parts.turn_letter(case, seat, self._viewer_for(seat), self.buttons, since=since)
        return parts.introduced(letter, turn)

    def _wants_report(self) -> bool:
        case = self.case
        follows = (self.follows == "every turn" or case.table.stage == "over") and parts.turn_ended(case)
        return self.replying or (not self.left and (follows or self.own in case.sitting.concerned))

    def _report(self) -> Letter:
        letter = parts.what_happened(self.case, self.viewer)
        letter.add(*parts.put_by(self.own) if self.own and self.replying else ())
        if self.acting and self.replying:
            return letter.join(parts.rest_of_turn(self.case, self.acting, self._viewer_for(self.acting), self.buttons))
        return letter.join(parts.waiting(self.case))

    def _viewer_for(self, seat: Seat) -> int | None:
        """A deputy sees none of the seat's secrets."""
        return self.viewer if seat is self.own else None


def _moved(case: Case) -> bool:
    return case.table.position > case.sitting.began


def _awaited(case: Case) -> list[Seat]:
    return [] if case.table.paused else case.table.awaited


def _is_due(case: Case, seat: Seat) -> bool:
    """Whether an awaited seat has yet to be told of this decision."""
    return max(seat.since, case.table.rewound) > case.sitting.began or seat in case.sitting.prompted


def _due_at_place(case: Case) -> list[Seat]:
    return [seat for seat in _awaited(case) if seat.mover in case.table.regulars and _is_due(case, seat)]
