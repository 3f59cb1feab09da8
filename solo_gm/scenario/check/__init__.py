"""Checking an adventure before it is played."""
