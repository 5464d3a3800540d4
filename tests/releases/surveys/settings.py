"""Every setting, with its variable, its default and which of some sample values it takes."""

from typing import Annotated, get_args

from pydantic import BaseModel, TypeAdapter, ValidationError

from config.settings import Settings

NUMBERS = [0, 1, 64, 100, 1500, 65535, 0.5, True]
WORDS = ["word", "debug", "info", "warning", "error", "auto", "tls", "starttls", ["word"]]


def survey(release, subjects):
    found = dict(settings_in(Settings, "settings"))
    found["environment"] = [f"{key}={Settings.model_config[key]}" for key in ("env_prefix", "env_nested_delimiter")]
    return found


def settings_in(table, path):
    yield path, [f"needs {name}" for name, field in table.model_fields.items() if field.is_required()]
    for name, field in table.model_fields.items():
        kinds = (field.annotation, *get_args(field.annotation))
        inner = [kind for kind in kinds if isinstance(kind, type) and issubclass(kind, BaseModel)]
        if inner:
            yield from settings_in(inner[0], f"{path}.{name}")
        else:
            yield f"{path}.{name}", list(facts(field))


def facts(field):
    if not field.is_required() and not field.default_factory:
        yield f"is {field.default!r} by default"
    adapter = TypeAdapter(Annotated[field.annotation, field])
    for sample in NUMBERS + WORDS:
        try:
            adapter.validate_python(sample)
        except ValidationError:
            continue
        yield f"takes {sample!r}"
