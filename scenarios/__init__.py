"""Authored adventures, as TOML."""
