"""What the bot needs of a title, in a folder named like the engine's. Each module is optional.

`orders` has its `WORDS`, `records` its `READER` and `WRITER` for 18xx.games, and `standing` its standing orders.
"""
