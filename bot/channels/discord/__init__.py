"""Discord, through discord.py. docs/discord.md tells how it looks to a host and to players."""

from bot.channels.discord.channel import DiscordChannel
from bot.channels.discord.doctor import invitation_link

__all__ = ["DiscordChannel", "invitation_link"]
