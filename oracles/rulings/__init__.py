"""How the GM rules on the player's own plans."""
