"""Help for a player: making a run of a few words, and advice on track."""
