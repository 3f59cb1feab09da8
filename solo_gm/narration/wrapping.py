"""Word wrapping, by the columns that text takes in a terminal."""

from functools import cache
from typing import TYPE_CHECKING

from rich.cells import cell_len

if TYPE_CHECKING:
    from rich.console import Console


def wrap(text: str, width: int | None, first: str = "", rest: str = "") -> list[str]:
    """Break one line of text into rows, with the prefix `first` on one and `rest` on the others.

    A word too long for a row is split. With no width, the text stays on one row.
    """
    if width is None or cell_len(first + text) <= width:
        return [first + text]
    from rich.text import Text  # only now, as play with no width never needs it

    rows = Text(text).wrap(_console(), max(2, width - len(rest)), overflow="fold")
    return [(rest if at else first) + row.plain.rstrip() for at, row in enumerate(rows)]


@cache
def _console() -> "Console":
    from rich.console import Console

    return Console()
