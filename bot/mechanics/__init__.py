"""The orders of each module of `engine.mechanics`: its `WORDS`, under the same name."""
