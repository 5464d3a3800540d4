from tests.end_to_end.faults import run
from tests.end_to_end.scripts import shortest_game


async def test_games_end_rightly_through_kills_restarts_and_stray_messages(tmp_path):
    tally = await run(tmp_path, kills=5, seed=1, tables=1, script_for=lambda _: shortest_game())
    assert tally["kills"] == 5
    assert all(tally[each] for each in ("games", "server faults", "messages twice", "messages out of order"))
