"""Leaving out what a mail program or an employer adds to every mail."""

import re
from itertools import takewhile

from bot.channels.mail.reading import phrases
from bot.channels.mail.reading.lines import Line

RULE = re.compile(r"[-_=*~—–─]{2,}|[—–]")
LOOK = 600  # of a line, enough to know it by


def typed_lines(lines: list[Line], author: str) -> list[Line]:
    """The new lines that are not part of a signature, which runs to the next attribution or the end."""
    typed: list[Line] = []
    written = signed = False
    for at, line in enumerate(lines):
        text = line.text[:LOOK]
        if line.kind == "attribution":
            signed = False
        if signed or line.kind != "new" or phrases.BANNER.match(text):
            continue
        if not text:
            typed.append(line)
        elif text == "--" or _is_footer(lines, at) or _is_card(lines, at, author, written):
            signed = True
        elif RULE.fullmatch(text) or phrases.DEVICE_LINE.match(text):
            signed = written  # people also type underneath these
        else:
            ending = phrases.DEVICE_ENDING.search(line.text, max(0, len(line.text) - 100))
            typed.append(Line(line.text[: ending.start()].rstrip(" -")) if ending else line)
            written, signed = True, bool(ending)
    return typed


def _paragraph(lines: list[Line], at: int) -> list[str]:
    return [line.text[:LOOK] for line in takewhile(lambda line: line.text and line.kind == "new", lines[at : at + 8])]


def _is_footer(lines: list[Line], at: int) -> bool:
    text = lines[at].text[:LOOK]
    if phrases.FOOTER.match(text):
        return True
    if len(text) < 45 or text[0].islower() or not phrases.LEGAL_WORD.search(text):
        return False
    paragraph = " ".join(_paragraph(lines, at))
    words = {word.casefold() for word in phrases.LEGAL_WORD.findall(paragraph)}
    return len(words) > 2 or (len(words) == 2 and not re.search(r"\b(?:I|my|me)\b", paragraph))


def _is_card(lines: list[Line], at: int, author: str, written: bool) -> bool:
    """A signature with no `--` above it: the sender's name with more beneath, or a telephone number."""
    text = lines[at].text[:LOOK]
    name = _name(author)
    first, *title = re.split(r" ?[|•·,/] ?| [-–—] ", text, maxsplit=1)
    if name and (said := _name(first)) and (said <= name or (len(name) > 1 and name <= said and len(said) < 5)):
        rest = [line.text[:LOOK] for line in takewhile(lambda line: line.kind == "new", lines[at + 1 : at + 9])]
        rest = [row for row in rest if row and not RULE.fullmatch(row) and not phrases.DEVICE_LINE.match(row)]
        if rest and re.match(r"p\.? ?s\b", rest[0], re.IGNORECASE):
            return False
        whole_name = len(said) > 1 and len(said - name) < 3
        if whole_name and (title or len(_paragraph(lines, at)) > 1) and (written or "|" in text or not title):
            return True
        if (whole_name or not title) and any(phrases.CONTACT.search(row) for row in (text, *rest)):
            return written or whole_name
    contact = phrases.CONTACT.search(text)
    return bool(written and contact and (contact.start() < 3 or "|" in text))


def _name(text: str) -> set[str]:
    """The words of a name, so that `Quill, Ada` is `Ada Quill`."""
    if re.search(r"[\d:&]", text):
        return set()
    return set(re.findall(r"[^\W\d_]{2,}", re.sub(r"\([^()]*\)", "", text).casefold()))
