"""Everything that touches people, time and disk."""
