"""What a release has stored, every later one must read: also the kinds that the example database happens to lack."""

from pathlib import Path

from tests.releases.names import stored_names

LINES = (line.partition(":") for line in Path(__file__).with_name("names.txt").read_text(encoding="utf-8").splitlines())
RELEASED = {kind: set(filter(None, fields.strip().split("; "))) for kind, _, fields in LINES}
TITLES = [kind.removeprefix("State of ") for kind in RELEASED if kind.startswith("State of ")]


def test_no_stored_name_is_gone_and_no_default_has_changed():
    now = stored_names(TITLES)
    for fields in now.values():  # a field that was always stored may gain a default
        fields += [field.removesuffix("=") for field in fields]
    assert RELEASED.keys() - now.keys() == set()
    assert {kind: gone for kind, fields in RELEASED.items() if (gone := fields - set(now[kind]))} == {}


def test_a_new_field_has_a_default():
    def is_needed(field, released):
        owner, _, name = field.rpartition(".")
        siblings = {each.partition("=")[0].rpartition(".")[0] for each in released}
        return name.isidentifier() and field not in released and owner in siblings | {""}

    now = stored_names(TITLES)
    structs = RELEASED.keys() & now.keys() - {"Timers", "Proposals"}
    assert [(kind, field) for kind in structs for field in now[kind] if is_needed(field, RELEASED[kind])] == []
