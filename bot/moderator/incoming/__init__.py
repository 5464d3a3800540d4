"""What a message is: its game, its commands, its moves, or the answer to a question."""
