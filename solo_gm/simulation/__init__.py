"""Many fights, by the same rules as play, to measure how they go."""
