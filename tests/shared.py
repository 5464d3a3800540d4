"""Recorded games and other reference material, which is not part of the repository: see docs/benchmarks.md."""

import os
from pathlib import Path

import pytest

from engine.box import catalogue

SHARED = Path(os.environ.get("REFERENCE") or Path(__file__).resolve().parents[2] / "shared")


def shared(name):
    """The path of a file or folder in it. The test is skipped where it is absent."""
    path = SHARED / name
    if not path.exists():
        pytest.skip(f"the reference material has no {name}")
    return path


def shared_files(pattern):
    """Parameters for a test of each file that matches, or one skipped case where there is none."""
    found = [pytest.param(path, id=f"{path.parent.name}/{path.stem}") for path in sorted(SHARED.glob(pattern))]
    return found or [pytest.param(None, marks=pytest.mark.skip(reason=f"the reference material has no {pattern}"))]


def shared_records(pattern="*", titles=None):
    """The same for the recorded games of the titles that we play. `make test` has a few of each: its first and last."""
    found = []
    for title in titles or catalogue.names():
        paths = sorted(SHARED.glob(f"records/{title}/{pattern}.json"))
        for path in paths:
            mark = pytest.mark.slow if path in (paths[0], paths[-1]) else pytest.mark.records
            found.append(pytest.param(path, id=f"{title}/{path.stem}", marks=mark))
    return found or shared_files(f"records/{pattern}.json")
