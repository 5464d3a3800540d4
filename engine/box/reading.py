"""Reading components from TOML, and saying by line or key why they cannot be read."""

import re
import tomllib
from functools import lru_cache
from typing import Any

import msgspec

from engine.components import Components
from engine.errors import BadSetup

MOST_CHARACTERS = 500_000


@lru_cache(maxsize=32)
def read_components(text: str) -> Components:
    if len(text) > MOST_CHARACTERS:
        raise BadSetup(f"The components are too long: the limit is {MOST_CHARACTERS:,} characters.")
    try:
        plain = tomllib.loads(text.replace("\u00a0", " "))  # as pasted from a web page
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise BadSetup(f"The components are not TOML: {error}.") from None
    try:
        return msgspec.convert(plain, Components, str_keys=True)
    except msgspec.ValidationError as error:
        raise BadSetup(_by_name(str(error), plain)) from None


def _by_name(error: str, plain: dict[str, Any]) -> str:
    """ "... - at `$.hexes[12].colour`" becomes "hexes[B4].colour: ..."."""
    reason, _, where = error.partition(" - at ")
    where = where.replace("`", "").replace("$.", "")
    if found := re.match(r"(\w+)\[(\d+)\]", where):
        part = plain[found[1]][int(found[2])]
        if isinstance(part, dict) and (name := part.get("id") or part.get("name")):
            where = f"{found[1]}[{name}]{where[found.end() :]}"
    return f"{where or 'At the top'}: {reason}."
