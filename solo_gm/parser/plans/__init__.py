"""Reading the player's own plans: the approach, what is named, and what is done to a thing."""
