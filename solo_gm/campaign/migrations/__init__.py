"""Upgrading what an older release stored, as it is read. docs/file-format.md has the steps."""
