"""The blanks that patterns leave: numbers, names, sides of a hex, routes."""

from collections.abc import Iterator
from typing import Any, NamedTuple, TypeVar

from bot.orders.reading.patterns import ARTICLES, Line, Slot
from bot.orders.reading.tokens import words_of

T = TypeVar("T")
Found = Iterator[tuple[int, T]]

LONGEST_LIST = 150  # hexes in a route
_SMALL = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
NUMBERS = {word: value for value, word in enumerate(f"{_SMALL} sixteen seventeen eighteen nineteen".split())}
NUMBERS |= {word: 10 * value for value, word in enumerate(_TENS.split(), 2)}
_CURRENCIES = frozenset(words_of("dollar dollars pound pounds quid bucks rupees yen marks lire lira usd gbp"))
_SOURCES = {"ipo": "ipo", "pool": "pool", "market": "pool", "treasury": "treasury", "company": "treasury"}
_TWO_WORD_SOURCES = {("bank", "pool"): "pool", ("open", "market"): "pool", ("initial", "offering"): "ipo"}
_POINTS = {"north": "N", "south": "S", "east": "E", "west": "W"}
_SIDES = _POINTS | {side.lower(): side for side in ("N", "S", "E", "W", "NE", "NW", "SE", "SW")}
_SIDES |= {up + across: _POINTS[up] + _POINTS[across] for up in ("north", "south") for across in ("east", "west")}
_MARKS = {"town": "town", "dit": "town", "city": "city", "broad": "broad", "metre": "metre", "meter": "metre"}
_MARKS |= {"dual": "dual", "narrow": "metre", "standard": "broad"}
KNOWN = {*NUMBERS, *_CURRENCIES, *_SOURCES, *_SIDES, *_MARKS, "bank", "percent", "cash", "money", "own"}


class Place(NamedTuple):
    """A hex, or the several that share a name, and perhaps which stop there, counted from 1. 0 passes them by."""

    hexes: tuple[str, ...]
    stop: int | None = None


class Track(NamedTuple):
    """Sides that are joined, each a point of the compass or a neighbour, and the stop or gauge on that track."""

    sides: tuple[str | Place, ...]
    marks: tuple[str, ...] = ()


def digits(line: Line, at: int) -> Found[int]:
    if (word := line.word(at)).isdecimal() and len(word) < 10:
        yield at + 1, int(word)


def number(line: Line, at: int) -> Found[int]:
    if line.word(at) == "y" and f"Y{line.word(at + 1)}" not in line.names.hexes:  # for want of a ¥
        yield from digits(line, at + 1)
    if line.word(at) == "l" and line.joined(at + 1) and f"L{line.word(at + 1)}" not in line.names.hexes:  # lire
        yield from digits(line, at + 1)
    for end, value in (*digits(line, at), *_spelt_out(line, at)):
        has_unit = line.word(end) in line.names.unit and line.joined(end)
        yield end + (has_unit or line.word(end) in _CURRENCIES), value


def _spelt_out(line: Line, at: int) -> Found[int]:
    yield from _below_hundred(line, at)
    for end, hundreds in [(at + 1, 1)] if line.word(at) == "a" else _below_hundred(line, at):
        if line.word(end) == "hundred":
            yield end + 1, 100 * hundreds
            rest = _below_hundred(line, end + 1 + (line.word(end + 1) == "and"))
            yield from ((last, 100 * hundreds + value) for last, value in rest)


def _below_hundred(line: Line, at: int) -> Found[int]:
    if (value := NUMBERS.get(line.word(at))) is not None:
        yield at + 1, value
        after = at + 1 + (line.word(at + 1) == "-")
        if value >= 20 and 0 < (units := NUMBERS.get(line.word(after), 0)) < 10:
            yield after + 1, value + units


def price(line: Line, at: int) -> Found[int]:
    """`for 80`, `at $80`, `@80`, or `$80` or `free` by itself."""
    if line.word(end := at + (line.word(at) == "for")) == "free":
        yield end + 1, 0
    elif line.word(at) in ("for", "at", "@", "paying", "costing"):
        yield from number(line, at + 1)
        if line.word(at + 1) == "a" and line.word(at + 2) in ("dollar", "pound", "buck", "quid", "rupee"):
            yield at + 3, 1
    elif line.text.endswith(("$", "£", "€", "₹", "¥"), 0, line.tokens[at].start):
        yield from number(line, at)


def count(line: Line, at: int) -> Found[int]:
    if line.word(at) in ("a", "an", "another", "single"):
        yield at + 1, 1
    for end, value in (*digits(line, at), *_below_hundred(line, at)):
        yield end + (line.word(end) == "x"), value


class Percent(int):
    """Shares given in per cent. They become a count once the company is known."""


def percent(line: Line, at: int) -> Found[Percent]:
    for end, value in number(line, at):
        if line.word(end) in ("%", "percent", "pct"):
            yield end + 1, Percent(value)


def shares(line: Line, at: int) -> Found[int]:
    yield from count(line, at)
    yield from percent(line, at)


def company(line: Line, at: int) -> Found[str]:
    return _with_suffix(line, line.names.companies.at(line.words, at), ("railway", "railroad", "rr"))


def _with_suffix(line: Line, found: Found[str], suffixes: tuple[str, ...]) -> Found[str]:
    named = list(found)
    longer = [(end + 1, name) for end, name in named if line.word(end) in suffixes]
    return iter(dict.fromkeys([*named, *longer]))


def minor(line: Line, at: int) -> Found[str]:
    yield from line.names.minors.at(line.words, at)
    for end, value in _below_hundred(line, at + (line.word(at) == "minor")):
        yield from ((end, name) for _, name in line.names.minors.at([str(value)], 0))


def private(line: Line, at: int) -> Found[str]:
    suffixes = ("railway", "railroad", "rr", "company", "private")
    return _with_suffix(line, line.names.privates.at(line.words, at), suffixes)


def lot(line: Line, at: int) -> Found[str]:
    """Whatever can be auctioned. A private hides the company that has its name."""
    privates = list(private(line, at))
    yield from privates or company(line, at)


def player(line: Line, at: int) -> Found[int]:
    for id, name in enumerate(line.players):
        if (words := words_of(name)) and tuple(line.words[at : at + len(words)]) == words:
            yield at + len(words), id
        elif words[1:] and line.word(at) == words[0]:
            yield at + 1, id


def source(line: Line, at: int) -> Found[str]:
    if found := _TWO_WORD_SOURCES.get((line.word(at), line.word(at + 1))):
        yield at + 2, found
    elif found := _SOURCES.get(line.word(at)):
        yield at + 1, found


def bank(line: Line, at: int) -> Found[bool]:
    if line.word(at) in ("bank", "depot", "supply"):
        yield at + 1, True


def train(line: Line, at: int) -> Found[str]:
    """`3`, `3T`, `3-train`, `three train`, `2F*`. Not `3 trains`, which may be three of them."""
    return ((end, name) for end, name, unclear in _trains(line, at) if not unclear)


def plain_train(line: Line, at: int) -> Found[str]:
    """One that could be nothing else, as a bare `3` could."""
    return ((end, name) for end, name in train(line, at) if end > at + 1 or not line.word(at).isdecimal())


def how_many_trains(line: Line, at: int) -> Found[int]:
    """In `3 express` the number is part of a train's name."""
    named = max((end for end, _ in line.names.trains.at(line.words, at)), default=at)
    return ((end, value) for end, value in count(line, at) if end >= named)


def trains(line: Line, at: int) -> Found[str]:
    """A train after a count."""
    return ((end, name) for end, name, _ in _trains(line, at))


def _trains(line: Line, at: int) -> Iterator[tuple[int, str, bool]]:
    found = list(line.names.trains.at(line.words, at))
    if line.word(at) in NUMBERS and line.word(at + 1) in ("train", "trains", "-"):
        found += ((at + 1, name) for _, name in line.names.trains.at([str(NUMBERS[line.word(at)])], 0))
    elif not found and line.word(at + 1) in ("t", "-") and line.word(at + 2) in ("train", "", "from", ","):
        found += ((end, str(value)) for end, value in digits(line, at))  # no such train, as the refusal will say
    for end, name in found:
        while line.word(end) == "*":
            end, name = end + 1, f"{name}*"
        yield end, name, False
        dash = line.word(end) == "-"
        if (word := line.word(end + dash)) in ("t", "ts", "s", "train", "trains"):
            yield end + dash + 1, name, word == "trains" and not dash and name.isdecimal()
            if word == "t" and line.word(end + dash + 1) in ("train", "trains"):
                yield end + dash + 2, name, False


def tile(line: Line, at: int) -> Found[str]:
    yield from dict.fromkeys([*line.names.tiles.at(line.words, at), *((end, str(n)) for end, n in digits(line, at))])


def hex(line: Line, at: int) -> Found[str]:
    return ((end, name) for end, hexes in _hexes(line, at) for name in hexes)


def _hexes(line: Line, at: int) -> Found[tuple[str, ...]]:
    """By coordinate or by name, or by both where they agree."""
    for end, hexes in _named_once(line, at):
        yield end, hexes
        for last, again in _named_once(line, end):
            if again[0] in hexes and (last - end, line.word(end)) != (end - at, line.word(at)):
                yield last, again


def _named_once(line: Line, at: int) -> Found[tuple[str, ...]]:
    letter, row = line.word(at), line.word(at + 1)
    if len(letter) == 1 and letter.isalpha() and row.isdecimal() and len(row) < 4:
        name = f"{letter.upper()}{int(row)}"
        if name not in line.names.hexes and name.lower() in line.names.hexes:  # in the line before A
            name = name.lower()
        if line.joined(at + 1) or (name in line.names.hexes and letter not in ARTICLES):
            yield at + 2, (name,)
    places: dict[int, tuple[str, ...]] = {}
    for end, name in list(line.names.places.at(line.words, at)) or _shortened(line, at):
        places[end] = (*places.get(end, ()), name)
    yield from places.items()


def _shortened(line: Line, at: int) -> list[tuple[int, str]]:
    found = list(line.names.short_places.at(line.words, at))
    return found if len(found) == 1 and line.word(at) not in KNOWN else []


def place(line: Line, at: int) -> Found[Place]:
    for end, hexes in _hexes(line, at):
        yield end, Place(hexes)
        if number := line.names.stop_numbers.get((hexes[0], line.word(end))):
            yield end + 1, Place(hexes, number)
        if line.word(end) == "." and line.joined(end + 1):
            yield from ((last, Place(hexes, stop)) for last, stop in digits(line, end + 1))


def side(line: Line, at: int) -> Found[str]:
    word, after = line.word(at), at + 1 + (line.word(at + 1) == "-")
    if word in ("north", "south") and line.word(after) in ("east", "west"):
        yield after + 1, _SIDES[word + line.word(after)]
    elif word in _SIDES and not (line.joined(at + 1) and line.word(at + 1).isdecimal()):
        yield at + 1, _SIDES[word]


def _longest(line: Line, at: int, *slots: Slot) -> tuple[int, Any] | None:
    return max((found for slot in slots for found in line.find(slot, at)), key=lambda found: found[0], default=None)


def _chain(line: Line, at: int, links: tuple[str, ...], *slots: Slot) -> Found[tuple[Any, ...]]:
    """One thing, then two, and so on."""
    things: tuple[Any, ...] = ()
    while len(things) < LONGEST_LIST and (found := _longest(line, at, *slots)):
        at, things = found[0], (*things, found[1])
        yield at, things
        while line.word(at) in links and at < found[0] + 2:
            at += 1


def _track(line: Line, at: int) -> Found[Track]:
    marks: tuple[str, ...] = ()
    while len(marks) < 2 and line.word(at + (line.word(at) in ARTICLES)) in _MARKS:
        at += line.word(at) in ARTICLES
        marks += (_MARKS[line.word(at)],)
        at += 1 + (line.word(at + 1) == "gauge")
    at += bool(marks) and line.word(at) in ("on", "to", "at", "facing")
    return (
        (end, Track(sides, marks)) for end, sides in _chain(line, at, ("-", "to", "/"), side, place) if not sides[6:]
    )


def facing(line: Line, at: int) -> Found[tuple[Track, ...]]:
    return ((end, tracks) for end, tracks in _chain(line, at, (",", "and", "with"), _track) if not tracks[9:])


def compass(line: Line, at: int) -> Found[tuple[Track, ...]]:
    """A facing that no word such as `facing` announces, and which therefore does not begin with a place."""
    return ((end, tracks) for end, tracks in line.find(facing, at) if tracks[0].marks or line.find(side, at))


def route(line: Line, at: int) -> Found[tuple[Place, ...]]:
    return ((end, places) for end, places in _chain(line, at, ("-", "to", ",", "/"), place) if places[1:])


def rest(line: Line, at: int) -> Found[str]:
    yield len(line.words), line.text[line.tokens[at - 1].end :].lstrip(" ,;:.-–—")


_FIGURES: list[Slot] = [number, price, count, how_many_trains, shares]
_NAMES: list[Slot] = [company, minor, private, lot, player, source, bank, train, plain_train, trains]
_ON_THE_MAP: list[Slot] = [tile, hex, place, side, facing, compass, route]
SLOTS: dict[str, Slot] = {slot.__name__: slot for slot in (*_FIGURES, *_NAMES, *_ON_THE_MAP, rest)}
