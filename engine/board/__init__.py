"""Hexes, tiles, the track network and stations."""
