"""What worked with a release still works. If this fails, mend the code and never the release's files."""

import pytest

from tests.releases.promises import SURVEYS, breaks, differences


@pytest.mark.parametrize("name", SURVEYS)
def test_nothing_is_broken(release, name):
    found = breaks(name, release)
    assert not found, "\n".join(found)


def test_what_is_added_or_no_longer_needed_breaks_nothing():
    released = {"new": ["title", "needs title"]}
    assert list(differences(released, {"new": ["title", "seed"], "copy": ["needs game"]})) == []
