"""The reference material beside the checkout, which is not part of the repository."""

from pathlib import Path

import pytest

SHARED = Path(__file__).resolve().parents[2] / "shared"


def shared(name):
    """The path of a file or folder in it. The test is skipped where it is absent."""
    path = SHARED / name
    if not path.exists():
        pytest.skip(f"../shared/{name} is absent")
    return path


def shared_files(pattern):
    """Parameters for a test of each file that matches, or one skipped case where there is none."""
    found = [pytest.param(path, id=f"{path.parent.name}/{path.stem}") for path in sorted(SHARED.glob(pattern))]
    return found or [pytest.param(None, marks=pytest.mark.skip(reason=f"../shared/{pattern} is absent"))]
