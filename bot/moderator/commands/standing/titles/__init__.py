"""What standing orders need to know of one title, and the orders that only it has."""
