"""The one place where a message becomes a turn.

`judge` reads the message (`reading`), obeys its `commands`, plays its `moves`, and tells everyone (`audience`).
It writes nothing: `Moderator` commits what it returns.
"""
