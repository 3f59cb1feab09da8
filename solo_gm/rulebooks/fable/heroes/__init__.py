"""Heroes: making them, their scores, skills and weapons, and Advancement."""
