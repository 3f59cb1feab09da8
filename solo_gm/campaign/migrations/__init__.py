"""Upgrading what an older release stored, as it is read. docs/journal.md says how to add a step."""
