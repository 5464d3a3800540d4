"""Rules that several titles have and 1830 has not."""
