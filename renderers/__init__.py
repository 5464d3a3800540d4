"""Positions and events, turned into pictures and text."""
