"""The scene driver: one pure step from a game and a command to the next game."""
