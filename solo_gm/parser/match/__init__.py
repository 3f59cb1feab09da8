"""Scoring clauses against the offers, and choosing one."""
