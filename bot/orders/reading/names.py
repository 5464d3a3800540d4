"""Every way to name the companies, privates, places, tiles and trains of an edition."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from bot.orders.reading import english
from bot.orders.reading.tokens import words_of
from engine.box import catalogue
from engine.box.edition import Edition
from engine.box.reading import read_components
from engine.components import Charter, PrivateCard, TrainCard

Spelling = tuple[str, ...]
_SHORTEST = 4  # letters of a place that may stand for it
_SAY_NOTHING = frozenset(
    words_of("and of the new st de du railroad railway railways rr rwy co line state private card")
)


class Glossary:
    """The names of one kind of thing. A thing's own name hides the nicknames that are spelt like it."""

    def __init__(self) -> None:
        self.own: dict[Spelling, list[str]] = {}
        self.nicknames: dict[Spelling, list[str]] = {}
        self.beginnings: set[Spelling] = set()

    def add(self, thing: str, spellings: Iterable[Spelling], own: bool = True) -> None:
        for spelling in spellings:
            things = (self.own if own else self.nicknames).setdefault(spelling, [])
            if thing not in things:
                things.append(thing)
            self.beginnings.update(spelling[:length] for length in range(1, len(spelling) + 1))

    def at(self, words: Sequence[str], start: int) -> Iterator[tuple[int, str]]:
        """The things named from this word on, each with the end of its name."""
        for end in range(start + 1, len(words) + 1):
            if (spelling := tuple(words[start:end])) not in self.beginnings:
                return
            yield from ((end, thing) for thing in self.own.get(spelling) or self.nicknames.get(spelling, []))


class Names:
    def __init__(self, edition: Edition | None) -> None:
        self.companies, self.minors, self.privates, self.places, self.tiles, self.trains = (
            Glossary() for _ in range(6)
        )
        self.short_places = Glossary()  # `Pitt`: too like ordinary words to show that a line is about the game
        self.hexes = frozenset(edition.grid.hexes if edition else ())
        self.initials = [charter.id for charter in edition.charters.values() if not charter.minor] if edition else []
        self.unit = words_of(edition.box.currency.partition("{}")[2]) if edition else ()  # the M of `80M`
        self.stop_numbers: dict[tuple[str, str], int] = {}  # by hex and kind, where a city and a town lie side by side
        self.capitals: dict[str, str] = {}  # each word of a name, as it is printed
        if edition:
            self._add_companies(edition)
            self._add_components(edition)
            self._add_nicknames(edition)
            firms: list[Charter | PrivateCard] = [*edition.charters.values(), *edition.privates.values()]
            printed = " ".join(
                [firm.name for firm in firms] + [hex.name for hex in edition.grid.hexes.values()]
            ).split()
            printed = [firm.id for firm in firms] + [word.strip(",.()") for word in printed]
            self.capitals = {"".join(words_of(word.replace("&", ""))): word for word in printed[::-1] if word[1:]}
        self.vocabulary = list(self.capitals)[::-1]

    def begins(self, word: str) -> bool:
        """Whether any name begins with this word."""
        return any((word,) in glossary.beginnings for glossary in (self.companies, self.privates, self.trains))

    def _add_companies(self, edition: Edition) -> None:
        for charter in edition.charters.values():
            if charter.minor:
                number = words_of(charter.id)
                self.companies.add(charter.id, [("minor", *number), ("m", *number), ("minor", "-", *number)])
                self.minors.add(charter.id, [number, ("minor", *number), ("m", *number)])
                self.minors.add(charter.id, _parts(charter.name), own=False)
                homes = (edition.grid.hexes[hex] for hex in charter.home_hexes)
                self.minors.add(charter.id, [words_of(hex.name) for hex in homes if hex.name], own=False)
            if edition.name(charter.id) == charter.id:
                self.companies.add(charter.id, _initials(charter.id))
            self.companies.add(charter.id, _parts(charter.name), own=False)
        for card in edition.privates.values():
            self.privates.add(card.id, _initials(card.id))
            self.privates.add(card.id, [*_parts(card.name), words_of(card.name.partition("(")[0])], own=False)
            words = [word for word in words_of(card.name) if word.isalpha() and word != "and"]
            for letters in ("".join(w[0] for w in words), "".join(w if w == "st" else w[0] for w in words)):
                self.privates.add(card.id, _initials(letters) if letters[1:] else (), own=False)

    def _add_components(self, edition: Edition) -> None:
        for hex in edition.grid.hexes.values():
            if hex.fixed and sorted(stop.kind for stop in hex.stops) == ["city", "town"]:
                self.stop_numbers |= {(hex.id, stop.kind): number for number, stop in enumerate(hex.stops, 1)}
            if hex.id[1].isalpha():  # beyond Z, where a coordinate is not one letter and a number
                self.places.add(hex.id, [words_of(hex.id)])
            if hex.name:
                self.places.add(hex.id, _either_way(words_of(hex.name)))
                self.places.add(hex.id, map(words_of, hex.name.split("&")), own=False)
                self.short_places.add(hex.id, _shortenings(hex.name))
                self.places.add(hex.id, _either_way(words_of(hex.name.replace("ü", "ue"))), own=False)
        for tile in edition.tiles:
            self.tiles.add(tile, [words_of(tile)])
        for train in edition.trains:
            name = words_of(train)
            self.trains.add(train, [name])
            if name == ("d",):
                self.trains.add(train, [("diesel",), ("diesels",), ("dt",)])
            elif name[1:] == (".", "5"):
                self.trains.add(train, [(size, "and", "a", "half") for size in _numerals(name[0])], own=False)
            elif name[1:] == ("t",):
                tanks = [(*size, *kind) for size in (name, name[:1]) for kind in (("tank",), ("tank", "engine"))]
                self.trains.add(train, tanks)
            elif name[-1].isalpha():
                self.trains.add(train, [(*name[:-1], f"{name[-1]}s"), (*name[:-1], f"{name[-1]}t")], own=False)
        for card in edition.cards.values():
            for form in (form for form in card.variants if form.kind):
                size, kind = words_of(form.name)[:-1], words_of(form.kind)
                plural = (f"{kind[-1]}es" if kind[-1].endswith("s") else f"{kind[-1]}s",)
                self.trains.add(form.name, [kind, plural, (*size, *kind), (*size, "-", *kind)], own=False)
        if len({card.gauge for card in edition.cards.values()}) > 1:
            for card in edition.cards.values():
                self.trains.add(card.name, _by_gauge(card), own=False)

    def _add_nicknames(self, edition: Edition) -> None:
        """A game keeps the components that it began with, so it is given those of today's box as well."""
        for name, nicknames in (*edition.box.nicknames.items(), *_shipped_nicknames(edition.box.title).items()):
            spellings = [spelling for nickname in nicknames for spelling in _either_way(words_of(nickname))]
            if name in edition.charters:
                self.companies.add(name, [*spellings, *((*s[:-1], f"{s[-1]}s") for s in spellings if s)], own=False)
            if name in edition.privates:
                self.privates.add(name, spellings, own=False)
            if name in edition.grid.hexes:
                self.places.add(name, spellings, own=False)


names_in = lru_cache(maxsize=64)(Names)


def _shipped_nicknames(title: str) -> dict[str, tuple[str, ...]]:
    if title not in catalogue.names():
        return {}
    return read_components(catalogue.components_text(title)).nicknames


def _shortenings(name: str) -> Iterator[Spelling]:
    """The first word of `Downham Market`, and how `Pittsburgh` begins. One letter short is a slip."""
    for part in name.split("&"):
        first, *others = words_of(part) or ("",)
        starts = [first[:length] for length in range(_SHORTEST, len(first) - 1)]
        if others and len(first) >= _SHORTEST:
            starts.append(first)
        yield from ((start,) for start in starts if start not in english.COMMON)


def _numerals(digits: str) -> list[str]:
    return [digits, *english.NUMERALS[int(digits) : int(digits) + 1]] if digits.isdecimal() else [digits]


def _by_gauge(card: TrainCard) -> Iterator[Spelling]:
    """`broad gauge 2`, `2 metre`."""
    size = words_of(card.name)[:1]
    for word in ("metre", "meter", "narrow") if card.gauge == "metre" else (card.gauge,):
        for gauge in ((word,), (word, "gauge"), (word, "-", "gauge")):
            yield from ((*gauge, *size), (*size, *gauge), gauge)


def _initials(name: str) -> list[Spelling]:
    """B&O is also BO, b o and B+O; CA is also C&A."""
    words = words_of(name)
    letters = "".join(word for word in words if word != "and")
    spellings = [words, words_of(letters), tuple(word.replace("and", "+") for word in words)]
    if letters.isalpha():
        spellings.append((*words[:-1], f"{words[-1]}s"))
        spellings += [tuple(letters), (f"{letters}s",), tuple(".".join(letters))]
        spellings += [(letters[:cut], "and", letters[cut:]) for cut in range(1, len(letters))]
    return spellings


def _parts(name: str) -> Iterator[Spelling]:
    words = words_of(name)
    for start in range(len(words)):
        for end in range(start + 1, len(words) + 1):
            part = words[start:end]
            telling = any(len(word) > 2 and word not in _SAY_NOTHING for word in part)
            if telling and all(word.isalnum() and word != "and" for word in (part[0], part[-1])):
                yield from _either_way(part)
    # New York, New Haven & Hartford is the NYNH&H.
    *first, last = [word if word == "and" else word[0] for word in words if word.isalpha() and word != "railroad"] or [
        ""
    ]
    if first[-1:] == ["and"]:
        yield "".join(first[:-1]), "and", last


def _either_way(words: Spelling) -> list[Spelling]:
    """With and without its punctuation, and with a stop after St."""
    bare = tuple(word for word in words if word.isalnum())
    saint = tuple(part for word in bare for part in ((word, ".") if word == "st" else (word,)))
    return [words, bare, saint, tuple("saint" if word == "st" else word for word in bare), ("".join(bare),)]
