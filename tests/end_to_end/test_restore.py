"""The drill: play, back up, play on, lose the disk, restore, and finish."""

import json
import shutil

import pytest

from tests.end_to_end.scripts import own_game, shortest_game
from tests.end_to_end.stage import Party, Stage
from tests.traces import traces

pytestmark = pytest.mark.slow


async def lose_the_disk(stage):
    await stage.kill()
    stage.forget_store()
    for path in stage.folder.glob("games.db*"):
        path.unlink()


async def answer(stage, player, text, notice):
    """What the bot says to a mail."""
    await stage.all_sent()
    before = len(player.received)
    await player.send(text, notice)
    return (await stage.until(lambda: player.received[before:], f"the answer to {text!r}"))[0]


async def hear_of_the_restore(stage, party):
    def told(player):
        return sum("Whatever was sent after" in " ".join(each.text.split()) for each in player.received)

    await stage.until(lambda: all(map(told, party.players)), "the news of the restore")
    await stage.all_sent()
    assert [told(player) for player in party.players] == [1] * len(party.players)


async def test_a_game_by_mail_ends_rightly_after_the_disk_is_lost(tmp_path):
    script = shortest_game()
    async with Stage.open(tmp_path, workers=1) as stage:
        await stage.start()
        party = Party(stage, script, ["mail"] * 4)
        await party.gather()
        await party.play(slice(2))
        await stage.all_sent()
        copy = (await stage.command("backup")).strip()

        # Each of these is legal in the position of the backup, and none was sent for it.
        player = party.players[script.lines[2][0]]
        known = player.received[-1]
        await answer(stage, player, "help", known)
        await party.play(slice(2, 8))
        assert "earlier notice" in (await answer(stage, player, "bid 400 on BO", known)).text
        lost = player.received[-1]
        await lose_the_disk(stage)
        await player.send("bid 405 on BO", lost)
        await player.program.write("bid 410 on BO", to=lost.reply_to)

        await stage.start()
        assert await stage.process.wait() == 1 and f"turntable restore {copy}" in stage.log
        before = len(stage.mail.sent)
        await stage.command("restore", copy)
        await stage.start()
        await hear_of_the_restore(stage, party)
        assert len(stage.mail.sent) == before + len(party.players)
        for notice in lost, known:
            assert "nothing was played" in (await answer(stage, player, "bid 415 on BO", notice)).text
        assert party.played() == script.played[:2]

        await party.play(slice(2, 12))  # by now the lost notice's number has been used again
        seat, text = script.lines[12]
        stale = next(mail for mail in stage.mail.sent[before - 1 :: -1] if mail in party.players[seat].received)
        assert "nothing was played" in (await answer(stage, party.players[seat], text, stale)).text
        await party.play(slice(12, None))
        await stage.all_sent()
        assert party.played() == script.played and party.table.stage == "over"
        scores = json.loads(await stage.command("show", party.game, "--json"))["result"]["net_worth"]
        assert scores == {str(seat + 1): score for seat, score in script.end.state.result.scores.items()}
        assert len({mail.id for mail in stage.mail.sent}) == len(stage.mail.sent)
        await stage.command("verify")
        await stage.command("status")
        assert await stage.stop() == 0 and "Traceback" not in stage.log
        assert "from person 1: done" in stage.log and "player1@" not in stage.log


async def test_a_copy_put_back_by_hand_plays_nothing_again_by_mail_or_in_discord(tmp_path):
    script = own_game(players=2, moves=5)
    async with Stage.open(tmp_path, workers=1) as stage:
        await stage.start()
        await stage.discord.connected(stage.patience)
        party = Party(stage, script, ["discord", "mail"])
        await party.gather()
        await stage.all_sent()
        await stage.command("backup", tmp_path / "copy.db")
        await party.play(slice(4))
        await stage.all_sent()
        await lose_the_disk(stage)
        await party.players[0].send("bid 400 on BO", None)
        shutil.copy(tmp_path / "copy.db", stage.database)
        await stage.start()
        await hear_of_the_restore(stage, party)
        assert party.played() == []
        await party.play()
        assert party.played() == script.played


async def test_players_in_either_channel_are_forgotten_and_the_game_goes_on(tmp_path):
    async with Stage.open(tmp_path, workers=1) as stage:
        await stage.start()
        await stage.discord.connected(stage.patience)
        script = own_game(players=3, moves=3)
        party = Party(stage, script, ["discord", "mail", "mail"], ["Zebedee", "Quixote", "Cy"])
        await party.gather()
        await party.play()
        zebedee, quixote, cy = party.players
        words = ["Zebedee", "Quixote", str(zebedee.person.id), quixote.program.address, "Marmaduke"]
        await answer(stage, quixote, "say my cat is Marmaduke", quixote.received[-1])
        assert "my-data.json" in (await answer(stage, quixote, "my data", quixote.received[-1])).files
        assert set(traces(stage.database, words)) == set(words)
        asked = await answer(stage, quixote, "forget me", quixote.received[-1])
        assert "Goodbye" in (await answer(stage, quixote, "confirm", asked)).text
        await zebedee.person.tell("forget me")
        await stage.discord.expect(lambda post: "cannot be undone" in post.text, timeout=stage.patience)
        await zebedee.person.tell("confirm")
        await stage.until(lambda: party.table.host_name == "Cy" and party.table.seats[1].address is None, "both to go")
        await stage.until(lambda: not stage.rows("SELECT 1 FROM upkeep WHERE fact = 'erased'"), "the sweep")
        await stage.all_sent()
        assert traces(stage.database, words) == {}
        await stage.command("verify")
        assert "Anonymous" in (await answer(stage, cy, "status", cy.received[-1])).text
        assert await stage.stop() == 0 and "Traceback" not in stage.log
