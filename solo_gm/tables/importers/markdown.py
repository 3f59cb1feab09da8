"""Importing Markdown notes: pipe tables, HTML tables and lists, named by their headings."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from markdown_it import MarkdownIt

from solo_gm.core.text import excerpt
from solo_gm.tables.importers.blocks import tables_in
from solo_gm.tables.importers.drafts import DraftTable, FoundTables, check_limit, dice_in
from solo_gm.tables.importers.lists import ListReader
from solo_gm.tables.importers.markup import from_markdown, note_anchor, plain
from solo_gm.tables.importers.pipe_tables import Numbered, as_pipes, block_id, runs_in
from solo_gm.tables.notation import MAX_DEPTH

_FRONT_MATTER = re.compile(
    r"---[ \t]*\n(?=[\w\"'#-])(.*?)\n(?:---|\.\.\.)[ \t]*(?:\n|$)", re.DOTALL
)
_QUOTED = re.compile(r"(?: {0,3}> ?)+(?:\[![\w-]+\][+-]? ?)?")
_NOT_A_NAME = re.compile(r"(?i)(category|type|source|tags?|group|page|author|book) ?:")
_CAPTION = re.compile(r"(?i)(\*\*|__)[^*]{1,100}\1:?|(\*?table\b|: ).{1,100}")


@dataclass
class _Section:
    headings: list[str]
    lines: Numbered = field(default_factory=list)


def read(text: str, name: str) -> FoundTables:
    found, of_lists = FoundTables(), FoundTables()
    front, text = _front_matter(text)
    grids, lists = list[DraftTable](), list[DraftTable]()
    for section in _sections(as_pipes(text), front.get("title", name), found):
        _read_section(section, grids, lists, found, of_lists)
    chosen = [draft for draft in lists if not grids or draft.fits_dice_nearby]
    found.problems += [] if grids else of_lists.problems
    for draft in (each for each in lists if grids and not each.fits_dice_nearby):
        fix = f'To have it, give it a title with its die, such as "d{len(draft.entries)} Rumours".'
        # Bullets among tables are usually prose.
        remarks = found.problems if draft.is_numbered or draft.dice_nearby else found.notes
        remarks.append((draft.place, f"left out the list under {excerpt(draft.name)}. {fix}"))
    rolled = any(draft.is_numbered for draft in grids)
    for draft in grids:
        wanted = not draft.columns or draft.dice_nearby or any("#^" in a for a in draft.anchors)
        if draft.is_numbered or (draft.entries[1:] and (wanted or not rolled)):
            chosen.append(draft)
        else:
            why = "it has no column of rolls. Add one if it is for rolling on."
            found.problem(draft.place, f"left out the table under {excerpt(draft.name)}: {why}")
    for draft in sorted(chosen, key=lambda draft: int(draft.place.split()[-1])):
        draft.credit = front.get("author", "") or front.get("source", "")
        draft.licence = front.get("license", "") or front.get("licence", "")
        found.add(draft)
    return found


def _front_matter(text: str) -> tuple[dict[str, str], str]:
    """Split off YAML front matter. Returns its plain keys, and the text with it blanked."""
    front = _FRONT_MATTER.match(text[:20_000])
    if not front or not re.search(r"(?m)^[\w -]{1,60}:", front[1]):
        return {}, text
    pairs = (line.partition(":") for line in front[1].split("\n"))
    keys = {key.lower(): value.strip(" \"'") for key, _, value in pairs if value.strip(" \"'")}
    return keys, "\n" * front[0].count("\n") + text[front.end() :]


def _sections(text: str, title: str, found: FoundTables) -> Iterator[_Section]:
    """The lines under each heading, less any code."""
    parser = MarkdownIt("commonmark", {"html": False, "maxNesting": 3 * MAX_DEPTH})
    tokens = parser.enable("table").disable(["inline", "reference", "code"]).parse(text)
    check_limit(
        max((token.level for token in tokens), default=0) // 2, MAX_DEPTH, "levels of nesting"
    )
    lines = [_QUOTED.sub("", line, 1) if _QUOTED.match(line) else line for line in text.split("\n")]
    above: dict[int, str] = {0: title}
    position = 0
    for token, inside in zip(tokens, [*tokens[1:], None], strict=False):
        if token.map and token.type == "fence":
            lines[token.map[0] : token.map[1]] = [""] * (token.map[1] - token.map[0])
            if len(re.findall(r"(?m)^\W{0,9}\d", token.content)) > 1:
                fix = "If it is a table, take off the ``` lines."
                found.problem(f"line {token.map[0] + 1}", f"left out a block of code. {fix}")
        elif token.map and inside and token.type == "heading_open":
            if token.markup in "-=" and ("\n" in inside.content or "|" in inside.content):
                continue  # rows with a rule under them
            yield _Section([*above.values()], _between(lines, position, token.map[0]))
            position, level = token.map[1], int(token.tag[1])
            heading = plain(re.sub(r"\{[#:][^{}]*\}$", "", inside.content), from_markdown)
            if heading and not _NOT_A_NAME.match(heading):
                above = {depth: each for depth, each in above.items() if depth < level}
                above[level] = heading.rstrip(":")
    yield _Section([*above.values()], _between(lines, position, len(lines)))


def _between(lines: list[str], start: int, end: int) -> Numbered:
    return list(enumerate(lines[start:end], start + 1))


def _read_section(
    section: _Section,
    grids: list[DraftTable],
    lists: list[DraftTable],
    found: FoundTables,
    of_lists: FoundTables,
) -> None:
    runs = list(runs_in(section.lines))
    for at, (rows, lines) in enumerate(runs):
        before = runs[at - 1][1] if at else []
        if rows:
            block = block_id(lines[-1:] + (runs[at + 1][1] if at + 1 < len(runs) else []))
            grids += (drafts := tables_in(rows, from_markdown, found))
        else:
            block = block_id([line for line in lines if line[1].strip()][-1:])
            lists += (drafts := ListReader(from_markdown, of_lists, prose=True).tables(lines))
        several = drafts[1:] and drafts[1].place == drafts[0].place
        for draft in drafts:
            caption = _caption(before) if rows and draft.place == drafts[0].place else ""
            apart = f"{caption} {draft.caption}".strip() if caption and several else caption
            _name(draft, section.headings, draft.name.rstrip(":") or apart, block)
            draft.separate = bool(draft.columns) and _by_column(before)
        if drafts and block:
            drafts[-1].anchors.append(note_anchor("", f"^{block}"))


def _name(draft: DraftTable, headings: list[str], title: str, block: str) -> None:
    """Name a table after its heading; or its title, if that names a die or there is no heading."""
    words = re.sub(r"^[0-9a-f]{6}$|-|(?<=[a-z])(?=[A-Z])", " ", block)  # none in a random block id
    draft.caption = title or draft.caption or words.strip()
    draft.name = title if title and (not headings[1:] or dice_in(title)) else headings[-1]
    draft.parent = "".join(headings[-2:-1])
    nearby = (dice_in(text) for text in (title, *reversed(headings)))
    draft.dice_nearby = draft.dice_nearby or next(filter(None, nearby), "")
    draft.anchors = [note_anchor("", part) for part in (headings[-1], draft.caption) if part]


def _caption(before: Numbered) -> str:
    """The caption just above a table: a line in bold, or one that starts "Table" or ":"."""
    lines = [line.strip() for _, line in before if line.strip() and "`dice:" not in line[:8]]
    if not lines or not _CAPTION.fullmatch(lines[-1]):
        return ""
    caption = plain(lines[-1], from_markdown)
    return re.sub(r"(?i)^(table)? ?[-:\u2013\u2014] ?", "", caption).rstrip(":")


def _by_column(before: Numbered) -> bool:
    """Whether the line above says something like "Roll once for each column"."""
    last = next((line for _, line in reversed(before) if line.strip()), "")
    return bool(re.search(r"(?i)\broll\b[^.]{0,60}\b(each|every|per) column", last))
