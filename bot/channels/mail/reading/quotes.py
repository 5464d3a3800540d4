"""Finding the quoted part of a reply, whether or not the mail program marked it."""

import re
from itertools import islice

from bot.channels.mail.reading import phrases
from bot.channels.mail.reading.lines import Line, letters
from bot.channels.mail.reading.mime import TooBig

OPENING = "[Turntable]"  # begins every mail of ours, so that it is known in any quote
MAX_NEW_LINES = 1000
LOOK = 300  # no attribution or header is longer


class Sent:
    """What we know of the mail that is being answered."""

    def __init__(self, text: str = "", names: tuple[str, ...] = ()) -> None:
        self.names = [name.casefold() for name in names if name]
        rows = [row for row in text.splitlines() if letters(row)]
        self.lines = [letters(row) for row in rows]
        first = " ".join("".join(rows[:1]).split())
        self.openings = [OPENING, first] if len(first) >= 20 else [OPENING]
        self.whole = "\n".join(self.lines)
        # Indented lines are offered for copying, and a short line such as `pass` proves nothing.
        self._fixed = [key if not row.startswith("    ") else None for row, key in zip(rows, self.lines, strict=True)]
        self._runs = set(zip(self._fixed, self._fixed[1:], self._fixed[2:], strict=False))
        self._prose = {
            key[:24]: number
            for number, (row, key) in reversed(list(enumerate(zip(rows, self._fixed, strict=True))))
            if key and len(key) >= 16 and (number == 0 or _is_prose(row))
        }

    def is_named_in(self, text: str) -> bool:
        return any(name in text.casefold() for name in self.names)

    def place_of(self, keys: list[str]) -> int | None:
        """The line of the notice at which these lines begin to repeat it, if no player would have typed them."""
        if tuple(keys[:3]) in self._runs:
            return self.lines.index(keys[0])
        joined = "".join(keys)
        for length in range(24, 15, -1):
            number = self._prose.get(joined[:length])
            if number is not None and joined.startswith(self.lines[number][:80]):
                return number
        return None


def _is_prose(row: str) -> bool:
    """An item of a list is not, as it may be a choice that the player then types word for word."""
    return row.rstrip()[-1] in ".:?!" and not re.match(r"[-*•] |\d+\. ", row)


def mark_quotes(lines: list[Line], sent: Sent) -> list[Line]:
    """The same lines, with every quote and attribution marked as one."""
    lines = _mend_quotes(lines, sent)
    unmarked = [at for at, line in enumerate(lines) if line.text and line.kind != "quote"]
    for count, at in enumerate(unmarked):
        if count == MAX_NEW_LINES:
            raise TooBig(f"it has more than {MAX_NEW_LINES:,} lines of new text")
        if found := _attribution(lines, at, sent):
            start, typed = found
            if _marked_quote_follows(lines, at, sent):
                lines[start : at + 1] = [Line("", "attribution")] * (at + 1 - start)
                if typed:
                    lines[start] = Line(typed)
                continue
        elif found := _unmarked_quote(lines, at, sent):
            start, typed = found
        else:
            continue
        above = [*lines[:start], Line(typed), Line("", "attribution")]
        quoted = [Line(line.text, "quote") for line in lines[start:]]
        if any(letters(line.text) for line in above if line.kind == "new"):
            return above + quoted
        return above + quoted + mark_quotes(_below(lines[start:], sent), Sent(names=tuple(sent.names)))
    return lines


def _mend_quotes(lines: list[Line], sent: Sent) -> list[Line]:
    """Some programs wrap a quoted line and leave its tail unmarked."""
    mended = list(lines)
    for at in range(1, len(lines)):
        before, line = mended[at - 1], mended[at]
        if before.kind == "quote" and line.kind == "new":
            head, tail = letters(before.text), letters(line.text)
            if head and tail and head + tail in sent.whole:
                mended[at] = Line(line.text, "quote")
    return mended


def _following(lines: list[Line], at: int, count: int) -> list[Line]:
    """The next few lines that are not blank, from this one on."""
    return list(islice((line for line in lines[at : at + 4 * count] if line.text or line.kind == "quote"), count))


def _attribution(lines: list[Line], at: int, sent: Sent) -> tuple[int, str] | None:
    """If an `On Tuesday, X wrote:` ends on this line: the line where it begins, and anything typed before it."""
    text = lines[at].text[:LOOK]
    ends = text.rstrip("-*_. ").endswith((":", "："))
    if not ends and not phrases.WROTE.search(text):
        return None
    start = at
    while start > max(0, at - 3) and _is_first_half(lines[start - 1], text, sent):
        start -= 1
        text = f"{lines[start].text} {text}"
    date, verb, us = phrases.DATE.search(text), phrases.WROTE.search(text), sent.is_named_in(text)
    opener = [*phrases.ON_DATE.finditer(text, 0, date.end())][-1:] if date else []
    framed = text.startswith("--") and text.endswith("--")
    above_quote = any(line.kind == "quote" for line in _following(lines, at + 1, 1))
    signs = sum(map(bool, (date, verb, us or phrases.ADDRESS.search(text), ends or framed, above_quote)))
    if signs < 3 or not (ends or opener or us) or phrases.KNOWN_HEADER.match(text):
        return None
    typed = text[: opener[0].start()].strip(" -_*") if opener else ""
    return start, "" if sent.is_named_in(typed) else typed


def _is_first_half(line: Line, rest: str, sent: Sent) -> bool:
    """Whether an attribution was wrapped after this line."""
    text = line.text
    if line.kind != "new" or not text or len(text) > LOOK or phrases.ON_DATE.match(rest):
        return False
    if text.count("<") > text.count(">") or (sent.is_named_in(text) and phrases.ADDRESS.search(text)):
        return True
    dated = phrases.DATE.search(text) and not phrases.DATE.search(rest)
    return bool(dated and (phrases.ON_DATE.search(text) or sent.is_named_in(text) or len(text) > 50))


def _marked_quote_follows(lines: list[Line], at: int, sent: Sent) -> bool:
    if not lines[at].text.rstrip("-*_. ").endswith((":", "：")) and re.search(r"\D[:：] \w", lines[at].text):
        return False  # the quote begins on the attribution's own line
    following = _following(lines, at + 1, 8)
    first = next((number for number, line in enumerate(following) if line.kind == "quote"), None)
    if first is None:
        return False
    # What stands between our name and the very beginning of our notice was typed there.
    quoted = "".join(letters(line.text) for line in following[first:])
    return first == 0 or (sent.is_named_in(lines[at].text) and bool(sent.lines) and quoted.startswith(sent.lines[0]))


def _unmarked_quote(lines: list[Line], at: int, sent: Sent) -> tuple[int, str] | None:
    """If a quote with no `>` is seen to begin here: its first line, and anything typed before it on that line."""
    text = lines[at].text
    if rule := phrases.ORIGINAL_LINE.search(text[:5000]) or phrases.FORWARD_LINE.match(text[:LOOK]):
        return at, text[: rule.start()].rstrip("-‐_= ")
    following = [line.text[:LOOK] for line in _following(lines, at, 4)]
    if _is_header_block(following, sent):
        return at, ""
    for opening in sent.openings:
        if opening in text:
            typed = text.partition(opening)[0]
            return at, "" if ":" in typed or sent.is_named_in(typed) else typed.strip()
    number = sent.place_of([letters(text) for text in following]) if letters(following[0]) else None
    if number is None:
        return None
    for above in range(at - 1, -1, -1):  # the quote may have begun with lines that prove nothing alone
        if key := letters(lines[above].text):
            if number == 0 or key != sent.lines[number - 1]:
                break
            at, number = above, number - 1
    return at, ""


def _is_header_block(texts: list[str], sent: Sent) -> bool:
    first = texts[0]
    if not phrases.ANY_HEADER.match(first):
        return False
    known = sum(bool(phrases.KNOWN_HEADER.match(text)) for text in texts)
    if phrases.FROM_HEADER.match(first):
        return known > 1 or sent.is_named_in(first) or bool(phrases.ADDRESS.search(first))
    if phrases.KNOWN_HEADER.match(first) and known > 2:
        return True
    # In a language that we do not know, our own address among several labels gives it away.
    labels = sum(bool(phrases.ANY_HEADER.match(text)) for text in texts)
    return labels > 2 and sent.is_named_in(first) and bool(phrases.ADDRESS.search(first))


def _below(lines: list[Line], sent: Sent) -> list[Line]:
    """What was typed under an unmarked quote, which can be told only where the notice is seen to end."""
    ending = "".join(sent.lines[-1:])
    if len(ending) < 16 or ending == sent.lines[0]:
        return []
    seen = ""
    below: list[Line] = []
    for at, line in enumerate(lines):
        if key := letters(line.text):
            seen = (seen + key)[-len(ending) :]
            if seen == ending:
                below = lines[at + 1 :]
                break
    again = ending in "".join(letters(line.text) for line in below)
    return [] if again else below
