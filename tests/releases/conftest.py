import pytest

from tests.releases.release import FOLDERS, Release


@pytest.fixture(scope="module", params=FOLDERS, ids=lambda folder: folder.name)
def release(request, tmp_path_factory):
    return Release(request.param, tmp_path_factory.mktemp("release"))
