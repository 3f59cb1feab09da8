"""What the player can do at any prompt: notes, rolls, the oracle, additions and overrides."""
