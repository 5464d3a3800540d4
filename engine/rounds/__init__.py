"""Auctions, the stock round and the operating round, each an ordered list of small steps."""
