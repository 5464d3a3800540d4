"""The commands and their arguments, a file for each group. Their work is imported inside them, for a quick `--help`."""
