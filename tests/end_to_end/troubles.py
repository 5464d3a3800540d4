"""What the services do to a running bot. Each trouble passes by itself."""

import asyncio
from contextlib import asynccontextmanager
from functools import partial
from itertools import count

from tests.servers import mail_faults
from tests.servers.mail import DOVECOT

LONGEST = 3  # seconds that one lasts
REFUSED_POSTS = [(403, 40004), (403, 40333), (400, 160006), (400, 240000), (400, 50035), (403, 0)]


class Troubles:
    def __init__(self, stage, chance):
        self.mail, self.discord, self.chance = stage.mail, stage.discord, chance
        self.spammers, self._numbers = [], count()

    def all(self):
        """By name. Those of mail and of Discord take turns, so that a short run has both."""
        mail, discord = self.mail, self.discord
        of_mail = {
            "SMTP restarts": partial(self._restart, mail.stop_smtp, mail.start_smtp),
            "Gmail blocks us": partial(self._for_a_while, mail, blocks={"DATA": mail_faults.GMAIL_BLOCK}),
            "ids are replaced": partial(self._for_a_while, mail, replaces_ids=True),
            "mail bounces, 5.7.26": partial(self._for_a_while, mail, bouncing=mail_faults.UNAUTHENTICATED),
            "spam comes": self._spam,
            "Outlook blocks us": partial(self._for_a_while, mail, blocks={"DATA": mail_faults.OUTLOOK_BLOCK}),
            "the sending limit": partial(self._for_a_while, mail, bouncing=mail_faults.GMAIL_LIMIT),
            "5.1.8 at RCPT": partial(self._for_a_while, mail, blocks={"RCPT": mail_faults.BAD_SENDER}),
            "mail bounces, 5.7.501": partial(self._for_a_while, mail, bouncing=mail_faults.BANNED),
        }
        if DOVECOT:
            of_mail |= {
                "IMAP restarts": partial(self._restart, mail.stop_imap, mail.start_imap),
                "replies land in spam": self._to_junk,
                "FETCH has no body": partial(self._meddle, "UID FETCH", mail_faults.NO_BODY),
                "the mailbox is renumbered": mail.renumber,
                "FETCH is unavailable": partial(self._meddle, "UID FETCH", mail_faults.UNAVAILABLE),
                "IMAP says goodbye": partial(self._meddle, "UID|NOOP|SELECT", mail_faults.HANG_UP),
            }
        of_discord = {
            "Discord restarts": partial(self._restart, discord.stop, discord.start),
            "answers are spoilt": self._spoil_answers,
            "posts are refused": self._refuse_posts,
            "one thread is slowed": self._slow_a_thread,
            "access is lost": self._deny_access,
            "the gateway accepts and closes": self._flap,
            "a global rate limit": self._limit_everything,
            "the server comes late": self._late_guild,
            "no thread can be made": partial(self._for_a_while, discord, threads_full=True),
            "a stranger floods": self._flood,
        }
        turns = [*enumerate(of_mail.items()), *enumerate(of_discord.items())]
        return dict(trouble for _, trouble in sorted(turns, key=lambda turn: turn[0]))

    @asynccontextmanager
    async def _set(self, server, **switches):
        before = {name: getattr(server, name) for name in switches}
        vars(server).update(switches)
        try:
            yield
        finally:
            vars(server).update(before)

    async def _for_a_while(self, server, **switches):
        async with self._set(server, **switches):
            await asyncio.sleep(self.chance.uniform(LONGEST / 2, LONGEST))

    async def _restart(self, stop, start):
        await stop()
        await asyncio.sleep(self.chance.uniform(0, 0.5))
        await start()

    async def _meddle(self, command, answer):
        await self._for_a_while(self.mail.meddler, answers={command: answer})

    async def _to_junk(self):
        await self._for_a_while(self.mail, replies_folder=mail_faults.JUNK)

    async def _spam(self):
        for _ in range(15):
            self.spammers.append(spammer := self.mail.player(f"spam{next(self._numbers)}@example.net"))
            await spammer.write("Buy 2 watches and pay for 1!\n\nUnsubscribe", subject="Your prize")

    async def _spoil_answers(self):
        self.mail.data_answers.append("451 4.3.0 Try again later")
        self.discord.fail(status=429)
        self.discord.fail(status=503, afterwards=True)

    async def _refuse_posts(self):
        for status, code in self.chance.sample(REFUSED_POSTS, 2):
            self.discord.fail(status=status, code=code)
            await asyncio.sleep(LONGEST / 2)

    async def _slow_a_thread(self):
        for thread in self.discord.threads[-1:]:
            self.discord.fail(f"POST /channels/{thread.id}/messages", status=429, retry_after=LONGEST)
        self.discord.fail(r"PATCH /channels/\d+/messages/\d+", status=429, retry_after=LONGEST)

    async def _deny_access(self):
        channels = list(self.discord.channels.values())
        await asyncio.gather(*(self._for_a_while(channel, denied={"send"}) for channel in channels))

    async def _flap(self):
        async with self._set(self.discord, gateway_drops=True):
            await self.discord.drop()
            await asyncio.sleep(LONGEST)

    async def _limit_everything(self):
        self.discord.fail(status=429, retry_after=2, everywhere=True)

    async def _late_guild(self):
        async with self._set(self.discord, guild_delay=1.0):
            await self.discord.drop(resumable=False)
            await asyncio.sleep(2 * LONGEST)

    async def _flood(self):
        stranger = self.discord.person(f"Stranger {next(self._numbers)}")
        await stranger.say(f"<@&{self.discord.bot_role}> pass")
        for _ in range(30):
            await stranger.order("junk")
