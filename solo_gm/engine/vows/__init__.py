"""The player's vows: swearing them, their leads, their progress and their close."""
