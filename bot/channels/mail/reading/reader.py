"""What the sender of a mail newly wrote. When in doubt a line is left out, as a wrong move is worse than none."""

import re

from msgspec import Struct

from bot.channels.mail.addresses import tag_of
from bot.channels.mail.reading import phrases
from bot.channels.mail.reading.automatic import automatic
from bot.channels.mail.reading.lines import Line, html_lines, letters, plain_lines, unwrapped
from bot.channels.mail.reading.mime import Mail, Text, TooBig
from bot.channels.mail.reading.quotes import Sent, mark_quotes
from bot.channels.mail.reading.signatures import typed_lines

FROM_A_PERSON = ("", "no_new_text", "forward", "too_big", "damaged")


class Reading(Struct, frozen=True):
    text: str = ""
    ignore: str = ""  # why there is no text
    limit: str = ""  # why a person's mail cannot be read, as its sender is told


def read(mail: Mail, own: str, notice: str = "") -> Reading:
    """Read a mail to the address `own`, which answers the plain text `notice` if we know of one."""
    if why := automatic(mail, own):
        return Reading(ignore=why)
    if not mail.author[1]:
        return Reading(ignore="no_sender")
    if mail.damaged:
        return Reading(ignore="damaged", limit="its text is damaged, or not in the character set that it names")
    names = [name for name, address in mail.people("to", "cc") if tag_of(address, own) is not None and len(name) > 3]
    sent = Sent(notice, (own, *names))
    try:
        plain, html = _both_parts(mail, sent)
    except TooBig as limit:
        return Reading(ignore="too_big", limit=str(limit))
    if text := _agreed(plain, html, mail.author[0]):
        if phrases.AWAY_TEXT.match(text.lstrip("*[ ")) or phrases.REACTION.fullmatch(text):
            return Reading(ignore="auto_reply")
        return Reading(text)
    if _is_forward(mail, plain + html):
        return Reading(ignore="forward")
    if _is_fresh(mail, plain + html):
        return Reading(mail.subject)
    return Reading(ignore="no_new_text")


def _both_parts(mail: Mail, sent: Sent) -> tuple[list[Line], list[Line]]:
    if mail.too_big:
        raise TooBig(mail.too_big)
    first = next(iter(mail.plain), Text(""))
    plain = plain_lines(Text("\n".join(part.text for part in mail.plain), first.flowed, first.delsp))
    try:
        html = html_lines("<div>".join(mail.html))
    except TooBig:
        if not first.text.strip():
            raise
        html = []
    return mark_quotes(plain, sent), mark_quotes(html, sent)


def _agreed(plain: list[Line], html: list[Line], author: str) -> str:
    """The HTML part has the lines as they were typed, but a line that either part calls quoted is quoted."""
    from_plain, from_html = typed_lines(plain, author), typed_lines(html, author)
    if any(line.text for line in from_html):
        unmatched, anywhere, lines = _letters(from_plain), _letters(plain), []
        for line in from_html:
            key = letters(line.text)
            if key in unmatched or key not in anywhere:
                lines.append(line)
                unmatched = unmatched.replace(key, "", 1)
    else:
        anywhere = _letters(html)
        lines = [line for line in from_plain if not (key := letters(line.text)) or key not in anywhere]
        if anywhere and not any(line.kind == "quote" for line in plain):
            lines = []  # only a note that the mail is in HTML
    return re.sub(r"\n{3,}", "\n\n", "\n".join(unwrapped(lines))).strip()


def _letters(lines: list[Line]) -> str:
    return letters("".join(line.text for line in lines))[:30_000]


def _is_forward(mail: Mail, lines: list[Line]) -> bool:
    return bool(
        phrases.FORWARD_SUBJECT.match(mail.subject)
        or "message/rfc822" in mail.types
        or any(phrases.FORWARD_LINE.search(line.text[:100]) for line in lines)
    )


def _is_fresh(mail: Mail, lines: list[Line]) -> bool:
    """Whether the subject is the sender's own, and so may be the order."""
    answers = mail.all("in-reply-to") or mail.all("references") or any(line.kind == "quote" for line in lines)
    return (
        bool(mail.subject)
        and not answers
        and not re.match(r"[\[(]", mail.subject)
        and not (phrases.REPLY_SUBJECT.match(mail.subject))
    )
