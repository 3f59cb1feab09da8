"""The wording of events."""
