"""The same answers as plain data, for `turntable rules --json`."""

from collections.abc import Sequence
from typing import Any

import msgspec

from engine.differences.printed import Question, difference_list
from engine.differences.rulebook import Rulebook
from engine.errors import TurntableError
from renderers.rules.answers import value_text
from renderers.rules.comparison import verdict
from renderers.rules.query import no_rule_about, read_query


def as_json(words: Sequence[str]) -> dict[str, Any]:
    """Return as plain data what the `words` ask for.

    That is every question for one title; for several, those that differ or are unknown; or those of a topic.
    """
    query = read_query(" ".join(words))
    if query.stray:
        raise no_rule_about(query.stray)
    if not query.titles:
        raise TurntableError("Name at least one title, such as 1830.")
    books = [Rulebook.of(title) for title in query.titles]
    questions = query.questions or [
        question
        for question in difference_list().questions
        if len(books) == 1 or verdict(question, books) in ("differs", "unknown")
    ]
    return {
        "titles": query.titles,
        "playable": [book.title for book in books if book.edition],
        "questions": [_question(question, books) for question in questions],
        "phases": {book.title: msgspec.json.decode(msgspec.json.encode(book.phases())) for book in books},
        "special_rules": {book.title: book.special_rules() for book in books},
        "assumed": {book.title: list(book.edition.box.assumed) for book in books if book.edition},
        "credit": difference_list().credit,
    }


def _question(question: Question, books: Sequence[Rulebook]) -> dict[str, Any]:
    found: dict[str, Any] = {"key": question.key, "section": question.section, "question": question.question}
    if len(books) > 1:
        found["verdict"] = verdict(question, books)
    return found | {"answers": {book.title: _answer(question, book) for book in books}}


def _answer(question: Question, book: Rulebook) -> dict[str, Any] | None:
    if (answer := book.answer(question.key)) is None:
        return None
    found = {"value": answer.value, "text": value_text(question, answer.value), "source": answer.source}
    found |= {"note": answer.note} if answer.note else {}
    return found | ({"printed": msgspec.to_builtins(answer.printed)} if answer.printed else {})
