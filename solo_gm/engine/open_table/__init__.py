"""The open table: scenes that the player frames, and the GM peoples and runs."""
