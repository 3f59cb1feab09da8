"""The scene driver: from a game and an action to the next game and its events."""
