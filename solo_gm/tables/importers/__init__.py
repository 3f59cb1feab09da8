"""Importing tables from other programs' formats."""
