"""The rules. No clock, no I/O but its own title files, and only seeded chance."""

from engine.moved import MOVED, keep_old_paths

keep_old_paths(MOVED)
