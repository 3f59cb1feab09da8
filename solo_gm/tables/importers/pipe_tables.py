"""Finding the rows and cells of tables among the lines of a Markdown note."""

import re
from collections.abc import Iterator
from itertools import groupby

from markdown_it.rules_block.table import escapedSplit

from solo_gm.tables.importers.drafts import dice_in
from solo_gm.tables.importers.grids import Line, is_line_of_rolls, line_of
from solo_gm.tables.importers.html_tables import html_rows
from solo_gm.tables.importers.markup import from_markdown
from solo_gm.tables.importers.rolls import consecutive_share

Numbered = list[tuple[int, str]]
_BLOCK_ID = re.compile(r"(?:^|(?<=[\s|]))\^([\w-]{1,100})$")
_RULE_CELL = re.compile(r"\s*:?-+:?\s*")


def runs_in(lines: Numbered) -> Iterator[tuple[list[tuple[int, list[str]]], Numbered]]:
    """Split lines into runs of table and of text. Yields each run's rows, and its lines.

    A run of text has no rows. The cells come from the source, since a Markdown parser drops any
    that the header lacks, and ends a table at a blank line.
    """
    kinds: list[str] = []
    in_html = False
    for at, (_, line) in enumerate(lines):
        in_html = in_html or line.lstrip().lower().startswith("<table")
        piped = "|" in line and len(_cells(line)) > 1 - line.lstrip().startswith("|")
        ruled = (
            at + 1 < len(lines) and "|" in lines[at + 1][1] and _is_rule(_cells(lines[at + 1][1]))
        )
        going_on = kinds[-1:] == ["pipes"]
        if in_html:
            kinds.append("html")
        elif piped and (ruled or going_on or line.lstrip().startswith("|")):
            kinds.append("pipes")
        else:
            next_is_row = at + 1 < len(lines) and lines[at + 1][1].lstrip().startswith("|")
            kinds.append("pipes" if going_on and not line.strip() and next_is_row else "text")
        in_html = in_html and "</table" not in line.lower()
    for kind, pairs in groupby(zip(kinds, lines, strict=True), key=lambda pair: pair[0]):
        run = [line for _, line in pairs]
        if kind == "html":
            yield html_rows("\n".join(line for _, line in run), run[0][0]), run
        else:
            yield [(number, _cells(line)) for number, line in run if kind == "pipes"], run


def _cells(line: str) -> list[str]:
    text = line.strip()
    if block := _BLOCK_ID.search(text[-102:]):
        text = text[: -len(block[0])].rstrip()
    # The pipe in [[Note|label]] is seldom escaped, and is never meant to part two cells.
    text = re.sub(r"\[\[[^\[\]]{1,300}\]\]", lambda m: re.sub(r"\\?\|", r"\\|", m[0]), text)
    cells = escapedSplit(text)
    return cells[text.startswith("|") : len(cells) - (not cells[-1])]


def _is_rule(cells: list[str]) -> bool:
    return bool(cells) and all(_RULE_CELL.fullmatch(cell[:1000].strip()) for cell in cells)


def grids_in(rows: list[tuple[int, list[str]]]) -> Iterator[tuple[list[Line], bool]]:
    """Split a run's rows into grids, and say of each whether its header was empty.

    Rules and blank rows are dropped. A header part of the way down starts another grid.
    """
    lines: list[Line] = []
    headless = False
    for at, (number, cells) in enumerate(rows):
        after = rows[at + 1][1] if at + 1 < len(rows) else []
        ruled = _is_rule(after) and any("--" in cell or ":" in cell for cell in after)
        rule = _is_rule(cells) and (at == 1 or any("--" in cell or ":" in cell for cell in cells))
        line = [] if rule else line_of(number, cells, from_markdown)
        first = line[0].plain if line else ""
        again = (
            lines and dice_in(first) and dice_in(lines[0][0].plain) and not is_line_of_rolls(line)
        )
        going_on = again and after and consecutive_share([lines[-1][0].plain, after[0].strip(" *")])
        if going_on:
            continue
        if lines and (ruled or again):
            yield lines, headless
            lines = []
        if ruled:
            headless = not any(cell.plain for cell in line)
        if any(cell.plain for cell in line):
            lines.append(line)
    if lines:
        yield lines, headless


def block_id(lines: Numbered) -> str:
    """Obsidian's ^id for a table, on its last line or just under it."""
    nearest = [line.strip()[-102:] for _, line in lines[:4] if line.strip()][:2]
    return next((named[1] for line in nearest if (named := _BLOCK_ID.search(line))), "")
