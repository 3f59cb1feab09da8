"""The front ends for play: a terminal, a pipe and JSON."""
