"""The people at a game: their seats, what they propose, and who is awaited."""
