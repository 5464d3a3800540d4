"""The words of one title: its own, and then the shared ones."""

from functools import cache

from bot.orders.phrases import SHARED
from bot.orders.reading.patterns import ARTICLES, Node, compile_pattern, forms_of, literals
from bot.orders.reading.slots import SLOTS
from bot.orders.words import Phrase, Words
from engine.box import catalogue
from engine.game import Game
from engine.moves import Move


class Language:
    def __init__(self, *sources: Words) -> None:
        self.sources = sources
        slots = SLOTS | {name: slot for words in reversed(sources) for name, slot in words.slots.items()}
        self.phrases = [phrase for words in sources for phrase in words.phrases]
        self._patterns = [(phrase, compile_pattern(text, slots)) for phrase in self.phrases for text in phrase.patterns]
        self._beginning: dict[tuple[str, bool], list[tuple[Phrase, Node]]] = {}
        self.hurtful = {phrase.kind for phrase in self.phrases if phrase.hurts}
        self.first_words = {word for _, node in self._patterns for word in node.first}
        spoken = [phrase for phrase in self.phrases if phrase.role != "courtesy"]
        self.vocabulary = list(
            dict.fromkeys(w for phrase in spoken for text in phrase.patterns for w in literals(text))
        )
        self.known = {
            form for phrase in self.phrases for word in literals(" ".join(phrase.patterns)) for form in forms_of(word)
        }
        self.known.update(*(words.known for words in sources))
        moves = (node for phrase, node in self._patterns if phrase.role != "courtesy")
        self.verbs = {word for node in moves for word in node.first if word.isalpha()} - ARTICLES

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
