"""Every record through `import`, `export --format orders` and `play`: `python -m benchmarks.transcripts [TITLE…]`.

Title by title, it prints the number of messages. It fails if any transcript,
played on an empty database, does not give the same `show --json`.
"""

import sys
import tempfile
from pathlib import Path

from typer.testing import CliRunner

from bot.cli.app import app
from tests.shared import SHARED


def turntable(database: Path, *arguments: str, text: str = "") -> str:
    done = CliRunner().invoke(app, arguments, input=text, env={"TURNTABLE_DB": str(database)})
    if done.exit_code:
        raise ValueError(f"{arguments[0]}: {done.exception!r} {done.output[-400:]}")
    return done.stdout


def messages_of(record: Path) -> int:
    with tempfile.TemporaryDirectory() as folder:
        imported, played = Path(folder, "imported.db"), Path(folder, "played.db")
        turntable(imported, "import", str(record))
        transcript = turntable(imported, "export", "1", "--format", "orders")
        turntable(played, "play", text=transcript)
        if turntable(imported, "show", "1", "--json") != turntable(played, "show", "1", "--json"):
            raise ValueError("the positions differ")
    return len(transcript.splitlines())


def main(titles: list[str]) -> bool:
    folders = [folder for folder in sorted(SHARED.glob("records/*/")) if folder.name in titles or not titles]
    failures = 0
    for folder in folders:
        records, counts = sorted(folder.glob("*.json")), []
        for record in records:
            try:
                counts.append(messages_of(record))
            except ValueError as error:
                print(f"{folder.name}/{record.stem}: {error}", flush=True)
                failures += 1
        print(f"{folder.name}: {len(counts)} of {len(records)} the same, in {sum(counts):,} messages", flush=True)
    return bool(folders) and not failures


if __name__ == "__main__":
    sys.exit(not main(sys.argv[1:]))
