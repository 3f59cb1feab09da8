"""The model of an adventure, its reader and its checker."""
