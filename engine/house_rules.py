"""House rules: the parameters that a table may change, and reading them as typed."""

from collections.abc import Iterable

import msgspec
from msgspec.structs import replace

from engine.components import Components
from engine.errors import BadSetup
from engine.rules import Rules


def apply_house_rules(box: Components, rules: Rules, changes: Iterable[tuple[str, str]]) -> tuple[Components, Rules]:
    for key, text in changes:
        try:
            if key == "bank":
                box = replace(box, bank=int(text))
            else:
                rules = msgspec.convert(msgspec.to_builtins(rules) | {key: text}, Rules, strict=False)
        except (ValueError, msgspec.ValidationError):
            raise BadSetup(f"'{key} {text}' is not a house rule.") from None
    return box, rules
