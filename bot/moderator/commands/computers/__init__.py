"""Computers at the table: seating them, their moves, their hints, and practice against them."""
