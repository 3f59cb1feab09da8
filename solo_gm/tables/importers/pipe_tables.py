"""Finding the rows and cells of tables among the lines of a Markdown note."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise

from markdown_it.rules_block.table import escapedSplit

from solo_gm.tables.importers.blocks import is_rule
from solo_gm.tables.importers.html_tables import html_rows

Numbered = list[tuple[int, str]]
_BLOCK_ID = re.compile(r"(?:^|(?<=[\s|]))\^([\w-]{1,100})$")
_COLUMN_RULE = re.compile(r" *-{2,}( +-{2,})+ *")
_LONG_RULE = re.compile(r" *--[- ]*")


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
            at + 1 < len(lines) and "|" in lines[at + 1][1] and is_rule(_cells(lines[at + 1][1]))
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


def as_pipes(text: str) -> str:
    """Rewrite Pandoc's tables, ruled with +---+ or with a dash for each column, line for line."""
    lines = re.sub(r"(?m)^ *[+|][-=:]+\+[-=:+|]* *$", "|-|", text).split("\n")
    for at, rule in enumerate(lines):
        if not _COLUMN_RULE.fullmatch(rule[:2000]):
            continue
        edges = list(pairwise([0, *[dash.start() for dash in re.finditer("-+", rule)][1:], None]))
        top = at - 1 if at and lines[at - 1].strip() else at
        boxed = top == at - 1 > 0 and _LONG_RULE.fullmatch(lines[top - 1])
        end = at + 1
        while end < len(lines) and (boxed or lines[end].strip()):
            if _LONG_RULE.fullmatch(lines[end]):
                break
            end += 1
        rows = [[line[a:b].strip() for a, b in edges] for line in lines[top:end]]
        for index in range(len(rows) - 1, at - top + 1, -1):
            if boxed and not rows[index][0]:  # it goes on from the line above
                pairs = zip(rows[index - 1], rows[index], strict=True)
                rows[index - 1 : index + 1] = [f"{a} {b}".strip() for a, b in pairs], [""]
        lines[top:end] = [f"|{'|'.join(row)}|" for row in rows]
        for edge in (top - 1, end):
            if 0 <= edge < len(lines) and _LONG_RULE.fullmatch(lines[edge]):
                lines[edge] = ""
    return "\n".join(lines)


def block_id(lines: Numbered) -> str:
    """Obsidian's ^id for a table, on its last line or just under it."""
    nearest = [line.strip()[-102:] for _, line in lines[:4] if line.strip()][:2]
    return next((named[1] for line in nearest if (named := _BLOCK_ID.search(line))), "")
