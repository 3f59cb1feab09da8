"""Querulents and Questers, from the Zero Point Information blog (2013)."""
