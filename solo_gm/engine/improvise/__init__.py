"""Rulings on actions that the adventure does not list."""
