"""`what is`: the list's glossary and ours, the names in a game, and failing those a rule."""

import re
import tomllib
from functools import cache
from pathlib import Path

from rapidfuzz import fuzz, process

from engine.differences.printed import difference_list
from engine.errors import TurntableError
from engine.game import Game
from renderers.rules.pages import answer, credit
from renderers.rules.query import MOST_LETTERS, read_query, stem
from renderers.text.document import Document, Paragraph
from renderers.text.figures import company_line, next_rust
from renderers.text.prompts.auction import private_card
from renderers.text.supply import trains
from renderers.text.terms import private_name
from renderers.text.wording import capital, listed, place
from renderers.titles import look

LONGEST_NAME = 5  # words


def _key(term: str) -> str:
    """The same for "Rusting", "rusts" and "a rust?"."""
    words = re.findall(r"[^\W_]+", re.sub(r"['’]s\b|&", "", term.lower()))
    return " ".join(stem(word, synonyms=False) for word in words if word not in ("a", "an", "the", "to", "mean"))


@cache
def _terms() -> dict[str, tuple[str, str, bool]]:
    """By key: the term, its meaning, and whether that is the list's."""
    ours = tomllib.loads((Path(__file__).parent / "glossary.toml").read_text(encoding="utf-8"))
    terms = {
        _key(name): (names.split(", ")[0], text, False) for names, text in ours.items() for name in names.split(", ")
    }
    return terms | {_key(entry.term): (entry.term, entry.definition, True) for entry in difference_list().glossary}


def define(words: str, game: Game | None = None) -> Document:
    """Return a document that explains the term which the `words` name, as it holds in the `game` if there is one."""
    key, terms = _key(words[:MOST_LETTERS]), _terms()
    if not key:
        raise TurntableError('What is what? For example: "what is rust".')
    if game and (named := _in_game(game, key)):
        return named
    if key in terms:
        term, meaning, is_listed = terms[key]
        here = f" In this game: {rust}" if game and term == "rust" and (rust := next_rust(game)) else ""
        return [Paragraph(f"{capital(term)}: {meaning}{here}"), *([credit()] if is_listed else [])]
    if game and (named := _mentioned(game, key)):
        return named
    if near := process.extractOne(key, list(terms), scorer=fuzz.ratio, score_cutoff=80):
        raise TurntableError(f"I do not know '{words.strip()[:60]}'. Did you mean \"what is {terms[near[0]][0]}\"?")
    try:
        if any(read_query(words)):
            return answer(words, game)
    except TurntableError:
        pass  # it is no topic either
    raise TurntableError(f"I do not know '{words.strip()[:60]}'. \"rules\" and a topic looks through the rules.")


def _mentioned(game: Game, key: str) -> Document:
    """What a longer question names, as in "what does the CA do" and "what is a 4-train"."""
    words = key.split()
    if "train" in words and any(word[0].isdecimal() for word in words):
        return trains(game)
    runs = (words[at : at + size] for size in range(min(len(words), LONGEST_NAME), 0, -1) for at in range(len(words)))
    return next(filter(None, (_in_game(game, " ".join(run)) for run in runs)), [])


def _in_game(game: Game, key: str) -> Document:
    """Its privates, companies, options and rounds."""
    box = game.edition.box
    found = [
        f"{private_name(game, card.id)} is a private worth {game.money(card.price)}. {private_card(game, card.id)}"
        for card in box.privates
        if key in (_key(card.id), _key(card.name))
    ]
    for charter in box.companies:
        if key in (_key(game.name(charter.id)), _key(charter.name)):
            homes = listed(place(game, hex) for hex in charter.home_hexes)
            company = game.companies.get(charter.id)
            now = company_line(game, company) if company and (company.started or company.floated) else ""
            about = f"{capital(game.name(charter.id))} is the {charter.name}{f', at home in {homes}' if homes else ''}."
            found.append(f"{about} {now}".strip())
    found += (f"{option.id} is an option. {option.effect}" for option in box.options if key == _key(option.id))
    for label, name in look(game).rounds.items():
        if label.isupper() and key == _key(label):
            found.append(f"{label} stands for {name}.")
    return [Paragraph(text) for text in found]
