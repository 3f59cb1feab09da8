"""Random tables, the player's library of them, and the yes/no oracle."""
