"""Turning a draft into a table: its name, its dice and its links."""

import re
from collections import defaultdict
from collections.abc import Callable

from solo_gm.core.text import excerpt
from solo_gm.datafiles.loading import validate
from solo_gm.datafiles.problems import FileProblems
from solo_gm.tables import ranges
from solo_gm.tables.importers.drafts import THIS_TABLE, DraftLink, DraftRow, DraftTable, FoundTables
from solo_gm.tables.ranges import Spans
from solo_gm.tables.table import FurtherRoll, Table, TableRow, table_id

# The id; or "" for something known that is no table; or None if there is no such thing.
Resolver = Callable[[DraftLink], str | None]

_ROLL_MORE = re.compile(
    r"""(?:^\W{0,3}|[.!:;,(\u2013\u2014-]\ ?)(?:re-?)?roll\ (?:again\ )?(?:on\ this\ table\ )?
        (?:(?P<two>twice|(?:two|2)\ (?:more\ )?times)|thrice|(?:three|3)\ (?:more\ )?times)
        (?:\ more|\ again)?
        (?:\ ?(?:[.!;)(]|$)|,?\ (?:on\ this|ignor|re-?roll|combin|and\ (?:combin|\w+\ both)))""",
    re.VERBOSE | re.IGNORECASE,
)
_ROLL_AGAIN = re.compile(r"(?i)\W{0,3}(re-?roll|roll again)( on this table)?\W{0,3}")


def rename_duplicates(drafts: list[DraftTable]) -> None:
    """Rename tables that share a name, by their captions or else their parent headings."""
    for field, form in (("caption", "{name}: {more}"), ("parent", "{more}: {name}")):
        alike: dict[str, list[DraftTable]] = defaultdict(list)
        for draft in drafts:
            alike[draft.name].append(draft)
        for name, group in alike.items():
            if len({getattr(draft, field) for draft in group}) > 1:
                for draft in (each for each in group if getattr(each, field)):
                    more = getattr(draft, field)
                    whole = field == "caption" and table_id(name) in table_id(more)
                    draft.name = more if whole else form.format(name=name, more=more)


def build_table(
    draft: DraftTable, key: str, source: str, resolve: Resolver, found: FoundTables
) -> Table | None:
    """Build the table, reporting problems to `found`. None if no row can be used."""
    rows, places = [], []
    numbered = _row_spans(draft)
    for entry, spans in zip(draft.entries, numbered, strict=True):
        try:
            rows.append(_row(entry, spans, key, resolve, found))
        except FileProblems as error:
            found.problem(entry.place, f"left out this row: {error.found[0].text}")
            continue
        places.append(entry.place)
        blank = not (rows[-1].text or rows[-1].then or any(rows[-1].more))
        if blank and entry.spans:
            found.problem(entry.place, f"the row for {ranges.format_spans(spans)} is blank.")
    if not rows:
        return None
    table = Table(
        name=draft.name,
        rows=rows,
        dice=_dice(draft, numbered, found),
        columns=draft.columns,
        separate=draft.separate,
        source=draft.source or source,
        credit=draft.credit,
        licence=draft.licence,
    )
    if draft.together and any(kind == "overlap" for _, kind, _ in table.misfits()):
        table = table.model_copy(update={"together": True})
    for index, _, told in table.misfits():
        found.problem(places[index], told)
    return table


def _row_spans(draft: DraftTable) -> list[Spans]:
    """The rolls of each row.

    An unnumbered list takes the totals of the dice in its title, if it has as many rows. Otherwise
    it counts from 1.
    """
    possible = ranges.totals(draft.dice_nearby) if draft.dice_nearby else []
    if sum(high - low + 1 for low, high in possible) != len(draft.entries):
        possible = [(1, len(draft.entries))]
    rolls = (roll for low, high in possible for roll in range(low, high + 1))
    return [e.spans or ((roll, roll),) for e, roll in zip(draft.entries, rolls, strict=True)]


def _dice(draft: DraftTable, rows: list[Spans], found: FoundTables) -> str:
    """Choose the table's dice: those named in its header or title, or those its rows imply."""
    implied, named = ranges.implied_dice(rows), ranges.read_dice(draft.dice)
    ends = ranges.ends_of(rows)
    closed = ranges.closed_ends(rows)
    if named == "d66" and implied == "d[1-66]":
        return implied
    if named in ("d6", "2d6", "d36") and ranges.tens_and_units(rows):
        return implied
    if named in ("d10", "d100") and (min(ends), max(ends) + 1) == (0, int(named[1:])):
        return implied  # numbered from 0
    if named:
        return named
    if draft.dice:
        found.problem(draft.place, f"{excerpt(draft.dice)} cannot be rolled, so {implied} is used.")
        return implied
    if draft.dice_nearby:
        possible = ranges.totals(draft.dice_nearby)
        low, high = possible[0][0], possible[-1][1]
        if low <= min(closed) and max(closed) <= high and draft.entries[0].spans:
            if max(ends) >= 0.8 * high and not ranges.tens_and_units(rows):
                return draft.dice_nearby
        elif possible == ranges.totals(implied):
            return draft.dice_nearby
        elif not draft.entries[0].spans and draft.dice_nearby != implied:
            told = f"its title says {draft.dice_nearby}, but it has {len(rows)} rows"
            found.problem(draft.place, f"{told}, so {implied} is used.")
    if len(closed) < len(ends):
        found.problem(
            draft.place, f"no die is named, so {implied} is used. Name one in the header."
        )
    return implied


def _row(
    entry: DraftRow, spans: Spans, key: str, resolve: Resolver, found: FoundTables
) -> TableRow:
    cells: list[str] = []
    then: list[FurtherRoll] = []
    for text in entry.cells:
        words = []
        for part in text:
            if isinstance(part, str):
                words.append(part)
                continue
            target = key if part.anchors == (THIS_TABLE,) else resolve(part)
            words.append(target.join(part.around) if target and part.around else part.label)
            if target and not part.around:
                table = "" if target == key else target
                then.append(
                    FurtherRoll(table=table, times=part.times, dice=part.dice, repeats=part.repeats)
                )
            elif not target and part.missing and (target is None or part.around):
                fix = "If it is one, import it with this file."
                found.problem(
                    entry.place, f"its link to {excerpt(part.missing, 80)} finds no table. {fix}"
                )
        cells.append("".join(words))
    while cells[1:] and not cells[-1]:
        cells.pop()
    asked = any(
        isinstance(part, DraftLink) and not part.label for text in entry.cells for part in text
    )
    if not then and not asked:
        then = _further_rolls_in(cells[0])
    row = {"roll": ranges.format_spans(spans), "text": cells[0], "more": cells[1:], "then": then}
    return validate(TableRow, row, "")


def _further_rolls_in(text: str) -> list[FurtherRoll]:
    """The further rolls that a row's text asks for.

    "Roll twice" counts, but not "roll twice on Gems" or "foes roll twice to hit".
    """
    if "oll" not in text.lower():
        return []
    if more := _ROLL_MORE.search(text):
        return [FurtherRoll(times=2 if more["two"] else 3)]
    return [FurtherRoll()] if _ROLL_AGAIN.fullmatch(text) else []
