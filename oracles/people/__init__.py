"""What people want and fear, and who is to be found in town."""
