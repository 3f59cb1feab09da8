"""A file being imported, and the report of an import."""

import re
from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from solo_gm.core.text import counted, listing, one_line
from solo_gm.tables.importers.drafts import FoundTables
from solo_gm.tables.library import TableListing


@dataclass
class ImportReport:
    tables: list[TableListing] = field(default_factory=list)
    outcomes: dict[str, str] = field(default_factory=dict)  # new, updated, unchanged or kept
    problems: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)  # asked for by name, and gave nothing

    def summary(self) -> str:
        rows = counted(sum(table.rows for table in self.tables), "row")
        outcomes = [f"{count} {what}" for what, count in Counter(self.outcomes.values()).items()]
        problems = (
            f" {counted(len(self.problems), 'problem')}, listed above." if self.problems else ""
        )
        tables = counted(len(self.tables), "table")
        return f"Found {tables} with {rows}: {listing(outcomes)}.{problems}"


@dataclass
class ImportSource:
    path: Path
    shown: str
    source: str
    found: FoundTables = field(default_factory=FoundTables)
    digest: str = ""

    @cached_property
    def full_path(self) -> str:
        """The file's absolute path."""
        return one_line(str(self.path.resolve()))

    def report_lines(self, remarks: list[tuple[str, str]]) -> list[str]:
        """Format (place, remark) pairs as lines of the report, in the file's order."""

        def order(remark: tuple[str, str]) -> int:
            return int(line[2]) if (line := re.fullmatch(r"(line|row) (\d+)", remark[0])) else 0

        return [
            one_line(f"{self.shown}, {place[:200]}: {what}" if place else f"{self.shown}: {what}")
            for place, what in sorted(dict.fromkeys(remarks), key=order)
        ]
