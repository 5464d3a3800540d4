"""Taking one person's names, addresses and words out of what others keep."""

import re
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from typing import Any

import msgspec

from bot.messages import Address
from bot.store.records import STOOD_IN_FOR

GONE = "[erased]"
_TAGS = ("type", "kind", "style")  # keys whose values are the program's own words
_SHORT = 4  # letters; Will and Mark are also words, so such a name counts only with its capital


def _whole(words: str) -> str:
    """Lines may have been wrapped in the middle of a name."""
    spaced = r"\s+".join(map(re.escape, words.split()))
    pattern = rf"(?<!\w){spaced}(?!\w)"
    return pattern if len(words) <= _SHORT else f"(?i:{pattern})"


def _any_of(names: Iterable[str]) -> str:
    return "|".join(map(_whole, sorted(names, key=len, reverse=True))) or "(?!)"


def _folded(name: str) -> str:
    return " ".join(name.split()).casefold()


class Redaction:
    """`names` gives the placeholder for each of theirs. `others` are names that stay, and may contain one of theirs."""

    def __init__(self, addresses: Collection[Address], names: Mapping[str, str], others: Collection[str] = ()) -> None:
        self.names = names
        self._addresses = [msgspec.to_builtins(address) for address in addresses]
        self._placeholders = {_folded(name): placeholder for name, placeholder in names.items()}
        ids = "|".join(re.escape(address.id) for address in addresses if address.channel != "terminal") or "(?!)"
        self._id = re.compile(rf"(?<![\w.+-])(?:{ids})(?![\w-]|\.\w)", re.IGNORECASE)
        self._name = re.compile(_any_of([*names, *others]))
        # Such as: Ann says: “…”, and: Ann has paused the game, because …
        speaker = rf"(?P<name>{self._name.pattern})(?P<verb>\s(?:(?!\.\s|\n\n)[^“”]){{1,200}}?)"
        self._speech = re.compile(rf"{speaker}(?:(?P<quote>:\s+“[^”]*”)|,?\s+because\s.*?(?=\n\n|\Z))", re.DOTALL)

    def has_address(self, text: str) -> bool:
        return bool(self._id.search(text)) or any(msgspec.json.encode(a).decode() in text for a in self._addresses)

    def text(self, text: str) -> str:
        text = self._id.sub(GONE, text)
        text = self._speech.sub(self._unsaid, text)
        return self._name.sub(lambda found: self._placeholders.get(_folded(found[0]), found[0]), text)

    def _unsaid(self, found: re.Match[str]) -> str:
        if _folded(found["name"]) not in self._placeholders:
            return found[0]
        ending = f": “{GONE}”" if found["quote"] else "."
        return found["name"] + found["verb"] + ending

    def document(self, value: Any) -> Any:
        """Plain data in which every string is for people to read."""
        match value:
            case str():
                return self.text(value)
            case list():
                return [self.document(each) for each in value if each not in self._addresses]
            case dict():
                return {key: each if key in _TAGS else self.document(each) for key, each in value.items()}
        return value

    def file(self, data: bytes) -> bytes:
        with suppress(UnicodeDecodeError):
            return self.text(data.decode()).encode()
        return data

    def kept(self, kept: dict[str, str]) -> dict[str, str]:
        """What a feature kept about them is dropped. In the rest only sentences change, as a lone word may be an id."""
        others = {name: data for name, data in kept.items() if not self._is_about_them(msgspec.json.decode(data))}
        return {
            name: msgspec.json.encode(self._sentences(msgspec.json.decode(data))).decode()
            for name, data in others.items()
        }

    def _is_about_them(self, value: Any) -> bool:
        match value:
            case dict():
                return value in self._addresses or any(map(self._is_about_them, value.values()))
            case list():
                return any(map(self._is_about_them, value))
        return False

    def _sentences(self, value: Any) -> Any:
        match value:
            case str() if " " in value or self.has_address(value) or value in self.names:
                return self.text(value)
            case list():
                return [self._sentences(each) for each in value if not self._id.fullmatch(str(each))]
            case dict():
                rest = {key: each for key, each in value.items() if not self._id.search(key)}
                return {key: each if key in _TAGS else self._sentences(each) for key, each in rest.items()}
        return value

    # The engine's own data, where a name is replaced only in the fields that hold one.

    def name(self, name: str) -> str:
        person = name.removesuffix(STOOD_IN_FOR)
        if name not in self.names and person in self.names:
            return self.names[person] + STOOD_IN_FOR
        return self.names.get(name, name)

    def state(self, state: bytes) -> bytes:
        position = msgspec.json.decode(state)
        for player in position["players"]:
            player["name"] = self.name(player["name"])
        return msgspec.json.encode(position)

    def renamings(self, encoded: str) -> str:
        """In a list of moves or of events."""
        if "Rename" not in encoded:
            return encoded
        items = msgspec.json.decode(encoded)
        for item in items:
            if item["type"] in ("Rename", "Renamed"):
                item |= {field: self.name(item[field]) for field in ("name", "old", "new") if field in item}
        return msgspec.json.encode(items).decode()
