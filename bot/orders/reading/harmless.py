"""Lines that may be passed over, in a message that would play a move.

Such a line must show itself to be a signature, a courtesy or banter, and nothing in it may give an order, set a
condition, take something back or lead in to the next line. Whatever is in doubt is not harmless.
"""

import re
from collections.abc import Collection
from functools import partial
from itertools import groupby

from rapidfuzz import process
from rapidfuzz.distance import OSA

from bot.orders.language import Language
from bot.orders.reading import english, slots, talk
from bot.orders.reading.clues import Clue, clues_in
from bot.orders.reading.orders import orders_in
from bot.orders.reading.patterns import Line

MOST_WORDS = 200
_SAID = "~"  # stands for each word of a saying
_DATE = "^"  # and this for each of a date, which is no reason to think a line harmless
_CUES = english.PRAISE | english.APOLOGIES | english.COURTESIES | english.LIFE | {_SAID}
_NO_CLUES = english.PLAIN | english.COURTESIES
_STOPS = frozenset(",;.-?:")
_WEATHER = frozenset({"raining", "snowing", "sunny", "weather", "busy", "hectic"})  # `it` points at nothing there
_SLIGHT = frozenset({"a", "the", "that", "your", "sunny", "rainy", "snowy"})  # before a word of the game
_LONGEST_NAME = 4  # words
_MOST_UNKNOWN = 2  # words in a courtesy
_JOINTS = frozenset({"of", "and", "the", "for", "de"})
_CONTACT = re.compile(
    r"(?i:sent (from|with|via|using) (my |an? )?[\w .'-]{2,40}|get outlook for \w+)"
    r"|(?i:(tel|phone|mobile|mob|cell|fax|e-?mail|web|[tmewf])\b[.:]? ?)?"
    r"(\+?\(?\d[\d ().-]{7,}\d|[\w.+-]+@[\w-]+\.[\w.]+|<?(https?://|www\.)\S+)"
)
_ADDRESS = re.compile(r"[A-Z][a-z]+( [A-Z][a-z]+)?, (?![NS][EW])(?P<state>[A-Z]{2,3})( \d{5})?")
_INTRODUCTION = re.compile(r"(here (is|are|s)|heres) (my|the) (orders?|moves?|turn)( :)?|my (orders?|moves?|turn) :")
_NOT_A_NAME = re.compile(r"\w{4,}(ly|ing|ed)")
_STUTTER = re.compile(r"(\w)\1\1")
_WISH = re.compile(r"(on reflection )?i (want|need) the (?P<what>\w+)( first)?( \.)?")


def is_harmless(line: Line, language: Language, ordered: Collection[str] = ()) -> bool:
    """`ordered` holds the words for the moves that the message makes anyway."""
    words, text = line.words, " ".join(line.words)
    if not any(word.isalnum() for word in words):
        return "?" not in words
    if len(words) > MOST_WORDS or talk.hedges(line):
        return False
    if _INTRODUCTION.fullmatch(text) or _is_signature(line, language):
        return True
    if (wish := _WISH.fullmatch(text)) and language.stems.get(wish["what"]) in ordered:
        return True
    rest = _without_sayings(words)
    if _CUES.isdisjoint(rest) or english.DOUBTS.search(" ".join(rest)) or _leads_in(rest):
        return False
    clues = [clue for clue in clues_in(line, language) if rest[clue.start] not in (_SAID, _DATE, *_NO_CLUES)]
    clauses = _clauses(rest)
    if not all(_is_only_talk(rest, clause, clues) for clause in clauses):
        return False
    excuses_delay = not english.APOLOGIES.isdisjoint(words) and not english.LATENESS.isdisjoint(words)
    return excuses_delay or all(_shows_itself(line, rest, clause, clues) for clause in clauses)


def without_letterhead(lines: list[Line], language: Language) -> list[Line]:
    """Under a player's name, lines such as `Senior Lecturer, Dept of History` belong to the signature."""
    end = len(lines)
    while end and _is_titled(lines[end - 1], language):
        end -= 1
    for at in range(max(end - 1, 0), len(lines)):
        if lines[at].find(slots.player, 0) and _is_signature(lines[at], language):
            return lines[: at + 1]
    return lines


def _is_titled(line: Line, language: Language) -> bool:
    typed = [line.typed(at, at + 1) for at, word in enumerate(line.words) if word.isalpha() and word not in _JOINTS]
    if len(typed) < 2 or not all(word[0].isupper() for word in typed) or line.text.isupper() or casts_doubt(line):
        return False
    return not clues_in(line, language) and english.POINTERS.isdisjoint(line.words)


def casts_doubt(line: Line) -> bool:
    """Whether a line that was not understood may withdraw the orders around it, or say that they are not for now."""
    rest = _without_sayings(line.words)
    if "~~" in line.text:  # struck through
        return True
    if talk.hedges(line) or _leads_in(rest) or not english.NEGATIONS.isdisjoint(rest):
        return True
    return bool(doubt_in(line))


def doubt_in(line: Line) -> str:
    """The first words that put the orders in doubt, as they were typed."""
    text = " ".join(_without_sayings(line.words))
    if not (found := english.DOUBTS.search(text)):
        return ""
    start = text.count(" ", 0, found.start())
    return line.typed(start, start + found[0].count(" ") + 1)


def _without_sayings(words: list[str]) -> list[str]:
    kept: list[str] = []
    for is_stop, group in groupby(words, lambda word: word in ",;.?"):
        text = " ".join(group)
        if not is_stop:
            text = english.REASONS.sub(partial(_blanked, _SAID), text)
            text = english.SAYINGS.sub(partial(_blanked, _SAID), text)
            text = english.DATES.sub(partial(_blanked, _DATE), text)
        kept += text.split(" ")
    return kept


def _blanked(sign: str, said: re.Match[str]) -> str:
    return " ".join(sign for _ in said[0].split(" "))


def _leads_in(words: list[str]) -> bool:
    last = next((word for word in reversed(words) if word not in ".,-"), "")
    if last == ":":
        return english.COURTESIES.isdisjoint(words[:1]) or len(words) > _LONGEST_NAME
    if last in english.DANGLING:
        return True
    asks = last == "?" or words[0] in english.QUESTIONS
    return asks and (english.LIFE | english.PRAISE | english.COURTESIES).isdisjoint(words)


def _clauses(words: list[str]) -> list[range]:
    runs = (list(run) for is_stop, run in groupby(range(len(words)), lambda at: words[at] in _STOPS) if not is_stop)
    return [range(run[0], run[-1] + 1) for run in runs]


def _shows_itself(line: Line, words: list[str], clause: range, clues: list[Clue]) -> bool:
    """A courtesy does not vouch for the clause beside it, as in `for the whole round, thanks`."""
    players = {at for clue in clues if clue.values("player") for at in range(clue.start, clue.end)}
    others = [at for at in clause if at not in players and words[at] not in english.ASIDES and words[at] != _DATE]
    said = {words[at] for at in others}
    if said <= _CUES or not (english.LIFE | {"day", "week"}).isdisjoint(said) or _is_excuse(said):
        return True
    unknown = [at for at in others if words[at] not in english.COMMON and words[at] != _SAID]
    if (_CUES - english.EXCLAMATIONS).isdisjoint(said):
        return unknown == others and all(line.typed(at, at + 1).istitle() for at in others) and clause.start > 0
    named = {at for clue in clues for at in range(clue.start, clue.end)}
    return sum(at not in named and line.typed(at, at + 1).islower() for at in unknown) <= _MOST_UNKNOWN


def _is_only_talk(words: list[str], clause: range, clues: list[Clue]) -> bool:
    said = {words[at] for at in clause}
    inside = [clue for clue in clues if clue.start in clause and not clue.values("player")]
    points, denies = not english.POINTERS.isdisjoint(said), not english.NEGATIONS.isdisjoint(said)
    muses = not (english.MUSINGS - {"you", "tonight", "hope", "how"}).isdisjoint(said)
    if points and (denies or muses or said.isdisjoint(english.PRAISE | _WEATHER)) and not _is_excuse(said):
        return False
    if denies and not _is_excuse(said) and english.LIFE.isdisjoint(said):
        return False
    if inside and muses:
        return False
    return all(_is_mentioned(words, clause, clue, said) for clue in inside)


def _is_excuse(said: set[str]) -> bool:
    """It tells of the sender's own day, as in `was at the dentist` and `didn't see the mail`."""
    if said & {"see", "saw", "notice", "noticed", "realise", "realize", "missed", "forgot", "spam"}:
        return True
    return not english.PAST.isdisjoint(said) and not english.LIFE.isdisjoint(said)


def _is_mentioned(words: list[str], clause: range, clue: Clue, said: set[str]) -> bool:
    """Whether a word of the game is only spoken of, or has its everyday sense."""
    before = [words[at] for at in range(clause.start, clue.start) if words[at] not in _SLIGHT]
    last = before[-1] if before else ""
    if clue.values("number", "percent") or said & {"too", "also", "more", "another", "please", "want", "need"}:
        return False
    if last in english.PRAISE:
        return True
    is_definite = clue.is_name or words[clue.start - 1] != "a"
    if last in ("for", "about", "on", "with", "at") and is_definite and not _CUES.isdisjoint(before):
        return True
    if clue.values("hex"):
        return last in ("from", "in") and not _CUES.isdisjoint(before)
    if clue.is_name:
        return not english.PRAISE.isdisjoint(said) and not said.isdisjoint({"is", "was", "looks", "looking"})
    word = words[clue.start]
    return bool(before) and word in english.EVERYDAY and _is_excuse(said)


def _is_signature(line: Line, language: Language) -> bool:
    text = line.text.strip("-–—~ ")
    if (address := _ADDRESS.fullmatch(text)) and not clues_in(line.rewritten(address["state"]), language):
        return True
    parts = [part.strip() for part in re.split(r" [|·•] ", text)]
    return all(_CONTACT.fullmatch(part) or _is_name(line.rewritten(part), language) for part in parts)


def _is_name(line: Line, language: Language) -> bool:
    """A player's, or anything written like one that could not be an order with a slip in it."""
    clues = clues_in(line, language)
    known = {at for clue in clues if clue.values("player") for at in range(clue.start, clue.end)}
    others = [at for at, word in enumerate(line.words) if at not in known and word not in ".,-"]
    if len(others) > _LONGEST_NAME or any(clue.start in others and clue.end > clue.start + 1 for clue in clues):
        return False
    if english.DOUBTS.search(" ".join(line.words[at] for at in others)):
        return False
    game_words = {clue.start for clue in clues}
    for at in others:
        word, typed = line.word(at), line.typed(at, at + 1)
        if word in english.SHORT_NAMES and typed.istitle() and word not in language.stems:
            continue
        is_initial = len(word) == 1 and (len(others) > 1 or bool(known) or at not in game_words)
        if not word.isalpha() or not typed[0].isupper() or (at in game_words and not is_initial):
            return False
        if not is_initial and (typed.isupper() or _is_no_name(line, word, language)):
            return False
    return True


def _is_no_name(line: Line, word: str, language: Language) -> bool:
    if any(word in words for words in (english.COMMON, english.POINTERS, english.DANGLING, english.QUESTIONS)):
        return len(line.words) < 2 or word not in english.EVERYDAY | english.PRAISE  # as Green and Young are surnames
    if len(line.words) > 2 and len(word) < 6:
        return False
    slips = 1 if len(word) < 8 else 2
    near = process.extract(word, list(language.verbs), scorer=OSA.distance, score_cutoff=slips, limit=None)
    is_slip = any(len(word) > 4 or orders_in(line.rewritten(verb), language) for verb, _, _ in near)
    if len(word) > 4 and process.extractOne(word, line.names.vocabulary, scorer=OSA.distance, score_cutoff=slips):
        return True
    return is_slip or bool(_NOT_A_NAME.fullmatch(word) or _STUTTER.search(word))
