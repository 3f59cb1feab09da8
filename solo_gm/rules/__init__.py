"""The rulebooks, and the protocol through which the scene driver reaches them."""
