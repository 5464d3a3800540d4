"""Reading components from TOML."""

import tomllib
from functools import lru_cache

import msgspec

from engine.components import Components
from engine.errors import BadSetup


@lru_cache(maxsize=32)
def read_components(text: str) -> Components:
    try:
        return msgspec.convert(tomllib.loads(text), Components, str_keys=True)
    except (tomllib.TOMLDecodeError, msgspec.ValidationError) as error:
        raise BadSetup(f"The components cannot be read: {error}.") from None
