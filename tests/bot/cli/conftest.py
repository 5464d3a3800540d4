import io
import sys
from typing import NamedTuple

import pytest

from bot.cli import main


class Ran(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def turntable(tmp_path, monkeypatch, capsys):
    """Runs the command line in this process, on a database and settings of the test's own."""
    (tmp_path / "settings.toml").touch()
    monkeypatch.setenv("TURNTABLE_CONFIG", str(tmp_path / "settings.toml"))
    monkeypatch.chdir(tmp_path)

    def run(*arguments, stdin=b"", db="games.db", status=0):
        monkeypatch.setenv("TURNTABLE_DB", str(tmp_path / db))
        monkeypatch.setattr(sys, "argv", ["turntable", *map(str, arguments)])
        monkeypatch.setattr(
            sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin if type(stdin) is bytes else stdin.encode()))
        )
        with pytest.raises(SystemExit) as caught:
            main()
        code, (out, err) = caught.value.code or 0, capsys.readouterr()
        ran = Ran(1, out, err + code) if isinstance(code, str) else Ran(code, out, err)
        assert ran.status == status, ran
        return ran

    return run
