"""Games from and for 18xx.games, and from Rails."""
