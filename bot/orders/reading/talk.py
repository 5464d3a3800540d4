"""What is the matter with a line that looks like an order and is none, or that takes one back."""

import re
from collections.abc import Iterator
from itertools import islice, pairwise, product

from rapidfuzz import process
from rapidfuzz.distance import OSA

from bot.orders.language import Language
from bot.orders.reading import slots
from bot.orders.reading.orders import FILLERS, orders_in
from bot.orders.reading.patterns import Line, forms_of
from bot.orders.reading.tokens import SEPARATORS, words_of

# These are matched against a line's words, in lower case, without apostrophes, and with a space between each two.
_RETRACTIONS = (
    r"never ?mind|nvm|disregard|second thoughts?|changed? my mind|(just|only) (kidding|joking)|jk|instead",
    r"(scratch|strike|cancel|forget|ignore|skip|undo|belay|delete|scrap|change|make|revert)"
    r" (that|this|it|those|all|everything|the (above|last|previous|first|second)|my (last|previous|move|orders?))",
    r"hold (on|off|that)|hang on|not (yet|really|sure|final|that|now|an? (order|move))|i meant?|or not",
    r"take (that|it|this) back|correction|oops|whoops|typo|my (mistake|bad)|wrong (game|thread|company|hex|tile)",
    r"(dont|do not) (do|play|send|process|submit|make|count|want)",
)
_CONDITIONS = (
    r"only (if|when|after|once)|unless|provided|providing|assuming|(as|so) long as|on condition|otherwise|depend\w*",
    r"(?<!sorry )(?<!apologies )(?<!know )(?<!tell me )(?<!shout )(?<!wonder )(?<!\bas )if",
    r"hypothetical\w*|for example|what if|tentative\w*|draft|thinking (aloud|out loud)|(should|shall) i",
)
_HEDGE = re.compile(
    rf"\b({'|'.join(_RETRACTIONS + _CONDITIONS)})\b"
    r"|(^|[.,;-] |\b(and|but|no|well|so) )actually\b|actually( [.,]|$)"
    r"|^([.,-] |(er+m?|u+[hm]+|hm+|ah|oh|sorry|and|well) ){0,6}"
    r"((but|or|else|except|maybe|perhaps|possibly|probably|wait|suppose|not|rather|alternatively)\b"
    r"|(no+|nope|nah|dont|do not|stop|cancel|ignore|kidding|wrong|later|\?)( [,.?]| wait| no|$))"
    # It announces orders that are not meant for now.
    r"|\b(wrote|said|says|would|might|could|should|suggests?|plan\w*|thinking|idea|options?|was|did|next|later)\b"
    r"[^:]{0,80}:$"
)
# One of these makes a line look like an order. Other verbs, such as run and take, do so only beside a name or a number.
_TELLING = "buy sell pass bid par lay upgrade withhold pay payout token dump exchange discard redeem bankrupt merge"
_MOVES = frozenset(form for verb in _TELLING.split() for form in forms_of(verb))
_REPORTS = frozenset(words_of("bought sold passed laid ran paid withheld parred upgraded tokened started dumped"))
_PRAISE = frozenset(words_of("nice good great bold brave clever lovely nasty cheeky smart big your that what a"))
_LEADS = frozenset(words_of("i ill im id ive we will am please just now dont do not might may to ok so maybe also"))
_NO_VERBS = frozenset(words_of("that thats best all no with from same nothing yes next in on at")) | _LEADS
_SHORT_CLAUSE = 5  # words
_MOST_WORDS = 200  # that are looked into closely: any longer line with a name from the game in it is doubtful
_MOST_TRIES = 12


def hedges(line: Line) -> bool:
    return bool(hedge_in(line))


def hedge_in(line: Line) -> str:
    """The words that set a condition or take something back, as they were typed."""
    text = " ".join(line.words)
    if not (found := _HEDGE.search(text)):
        return ""
    start = text.count(" ", 0, found.start())
    return line.typed(start, start + found[0].count(" ") + 1).strip(" ,.;-")


def looks_like_order(line: Line, language: Language) -> bool:
    words, named = line.words, _named(line)
    if named and len(words) > _MOST_WORDS:
        return True
    if any(word in _MOVES and (named or not at or words[at - 1] not in _PRAISE) for at, word in enumerate(words)):
        return True
    cuts = [at for at, word in enumerate(words) if at not in named and word in (*SEPARATORS, "?", ":")]
    clauses = [range(start + 1, end) for start, end in pairwise([-1, *cuts, len(words)]) if end > start + 1]
    return any(_is_like_order(line, clause, named, language) for clause in clauses[:_MOST_WORDS])


def _is_like_order(line: Line, clause: range, named: dict[int, bool], language: Language) -> bool:
    words, names = line.words, [at for at in clause if at in named]
    figures = [at for at in clause if words[at].isdecimal() and at not in named]
    verb = next((words[at] for at in clause if at not in named and words[at] not in _LEADS), "")
    if (verb in _REPORTS or (verb in language.verbs and verb not in _NO_VERBS)) and (names or figures):
        return True
    # Whatever the verb, as in `grab NYC` and `57 onto E19`.
    terse = len(clause) <= _SHORT_CLAUSE and clause[-1] in (*names, *figures)
    if any(named[at] for at in names) and (figures or terse):
        return True
    if verb in _REPORTS:
        return words[clause[-1]] == verb
    return len(clause) <= _SHORT_CLAUSE and bool(
        orders_in(line.rewritten(line.typed(clause[0], clause.stop)), language)
    )


def _named(line: Line) -> dict[int, bool]:
    """The words that name something in the game, and whether it is by a name that only a game would use."""
    found: dict[int, bool] = {}
    for at, word in enumerate(line.words[: 5 * _MOST_WORDS]):
        for slot in (slots.company, slots.private, slots.hex, slots.train):
            for end, name in line.find(slot, at):
                if slot is not slots.train or end > at + 1 or word == "diesel":
                    plain = "".join(word for word in line.words[at:end] if word not in ("and", "minor"))
                    own = slot is slots.train or plain.lstrip("m") == "".join(words_of(name.replace("&", ""))).lstrip(
                        "m"
                    )
                    found |= {index: own or found.get(index, False) for index in range(at, end)}
    return found


def mended(line: Line, language: Language) -> str | None:
    """The line with its misspelt words put right, if that makes it orders."""
    if len(line.words) > _MOST_WORDS or _is_signature(line):
        return None
    respellings = islice(_respellings(line, language), _MOST_TRIES)
    return next((text for text in respellings if orders_in(line.rewritten(text), language)), None)


def as_purchase(line: Line, language: Language) -> str | None:
    """`1 NYC` and `another NYC` lack only their verb."""
    text = f"buy {line.text}"
    whole = 1 < len(line.words) <= _SHORT_CLAUSE and len(orders_in(line.rewritten(text), language) or ()) == 1
    return text if whole else None


def obstacle(line: Line, language: Language) -> str:
    """What keeps a line from being read: a name that this game does not have, or else the words that are left over."""
    count, named = len(line.words), _named(line)
    for at in range(min(count, _MOST_WORDS)) if line.names.initials and not line.text.isupper() else ():
        typed = line.typed(at, at + 1)
        if re.fullmatch("[A-Z]{2,5}", typed) and at not in named and _is_strange(line, at, language):
            return f"this game has no {typed}. Its companies are {', '.join(line.names.initials)}"
    for end in range(min(count - 1, _MOST_TRIES), 1, -1):
        is_word = line.word(end).isalnum() and not line.joined(end)
        if is_word and orders_in(line.rewritten(line.typed(0, end)), language):
            return f"I cannot read it from '{line.typed(end, min(count, end + _SHORT_CLAUSE))}' on"
    return "I cannot read all of it as one"


def _is_strange(line: Line, at: int, language: Language) -> bool:
    word = line.word(at)
    return word not in language.known and word not in slots.KNOWN and not line.find(slots.player, at)


def without_talk(line: Line, language: Language) -> list[str] | None:
    """The orders at either end of a line. None if what is between them begins like an order itself."""
    count = len(line.words)
    if count > _MOST_WORDS:
        return None
    cuts = [at for at, word in enumerate(line.words) if word in SEPARATORS and 0 < at < count - 1][:_MOST_TRIES]

    def reads(start: int, end: int) -> bool:
        return bool(orders_in(line.rewritten(line.typed(start, end)), language))

    start = next((cut + 1 for cut in reversed(cuts) if reads(0, cut)), 0)
    end = next((cut for cut in cuts if cut > start and reads(cut + 1, count)), count)
    if line.word(start) in language.verbs - _NO_VERBS:
        return None
    return [line.typed(0, start - 1) if start else "", line.typed(end + 1, count) if end < count else ""]


def _is_signature(line: Line) -> bool:
    """Ray did not mean `pay`, nor Don `done`."""
    words = [word for word in line.words if word.isalnum()]
    if len(words) != 1:
        return False
    return len(words[0]) < 3 or (len(words[0]) < 4 and line.text.istitle()) or bool(line.find(slots.player, 0))


def _respellings(line: Line, language: Language) -> Iterator[str]:
    """First with every unknown word changed, and then with any one known word, as `by` and `form` are."""
    named, known = _named(line), [*_TELLING.split(), *language.vocabulary, *line.names.vocabulary]
    guesses: dict[int, list[str]] = {}
    strange = []
    for at, word in enumerate(line.words):
        if word.isalpha() and len(word) > 1 and at not in named and word not in FILLERS:
            near = process.extract(word, known, scorer=OSA.distance, score_cutoff=1 + (len(word) > 6), limit=None)
            guesses[at] = list(dict.fromkeys(guess for guess, slips, _ in near if slips and len(guess) > 1))[:4]
            if _is_strange(line, at, language):
                strange.append(at)
                if not guesses[at]:
                    return
    # With nothing else of the game beside it, a word that is one slip from an order is more likely just a word.
    if not named and len(line.words) > 1 and not _is_of_the_game(line, language, strange):
        return
    for choice in product(*(guesses[at] for at in strange)) if strange else ():
        yield _with(line, dict(zip(strange, choice, strict=True)))
    for at in guesses if named and not strange else ():
        yield from (_with(line, {at: guess}) for guess in guesses[at])


def _is_of_the_game(line: Line, language: Language, strange: list[int]) -> bool:
    others = (word for at, word in enumerate(line.words) if at not in strange)
    return len(strange) > 1 or any(word.isdecimal() or word in language.stems for word in others)


def _with(line: Line, changes: dict[int, str]) -> str:
    text = line.text
    for at in sorted(changes, reverse=True):
        token = line.tokens[at]
        text = text[: token.start] + line.names.capitals.get(changes[at], changes[at]) + text[token.end :]
    return text
