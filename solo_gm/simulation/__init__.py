"""Simulated fights, adventures and campaigns, played by the same rules as real ones."""
