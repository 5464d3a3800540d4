"""A message as pieces: the orders that read as they stand, and the loose words between them."""

from dataclasses import dataclass

from rapidfuzz import process
from rapidfuzz.distance import OSA

from bot.orders.language import Language, language_of
from bot.orders.reading import english
from bot.orders.reading.clauses import clauses_of
from bot.orders.reading.clues import SINGLE, Clue, clues_in
from bot.orders.reading.harmless import MOST_WORDS, casts_doubt, is_harmless
from bot.orders.reading.message import add_orders, line_of, lines_in
from bot.orders.reading.orders import Order, orders_in
from bot.orders.reading.patterns import Line
from engine.game import Game

MOST_PIECES = 40
_MOST_STRANGE = 3  # words in a clause that are no clue, and not plain either


@dataclass(frozen=True, eq=False)
class Piece:
    clause: str  # as typed. Several pieces may share one, and then all are used or none
    clues: tuple[Clue, ...]
    order: Order | None = None
    strange: int = 0  # how many of the clause's words say nothing that is known
    passed_over: tuple[str, ...] = ()  # words of the game in the clause that were not taken as clues

    @property
    def is_signal(self) -> bool:
        """It is no move, and nothing may be taken from beyond it before it is reached."""
        return self.order is not None and self.order.role not in ("move", "skip")


def pieces_of(game: Game, text: str, lightly: bool = False) -> list[Piece]:
    """None at all if something in the message may take an order back, or make it depend on something.

    `lightly` passes over the words that may carry no weight, where names or figures stand beside them.
    """
    language, found = language_of(game), list[Piece]()
    for line in lines_in(text, game, boldly=True):
        if (orders := orders_in(line, language)) is not None:
            _add_read(found, line, orders, language)
            continue
        if is_harmless(line, language):
            continue
        clauses = clauses_of(line, language)
        loose = [clause.line for clause in clauses if clause.orders is None and not is_harmless(clause.line, language)]
        if len(line.words) > MOST_WORDS or any(map(casts_doubt, loose)):
            return []
        if any(_muses(clause) for clause in loose):
            found.append(Piece(line.text, ()))
            continue
        for clause in clauses:
            if clause.orders:
                _add_read(found, line, clause.orders, language)
            elif clause.line in loose:
                found += _loose(clause.line, language, lightly)
        if len(found) > MOST_PIECES:
            return []
    return found if len(found) <= MOST_PIECES else []


def loosen(game: Game, pieces: list[Piece], order: str) -> list[Piece]:
    """The pieces, with this order taken as loose words."""
    found = []
    for piece in pieces:
        found += _loose(line_of(order, game), language_of(game)) if piece.clause == order else [piece]
    return found


def _add_read(pieces: list[Piece], line: Line, more: list[Order], language: Language) -> None:
    orders = []
    if pieces and (last := pieces[-1].order):
        orders.append(last)
        pieces.pop()
    add_orders(orders, more)
    pieces += (Piece(order.text, tuple(clues_in(line.rewritten(order.text), language)), order) for order in orders)


def _muses(line: Line) -> bool:
    return not english.MUSINGS.isdisjoint(line.words)


def _loose(typed: Line, language: Language, lightly: bool = False) -> list[Piece]:
    """Any of the game's words may begin another order, so each begins a piece. Matching joins them up again."""
    line = _respelt(typed, language)
    clues, strange = clues_in(line, language), len(_strange(line, language))
    spared = _dispensable(clues, language) if lightly else []
    clues = [clue for clue in clues if clue not in spared]
    if not clues or strange > _MOST_STRANGE:
        return [Piece(typed.text, ())]
    groups: list[list[Clue]] = []
    for clue in clues:
        clue = _with_article(line, clue)
        if not groups or clue.values("word"):
            groups.append([])
        groups[-1].append(clue)
    strange += line is not typed
    passed = tuple(line.typed(clue.start, clue.end) for clue in spared if not _is_light(clue))
    return [Piece(typed.text, tuple(group), strange=strange, passed_over=passed) for group in groups]


def _dispensable(clues: list[Clue], language: Language) -> list[Clue]:
    """The light verbs, and beside a verb that has weight, also the words that are no verbs."""
    words = [clue for clue in clues if len(clue.values("word")) == len(clue.facts)]
    if len(words) == len(clues):
        return []
    verbs = [clue for clue in words if not _is_light(clue) and not language.verbs.isdisjoint(clue.values("word"))]
    if verbs:
        return [clue for clue in words if clue not in verbs]
    return [clue for clue in words if _is_light(clue)]


def _is_light(clue: Clue) -> bool:
    return not english.LIGHT_VERBS.isdisjoint(clue.values("word"))


def _with_article(line: Line, clue: Clue) -> Clue:
    """In `a PRR`, the article says how many."""
    if clue.values("company") and clue.start and line.word(clue.start - 1) in ("a", "an"):
        return clue._replace(facts=clue.facts | {SINGLE})
    return clue


def _strange(line: Line, language: Language) -> list[int]:
    known = {at for clue in clues_in(line, language) for at in range(clue.start, clue.end)}
    return [
        at for at, word in enumerate(line.words) if word.isalnum() and at not in known and word not in english.PLAIN
    ]


def _respelt(line: Line, language: Language) -> Line:
    """With slips of one letter put right, where other words show that the game is being spoken of."""
    if not clues_in(line, language):
        return line
    known, text = [*language.stems, *line.names.vocabulary], line.text
    for at in reversed(_strange(line, language)):
        word = line.word(at)
        if len(word) < 4 or word in english.EVERYDAY | english.LIFE | english.PRAISE:
            continue
        if near := process.extractOne(word, known, scorer=OSA.distance, score_cutoff=1 + (len(word) > 7)):
            text = text[: line.tokens[at].start] + near[0] + text[line.tokens[at].end :]
    return line if text == line.text else line.rewritten(text)
