"""Whole games against a running `turntable serve`, by mail and in Discord at once."""

import io
import json

from PIL import Image

from bot.exchange.importer import import_game
from tests.end_to_end.scripts import Script, own_game, shortest_game
from tests.end_to_end.stage import Party, Stage
from tests.shared import shared

MIXED = ["mail", "discord", "mail", "discord"]


async def play_to_the_end(stage, party):
    """Returns the scores."""
    await party.gather()
    await party.play()
    await stage.all_sent()
    assert party.played() == party.script.played
    assert {times for _, times in stage.arrivals(party.game)} == {1}
    scores = json.loads(await stage.command("show", party.game, "--json"))["result"]["net_worth"]
    for player in party.players:
        for name in "map.png", "market.png":
            pictures = [each.files[name] for each in player.received if name in each.files]
            assert len(pictures) > len(party.script.lines) / 8
            Image.open(io.BytesIO(pictures[-1]), formats=["PNG"]).load()
        ending = "".join(each.text for each in player.received[-4:])
        assert all(f"{score:,}" in ending for score in scores.values()), ending
    assert await stage.stop() == 0
    assert "Stopped" in stage.log and "Traceback" not in stage.log and "WARNING bot." not in stage.log, stage.log
    return scores


async def test_a_real_game_ends_with_its_recorded_result(tmp_path):
    path = shared("records/1830/29133.json")
    async with Stage.open(tmp_path, check_schema=False) as stage:
        await stage.start()
        await stage.command("import", path, database=tmp_path / "imported.db")
        transcript = await stage.command("export", 1, "--format", "orders", database=tmp_path / "imported.db")
        setup = import_game(path.read_bytes()).setup
        lines = [line.split(": ", 1) for line in transcript.splitlines()[1:]]
        script = Script(setup, [(setup.players.index(name), text) for name, text in lines])
        await stage.discord.connected(stage.patience)
        scores = await play_to_the_end(stage, Party(stage, script, MIXED))
    assert scores == json.loads(path.read_text())["result"]


async def test_a_short_game_of_our_own_with_orders_after_an_exclamation_mark(tmp_path):
    script = shortest_game()
    async with Stage.open(tmp_path, content_intent=True) as stage:
        await stage.start()
        await stage.discord.connected(stage.patience)
        scores = await play_to_the_end(stage, Party(stage, script, MIXED[::-1]))
    assert scores == {str(seat + 1): score for seat, score in script.end.state.result.scores.items()}


async def test_one_channel_being_down_does_not_stop_the_other(stage):
    by_mail, in_discord, mixed = (
        Party(stage, own_game(players=2, moves=6), channels)
        for channels in (["mail"] * 2, ["discord"] * 2, ["discord", "mail"])
    )
    await mixed.gather()
    await stage.discord.stop()
    await by_mail.gather()
    await by_mail.play()
    await stage.discord.start()
    await stage.mail.stop_smtp()
    async with stage.mail.imap_frozen():
        await in_discord.gather()
        await in_discord.play()
        await mixed.play(slice(1))
    await stage.mail.start_smtp()
    await mixed.play(slice(1, None))
    for party in by_mail, in_discord, mixed:
        assert party.played() == party.script.played


async def test_no_limit_stops_two_players_who_do_not_even_wait_for_their_notices(stage):
    script = own_game(players=2, seed=1, moves=700)
    party = Party(stage, script, ["discord"] * 2)
    await party.gather()
    for seat, text in script.lines:
        await party.send(party.players[seat], text)
    assert len(script.lines) >= 300 and party.played() == script.played
