"""Orders that are spread over lines: a list under a heading such as `Sell:`, and an order that runs on."""

from collections.abc import Iterable, Iterator

from bot.orders.language import Language
from bot.orders.reading.harmless import MOST_WORDS, casts_doubt, is_harmless
from bot.orders.reading.orders import orders_in
from bot.orders.reading.patterns import Line

_NARROWING = frozenset({"facing", "pointing", "running", "rotation", "from", "at", "on", "in", "for", "to", "using"})


def under_headings(lines: list[Line], language: Language) -> Iterator[Line]:
    """The lines, with each heading put before the items that it heads."""
    heading = ""
    for line, following in zip(lines, [*lines[1:], None], strict=False):
        if following and _is_heading(line, language) and _headed(line.text, following, language):
            heading = line.text
        elif heading and (item := _headed(heading, line, language)):
            yield item
        else:
            heading = ""
            yield line


def _is_heading(line: Line, language: Language) -> bool:
    return line.words[1:] == [":"] and (line.words[0] in language.verbs or line.words[0] in language.labels)


def _headed(heading: str, line: Line, language: Language) -> Line | None:
    item = line.rewritten(f"{heading} {line.text}")
    return item if orders_in(item, language) else None


def run_on(lines: Iterable[Line], language: Language, boldly: bool) -> list[Line]:
    """The lines, with each that only finishes the order before it joined to that.

    What narrows an order, as `facing NE` does, is safe to join. What adds to it, as `x2` does, is only asked about.
    """
    found: list[Line] = []
    for line in lines:
        narrows = line.word(0) in _NARROWING and not casts_doubt(line)
        if found and (boldly or narrows) and (joined := _joined(found[-1], line, language)):
            found[-1] = joined
        else:
            found.append(line)
    return found


def _joined(first: Line, second: Line, language: Language) -> Line | None:
    if not second.word(0).isalpha() or len(first.words) + len(second.words) > MOST_WORDS:
        return None
    if orders_in(second, language) is not None or is_harmless(second, language):
        return None
    if not (before := orders_in(first, language)):
        return None
    for between in (" ", ", "):
        joined = first.rewritten(f"{first.text}{between}{second.text}")
        if len(orders_in(joined, language) or ()) == len(before):
            return joined
    return None
