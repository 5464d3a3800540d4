"""The sentences and prompts of each module of `engine.mechanics`, under the same name."""
