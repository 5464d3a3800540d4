"""Several titles side by side."""

from collections.abc import Sequence
from itertools import groupby
from typing import Literal

from engine.differences.printed import Question, difference_list
from engine.differences.rulebook import Rulebook, same
from renderers.rules.answers import told
from renderers.rules.query import label
from renderers.text.document import Bullets, Document, Heading, Paragraph, Table
from renderers.text.wording import capital, listed

Verdict = Literal["differs", "unknown", "near", "same"]
MOST_COLUMNS = 4  # of titles, across a phone


def verdict(question: Question, books: Sequence[Rulebook]) -> Verdict:
    """ "near" is the same answer with different exceptions. What is unknown is never the same."""
    known = [answer for book in books if (answer := book.answer(question.key))]
    if any(not same(answer.value, known[0].value) for answer in known):
        return "differs"
    if len(known) < len(books):
        return "unknown"
    return "near" if len({answer.note for answer in known}) > 1 else "same"


def by_section(questions: Sequence[Question]) -> list[tuple[str, list[Question]]]:
    sections = list(dict.fromkeys(question.section for question in difference_list().questions))
    ordered = sorted(questions, key=lambda question: sections.index(question.section))
    return [(section, list(group)) for section, group in groupby(ordered, key=lambda question: question.section)]


def differences(books: Sequence[Rulebook]) -> Document:
    questions = difference_list().questions
    verdicts = {question.key: verdict(question, books) for question in questions}
    differing, unknown, near = ([q for q in questions if verdicts[q.key] == v] for v in ("differs", "unknown", "near"))
    document: Document = [
        Heading(f"How {listed(book.name for book in books)} differ"),
        Paragraph(f"They differ on {len(differing) or 'none'} of the {len(questions)} questions."),
    ]
    for section, group in by_section(differing):
        document.append(Heading(section))
        document += (block for question in group for block in side_by_side(question, books))
    if unknown:
        gaps = (f"{label(q)}: unknown for {listed(b.name for b in books if not b.answer(q.key))}." for q in unknown)
        document += [Heading("Unknown"), Bullets(tuple(gaps))]
    if near:
        topics = "; ".join(label(question).lower() for question in near)
        document.append(Paragraph(f"Alike but for the small print, which you can ask for by topic: {topics}."))
    return document


def side_by_side(question: Question, books: Sequence[Rulebook]) -> Document:
    """Titles with the very same answer share a line."""
    if table := _columns(question, books):
        return [Paragraph(question.question), *table]
    alike: dict[str, list[str]] = {}
    for book in books:
        alike.setdefault(told(question, book.answer(question.key)), []).append(book.name)
    lines = (f"{capital(', '.join(names))}: {text}" for text, names in alike.items())
    return [Paragraph(question.question), Bullets(tuple(lines))]


def _columns(question: Question, books: Sequence[Rulebook]) -> Document:
    """Figures by number of players go in a table, if it is narrow enough."""
    answers = [answer for book in books if (answer := book.answer(question.key)) and isinstance(answer.value, dict)]
    if question.kind != "table_by_players" or not 1 < len(books) == len(answers) <= MOST_COLUMNS:
        return []
    counts = sorted({players for answer in answers for players in answer.value}, key=int)
    rows = tuple((players, *(str(answer.value.get(players, "–")) for answer in answers)) for players in counts)
    notes = tuple(
        f"{capital(book.name)}: {told(question, answer) if answer.printed else answer.note}"
        for book, answer in zip(books, answers, strict=True)
        if answer.note or answer.printed
    )
    return [Table(("Players", *(book.name for book in books)), rows), *([Bullets(notes)] if notes else [])]
