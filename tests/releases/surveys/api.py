"""The names that docs/python.md promises, and their parameters.

The first release had no such page. So its survey has every module and each name that it defines, and of the classes in
its manual the members too.
"""

import ast
import dis
import inspect
import re
from importlib import import_module
from pathlib import Path

import engine

ROOT = Path(engine.__file__).parent.parent
MANUAL = ROOT / "docs/python.md"
PACKAGES = ("bot", "config", "engine", "renderers")
# The classes that these export or define are in the manual.
DOCUMENTED_MODULES = (
    "engine",
    "engine.choices",
    "engine.errors",
    "engine.events",
    "engine.moves",
    "engine.powers",
    "bot.channels.discord",
    "bot.orders",
    "renderers.pictures",
    "renderers.rules",
)
DOCUMENTED_CLASSES = (
    "engine.game:Game",
    "engine.title:Title",
    "engine.rules:Rules",
    "engine.step:Step",
    "engine.step:Task",
    "engine.step:Decision",
    "engine.state:State",
    "engine.state:Player",
    "engine.state:Company",
    "engine.market:Market",
    "engine.shares:Shares",
    "engine.depot:Depot",
    "engine.board.track:Track",
    "engine.board.stations:Stations",
    "engine.routes.policy:Routes",
    "bot.moderator.case:Case",
    "bot.moderator.letter:Refusal",
    "bot.store.records:Kept",
)


def survey(release, subjects):
    found = {}
    for subject in subjects or (promised() if MANUAL.exists() else everything()):
        module, _, name = subject.partition(":")
        try:
            value = import_module(module)
            for part in name.split(".") if name else ():
                value = member(value, part)
        except (ImportError, AttributeError):
            continue
        found[subject] = list(parameters(value))
    return found


def promised():
    yield from (f"engine:{name}" for name in engine.__all__)
    for module, names in re.findall(r"^\| `([\w.]+)` \| (.+) \|$", MANUAL.read_text(encoding="utf-8"), re.MULTILINE):
        yield from (f"{module}:{name}" for name in re.findall(r"`([\w.]+)`", names))


def everything():
    for file in sorted(file for package in PACKAGES for file in (ROOT / package).rglob("*.py")):
        module = ".".join(file.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
        if module.endswith(".__main__"):
            continue
        yield module
        loaded = import_module(module)
        for name in sorted({*defined_in(file), *getattr(loaded, "__all__", ())}):
            if name.startswith("_"):
                continue
            yield (subject := f"{module}:{name}")
            is_documented = module in DOCUMENTED_MODULES or subject in DOCUMENTED_CLASSES
            if is_documented and inspect.isclass(value := getattr(loaded, name)):
                yield from (f"{subject}.{each}" for each in members(value))


def defined_in(file):
    for node in ast.parse(file.read_text(encoding="utf-8")).body:
        match node:
            case ast.FunctionDef(name=name) | ast.AsyncFunctionDef(name=name) | ast.ClassDef(name=name):
                yield name
            case ast.Assign(targets=[target, *_]) | ast.AnnAssign(target=target):
                names = (each for each in ast.walk(target) if isinstance(each, ast.Name))
                yield from (each.id for each in names if isinstance(each.ctx, ast.Store))
            case ast.ImportFrom(names=aliases):
                yield from (alias.name for alias in aliases if alias.asname == alias.name)


def members(kind):
    """Methods, fields, and what `__init__` sets."""
    names = set()
    for each in kind.__mro__:
        if each.__module__.partition(".")[0] in PACKAGES:
            names |= {*vars(each), *inspect.get_annotations(each)}
            if inspect.isfunction(init := vars(each).get("__init__")):
                names |= {step.argval for step in dis.get_instructions(init) if step.opname == "STORE_ATTR"}
    return sorted(name for name in names if not name.startswith("_"))


def member(owner, name):
    if inspect.isclass(owner) and not hasattr(owner, name) and name in members(owner):
        return None  # only an instance has it
    return getattr(owner, name)


def parameters(value):
    """`seed` by name, `2 seed` by position, and `seed=0` where the default is a plain value."""
    if not getattr(value, "__module__", "").startswith(PACKAGES) or not inspect.isroutine(value) | inspect.isclass(
        value
    ):
        return
    try:
        signature = inspect.signature(value)
    except ValueError:  # it has the constructor of a built-in class
        return
    for position, each in enumerate(signature.parameters.values()):
        if each.kind in (each.VAR_POSITIONAL, each.VAR_KEYWORD):
            yield "*" if each.kind is each.VAR_POSITIONAL else "**"
            continue
        if each.kind is not each.POSITIONAL_ONLY:
            yield each.name
        if each.kind is not each.KEYWORD_ONLY:
            yield f"{position} {each.name}"
        if each.default is each.empty:
            yield f"needs {each.name}"
        elif isinstance(each.default, bool | int | str | None):
            yield f"{each.name}={each.default!r}"
    if inspect.iscoroutinefunction(value):
        yield "is awaited"
        yield "needs awaiting"
