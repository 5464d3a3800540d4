"""The ways in and out: Discord, mail and the terminal."""
