"""Reading lists as tables: numbered, bulleted or bare, with titles between them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby, pairwise

from solo_gm.core.text import excerpt
from solo_gm.tables.importers.drafts import DraftRow, DraftTable, FoundTables, check_limit, dice_in
from solo_gm.tables.importers.markup import Reader, plain
from solo_gm.tables.importers.rolls import (
    consecutive_share,
    is_range,
    is_roll,
    read_rolls,
    spans_in,
)
from solo_gm.tables.ranges import totals
from solo_gm.tables.table import MAX_ROWS

_BULLET = re.compile(r"[-*+\u2013\u2022\u25e6\u25aa\u00b7](?:\s+|$)(?:\[[ xX]\]\s+)?")
_NUMBER = re.compile(
    r"""(?P<bold>[*_]{0,2})[(\[]?
        (?P<roll>\d{1,12}(?:(?:\ ?(?:[-\u2013\u2014]|to)\ ?|,\ ?)\d{1,12}(?![\w'])){0,20}
                 (?:\+|-(?=[:*])|\ or\ (?:less|more|lower|higher))?)
        (?P<mark>[.):\]]{0,2})(?P<shut>[*_]{0,2})(?P<late>[.:]?)
        (?:\s{1,40}(?P<dash>[-\u2013\u2014\u2022:=|])(?=\s)|(?=\s|$)|(?<=[.):\]])(?=[^\W\d]))""",
    re.VERBOSE,
)
_RULE = re.compile(r"([-=_*~] ?)\1*[-=_*~ ]{2,}")
_TITLE = re.compile(r"#{1,6} ?(?P<a>[^\s#].*)|\[(?P<b>[^\[\]]+)\]|={2,}(?P<c>[^=]+)=*")


@dataclass
class _Line:
    number: int
    indent: int
    text: str  # after any bullet
    bulleted: bool
    spaced: bool  # a blank line comes before it
    roll: str = ""
    rest: str = ""  # after the roll
    marked: bool = False  # the roll has a stop or the like after it
    under: list["_Line"] = field(default_factory=list)

    @property
    def place(self) -> str:
        return f"line {self.number}"


def _lines(numbered: list[tuple[int, str]]) -> Iterator[_Line]:
    spaced = True
    for number, raw in numbered:
        if text := raw.strip():
            bullet = None if _RULE.fullmatch(text[:200]) else _BULLET.match(text)
            indent = len(raw.expandtabs(4).rstrip()) - len(text.expandtabs(4))
            line = _Line(
                number, indent, text[bullet.end() if bullet else 0 :], bool(bullet), spaced
            )
            if (roll := _NUMBER.match(line.text)) and is_roll(roll["roll"]):
                reopened = "" if roll["shut"] else roll["bold"]
                line.roll, line.rest = roll["roll"], reopened + line.text[roll.end() :].strip()
                line.marked = any(roll[name] for name in ("mark", "shut", "late", "dash"))
            yield line
        spaced = not text


def _are_numbered(lines: list[_Line]) -> bool:
    """Whether the numbers that start these lines are rolls, unlike the 3 of "3 goblins"."""
    rolls = [line for line in lines if line.roll and (line.rest or line.marked)]
    sure = sum(line.marked or is_range(line.roll) for line in rolls)
    return len(rolls) > 1 and (
        2 * sure > len(rolls) or consecutive_share([line.roll for line in rolls]) > 0.5
    )


def _are_short(lines: list[_Line]) -> bool:
    """Whether the lines are a list without bullets: unspaced, and a few words each."""
    return len(lines) > 3 and all(
        re.fullmatch(r"[^\W_][^:]{0,39}(?<![.,!?])", line.text) and not (at and line.spaced)
        for at, line in enumerate(lines)
    )


def _are_wrapped(lines: list[_Line]) -> bool:
    """Whether sentences run on from one long line to the next."""
    broken = sum(
        len(line.text) > 55 and line.text[-1] not in ".!?" and after.text[:1].islower()
        for line, after in pairwise(lines)
    )
    return 3 * broken >= len(lines) and lines[0].text[:1].isupper()


def _starts_again(line: _Line, items: list[_Line]) -> bool:
    """Whether the line's roll restarts the numbering of the items."""
    first, this = (spans_in(each.roll) for each in (items[0], line))
    return bool(first and this and 0 < this[0][0] <= max(first[0][0], 1))


class ListReader:
    """Finds the lists in some lines.

    With `prose`, as in Markdown, other lines are ignored. Without it, each one is reported.
    """

    def __init__(self, read: Reader, found: FoundTables, prose: bool) -> None:
        self.read, self.found, self.prose = read, found, prose

    def tables(self, numbered: list[tuple[int, str]]) -> list[DraftTable]:
        """A table for each list, named by its title line if it has one."""
        drafts: list[DraftTable] = []
        for title, lines in self._sections(list(_lines(numbered))):
            loose = [line for line in lines if not line.bulleted]
            rolls = _are_numbered(loose) and (
                self.prose or 3 * sum(bool(x.roll) for x in loose) > len(loose)
            )
            if rolls or len(lines) - len(loose) > (0 if self.prose else len(lines) // 3):
                drafts += self._marked_lists(title, lines, rolls)
            elif self.prose and _are_short(lines):
                drafts.append(self._draft(title, lines, False))
            elif not self.prose and _are_wrapped(lines):
                self.found.skip(
                    lines[0].place, lines[0].text, "it reads as prose. Number its rows."
                )
            elif not self.prose:
                drafts += self._bare_lists(title, lines)
        return drafts

    def _sections(self, lines: list[_Line]) -> Iterator[tuple[str, list[_Line]]]:
        """Split the lines at horizontal rules and at marked titles."""
        title, section = "", list[_Line]()
        for line in lines:
            marked = None if self.prose or line.bulleted else _TITLE.fullmatch(line.text[:300])
            ruled = _RULE.fullmatch(line.text[:200])
            if not (marked or ruled) or (marked and line.text[1:2].isdigit()):
                section.append(line)
                continue
            last = section[-1] if section else None
            underlined = last and last.spaced and not (line.spaced or last.bulleted or last.roll)
            named = section.pop().text if ruled and underlined else ""
            if marked and last and underlined and dice_in(last.text):
                named = section.pop().text  # what follows a title with dice only describes it
            elif marked:
                named = marked["a"] or marked["b"] or marked["c"]
            if section:
                yield title, section
                title = ""
            title, section = named or title, []
        if section:
            yield title, section

    def _marked_lists(self, title: str, lines: list[_Line], rolls: bool) -> Iterator[DraftTable]:
        """Read the lists whose items have bullets or numbers."""
        items: list[_Line] = []
        between: list[_Line] = []
        for line in lines:
            if not (line.bulleted or (rolls and line.roll)):
                if items and not between and line.indent > items[-1].indent + 1:
                    items[-1].under.append(line)
                else:
                    between.append(line)
                continue
            beneath = items and not between and line.indent > items[0].indent + 1
            if beneath and (line.bulleted or not consecutive_share([items[-1].roll, line.roll])):
                items[-1].under.append(line)
                continue
            if items and self._starts_new_list(items, between, line):
                if self.prose or not between[1:] or between[0].spaced:
                    yield from self._tables_of(title, items)
                else:
                    self._join_to_item(items[-1], between[:-1])
                    yield from self._tables_of(title, items)
                    between = between[-1:]
                title, items = "", []
            if not items:
                title = self._title(between) or title
            else:
                self._join_to_item(items[-1], between)
            items.append(line)
            between = []
        self._join_to_item(items[-1], between)
        yield from self._tables_of(title, items)

    def _starts_new_list(self, items: list[_Line], between: list[_Line], line: _Line) -> bool:
        """Whether `line` starts a new list after `items`."""
        if line.roll and not line.bulleted and not items[0].bulleted:
            all_ones = items[-1].roll == line.roll
            return _starts_again(line, items) and bool(between or (line.spaced and not all_ones))
        wrapped = self.prose and between and not any(each.spaced for each in (*between, line))
        titled = between and (not wrapped or between[-1].text[:1].isupper())
        return bool(titled) or (line.spaced and line.bulleted != items[0].bulleted)

    def _join_to_item(self, item: _Line, lines: list[_Line]) -> None:
        """Join the lines after an item to it, up to the first blank line."""
        going_on = True
        for line in lines:
            going_on = going_on and not line.spaced and not re.fullmatch(r"\^[\w-]+", line.text)
            if going_on:
                item.under.append(line)
            if going_on and not self.prose:
                self.found.problem(line.place, f"{excerpt(line.text)} is joined to the row above.")
            elif not self.prose:
                self.found.skip(line.place, line.text, "it has no number or bullet.")

    def _title(self, lines: list[_Line]) -> str:
        """Choose a list's title from the lines above it."""
        if self.prose:
            last = plain(lines[-1].text, self.read) if lines else ""
            return last if len(last) <= 80 and (dice_in(last) or not last.endswith(".")) else ""
        named = next((line for line in reversed(lines) if dice_in(line.text)), None)
        header = named and len(named.text.split()) <= 2 and named is not lines[0]
        title = lines[0] if lines and (header or not named) else named
        for line in lines:
            if line is not title and line is not named:
                self.found.notes.append((line.place, f"{excerpt(line.text)} is not read as a row."))
        dice = dice_in(named.text) if named and header else ""
        return f"{title.text} ({dice})" if title and dice else title.text if title else ""

    def _tables_of(self, title: str, items: list[_Line]) -> Iterator[DraftTable]:
        """Make a table of the items, or a table under each if they form an outline."""
        if all(item.bulleted and sum(x.bulleted for x in item.under) > 1 for item in items):
            for item in items:  # an outline, whose items are the titles
                yield from self._marked_lists(item.text, item.under, _are_numbered(item.under))
        elif items[1:] or title or not self.prose:
            numbered = _are_numbered(items) and 2 * sum(bool(x.roll) for x in items) > len(items)
            yield self._draft(title, items, numbered)

    def _bare_lists(self, title: str, lines: list[_Line]) -> Iterator[DraftTable]:
        """Read the lists whose items have no bullets or numbers."""
        starts = [at for at, line in enumerate(lines) if line.spaced or at == 0]
        blocks = [lines[at:end] for at, end in zip(starts, [*starts[1:], None], strict=True)]
        few_in_capitals = sum(line.text.isupper() for line in lines) <= len(blocks)
        items: list[_Line] = []
        for at, block in enumerate(blocks):
            after = blocks[at + 1] if at + 1 < len(blocks) else []
            alone = at == 0 and not title and not block[1:] and len(after) > 1
            if alone or _is_title(block[0].text, len(block[1:] or after), few_in_capitals):
                if items:
                    yield self._draft(title, items, False)
                title, items = block[0].text, block[1:]
                self.found.notes.append((block[0].place, f"{excerpt(title)} is read as a title."))
                continue
            if len(block) > 2 and len(items) > 2 and len(blocks[at - 1]) > 2:
                fix = "If it is the title of another table, put # before it."
                self.found.problem(
                    block[0].place, f"{excerpt(block[0].text)} is read as a row. {fix}"
                )
            items += block
        if items[1:] or (items and title):
            yield self._draft(title, items, False)
        elif items:
            self.found.notes.append((items[0].place, f"{excerpt(items[0].text)} is not a row."))

    def _draft(self, title: str, items: list[_Line], numbered: bool) -> DraftTable:
        check_limit(len(items), MAX_ROWS, "rows in one table")
        name = plain(title, self.read)
        draft = DraftTable(name, items[0].place, dice_nearby=dice_in(name))
        texts = [
            _item_text(item.rest if numbered and item.roll else item.text, item) for item in items
        ]
        counted = numbered and len({item.roll for item in items}) > 1  # Markdown allows 1. 1. 1.
        typed = [(item.place, item.roll, text) for item, text in zip(items, texts, strict=True)]
        rolls = read_rolls(typed, self.found) if counted else [None] * len(items)
        for (place, _, text), spans in zip(typed, rolls, strict=True):
            if (spans or (text and not counted)) and self.found.fits(place, text):
                draft.entries.append(DraftRow(place, spans, [self.read(text)]))
        return draft


def _is_title(text: str, rows: int, few_in_capitals: bool) -> bool:
    """Whether a bare line is the title of the `rows` lines under it.

    "d6 Weather" above six lines is a title, but "d6 goblins" may well be a row.
    """
    dice = dice_in(text)
    fits = dice and sum(high - low + 1 for low, high in totals(dice)) == rows
    ends = text.endswith(":") or (dice and text.endswith(("...", "\u2026", f"({dice})")))
    return rows > 1 and bool(fits or ends or (few_in_capitals and text.isupper() and len(text) > 3))


def _item_text(text: str, item: _Line) -> str:
    """An item's text with its wrapped lines, and with its sub-list in brackets."""
    parts = [text]
    for listed, lines in groupby(item.under, key=lambda line: line.bulleted or line.marked):
        texts = [line.text for line in lines]
        parts.append(f"({'; '.join(texts)})" if listed else " ".join(texts))
    return " ".join(parts)
