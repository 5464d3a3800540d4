"""`make rehearsal`: the tests' mail provider and Discord, for a person who wants to try hosting with no account.

It writes settings for `turntable serve`, prints all that the bot sends, and passes typed lines on as a player's.
"""

import asyncio
import logging
import re
import signal
import tempfile
import threading
from pathlib import Path
from textwrap import indent

import tomli_w

from tests.servers.discord import DiscordServer
from tests.servers.mail import MailServers, free_port

WELCOME = """\
A mail provider and a stand-in for Discord are running on this machine. In another terminal:

    export TURNTABLE_CONFIG={folder}/turntable.toml TURNTABLE_DB={folder}/turntable.db
    turntable doctor
    turntable serve

Then play here. An address replies to its latest mail, and a name uses /do in Discord:

    Bob: new 1830 "Friday", invite Ann <ann@example.com>, @Cy
    ann@example.com: join
    Cy: join
    Bob: start

Each mail and picture is also saved in {folder}. Ctrl-D stops the servers, and deletes that folder with its games.
"""


class Rehearsal:
    def __init__(self, folder: Path, mail: MailServers, discord: DiscordServer) -> None:
        self.folder, self.mail, self.discord = folder, mail, discord

    def write_settings(self) -> None:
        settings = {"mail": self.mail.settings(), "discord": self.discord.settings, "web": {"listen": free_port()}}
        (self.folder / "turntable.toml").write_text(tomli_w.dumps(settings))

    async def take(self, line: str) -> None:
        who, _, text = (part.strip() for part in line.partition(":"))
        if not text or not re.fullmatch(r"\w+|[\w.+-]+@[\w.-]+", who):
            print("Begin with who is speaking, as in `Bob: help` or `ann@example.com: help`.")
        elif "@" in who:
            await self._by_mail(who.lower(), text)
        else:
            await self._in_discord(who, text)

    async def _by_mail(self, address: str, text: str) -> None:
        player = self.mail.player(address)
        if player.mails:
            await player.reply(player.mails[-1], text)
        else:
            await player.write(text)

    async def _in_discord(self, name: str, text: str) -> None:
        try:
            await self.discord.until(lambda: self.discord.online and self.discord.commands)
        except AssertionError:
            print("The bot is not in Discord. Is `turntable serve` running?")
            return
        text = re.sub(r"(?<!\S)@(\w+)", lambda found: self._person(found[1]).mention, text)
        opens_a_game = text.lower().startswith(("new ", "practice"))
        threads = [] if opens_a_game else self.discord.threads
        await self._person(name).slash("do", threads[-1] if threads else None, orders=text)

    def _person(self, name: str):
        known = (person for person in self.discord.people.values() if person.name.lower() == name.lower())
        return next(known, None) or self.discord.person(name)

    async def show_what_is_sent(self) -> None:
        mails = posts = 0
        while True:
            for mail in self.mail.sent[mails:]:
                mails += 1
                self._show(f"Mail to {mail.recipient}: {mail.subject}", mail.text, {f"mail-{mails}.eml": mail.data})
            for post in self.discord.posts[posts:]:
                posts += 1
                self._show_post(post, posts)
            await asyncio.sleep(0.1)

    def _show_post(self, post, number: int) -> None:
        heading = f"Discord, for {post.only_for.name} alone" if post.only_for else f"Discord, in {post.channel.name}"
        parts = [post.text, *(embed.get("description", "") for embed in post.body.get("embeds") or [])]
        text = "\n".join([*parts, " ".join(f"[{label}]" for label in post.buttons)])
        for person in self.discord.people.values():
            text = text.replace(person.mention, f"@{person.name}")
        self._show(heading, text, {f"post-{number}-{name}": data for name, data in post.files.items()})

    def _show(self, heading: str, text: str, files: dict[str, bytes]) -> None:
        for name, data in files.items():
            (self.folder / name).write_bytes(data)
        saved = [f"(Saved as {self.folder / name})" for name in files]
        print(f"=== {heading}", indent(text.strip(), "    "), *saved, "", sep="\n", flush=True)


def typed_lines() -> asyncio.Queue[str | None]:
    """None ends them. A signal does too, since Dovecot would outlive a process that was simply killed."""
    loop, lines = asyncio.get_running_loop(), asyncio.Queue()

    def read() -> None:
        with open(0, closefd=False) as keyboard:  # a thread that holds `sys.stdin` would spoil the exit
            for line in keyboard:
                loop.call_soon_threadsafe(lines.put_nowait, line)
        loop.call_soon_threadsafe(lines.put_nowait, None)

    threading.Thread(target=read, daemon=True).start()
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        loop.add_signal_handler(number, lines.put_nowait, None)
    return lines


async def rehearse(folder: Path) -> None:
    lines = typed_lines()
    async with MailServers() as mail, DiscordServer() as discord:
        rehearsal = Rehearsal(folder, mail, discord)
        rehearsal.write_settings()
        print(WELCOME.format(folder=folder), flush=True)
        showing = asyncio.create_task(rehearsal.show_what_is_sent())
        while (line := await lines.get()) is not None:
            if line.strip():
                await rehearsal.take(line)
        showing.cancel()


if __name__ == "__main__":
    logging.getLogger("mail.log").setLevel(logging.ERROR)  # aiosmtpd complains when the bot tries whether it speaks TLS
    with tempfile.TemporaryDirectory(prefix="turntable-") as scratch:
        asyncio.run(rehearse(Path(scratch)))
