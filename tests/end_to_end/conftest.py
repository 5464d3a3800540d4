import pytest

from tests.end_to_end.stage import Stage


@pytest.fixture
async def stage(tmp_path):
    """Served with no settings but where the servers are."""
    async with Stage.open(tmp_path) as stage:
        await stage.start()
        await stage.discord.connected(stage.patience)
        yield stage
