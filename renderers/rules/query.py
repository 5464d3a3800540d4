"""Reading the words after `rules`: which titles, and which topic."""

import re
import tomllib
from functools import cache
from pathlib import Path
from typing import NamedTuple

from rapidfuzz import fuzz, process

from engine.differences.printed import Question, difference_list
from engine.differences.rulebook import all_titles
from engine.errors import TurntableError

MOST_LETTERS = 600
FILLER = """a about an and any are at be between can compare compared comparison differ difference differences different
    do does during for from happen happens how i if in is it its may me my of on or our please rule rules s show tell
    than that the there this title titles to v versus vs we what when where which who with work works you"""
SYNONYMS = {
    "token": "station",
    "bas": "station",
    "town": "villag",
    "dit": "villag",
    "director": "president",
    "presidency": "president",
    "directorship": "president",
    "bankruptcy": "bankrupt",
    "secrecy": "secret",
    "cert": "certificat",
    "payout": "dividend",
    "retain": "withhold",
    "corporation": "company",
    "flotation": "float",
    "merger": "merg",
    "acquisition": "acquir",
}
VERBS = {"sal": "sell", "sold": "sell", "bought": "buy", "purchas": "buy"}  # only in what is asked
PARTS = {  # of a title's page that are not questions
    "phases": "phase rust obsolete",
    "special": "special peculiar unique",
    "options": "option variant house",
    "assumed": "assumed assumption reconstruction faithful",
}


class Query(NamedTuple):
    titles: list[str]
    questions: list[Question]  # none, if no topic was named
    parts: list[str]
    stray: str = ""  # a topic that no question covers


def stem(word: str, synonyms: bool = True) -> str:
    """Enough to make "selling", "sells" and "sell" one word."""
    word = re.sub(r"ies$", "y", word)
    if len(word) > 3:
        word = re.sub(r"(?<=...)(ing|ed|(?<!s)s)$", "", word)
        word = re.sub(r"([dnp])\1$", r"\1", re.sub(r"(?<=...)e$", "", word))
    return SYNONYMS.get(word, word) if synonyms else word


def stems(text: str) -> set[str]:
    return {stem(word) for word in re.findall(r"[a-z]+", text.lower()) if word not in FILLER.split()}


@cache
def _topics() -> dict[str, list[str]]:
    return tomllib.loads((Path(__file__).parent / "topics.toml").read_text(encoding="utf-8"))


def label(question: Question) -> str:
    return _topics()[question.key][0]


@cache
def _vocabulary() -> dict[str, tuple[set[str], set[str]]]:
    """For each question, the words that name it, and those that it only mentions."""
    return {
        q.key: (
            stems(" ".join([*_topics()[q.key], q.section])),
            stems(" ".join([q.key, q.question, *q.values.values()])),
        )
        for q in difference_list().questions
    }


def _squeezed(name: str) -> str:
    return re.sub(r"[\W_]", "", name.lower())


def read_query(words: str) -> Query:
    if len(words) > MOST_LETTERS:
        raise TurntableError(f"That is too long: ask about rules in at most {MOST_LETTERS} characters.")
    numbered = [q for q in difference_list().questions if q.number and q.number in re.findall(r"\b\d+\.\d+\b", words)]
    if numbered:
        words = re.sub(r"\b\d+\.\d+\b", " ", words)
    titles, rest = _titles(re.findall(r"[^\W_]+", words.lower()))
    wanted = stems(" ".join(rest))
    parts = [part for part, names in PARTS.items() if wanted & stems(names)]
    if wanted >= {"train", "limit"} or (wanted >= stems("operating rounds") and wanted & stems("many number set")):
        parts, wanted = ["phases"], set()
    if parts or wanted <= stems("all game everything"):
        return Query(titles, numbered, parts)
    questions = find_questions(" ".join(rest))
    return Query(titles, questions, [], "" if questions else " ".join(rest))


def no_rule_about(words: str) -> TurntableError:
    topics = "selling, floating, track, stations, routes, dividends, trains, privates, bankruptcy or phases"
    return TurntableError(f"I found no rule about '{words[:60]}'. Try a topic such as {topics}.")


def _titles(tokens: list[str]) -> tuple[list[str], list[str]]:
    """A title may be typed in up to three pieces: "1876 v2-30"."""
    names = {_squeezed(title): title for title in all_titles()}
    names |= {_squeezed(alias): listed.id for listed in difference_list().titles for alias in listed.aliases}
    titles, rest = [], []
    while tokens:
        size = next((size for size in (3, 2, 1) if len(tokens) >= size and "".join(tokens[:size]) in names), 0)
        if size:
            titles.append(names["".join(tokens[:size])])
        elif re.match(r"18\w\w|\d{4}", tokens[0]):
            raise TurntableError(f"I have no rules for '{tokens[0][:30]}'. I know {', '.join(all_titles())}.")
        else:
            rest.append(tokens[0])
        tokens = tokens[size or 1 :]
    return list(dict.fromkeys(titles)), rest


def find_questions(text: str) -> list[Question]:
    """The one named by its key, or else those that match most of the words."""
    questions, vocabulary = difference_list().questions, _vocabulary()
    if exact := [q for q in questions if "_" in q.key and _squeezed(q.key) == _squeezed(text)]:
        return exact
    known = sorted({word for named, mentioned in vocabulary.values() for word in named | mentioned})
    asked = stems(text) | {VERBS[word] for word in stems(text) if word in VERBS}
    near = (process.extractOne(word, known, scorer=fuzz.ratio, score_cutoff=82) for word in asked)
    wanted = {found[0] for found in near if found}
    scores = {
        key: 3 * len(wanted & named) + len(wanted & mentioned - named) for key, (named, mentioned) in vocabulary.items()
    }
    best = max(scores.values())
    return [q for q in questions if best and scores[q.key] == best]
