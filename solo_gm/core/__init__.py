"""Dice, random streams, events, questions and refusals."""
