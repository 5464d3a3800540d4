"""Whole games through a `turntable serve` that keeps being killed.

Meanwhile the servers do all that is in troubles.py, and messages come twice, late and out of order. No player ever
sends an order again, so one that was lost would stop its game. It fails unless every history and result is that of the
engine alone, every notice has arrived, and the log has no traceback. A mail may arrive twice under one Message-ID, as
SMTP cannot rule that out.
"""

import asyncio
import random
from collections import Counter
from itertools import count, cycle

from tests.end_to_end.scripts import short_game
from tests.end_to_end.stage import MailPlayer, Party, Stage
from tests.end_to_end.troubles import Troubles
from tests.servers.mail import DOVECOT


class UnluckyParty(Party):
    """Its messages take every wrong road."""

    def __init__(self, stage, script, chance, tally):
        super().__init__(stage, script, chance.sample(["mail", "discord"] * 2, 4))
        self.chance, self.tally, self.sent = chance, tally, []

    async def move(self, seat, text):
        player, chance, position = self.players[seat], self.chance, self.table.position
        if self.sent and chance.random() < 0.2:
            earlier, *_, message = chance.choice(self.sent)
            await earlier.deliver_again(message)
            self.tally["late copies"] += 1
        if self.sent and chance.random() < 0.2:
            await self._overtaken(*chance.choice(self.sent[-6:])[:4])
        notice, message = await super().move(seat, text)
        if chance.random() < 0.2:
            await player.deliver_again(message)
            self.tally["messages twice"] += 1
        self.sent.append((player, text, notice, position, message))
        self.tally["orders"] += 1

    async def _overtaken(self, player, text, notice, position):
        """Another message with the same orders, which arrives only after their turn is over."""
        if self.table.seats[self.players.index(player)].since > position:
            if isinstance(player, MailPlayer):
                await player.send(text, notice)
            else:
                await player.person.say(text, reply_to=notice)
            self.tally["messages out of order"] += 1


class Run:
    def __init__(self, stage, seed, script_for):
        self.stage, self.seed, self.chance = stage, seed, random.Random(seed)
        self.tally, self.parties, self.numbers = Counter(), [], count()
        self.script_for, self.calm = script_for, False
        self.troubles = Troubles(stage, self.chance)

    async def play(self, kills, tables):
        await self.stage.start()
        await self.stage.discord.connected(self.stage.patience)
        async with asyncio.TaskGroup() as group:
            for _ in range(tables):
                group.create_task(self._play_games())
            await self._make_trouble(kills)
            self.calm = True
        await self.stage.all_sent()
        self._check()

    async def _play_games(self):
        while not self.calm:
            number = next(self.numbers)
            script = await asyncio.to_thread(self.script_for, self.seed * 1000 + number)
            party = UnluckyParty(self.stage, script, random.Random(f"{self.seed} {number}"), self.tally)
            self.parties.append(party)
            await party.gather()
            await party.play()

    async def _make_trouble(self, kills):
        stage, chance = self.stage, self.chance
        troubles = cycle(self.troubles.all().values())
        for number in range(kills):
            if chance.random() < 0.15:  # while it starts, or catches up
                await asyncio.sleep(chance.uniform(0, 2))
            else:
                await self._at_work()
                if number % 4 == 0 or kills < 20:
                    await next(troubles)()
                    self.tally["server faults"] += 1
                    await self._at_work()
                await asyncio.sleep(chance.uniform(0, 0.6))
            assert stage.process.returncode is None, f"It died by itself.\n{stage.log[-3000:]}"
            await stage.kill()
            self.tally["kills"] += 1
            await stage.start()
            if number % 20 == 19:
                print(dict(self.tally), flush=True)

    async def _at_work(self):
        def done():
            return self.stage.rows("SELECT count(*) FROM messages"), len(
                self.stage.mail.sent + self.stage.discord.posts
            )

        before = done()
        await self.stage.until(lambda: done() != before, "any progress")

    def _check(self):
        for party in self.parties:
            assert party.played() == party.script.played, f"Game {party.game} has another history"
            result = self.stage.look(party.game).game.state.result
            assert result and result == party.script.end.state.result, f"Game {party.game} has another result"
            for channel, times in self.stage.arrivals(party.game):
                assert times, f"A notice of game {party.game} by {channel} is missing"
                assert times == 1 or channel == "mail", f"A post of game {party.game} came {times} times"
                self.tally["notices"] += 1
                self.tally["mails repeated"] += times - 1
            self.tally["games"] += 1
        assert self.stage.rows("SELECT count(*) FROM games") == [(len(self.parties),)]
        assert self.stage.rows("PRAGMA integrity_check") == [("ok",)]
        assert not any(spammer.mails for spammer in self.troubles.spammers), "Spam was answered"
        assert "Traceback" not in self.stage.log, self.stage.log[self.stage.log.find("Traceback") :][:3000]


async def run(folder, kills, seed, tables=3, script_for=short_game):
    async with Stage.open(folder, check_schema=False, imap="meddled" if DOVECOT else "tls", workers=1) as stage:
        stage.patience += 2 * kills  # a notice may be cut short by many kills in a row
        await (faults := Run(stage, seed, script_for)).play(kills, tables)
        assert await stage.stop() == 0
    return faults.tally
