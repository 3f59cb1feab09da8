"""Quarrel + Fable, adapted from the game by Sean F. Smith (CC BY 4.0)."""
