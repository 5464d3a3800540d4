"""A line as words, numbers and signs. Letters and digits part, so that spacing does not matter."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

SEPARATORS = frozenset({",", ";", ".", "and", "then"})
_TOKEN = re.compile(
    r"""(?P<half>\d?(?:½|\ 1/2(?!\d))|(?<![\d,])\d,5(?![\d,]))
      | (?P<short_with>(?<!\S)[wW]/(?=\s|[^\W\d_]{3}))
      | (?P<number>\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.00(?!\d))?
      | (?P<lire>(?<![\w/&])[lL]\.(?=\d))
      | (?P<word>[^\W\d_½](?:[^\W\d_½]|[\u0300-\u036f]|['’‘`´](?=[^\W\d_]))*)
      | (?P<dash>[-‐‑‒–—―−]+>?|[→⇒➔➡>])
      | (?P<stars>(?<=\d[A-Za-z])\*+)
      | (?P<smiley>(?<!\S)[:;]-?[()DP](?!\S))
      | \S""",
    re.VERBOSE,
)
_SIGNS = {"&": "and", "×": "x", "…": ".", "!": ".", "|": ";", "=": "for", "\\": "/"}
_UNSPOKEN = frozenset("$£€₹¥\"'`´*_#()[]“”„‘’«»•·")
_DOUBTING = frozenset("🤔❓❔❌🚫⛔👎🤷")
_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe0f\ufeff\ud800-\udfff]"
)
_BULLET = re.compile(r"(?:[-–—+*•·◦▪‣]\s+|[-–—](?=[^\W\d])|\(?\d{1,2}\)\s*|\d{1,2}\.(?:\s+|(?=[^\W\d])))(?=\S)")


class Token(NamedTuple):
    word: str
    start: int
    end: int


def lines_of(text: str) -> list[str]:
    """The lines that hold anything, without bullets and what keyboards and mail programs add."""
    lines = (" ".join(line.split()) for line in _INVISIBLE.sub("", text).splitlines())
    return [line[bullet.end() :] if (bullet := _BULLET.match(line)) else line for line in lines if line]


def tokenize(text: str) -> list[Token]:
    tokens: list[Token] = []
    for match in _TOKEN.finditer(text):
        typed, (start, end) = match[0], match.span()
        match match.lastgroup:
            case "word":
                words = [_plain(typed)]
            case "number":
                words = [_plain(match["number"].replace(",", ""))]
            case "half":
                words = [typed[0], ".", "5"] if typed[0].isdecimal() else [".", "5"]
            case "short_with":
                words = ["with"]
            case "dash":
                words = ["-"]
            case "stars":
                words = list(typed)
            case "smiley" | "lire":
                words = []
            case _:
                words = _sign(unicodedata.normalize("NFKC", typed)[0])
        tokens += (Token(word, start, end) for word in words)
    return tokens


@lru_cache(maxsize=4096)
def words_of(text: str) -> tuple[str, ...]:
    return tuple(token.word for token in tokenize(text))


def _plain(word: str) -> str:
    if word.isascii():
        return word.lower().replace("'", "").replace("`", "")
    return "".join(letter for letter in unicodedata.normalize("NFKD", word.casefold()) if letter.isalnum())


def _sign(sign: str) -> list[str]:
    if sign in _DOUBTING:
        return ["?"]
    if sign in _UNSPOKEN or unicodedata.category(sign) in ("So", "Sk"):
        return []
    return [_SIGNS.get(sign, sign)]
