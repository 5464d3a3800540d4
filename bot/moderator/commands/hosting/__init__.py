"""Keeping a table going when people come and go: deputies, replacements, pauses, rewinds and endings."""
