"""One person's own affairs: their games, digest, notes and addresses."""
