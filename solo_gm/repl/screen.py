"""How wide to print."""

import shutil
import sys

NARROWEST, WIDEST = 30, 100


def screen_width() -> int | None:
    """Off a terminal a paragraph stays one line, for whatever reads it to wrap."""
    if not sys.stdout.isatty():
        return None
    return max(NARROWEST, min(shutil.get_terminal_size().columns - 1, WIDEST))
