"""What the GM brings to a scene of the player's own, and to a visit."""
