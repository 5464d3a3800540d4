import pytest


@pytest.fixture
def trio(club):
    """Ann hosts and is to move, by mail. It is Monday 4 January 2027, noon UTC."""
    return club.start("1830", "Ann", "Bob", "Cy")
