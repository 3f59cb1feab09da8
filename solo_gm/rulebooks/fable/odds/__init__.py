"""The chances of winning a fight, estimated and exact."""
