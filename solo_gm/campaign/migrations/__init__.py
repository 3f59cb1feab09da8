"""Upgrading what an older release stored, as it is read. docs/architecture.md has the steps."""
