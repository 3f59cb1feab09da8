"""Keeping Python's garbage collector from holding up a start or a turn."""

import gc


def collect_seldom() -> None:
    """Starting up makes many objects and no garbage. Looking for some took a fifth of the time."""
    gc.set_threshold(200_000)


def collect_new() -> None:
    """Frees the garbage among what has been made since the last look, and ages the rest."""
    gc.collect(0)


def take_as_old() -> None:
    """Moves every object to the oldest generation, so that the next look need not go over them."""
    gc.freeze()
    gc.unfreeze()
