"""Importing Markdown notes: pipe tables, HTML tables and lists, named by their headings."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from markdown_it import MarkdownIt

from solo_gm.core.text import counted, excerpt
from solo_gm.tables.importers.drafts import DraftTable, FoundTables, check_limit, dice_in
from solo_gm.tables.importers.grids import Grid, Line, is_line_of_rolls, is_roll_heading
from solo_gm.tables.importers.lists import ListReader
from solo_gm.tables.importers.markup import from_markdown, note_anchor, plain
from solo_gm.tables.importers.pipe_tables import Numbered, block_id, grids_in, runs_in
from solo_gm.tables.importers.rolls import is_roll
from solo_gm.tables.notation import MAX_DEPTH
from solo_gm.tables.ranges import implied_dice, totals

_FRONT_MATTER = re.compile(
    r"---[ \t]*\n(?=[\w\"'#-])(.*?)\n(?:---|\.\.\.)[ \t]*(?:\n|$)", re.DOTALL
)
_QUOTED = re.compile(r"(?: {0,3}> ?)+(?:\[![\w-]+\][+-]? ?)?")
_NOT_A_NAME = re.compile(r"(?i)(category|type|source|tags?|group|page|author|book) ?:")
_CAPTION = re.compile(r"(?i)(\*\*|__)[^*]{1,100}\1:?|\*?table\b.{1,100}")


@dataclass
class _Section:
    headings: list[str]
    lines: Numbered = field(default_factory=list)


@dataclass
class _Candidates:
    """Everything in a note that might be a table, grouped by how sure that is."""

    rolled: list[DraftTable] = field(default_factory=list)
    unnumbered: list[DraftTable] = field(default_factory=list)
    lists: list[DraftTable] = field(default_factory=list)
    grids: int = 0


def read(text: str, name: str) -> FoundTables:
    found, of_lists, each = FoundTables(), FoundTables(), _Candidates()
    front, text = _front_matter(text)
    for section in _sections(text, front.get("title", name)):
        _read_section(section, each, found, of_lists)
    chosen = each.rolled + [draft for draft in each.lists if each.grids and _fits_its_dice(draft)]
    if not each.grids:
        chosen += each.lists
        found.problems += of_lists.problems
    elif passed := len(each.lists) - (len(chosen) - len(each.rolled)):
        fix = 'To have one, give it a title with its die, such as "d6 Rumours".'
        found.notes.append(("", f"passed over {counted(passed, 'list')} in the prose. {fix}"))
    for draft in each.unnumbered:
        wanted = not draft.columns or draft.dice_nearby or any("#^" in a for a in draft.anchors)
        if draft.entries[1:] and (wanted or not each.rolled):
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


def _sections(text: str, title: str) -> Iterator[_Section]:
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
    section: _Section, each: _Candidates, found: FoundTables, of_lists: FoundTables
) -> None:
    runs = list(runs_in(section.lines))
    for at, (rows, lines) in enumerate(runs):
        drafts: list[DraftTable] = []
        if rows:
            before = runs[at - 1][1] if at else []
            caption = _caption(before)
            block = block_id(lines[-1:] + (runs[at + 1][1] if at + 1 < len(runs) else []))
            for grid, headless in grids_in(rows):
                made = _from_grid(grid, headless, each, found)
                for draft in made:
                    apart = (
                        f"{caption} {draft.caption}".strip() if caption and made[1:] else caption
                    )
                    _name(draft, section.headings, apart, _block_id_words(block))
                    draft.separate = bool(draft.columns) and _by_column(before)
                drafts += made
                caption = ""
        else:
            block = block_id([line for line in lines if line[1].strip()][-1:])
            drafts = ListReader(from_markdown, of_lists, prose=True).tables(lines)
            each.lists += drafts
            for draft in drafts:
                _name(draft, section.headings, draft.name.rstrip(":"), _block_id_words(block))
        if drafts and block:
            drafts[-1].anchors.append(note_anchor("", f"^{block}"))


def _name(draft: DraftTable, headings: list[str], title: str, block: str) -> None:
    """Name a table after its heading.

    Its own title is used instead if that names a die, or if there is no heading but the note's
    name.
    """
    draft.caption = title or draft.caption or block
    draft.name = title if title and (not headings[1:] or dice_in(title)) else headings[-1]
    draft.parent = "".join(headings[-2:-1])
    nearby = (dice_in(text) for text in (title, *reversed(headings)))
    draft.dice_nearby = draft.dice_nearby or next(filter(None, nearby), "")
    draft.anchors = [note_anchor("", part) for part in (headings[-1], draft.caption) if part]


def _from_grid(
    lines: list[Line], headless: bool, each: _Candidates, found: FoundTables
) -> list[DraftTable]:
    """Read one grid as tables. Under an empty header, the first row may be the real one."""
    head, first = lines[0], lines[0][0].plain
    is_row = is_roll(first) and not is_line_of_rolls(head)
    if not (body := lines if is_row else lines[1:]):
        found.skip(head[0].place, " ".join(cell.plain for cell in head), "it has no rows.")
        return []
    grid = Grid(None if is_row else head, body, from_markdown, found)
    each.grids += 1
    if rolled := grid.tables():
        each.rolled += rolled
        return rolled
    if headless and not is_roll_heading(first) and not head[0].raw.strip().startswith("**"):
        grid = Grid(None, lines, from_markdown, found)
    each.unnumbered.append(grid.unnumbered())
    return each.unnumbered[-1:]


def _caption(before: Numbered) -> str:
    """The caption just above a table: a line in bold, or one that starts "Table"."""
    lines = [line.strip() for _, line in before if line.strip() and "`dice:" not in line[:8]]
    if not lines or not _CAPTION.fullmatch(lines[-1]):
        return ""
    caption = plain(lines[-1], from_markdown)
    return re.sub(r"(?i)^table ?[-:\u2013\u2014] ?", "", caption).rstrip(":")


def _by_column(before: Numbered) -> bool:
    """Whether the line above says something like "Roll once for each column"."""
    last = next((line for _, line in reversed(before) if line.strip()), "")
    return bool(re.search(r"(?i)\broll\b[^.]{0,60}\b(each|every|per) column", last))


def _block_id_words(block: str) -> str:
    """A block id as words, or "" for a random one that Obsidian made."""
    made_up = re.fullmatch(r"[0-9a-f]{6}", block)
    return "" if made_up else re.sub(r"-|(?<=[a-z])(?=[A-Z])", " ", block)


def _fits_its_dice(draft: DraftTable) -> bool:
    """Whether a list has exactly the rows that the die in its title calls for."""
    if not draft.dice_nearby:
        return False
    if all(rows := [entry.spans or () for entry in draft.entries]) and rows:
        return totals(implied_dice(rows)) == totals(draft.dice_nearby)
    return draft.dice_nearby == f"d{len(draft.entries)}"
