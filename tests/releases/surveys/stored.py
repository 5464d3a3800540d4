"""All that can reach a database: each kind under its real tag, with its fields, their types and their defaults."""

import json
from importlib import import_module
from pkgutil import walk_packages

import msgspec
from bot.moderator.commands.standing import conditions, happenings
from bot.moderator.commands.standing.order import Order
from engine.codec import codec_for, kinds_of
from engine.edition import Setup
from engine.step import Step
from msgspec import inspect

import bot
from bot.channels.discord.letters import Letter
from bot.channels.mail.outgoing import Via
from bot.moderator import proposals, registry
from bot.store.mail import SentMail, Token
from bot.store.records import Entry, Kept, Parcel, Person, Table, Timer
from engine import titles
from engine.components import Components
from engine.events import Event
from engine.moves import Move
from engine.rules import Rules
from engine.state import State

RECORDS = Table, Person, Entry, Timer, Parcel, Setup, State, Components, Rules, Letter, Via, Token, SentMail


def survey(release, subjects):
    for module in walk_packages(bot.__path__, "bot."):
        if "standing" in module.name:  # a title's own orders are loaded only with its games
            import_module(module.name)
    registry.load_features()
    kinds = {kind.__name__: kind for kind in RECORDS}
    for title in titles.names():
        kinds |= {f"State of {title}": titles.load(title).own, f"Figures of {title}": titles.load(title).figures}
    kinds |= {f"Kept {name}": kind for name, kind in sorted(Kept.kinds.items())}
    codec_for.cache_clear()  # one that was made earlier lacks the mechanics that only other titles load

    found = {}
    for name, kind in kinds.items():
        found[name] = []
        found[name] += describe(inspect.type_info(kind), name, "", found)
    for base in (Step, Move, Event, Order):
        for kind in sorted(kinds_of(base), key=lambda kind: kind.__name__):
            if not kind.__module__.startswith("tests."):
                describe_tagged(kind, base, found, subjects)
    return found | {
        "Timers": sorted(registry._timers),
        "Proposals": sorted(proposals._outcomes),
        "Tests in a condition": sorted(conditions._SAID),
        "Verbs of a happening": sorted(set(happenings._VERBS.values())),
    }


def describe_tagged(kind, base, found, subjects):
    """A title's own kind is named with its folder, since two titles may use one tag. It may become shared."""
    info = inspect.type_info(kind)
    name = f"{base.__name__} {info.tag}"
    parts = kind.__module__.split(".")
    readers = titles.names()
    if "titles" in parts:
        folder = parts[parts.index("titles") + 1]
        names = [f"{name} of {folder}"]
        readers = [title for title in readers if titles.module_name(title) == folder]
    else:
        names = [name, *(subject for subject in subjects or () if subject.rpartition(" of ")[0] == name)]
    for each in names:
        found.setdefault(each, [])
        found[each] += describe(info, each, "", found)
        if base is not Order:
            found[each] += (f"in {title}" for title in readers if is_read(title, base, info.tag))


def is_read(title, base, tag):
    """Whether a game of this title knows the tag. Given nothing more, it can only miss the fields."""
    codec, listed = codec_for(titles.load(title)), json.dumps([{"type": tag}])
    try:
        if base is Step:
            codec.state(f'{{"agenda": {listed}}}')
        elif base is Move:
            codec.moves(listed)
        else:
            codec.events(listed)
    except msgspec.ValidationError as error:
        return "missing required field" in str(error)
    return True


def describe(kind, subject, path, found):
    """The facts of a type that stands at `path` in a subject. A struct within it is a subject of its own."""
    if isinstance(kind, inspect.StructType) and not path:
        return list(describe_struct(kind, subject, found))
    if isinstance(kind, inspect.StructType):
        inner = f"{subject}.{path}({kind.tag})" if kind.tag else f"{subject}.{path}"
        if inner.count(".") < 12:  # a struct may hold its own kind
            found[inner] = []
            found[inner] += describe_struct(kind, inner, found)
        return []
    if isinstance(kind, inspect.LiteralType):
        types = (f"{path} is {type(value).__name__}".strip() for value in kind.values)
        return [*types, *(f"{path} may be {json.dumps(value)}".strip() for value in kind.values)]
    if not (parts := parts_of(kind)):
        name = type(kind).__name__.removesuffix("Type").lower()
        return [] if name == "any" else [f"{path} is {name}".strip()]
    return [fact for step, part in parts for fact in describe(part, subject, path + step, found)]


def parts_of(kind):
    if isinstance(kind, inspect.UnionType):
        return [("", each) for each in kind.types]
    if isinstance(kind, inspect.CollectionType):
        return [("[]", kind.item_type)]
    if isinstance(kind, inspect.TupleType):
        return [(f"[{index}]", each) for index, each in enumerate(kind.item_types)]
    if isinstance(kind, inspect.NamedTupleType):
        return [(f"[{index}]", field.type) for index, field in enumerate(kind.fields)]
    if isinstance(kind, inspect.DictType):
        return [("{key}", kind.key_type), ("{}", kind.value_type)]
    return []


def describe_struct(kind, subject, found):
    yield "an array" if kind.array_like else "an object"
    if kind.tag:
        yield f"tagged in {kind.tag_field}"
    for field in kind.fields:
        name = field.encode_name
        if field.required:
            yield name
            yield f"needs {name}"
        else:
            default = field.default if field.default_factory is msgspec.NODEFAULT else field.default_factory()
            yield name
            if not isinstance(default, msgspec.Struct):  # which may gain fields, and has facts of its own
                yield f"{name}={msgspec.json.encode(default).decode()}"
        if (kind.cls, name) != (State, "agenda"):  # each kind of step is a subject
            yield from describe(field.type, subject, name, found)
