"""Positions and events, turned into pictures and text."""

from engine.moved import keep_old_paths
from renderers.moved import MOVED

keep_old_paths(MOVED)
