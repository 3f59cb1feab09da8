"""Spells: casting them, their effects and the Oops! table."""
