"""How titles differ: the answers of the 18XX Rules Difference List, and those that the engine plays by."""
