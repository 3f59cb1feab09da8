"""Moves that are known by a telling phrase, and need no weighing."""
