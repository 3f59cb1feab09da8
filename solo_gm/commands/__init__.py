"""Answering a line, and the commands about the game: help, undo, map and the rest."""
