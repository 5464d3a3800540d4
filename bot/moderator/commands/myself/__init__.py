"""One person's own affairs: their games, notes and addresses."""
