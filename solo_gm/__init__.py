"""A game master for one player, in the terminal."""
