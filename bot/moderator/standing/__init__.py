"""Standing orders: moves decided beforehand, kept secret, and played when they come due.

`order` says what one is, and `book` holds a player's. `passing`, `buying`, `bidding`, `next_turn` and `running`
have the kinds with their words. `commands` takes and lists them, and `chain` plays them.
"""
