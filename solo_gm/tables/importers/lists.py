"""Reading lists as tables: numbered, bulleted or bare, with titles between them.

Each line is marked as starting a row or not. Those that do not are the rest of the row above, or
the title of the list below, which starts where the numbering does.
"""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import groupby, pairwise, takewhile

from solo_gm.core.text import excerpt
from solo_gm.tables.importers.drafts import DraftRow, DraftTable, FoundTables, check_limit, dice_in
from solo_gm.tables.importers.markup import Reader, plain
from solo_gm.tables.importers.rolls import (
    consecutive_share,
    follows,
    is_range,
    is_roll,
    read_rolls,
    starts_again,
)
from solo_gm.tables.importers.weights import weigh
from solo_gm.tables.ranges import count_of_totals
from solo_gm.tables.table import MAX_ROWS

_BULLET = re.compile(r"[-*+\u2013\u2022\u25e6\u25aa\u00b7](?:\s+|$)(?:\[[ xX]\]\s+)?")
_NUMBER = re.compile(
    r"""(?P<bold>[*_]{0,2})[(\[]?
        (?P<roll>(?:[-+\u2212](?=\d+(?:[.):*]|\ to\ )))?\d{1,12}
                 (?:(?:\ ?[-\u2013\u2014~\u301c]\ ?|\ [^\W\d]{1,7}\ (?=\d+[.):*])|\ to\ -?|,\ ?)
                    \d{1,12}(?![\w'])){0,20}
                 (?:\+|-(?=[:*])|\ or\ (?:less|more|lower|higher))?)
        (?P<mark>[.):\]\uff1a\u3001]{0,2})(?P<shut>[*_]{0,2})(?P<late>[.:]?)
        (?:\s{1,40}(?P<dash>[-\u2013\u2014\u2022:=|])(?=\s)|(?=\s|$)
           |(?<=[.):\]\uff1a\u3001])(?!\d)|(?<=[):])(?=\d+d\d))""",
    re.VERBOSE,
)
_BEFORE_A_NUMBER = re.compile(r"(?<=\S)\s+(?=[*_(\[]{0,3}\d)")
_CODE = re.compile(r"^(:\w|\.\. |\\\w|//|</|[}\]]|[\w.]+ = )|([{\[]|\);)$")
_SHARE = re.compile(r"^([\d.]{1,9} ?%)[ :-]+|[ ,:(-]{1,4}([\d.]{1,9} ?%)\)?$")
_RULE = re.compile(r"([-=_*~] ?)\1*[-=_*~ ]{2,}")
_TITLE = re.compile(r"#{1,6} ?(?P<a>[^\s#].*)|\[(?P<b>[^\[\]]+)\]|={2,}(?P<c>[^=]+)=*")


@dataclass
class _Line:
    place: str
    indent: int
    text: str  # after any bullet
    bulleted: bool
    spaced: bool  # a blank line comes before it
    roll: str = ""
    rest: str = ""  # after the roll
    marked: bool = False  # the roll is a range, or has a stop or the like after it
    starts_row: bool = False
    under: list["_Line"] = field(default_factory=list)

    def __post_init__(self) -> None:
        if (roll := _NUMBER.match(self.text)) and is_roll(roll["roll"]):
            reopened = "" if roll["shut"] else roll["bold"]
            self.roll, self.rest = roll["roll"], reopened + self.text[roll.end() :].strip()
            self.marked = any(roll.group("mark", "shut", "late", "dash")) or is_range(self.roll)

    @property
    def look(self) -> tuple[bool, bool]:
        return self.marked, self.rest[:1].islower() and not self.marked


def _lines(numbered: list[tuple[int, str]]) -> Iterator[_Line]:
    spaced = True
    for number, raw in numbered:
        if text := raw.strip():
            bullet = None if _RULE.fullmatch(text[:200]) else _BULLET.match(text)
            indent = len(raw.expandtabs(4).rstrip()) - len(text.expandtabs(4))
            rest = text[bullet.end() if bullet else 0 :]
            yield _Line(f"line {number}", indent, rest, bool(bullet), spaced)
        spaced = not text


def _later_rows(line: _Line) -> Iterator[tuple[_Line, _Line, bool]]:
    """Each way to cut a line into two numbered rows, and whether a wide gap parts them."""
    for gap in _BEFORE_A_NUMBER.finditer(line.text[:300]):
        left = replace(line, text=line.text[: gap.start()])
        right = _Line(line.place, line.indent, line.text[gap.end() :], line.bulleted, False)
        if left.rest and right.rest and (gap[0] != " " or left.look == right.look):
            yield left, right, gap[0] != " "


def _in_one_column(lines: list[_Line]) -> list[_Line]:
    """Unfold numbered lines whose numbering goes on in further columns: "1 Goblin  11 Orc"."""
    rows, cuts = [*lines], 0
    while cut := next(
        (each for each in _later_rows(rows[cuts]) if follows(rows[-1].roll, each[1].roll)), None
    ):
        rows[cuts], cuts = cut[0], cuts + 1
        rows.append(cut[1])
    return rows if cuts > max(1, len(lines) // 2) else lines


def _have_two_columns(lines: list[_Line]) -> bool:
    """Whether a second numbering runs down or across the first lines, after a wide gap."""
    later = [[row.roll for _, row, wide in _later_rows(line) if wide] for line in lines[:3]]
    return len(later) > 1 and all(
        any(follows(roll, after) for roll in above for after in [line.roll, *below])
        for (above, below), line in zip(pairwise(later), lines[1:], strict=False)
    )


def _are_numbered(lines: list[_Line]) -> bool:
    """Whether the numbers that start these lines are rolls, unlike the 2 of "2 goblins"."""
    numbered = [line for line in lines if line.roll and (line.rest or line.marked)]
    rolls = [roll for roll, _ in groupby(line.roll for line in numbered)]
    from_one = any(starts_again("1", roll) for roll in rolls[:2])
    if consecutive_share(rolls) > (0.5 if from_one else 0.7) and (from_one or len(rolls) > 3):
        return True
    return 2 * sum(line.marked for line in numbered) > len(numbered) > 1


def _mark_numbered_rows(lines: list[_Line]) -> None:
    """A number starts a row if it looks like the others, or if the numbering needs it."""
    numbered, last = [line for line in lines if line.roll and not line.bulleted], "0"
    usual = Counter(line.look for line in numbered).most_common(1)[0][0]
    for line, after in zip(numbered, [*(x.roll for x in numbered[1:]), ""], strict=True):
        due, spare = follows(last, line.roll) or follows(line.roll, after), follows(last, after)
        if line.marked or (due or not spare if line.look == usual else due and not spare):
            line.starts_row, last = True, line.roll


def _mark_bare_rows(lines: list[_Line]) -> None:
    """Every line is a row, unless it heads a paragraph and looks like a title."""
    lines[0].spaced = True
    starts = [at for at, line in enumerate(lines) if line.spaced or line.text[-1:] == ":"]
    sizes = [end - at for at, end in pairwise([*starts, len(lines)])]
    few_in_capitals = sum(line.text.isupper() for line in lines) <= len(starts)
    for line in lines:
        line.starts_row = True
    for at, size, next_size in zip(starts, sizes, [*sizes[1:], 0], strict=True):
        text, rows, dice = lines[at].text, size - 1 or next_size, dice_in(lines[at].text)
        # "d6 Weather" above six lines is a title, but "d6 goblins" may well be a row.
        fits = dice and count_of_totals(dice) == rows
        ends = text.endswith(":") or (dice and text.endswith(("...", "\u2026", f"({dice})")))
        loud = few_in_capitals and text.isupper() and len(text) > 3
        if rows > 1 and lines[at + 1 : at + 2]:
            set_off = (at, size) == (0, 1) or lines[at + 1].indent > lines[at].indent + 1
            lines[at].starts_row = not (fits or ends or loud or set_off)
    for line in lines:
        line.indent = 0


def _are_short(lines: list[_Line]) -> bool:
    """Whether the lines are a list without bullets: unspaced, and none a sentence."""
    return len(lines) > 3 and all(
        re.fullmatch(r"[^\W_][^:]{0,99}(?<![.,!?])", line.text) and not (at and line.spaced)
        for at, line in enumerate(lines)
    )


def _are_no_list(lines: list[_Line]) -> bool:
    """Whether many of the lines are code, or sentences that run on from one to the next."""
    code = sum(bool(_CODE.search(line.text[:500])) for line in lines)
    broken = sum(
        len(line.text) > 55 and line.text[-1] not in ".!?" and _runs_on(after)
        for line, after in pairwise(lines)
    )
    return 3 * (code + (broken if lines[0].text[:1].isupper() else 0)) >= len(lines)


class ListReader:
    """Finds the lists in some lines.

    With `prose`, as in Markdown, other lines are ignored. Without it, each one is reported.
    """

    def __init__(self, read: Reader, found: FoundTables, prose: bool) -> None:
        self.read, self.found, self.prose = read, found, prose

    def tables(self, numbered: list[tuple[int, str]]) -> list[DraftTable]:
        """A table for each list, named by its title line if it has one."""
        drafts: list[DraftTable] = []
        for title, lines in self._sections(self._unfolded(_lines(numbered))):
            loose = [line for line in lines if not line.bulleted]
            for line in lines:
                line.starts_row = line.bulleted
            enough = self.prose or 8 * sum(bool(line.roll) for line in loose) > len(loose)
            if enough and _are_numbered(loose):
                _mark_numbered_rows(lines)
            elif len(lines) - len(loose) <= (0 if self.prose else len(lines) // 3):
                if not self.prose and _are_no_list(lines):
                    why = "it reads as prose or code. If it is a table, number its rows."
                    self.found.skip(lines[0].place, lines[0].text, why)
                    continue
                if self.prose and not _are_short(lines):
                    continue
                _mark_bare_rows(lines)
            drafts += self._lists(title, lines)
        return drafts

    def table_of(self, rows: list[tuple[str, str]]) -> DraftTable:
        """One table, from the place and the text of each row."""
        return self._draft("", [_Line(place, 0, text, True, False) for place, text in rows])

    def _unfolded(self, lines: Iterator[_Line]) -> list[_Line]:
        """The lines, with each numbered list in one column. Reports one that cannot be."""
        unfolded: list[_Line] = []
        for _, run in groupby(lines, key=lambda line: bool(line.roll)):
            unfolded += (rows := _in_one_column([*run]))
            if _have_two_columns(rows):
                fault = f"{excerpt(rows[0].text)} looks like two rows, but is read as one."
                self.found.problem(rows[0].place, f"{fault} Put each on a line of its own.")
        return unfolded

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

    def _lists(self, title: str, lines: list[_Line]) -> Iterator[DraftTable]:
        items, between = list[_Line](), list[_Line]()
        for line in lines:
            beneath = items and not between and line.indent > items[0].indent + 1
            if beneath and (line.bulleted or not follows(items[-1].roll, line.roll)):
                items[-1].under.append(line)
            elif not line.starts_row:
                between.append(line)
            else:
                if items and self._starts_list(items, between, line):
                    items[-1].under += (rest := [*takewhile(_runs_on, between[:-1])])
                    yield from self._tables_of(title, items)
                    title, items, between = "", [], between[len(rest) :]
                if items:
                    self._join(items, between, line)
                else:
                    title = self._title(between) or title
                items.append(line)
                between = []
        if items:
            self._join(items, between, None)
            yield from self._tables_of(title, items)

    def _starts_list(self, items: list[_Line], between: list[_Line], line: _Line) -> bool:
        if line.roll and items[0].roll and not line.bulleted and (line.marked or line.rest):
            parted = between or (line.spaced and items[-1].roll != line.roll)  # not 1. 1. 1.
            return bool(parted) and starts_again(items[0].roll, line.roll)
        wrapped = not line.spaced and all(map(_runs_on, between))
        return bool(between and not wrapped) or (line.spaced and line.bulleted != items[0].bulleted)

    def _join(self, items: list[_Line], between: list[_Line], after: _Line | None) -> None:
        """Join the lines after a row to it, up to the first blank line. Report what is in doubt."""
        rest = [*takewhile(lambda x: not (x.spaced or re.fullmatch(r"\^[\w-]+", x.text)), between)]
        items[-1].under += rest
        if self.prose:
            return
        for line in (each for each in rest if not _runs_on(each)):
            self.found.problem(line.place, f"{excerpt(line.text)} is joined to the row above.")
        for line in between[len(rest) :]:
            self.found.skip(line.place, line.text, "it has no number or bullet.")
        listed = any(x.spaced or x.bulleted or x.roll for x in items[-2:])
        if after and after.spaced and len(items) > 2 and not listed:
            fix = "If it is the title of another table, put # before it."
            self.found.problem(after.place, f"{excerpt(after.text)} is read as a row. {fix}")

    def _title(self, lines: list[_Line]) -> str:
        """Choose a list's title from the lines above it."""
        if self.prose:
            last = plain(lines[-1].text, self.read) if lines else ""
            return last if len(last) <= 80 and (dice_in(last) or not last.endswith(".")) else ""
        self.found.notes += [(x.place, f"{excerpt(x.text)} is read as a title.") for x in lines]
        named = next((line.text for line in reversed(lines) if dice_in(line.text)), "")
        if named and named != lines[0].text and len(named.split()) <= 2:  # as in "d6 Result"
            return f"{lines[0].text} ({dice_in(named)})"
        return named or "".join(line.text for line in lines[:1])

    def _tables_of(self, title: str, items: list[_Line]) -> Iterator[DraftTable]:
        """Make a table of the items, or a table under each if they form an outline."""
        if all(item.bulleted and sum(x.bulleted for x in item.under) > 1 for item in items):
            for item in items:
                yield from self._lists(item.text, item.under)
        elif items[1:] or title:
            yield self._draft(title, items)
        elif not self.prose:
            self.found.skip(items[0].place, items[0].text, "one line makes no table.")

    def _draft(self, title: str, items: list[_Line]) -> DraftTable:
        check_limit(len(items), MAX_ROWS, "rows in one table")
        name = plain(title, self.read)
        draft = DraftTable(name, items[0].place, dice_nearby=dice_in(name))
        numbered = _are_numbered(items) and 2 * sum(bool(x.roll) for x in items) > len(items)
        texts = [_item_text(x.rest if numbered and x.roll else x.text, x) for x in items]
        counted = numbered and len({item.roll for item in items}) > 1  # Markdown allows 1. 1. 1.
        typed = [(item.place, item.roll, text) for item, text in zip(items, texts, strict=True)]
        rolls = read_rolls(typed, self.found) if counted else [None] * len(items)
        shares = [share for text in texts if len(text) < 300 and (share := _SHARE.search(text))]
        weighed = not counted and len(shares) == len(texts)
        for (place, _, text), spans in zip(typed, rolls, strict=True):
            if (spans or (text and not counted)) and self.found.fits(place, text):
                row = _SHARE.sub("", text, 1) if weighed else text
                draft.entries.append(DraftRow(place, spans, [self.read(row)]))
        if weighed:
            weigh(draft, [share[1] or share[2] for share in shares], self.found)
        return draft


def _runs_on(line: _Line) -> bool:
    """Whether a line starts in the middle of a sentence."""
    return (line.rest or line.text)[:1].islower() and not (line.spaced or dice_in(line.text[:5]))


def _item_text(text: str, item: _Line) -> str:
    """An item's text with its wrapped lines, and with its sub-list in brackets."""
    parts = [text]
    for listed, lines in groupby(item.under, key=lambda line: line.bulleted or line.marked):
        texts = [line.text for line in lines]
        parts.append(f"({'; '.join(texts)})" if listed else " ".join(texts))
    return " ".join(parts)
