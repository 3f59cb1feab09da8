"""The rulebooks, a folder each, and the protocols through which the rest reaches them."""
