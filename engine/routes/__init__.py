"""What a run may do, what it earns, and the best run."""
