"""Telling harmless talk from a line that may have been meant as an order, or meant to take one back."""

import re
from collections.abc import Iterator

from rapidfuzz import process
from rapidfuzz.distance import OSA

from bot.orders.language import Language
from bot.orders.reading import slots
from bot.orders.reading.orders import SEPARATORS, orders_in
from bot.orders.reading.patterns import Line, forms_of
from bot.orders.reading.tokens import words_of

# These are matched against a line's words, in lower case, without apostrophes, and with a space between each two.
_HEDGE = re.compile(
    r"""\b(?: actually | (?:scratch|strike|cancel|forget|ignore|disregard|skip|undo|belay|delete|scrap|change|make|revert)
                  \ (?:that|this|it|those|all|everything|the\ (?:above|last|previous)|my\ (?:last|previous|move|orders?))
         | never\ ?mind | nvm | disregard | second\ thoughts? | changed?\ my\ mind | (?:just|only)\ (?:kidding|joking) | jk
         | only\ (?:if|when|after|once) | unless | provided | providing | assuming | (?:as|so)\ long\ as | on\ condition
         | instead | otherwise | hold\ (?:on|off|that) | hang\ on | not\ (?:yet|really|sure|final|that|now|an?\ (?:order|move))
         | i\ meant? | take\ (?:that|it|this)\ back | correction | oops | whoops | typo | my\ (?:mistake|bad) | hypothetical\w*
         | (?:dont|do\ not)\ (?:do|play|send|process|submit|make|count|want) | for\ example | what\ if | tentative\w* | draft
         | thinking\ (?:aloud|out\ loud) | or\ not | (?:should|shall|can|could|may)\ i | depend\w*
         | if\ (?:possible|not|so|legal|allowed|i\ can|it|its|that|thats|he|she|they|nobody|no\ one|there|still)
         )\b
      | ^(?:[.,-]\ )*(?:(?:er+m?|u+[hm]+|hm+|ah|oh|sorry|and)\ [,.]?\ ?)*
         (?: (?:but|if|or|else|except|maybe|perhaps|possibly|probably|wait|suppose|not|rather|alternatively)\b
           | (?:no+|nope|nah|dont|do\ not|stop|cancel|ignore|kidding|wrong|later|\?)(?:\ [,.?]|\ wait|\ no|$) )
      | \b(?:wrote|said|says|would|might|could|should|suggests?|plan|planning|thinking|idea|options?|example|was|did|next|later)\b
         [^:]{0,80}:$""",
    re.VERBOSE,
)
# One of these makes a line look like an order. Other verbs, such as run and take, do so only beside a name or a number.
_TELLING = "buy sell pass bid par lay upgrade withhold pay payout token dump exchange discard redeem bankrupt merge"
_MOVES = frozenset(form for verb in _TELLING.split() for form in forms_of(verb))
_REPORTS = frozenset(words_of("bought sold passed laid ran paid withheld parred upgraded tokened started dumped"))
_PRAISE = frozenset(words_of("nice good great bold brave clever lovely nasty cheeky smart big your that what a"))
_LEADS = frozenset(words_of("i ill im id ive we will am please just now dont do not might may to ok so maybe also"))
_MOST_WORDS_TO_MEND = 120
_MOST_TRIES = 10


def hedges(line: Line) -> bool:
    return _HEDGE.search(" ".join(line.words)) is not None


def looks_like_order(line: Line, language: Language) -> bool:
    words = line.words
    named = _named(line)
    if named and len(named) + sum(not word.isalpha() for word in words) > 0.7 * len(words) and words[1:]:
        return True
    opening = True
    for at, word in enumerate(words):
        figure = bool(named) or line.word(at + 1).isdecimal()
        alone = line.word(at + 1) in ("", "?", *SEPARATORS)
        if word in _MOVES and (named or not at or words[at - 1] not in _PRAISE):
            return True
        if opening and (word in _REPORTS or word in language.verbs) and word not in _LEADS and (figure or alone):
            return True
        if named and word in ("run", "start", "float", "station", "tile", "issue", "place", "take"):
            return True
        opening = word in SEPARATORS or word == ":" or at in named or (opening and word in _LEADS)
    return False


def _named(line: Line) -> set[int]:
    """The words that are part of the name of something in the game."""
    found: set[int] = set()
    for at, word in enumerate(line.words):
        ends = [end for slot in (slots.company, slots.private, slots.hex) for end, _ in line.find(slot, at)]
        ends += [end for end, _ in line.find(slots.train, at) if end > at + 1 or word == "diesel"]
        found.update(range(at, max(ends, default=at)))
    return found


def mended(line: Line, language: Language) -> str | None:
    """The line with its misspelt words put right, if that makes it orders."""
    if len(line.words) > _MOST_WORDS_TO_MEND or _is_signature(line):
        return None
    for _, text in zip(range(_MOST_TRIES), _respellings(line, language), strict=False):
        if orders_in(Line(text, line.names, line.players), language):
            return text
    return None


def _is_signature(line: Line) -> bool:
    """Ray did not mean `pay`, nor Don `done`."""
    words = [word for word in line.words if word.isalnum()]
    if len(words) != 1:
        return False
    return len(words[0]) < 3 or (len(words[0]) < 4 and line.text.istitle()) or bool(line.find(slots.player, 0))


def _respellings(line: Line, language: Language) -> Iterator[str]:
    named = _named(line)
    known = language.vocabulary + line.names.vocabulary
    guesses: dict[int, list[str]] = {}
    strange = []
    for at, word in enumerate(line.words):
        if word.isalpha() and len(word) > 1 and at not in named and word not in _LEADS:
            slips = 1 if len(word) < 7 else 2
            near = process.extract(word, known, scorer=OSA.distance, score_cutoff=slips, limit=None)
            guesses[at] = [guess for guess, distance, _ in near if distance and len(guess) > 1][:4]
            if not any(word in forms_of(guess) for guess, _, _ in near) and word not in language.first_words:
                strange.append(at)
    if len(strange) > 1 and all(guesses[at] for at in strange):
        yield _with(line, {at: guesses[at][0] for at in strange})
    for at in sorted(guesses, key=lambda at: at not in strange):
        yield from (_with(line, {at: guess}) for guess in guesses[at])


def _with(line: Line, changes: dict[int, str]) -> str:
    text = line.text
    for at in sorted(changes, reverse=True):
        token = line.tokens[at]
        text = text[: token.start] + line.names.capitals.get(changes[at], changes[at]) + text[token.end :]
    return text
