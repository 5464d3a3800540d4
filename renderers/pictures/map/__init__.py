"""The map, whole or in part."""
