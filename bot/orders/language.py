"""The words of one title: its own, and then the shared ones."""

import re
from collections.abc import Iterator
from functools import cache
from string import ascii_lowercase

from bot.orders.phrases import SHARED
from bot.orders.reading.english import NEGATIONS, PLAIN
from bot.orders.reading.patterns import ARTICLES, Node, compile_pattern, forms_of, literals
from bot.orders.reading.slots import SLOTS
from bot.orders.words import Phrase, Sense, Speaker, Words
from engine.box import catalogue
from engine.game import Game
from engine.moves import Move, SellShares

_UNTELLING = PLAIN | NEGATIONS | {"or", "if", "same", "can", "you", *ascii_lowercase}
_COUNTED = re.compile("<(times|wanted):")  # the slots that make an order be played several times


class Language:
    def __init__(self, *sources: Words) -> None:
        self.sources = sources
        self.slots = slots = SLOTS | {name: slot for words in reversed(sources) for name, slot in words.slots.items()}
        self.phrases = [phrase for words in sources for phrase in words.phrases]
        self._patterns = [(phrase, compile_pattern(text, slots)) for phrase in self.phrases for text in phrase.patterns]
        self._beginning: dict[tuple[str, bool], list[tuple[Phrase, Node]]] = {}
        self.hurtful = {phrase.kind for phrase in self.phrases if phrase.hurts}
        self.first_words = {word for _, node in self._patterns for word in node.first}
        spoken = [phrase for phrase in self.phrases if phrase.role != "courtesy"]
        in_patterns = [word for phrase in spoken for text in phrase.patterns for word in literals(text)]
        in_slots = [word for words in sources for word in sorted(words.known)]
        self.vocabulary = list(dict.fromkeys(in_patterns + in_slots))
        self.known = {
            form for phrase in self.phrases for word in literals(" ".join(phrase.patterns)) for form in forms_of(word)
        }
        self.known.update(*(words.known for words in sources))
        moves = (node for phrase, node in self._patterns if phrase.role != "courtesy")
        self.verbs = {word for node in moves for word in node.first if word.isalpha()} - ARTICLES
        self.labels = {
            form: label for words in sources for word, label in words.labels.items() for form in forms_of(word)
        }
        self.repeatable = {phrase.kind for phrase in self.phrases if _COUNTED.search(" ".join(phrase.patterns))}
        self._telling = list(self._telling_words())
        self._words_for: dict[tuple[type[Move], Move | None], set[str]] = {}
        # Each form of the words that tell of a move, with the word.
        self.stems = {form: word for _, words in self._telling for word in sorted(words) for form in forms_of(word)}
        self.stems |= {word: word for _, words in self._telling for word in words}
        self.adjectives = {word for words in sources for word in words.known}  # true of some moves of a kind
        self.stems |= {word: word for word in self.adjectives}

    def _telling_words(self) -> Iterator[tuple[type[Move] | Move, set[str]]]:
        for phrase in self.phrases:
            if phrase.role == "move":
                yield (
                    phrase.move or phrase.kind,
                    set(literals(" ".join(phrase.patterns))) - _UNTELLING,
                )
        for words in self.sources:
            yield from ((about, set(hints.split())) for about, hints in words.hinted)
            yield from ((kind, {label}) for label, (kind, _) in words.labels.items())

    def leads_to(self, kind: type[Move], word: object) -> bool:
        """Whether the word would by itself point to such a move, as a verb does and `same` or `city` does not."""
        if any(word in node.first for phrase, node in self._patterns if phrase.role == "move" and phrase.kind is kind):
            return True
        hints = (hints for words in self.sources for _, hints in words.hinted)
        return word in self.labels or any(word in each.split() for each in hints)

    def words_for(self, kind: type[Move], move: Move | None = None) -> set[str]:
        """The words that tell of this move, or of any of this kind."""
        if not any(isinstance(about, kind) for about, _ in self._telling):
            move = None
        if (kind, move) not in self._words_for:
            found = self._words_for[kind, move] = set()
            for about, words in self._telling:
                if isinstance(about, type):
                    fits = issubclass(kind, about)
                else:
                    fits = isinstance(about, kind) and move in (None, about)
                if fits:
                    found |= words
            if move is not None:
                found -= self._words_of_rivals(move)
            if any(kind in words.descriptions for words in self.sources):
                found -= self.adjectives
        return self._words_for[kind, move]

    def _words_of_rivals(self, move: Move) -> set[str]:
        """`pay` is a word of `no pay`, but by itself it tells of the move that it is a hint for."""
        hinted = [(about, hints.split()) for words in self.sources for about, hints in words.hinted]
        rivals = {word for about, hints in hinted if type(about) is type(move) and about != move for word in hints}
        return rivals.difference(*(hints for about, hints in hinted if about == move))

    def describe(self, seat: Speaker, move: Move) -> str:
        """Its figures that its spelling leaves out, and whatever else is said to be true of it."""
        describers = (words.descriptions.get(type(move)) for words in self.sources)
        price = str(getattr(move, "price", ""))
        actor = "" if isinstance(move, SellShares) else seat.company  # in a sale, a company's name is what is sold
        return " ; ".join([price, actor, *(describe(seat, move) for describe in describers if describe)])

    def remarks(self, seat: Speaker, move: Move) -> list[str]:
        remarkers = (words.remarks.get(type(move)) for words in self.sources)
        return list(filter(None, (remark(seat, move) for remark in remarkers if remark)))

    def caution(self, seat: Speaker, move: Move, sense: Sense) -> str:
        cautioners = (words.cautions.get(type(move)) for words in self.sources)
        return " ".join(filter(None, (caution(seat, move, sense) for caution in cautioners if caution)))

    def beginning_with(self, word: str, is_name: bool) -> list[tuple[Phrase, Node]]:
        """The patterns worth trying at a word. One that may begin with a slot is not tried at another's verb."""
        key = word if word in self.first_words else "", is_name or word not in self.verbs
        if key not in self._beginning:
            self._beginning[key] = [
                (phrase, node) for phrase, node in self._patterns if key[0] in node.first or (key[1] and node.open)
            ]
        return self._beginning[key]


@cache
def _language(title: str | None) -> Language:
    if not title:
        return Language(*SHARED)
    modules = [catalogue.module_in("bot.titles", title, "orders"), *catalogue.mechanics_in("bot.mechanics", title)]
    return Language(*(module.WORDS for module in modules if module), *SHARED)


def language_of(game: Game | None) -> Language:
    return _language(game.setup.title if game else None)


def spell(game: Game, move: Move) -> str:
    """The canonical form of a move, in the position before it."""
    for words in language_of(game).sources:
        if (speller := words.spellings.get(type(move))) and (text := speller(game, move)):
            return text
    raise LookupError(f"{game.setup.title} has no spelling for {move}")
