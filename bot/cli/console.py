"""Reading the files that are named on the command line, and printing."""

import json
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import TypeVar

from bot.messages import File
from engine.errors import TurntableError

T = TypeVar("T")
LARGEST_FILE = 10  # megabytes, unless a setting says otherwise


def read_file(path: Path, megabytes: int = LARGEST_FILE) -> File:
    """`-` is standard input."""
    with sys.stdin.buffer if str(path) == "-" else path.open("rb") as file:
        data = file.read(megabytes * 2**20 + 1)
    if len(data) > megabytes * 2**20:
        raise TurntableError(f"{path} is over {megabytes} MB, the most that I read.")
    return File(path.name, data)


def save_files(files: Iterable[File], folder: Path, prefix: str = "") -> list[Path]:
    folder.mkdir(parents=True, exist_ok=True)
    saved = {folder / (prefix + file.name): file.data for file in files}
    for path, data in saved.items():
        path.write_bytes(data)
    return list(saved)


def print_json(value: object) -> None:
    print(json.dumps(value, ensure_ascii=False))


def busy(doing: str) -> AbstractContextManager[object]:
    """Show a spinner on standard error, if a person is watching that."""
    if not sys.stderr.isatty():
        return nullcontext()
    from rich.console import Console

    return Console(stderr=True).status(doing)


def with_progress(items: Iterable[T], doing: str) -> Iterator[T]:
    """Show progress on standard error, if a person is watching that."""
    if not sys.stderr.isatty():
        yield from items
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=sys.stdout.isatty()) as progress:
        yield from progress.track(items, len(items) if isinstance(items, Sequence) else None, description=doing)
