"""Turning a draft into a table: its name, its dice and its links."""

import re
from collections import defaultdict
from collections.abc import Callable

from solo_gm.core import dice as core_dice
from solo_gm.core.text import excerpt
from solo_gm.datafiles.loading import validate
from solo_gm.datafiles.problems import FileProblems
from solo_gm.tables import ranges
from solo_gm.tables.importers.drafts import (
    THIS_TABLE,
    DraftLink,
    DraftRow,
    DraftTable,
    FoundTables,
    Text,
    dice_in,
)
from solo_gm.tables.importers.markup import note_anchor, shown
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
_LAST_ARROW = re.compile(
    r"(?:(?<![<=-])(?:--?|==?|[\u2013\u2014])>|\u2192) ?([^<>{}\u2192]{1,80})$"
)
_AROUND_A_NAME = re.compile(r"(?i)^(roll on|see) (the )?| (sub-?)?table\W*$")
# "Gems table" and "Table 3" name a table, but "hide under the table" does not.
_SAYS_TABLE = re.compile(r"(?i)^(roll on|table) |(?<!\bthe)(?<!\ba) (sub-?)?table\W*$")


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
    for entry in draft.entries:
        try:
            rows.append(_row(entry, key, resolve, found))
        except FileProblems as error:
            found.problem(entry.place, f"left out this row: {error.found[0].text}")
            continue
        places.append(entry.place)
        blank = not (rows[-1].text or rows[-1].then or any(rows[-1].more))
        if blank and entry.spans:
            found.problem(entry.place, f"the row for {ranges.format_spans(entry.spans)} is blank.")
    if not rows:
        return None
    table = Table(
        name=draft.name,
        rows=rows,
        dice=_dice(draft, found),
        columns=draft.columns,
        separate=draft.separate,
        replacement=draft.replacement,
        source=draft.source or source,
        credit=draft.credit,
        licence=draft.licence,
    )
    if draft.together and any(kind == "overlap" for _, kind, _ in table.misfits()):
        table = table.model_copy(update={"together": True})
    for index, _, told in table.misfits():
        found.problem(places[index], told)
    return table


def _dice(draft: DraftTable, found: FoundTables) -> str:
    """Choose the table's dice: its header's, a title's that fit the rows, or those implied."""
    rows = [entry.spans or ((at, at),) for at, entry in enumerate(draft.entries, 1)]
    implied, named = ranges.implied_dice(rows), ranges.read_dice(draft.dice or draft.dice_nearby)
    low, high = min(closed := ranges.closed_ends(rows)), max(closed)
    if named:
        most = core_dice.bounds(named)[1]
        # The same dice can be read another way: as tens and units, or from 0.
        if (ranges.tens_and_units(rows) and high > most) or (low, high) == (0, most - 1):
            return implied
        if draft.dice or draft.fits_dice_nearby or implied == f"d[1-{named[1:]}]":
            return named
    if draft.dice:
        found.problem(draft.place, f"{excerpt(draft.dice)} cannot be rolled, so {implied} is used.")
    elif named and named == dice_in(draft.name):
        found.problem(draft.place, f"its title's {named} does not fit, so {implied} is used.")
    elif low < 0 or len(closed) < len(ranges.ends_of(rows)):
        found.problem(draft.place, f"no die is named, so {implied} is used. Put one in the header.")
    return implied


def _row(entry: DraftRow, key: str, resolve: Resolver, found: FoundTables) -> TableRow:
    cells: list[str] = []
    then: list[FurtherRoll] = []
    for text in entry.cells:
        words = []
        for part in _with_arrow_link(text, key, resolve):
            if isinstance(part, str):
                words.append(part)
                continue
            if not part.anchors:
                words.append(part.label)
                found.problem(entry.place, f"{excerpt(part.label)} is not understood, so is text.")
                continue
            target = key if part.anchors == (THIS_TABLE,) else resolve(part)
            words.append(target.join(part.around) if target and part.around else part.label)
            if target and not part.around:
                table = "" if target == key else target.partition("|")[0]
                again = {"times": part.times, "dice": part.dice, "repeats": part.repeats}
                then.append(validate(FurtherRoll, {"table": table, **again}, ""))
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
    roll = entry.spans and ranges.format_spans(entry.spans)
    row = {"roll": roll, "text": cells[0], "more": cells[1:], "then": then}
    return validate(TableRow, row, "")


def _with_arrow_link(text: Text, key: str, resolve: Resolver) -> Text:
    """Make a link of a closing "--> Gems", if that is another table or the words say it is one."""
    last = text[-1] if text else ""
    if not isinstance(last, str) or not (arrow := _LAST_ARROW.search(last)):
        return text
    before, words = last[: arrow.start(1)], arrow[1]
    name = _AROUND_A_NAME.sub("", words)
    anchors = [a for each in (words, name) for a in (note_anchor("", each), note_anchor(each))]
    link = DraftLink(tuple(anchors), words, missing=words)
    alone = not shown([*text[:-1], last[: arrow.start()]])
    if alone or _SAYS_TABLE.search(words) or resolve(link) not in (None, "", key):
        return [*text[:-1], before, link]
    return text


def _further_rolls_in(text: str) -> list[FurtherRoll]:
    """The further rolls that a row's text asks for.

    "Roll twice" counts, but not "roll twice on Gems" or "foes roll twice to hit".
    """
    if "oll" not in text.lower():
        return []
    if more := _ROLL_MORE.search(text):
        return [FurtherRoll(times=2 if more["two"] else 3)]
    return [FurtherRoll()] if _ROLL_AGAIN.fullmatch(text) else []
