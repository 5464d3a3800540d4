"""Slash commands, buttons and autocomplete, each of which Discord wants answered in three seconds."""

import asyncio
import logging
from contextlib import suppress
from typing import Any, cast
from weakref import WeakValueDictionary

import discord
import msgspec
from discord.app_commands import Choice
from msgspec.structs import replace

from bot.channels.channel import Desk
from bot.channels.discord.api import OUTAGES, explain, id_from, patiently
from bot.channels.discord.buttons import pressed
from bot.channels.discord.commands import completions, spelled
from bot.channels.discord.intake import Intake
from bot.channels.discord.letters import Attachment, Letter, Origin, envelope
from bot.channels.discord.poster import INTERACTION_MINUTES
from bot.channels.discord.sender import Sender
from bot.messages import Message
from bot.store.discord import DiscordStore, Sent

log = logging.getLogger(__name__)

SUGGESTION_SECONDS = 2.0
PATIENCE_SECONDS = 60.0


class Interactions:
    def __init__(self, store: DiscordStore, sender: Sender, intake: Intake, desk: Desk) -> None:
        self._store = store
        self._sender = sender
        self._intake = intake
        self._desk = desk
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def handle(self, interaction: discord.Interaction) -> None:
        data = cast(dict[str, Any], interaction.data)
        try:
            match interaction.type:
                case discord.InteractionType.autocomplete:
                    await self._suggest(interaction, data)
                case discord.InteractionType.application_command:
                    await self._command(interaction, data)
                case discord.InteractionType.component:
                    await self._press(interaction, data)
        except (discord.HTTPException, *OUTAGES) as error:
            log.warning("Interaction %s was not answered: %s", interaction.id, explain(error))

    def interrupted(self) -> list[Letter]:
        """What was taken but not yet handed in when the last process died."""
        self._store.forget_interactions(before=id_from(INTERACTION_MINUTES))
        return [msgspec.json.decode(letter, type=Letter) for letter in self._store.waiting_letters()]

    async def resume(self, letter: Letter) -> None:
        await self._hand_in(letter, asyncio.create_task(self._was_deferred(_origin(letter).id)))

    async def _suggest(self, interaction: discord.Interaction, data: dict[str, Any]) -> None:
        message = self._message(interaction, spelled(data))
        typed = message.text if message.game is None else f"game {message.game}: {message.text}"
        orders: list[str] = []
        with suppress(TimeoutError):
            async with asyncio.timeout(SUGGESTION_SECONDS):
                orders = await self._desk.suggest(message.sender, message.place, typed)
        offered = completions(data["name"], orders)
        await interaction.response.autocomplete([Choice(name=order, value=order) for order in offered])

    async def _command(self, interaction: discord.Interaction, data: dict[str, Any]) -> None:
        resolved = data.get("resolved", {})
        names = {
            int(who): resolved.get("members", {}).get(who, {}).get("nick")
            or user.get("global_name")
            or user["username"]
            for who, user in resolved.get("users", {}).items()
        }
        files = [Attachment(f["filename"], f["size"], f["url"]) for f in resolved.get("attachments", {}).values()]
        await self._take(interaction, Letter(self._message(interaction, spelled(data).strip() or "help"), names, files))

    async def _press(self, interaction: discord.Interaction, data: dict[str, Any]) -> None:
        key, number = pressed(data) or ("", 0)
        sent = self._store.notice(key)
        if sent is None or number >= len(sent.orders):
            refusal = "That button no longer works. `/choices` shows what you may do now."
        elif sent.pressers is not None and str(interaction.user.id) not in sent.pressers:
            refusal = "That button is for another player. `/choices` shows what you may do now."
        else:
            message = replace(self._message(interaction, sent.orders[number], sent), typed=False)
            return await self._take(interaction, Letter(message))
        await interaction.response.send_message(refusal, ephemeral=True)

    async def _take(self, interaction: discord.Interaction, letter: Letter) -> None:
        """Discord never sends an interaction again, so it is stored before it is acknowledged."""
        self._store.forget_interactions(before=id_from(INTERACTION_MINUTES))
        if self._store.open_interaction(interaction.id, interaction.token, msgspec.json.encode(letter)):
            await self._hand_in(letter, asyncio.create_task(self._defer(interaction)))

    async def _defer(self, interaction: discord.Interaction) -> bool:
        try:
            await interaction.response.defer(ephemeral=True, thinking=True)
        except (discord.HTTPException, *OUTAGES) as error:
            log.warning("Interaction %s may not have been acknowledged: %s", interaction.id, explain(error))
            return await self._was_deferred(interaction.id)
        return True

    async def _was_deferred(self, interaction: int) -> bool:
        return await patiently(lambda: self._sender.poster.was_deferred(interaction))

    async def _hand_in(self, letter: Letter, deferred: asyncio.Task[bool]) -> None:
        """One person's orders go in as they were given. One that Discord showed as failed is not played."""
        interaction = _origin(letter).id
        async with self._locks.setdefault(letter.message.sender.id, asyncio.Lock()):
            if await deferred:
                await self._intake.hand_in(letter)
            self._store.drop_letter(interaction)
        if deferred.result():
            await asyncio.sleep(PATIENCE_SECONDS)
            if self._store.unanswered(interaction):
                await self._sender.remark(letter, "Your message arrived. The answer is delayed; do not send it again.")

    def _message(self, interaction: discord.Interaction, text: str, answers: Sent | None = None) -> Message:
        origin = Origin(True, interaction.channel_id or 0, interaction.id)
        return envelope(self._store, origin, interaction.user, text, interaction.guild_id is None, answers)


def _origin(letter: Letter) -> Origin:
    origin = Origin.parse(letter.message.reply_via)
    assert origin
    return origin
