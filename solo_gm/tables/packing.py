"""Tables as JSON, for the library's cache and for a campaign's copy.

Validating 100,000 rows takes seconds, so a long table's rows are validated only as they come up.
"""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import accumulate, pairwise
from typing import Any, overload

from pydantic import TypeAdapter
from pydantic_core import from_json, to_json

from solo_gm.core.errors import Refusal
from solo_gm.tables.ranges import Spans
from solo_gm.tables.table import Table, TableRow

LONG = 1000  # rows

_DOCUMENT = TypeAdapter(dict[str, dict[str, Any]])


class LongTable(Table):
    """A table whose rows have no rolls of their own, but follow one another from `first`."""

    first: int = 1
    widths: list[int] = []  # how many rolls each row has

    @cached_property
    def _starts(self) -> list[int]:
        return list(accumulate(self.widths, initial=self.first))

    @cached_property
    def spans(self) -> list[Spans]:
        return [((low, after - 1),) for low, after in pairwise(self._starts)]

    def rows_for(self, roll: int) -> list[int]:
        index = bisect_right(self._starts, roll) - 1
        return [index] if 0 <= index < len(self.rows) else []


class _UnreadRows(Sequence[TableRow]):
    def __init__(self, rows: list[object]) -> None:
        self._rows = rows

    def __len__(self) -> int:
        return len(self._rows)

    @overload
    def __getitem__(self, index: int) -> TableRow: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[TableRow]: ...
    def __getitem__(self, index: int | slice) -> TableRow | Sequence[TableRow]:
        if isinstance(index, slice):
            return _UnreadRows(self._rows[index])
        row = self._rows[index]
        try:
            return TableRow.model_validate({"text": row} if isinstance(row, str) else row)
        except ValueError:
            raise Refusal("A row of this table is damaged. Import the table again.") from None


def pack(table: Table) -> str:
    """One table as JSON."""
    spans = table.spans if len(table.rows) >= LONG else []
    in_order = all(not b[1:] and a[-1][1] + 1 == b[0][0] for a, b in pairwise(spans))
    if not spans or spans[0][1:] or not in_order:
        return table.model_dump_json(exclude_defaults=True)
    data = table.model_dump(exclude_defaults=True, exclude={"rows": {"__all__": {"roll"}}})
    data["rows"] = [row["text"] if len(row) == 1 else row for row in data["rows"]]
    widths = [high - low + 1 for ((low, high),) in spans]
    return to_json({**data, "first": spans[0][0][0], "widths": widths}).decode()


def document(packed: Mapping[str, str]) -> str:
    """Several packed tables as one JSON object, by id."""
    return f"{{{','.join(f'{to_json(key).decode()}:{text}' for key, text in packed.items())}}}"


def unpack(text: str) -> dict[str, Table]:
    """The tables of a document. Raises ValueError if it is damaged."""
    tables = _DOCUMENT.validate_python(from_json(text, cache_strings=False))
    return {key: _table(data) for key, data in tables.items()}


def _table(data: dict[str, Any]) -> Table:
    if "widths" not in data or not isinstance(rows := data.get("rows"), list):
        return Table.model_validate(data)
    head = LongTable.model_validate({**data, "rows": [""]})
    return head.model_copy(update={"rows": _UnreadRows(rows)})
