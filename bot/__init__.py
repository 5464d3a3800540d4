"""Everything that touches people, time and disk."""

from bot.moved import MOVED
from engine.moved import keep_old_paths

keep_old_paths(MOVED)
