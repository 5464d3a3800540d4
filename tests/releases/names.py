"""Every name that can reach a database, in the form of the first release's names.txt. Later ones have `surveys`."""

import json

import msgspec
from msgspec import inspect

from bot.moderator import registry
from bot.moderator.standing import rounds
from bot.moderator.standing.order import Order
from bot.moderator.table import proposals
from bot.store.records import Entry, Kept, Parcel, Person, Table
from engine.box import catalogue
from engine.box.edition import Setup
from engine.box.house_rules import HOUSE_RULES
from engine.components import Components
from engine.events import Event
from engine.game.codec import kinds_of
from engine.game.step import Step
from engine.moves import Move
from engine.rules import Rules
from engine.state import State


def fields(kind, path=""):
    """`cash`, `trains.name`, and `forced=false` where a default is left out of what is stored."""
    if isinstance(kind, inspect.StructType):
        path += f"{kind.tag}." if path and kind.tag else ""
        for field in kind.fields:
            name = path + field.encode_name
            implied = kind.cls.__struct_config__.omit_defaults and field.default is not msgspec.NODEFAULT
            yield name + (f"={json.dumps(field.default)}" if implied else "" if field.required else "=")
            yield from fields(field.type, f"{name}.")
    elif isinstance(kind, inspect.LiteralType):
        yield from (path + json.dumps(value) for value in kind.values)
    else:
        inner = [*getattr(kind, "types", ()), *getattr(kind, "item_types", ())]
        for each in filter(None, [*inner, getattr(kind, "item_type", None), getattr(kind, "value_type", None)]):
            yield from fields(each, path)


def is_of(kind, titles):
    """Later titles may use the same names for kinds of their own."""
    parts = kind.__module__.split(".")
    if "titles" in parts:
        return parts[parts.index("titles") + 1] in map(catalogue.module_name, titles) and parts[0] != "tests"
    return parts[0] != "tests"


def stored_names(titles):
    """The fields of each kind of thing that is stored."""
    registry.load_features()
    kinds = {kind.__name__: kind for kind in (Table, Person, Entry, Parcel, Setup, State, Components, Rules)}
    for title in titles:
        rounds.learn(title)
        kinds |= {f"State of {title}": catalogue.load(title).own, f"Figures of {title}": catalogue.load(title).figures}
    for base in (Step, Move, Event, Order):
        ours = (kind for kind in kinds_of(base) if is_of(kind, titles))
        kinds |= {f"{base.__name__} {kind.__name__}": kind for kind in ours}
    kinds |= {f"Kept {name}": kind for name, kind in Kept.kinds.items()}
    names = {name: list(dict.fromkeys(fields(inspect.type_info(kind)))) for name, kind in kinds.items()}
    for key, allowed in HOUSE_RULES.items():  # a game's own are read again whenever it is loaded
        answers = [allowed[0], allowed[-1]] if isinstance(allowed, range) else allowed
        names[f"House rule {key}"] = [json.dumps(answer) for answer in answers]
    return names | {"Timers": sorted(registry._timers), "Proposals": sorted(proposals._outcomes)}
