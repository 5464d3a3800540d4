"""What the bot needs of a title, in a folder named like the engine's. Each module is optional.

`orders` has its `WORDS`, `records` its `READER` and `WRITER` for 18xx.games, and `standing` its standing orders.
`commands` is loaded for every title, since a message is cut into commands before its game is known. So it imports the
rest of its title only within a command.
"""
