import pytest

from tests.club import Club


@pytest.fixture
def club(tmp_path):
    return Club(tmp_path)
