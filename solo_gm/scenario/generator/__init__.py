"""Builds a Scenario from a plot, a country and what the world remembers."""
