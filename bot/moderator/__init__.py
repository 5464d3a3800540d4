"""The one place where a message becomes a turn.

`judge` reads the message (`incoming`), obeys its `commands`, plays its moves and any `standing` orders, and tells
everyone (`notices`). It writes nothing: `Moderator` commits what it returns.
"""
