"""Reading the lines by which players tell their own story: vows, travel and the open table."""
