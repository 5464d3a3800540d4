"""The printed rules of 25 titles, as the 18XX Rules Difference List reports them. Files are read when first needed."""

from functools import cache
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

HERE = Path(__file__).parent
NOT_APPLICABLE = "not_applicable"


class Entry(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class Question(Entry, frozen=True):
    key: str  # also the name of the parameter in `Rules`, where there is one
    section: str
    question: str
    kind: str  # the shape of its answers: "enum", "boolean", "number", "table_by_players" and so on
    number: str = ""  # in the comparison list
    full_list_number: str = ""
    unit: str = ""  # of a number that is not money
    values: dict[str, str] = {}  # what its words mean


class ListedTitle(Entry, frozen=True):
    id: str
    region: str
    note: str = ""
    aliases: tuple[str, ...] = ()


class Term(Entry, frozen=True):
    term: str
    definition: str


class Catalogue(Entry, frozen=True):
    credit: str
    titles: tuple[ListedTitle, ...]
    glossary: tuple[Term, ...]
    sources: dict[str, str]
    words: dict[str, str]
    questions: tuple[Question, ...]


class Cell(Entry, frozen=True):
    value: Any
    source: str
    note: str = ""


class PhaseRow(Entry, frozen=True):
    """What holds once the first train of a kind is bought."""

    train: str = ""  # none where phases do not follow trains
    name: str = ""
    train_limit: int | str | None = None
    minor_train_limit: int | None = None
    operating_rounds: int | None = None
    tile_colours: tuple[str, ...] = ()
    rusts: str = ""
    events: tuple[str, ...] = ()


class Phases(Entry, frozen=True):
    source: str
    rows: tuple[PhaseRow, ...]
    note: str = ""


class SpecialRule(Entry, frozen=True):
    text: str
    source: str


class Printed(Entry, frozen=True):
    special_rules: tuple[SpecialRule, ...]
    phases: Phases
    answers: dict[str, Cell]  # a question that is missing is unknown


@cache
def difference_list() -> Catalogue:
    return msgspec.toml.decode((HERE / "questions.toml").read_bytes(), type=Catalogue)


def listed_title(title: str) -> ListedTitle | None:
    return next((listed for listed in difference_list().titles if listed.id == title), None)


@cache
def printed(title: str) -> Printed | None:
    """None for a title that the list lacks."""
    if listed_title(title) is None:
        return None
    return msgspec.toml.decode((HERE / "titles" / f"{title}.toml").read_bytes(), type=Printed)


catalogue = difference_list  # its released name
