"""The rules. No clock, no I/O but its own title files, and only seeded chance."""
