import asyncio
import os
import time
from contextlib import closing

import pytest

from bot.service import workers
from bot.service.workers import Workers
from config.settings import Settings


def pid(store, settings):
    return os.getpid()


def wait_for_file(store, settings, path):
    while not path.exists():
        time.sleep(0.01)
    return os.getpid()


@pytest.mark.slow
async def test_a_second_worker_starts_only_when_work_has_had_to_wait(tmp_path, monkeypatch):
    settings = Settings(db=tmp_path / "games.db")
    with closing(Workers(settings, 2, "os:getpid", thrifty=True)) as pool:
        monkeypatch.setattr(workers, "LONGEST_WAIT", 60)
        (first,) = set(await asyncio.gather(*(pool.run(f"{__name__}:pid") for _ in range(20))))
        monkeypatch.setattr(workers, "LONGEST_WAIT", 0.05)
        slow = asyncio.create_task(pool.run(f"{__name__}:wait_for_file", tmp_path / "go"))
        await asyncio.sleep(0)
        assert await pool.run(f"{__name__}:pid") != first
        (tmp_path / "go").touch()
        assert await slow == first
