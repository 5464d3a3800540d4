"""Handing a letter to the moderator until it is taken."""

import asyncio
import logging
import sqlite3

import discord

from bot.channels.channel import Desk
from bot.channels.discord.api import pauses
from bot.channels.discord.letters import Letter, Unreadable, open_letter
from bot.channels.discord.sender import Sender

log = logging.getLogger(__name__)

TRIES = 5


class Intake:
    def __init__(self, api: discord.Client, sender: Sender, desk: Desk) -> None:
        self._api = api
        self._sender = sender
        self._desk = desk

    async def hand_in(self, letter: Letter) -> None:
        """A full or busy disk is waited out. A message that fails for another reason must not block the next."""
        self._sender.note_origin(letter)
        try:
            message = await open_letter(self._api, letter)
        except Unreadable as reason:
            return await self._sender.remark_once(letter, str(reason))
        if not message.text and not message.files:
            return None
        failures, waits = 0, pauses()
        while failures < TRIES:
            try:
                return await self._desk.receive(message)
            except (sqlite3.OperationalError, OSError) as error:
                log.error("Cannot store %s yet: %s", message.id, error)
            except Exception:
                log.exception("The moderator failed on %s", message.id)
                failures += 1
            await asyncio.sleep(next(waits))
        await self._sender.remark(letter, "Something went wrong on my side, and that was not played. Please try again.")
