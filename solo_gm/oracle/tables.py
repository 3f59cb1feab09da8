"""Tables to roll on."""

from functools import cache

from pydantic import Field, RootModel

from solo_gm.core.errors import Refusal
from solo_gm.core.text import did_you_mean, excerpt, slug
from solo_gm.oracle.documents import Strict, built_in, parse, validate


class Table(Strict):
    name: str
    rows: list[str] = Field(min_length=1)

    @property
    def dice(self) -> str:
        return f"d{len(self.rows)}"

    def row(self, roll: int) -> str:
        if not 1 <= roll <= len(self.rows):
            raise Refusal(f"{self.name} has rows from 1 to {len(self.rows)}, and none for {roll}.")
        return self.rows[roll - 1]


class TableFile(RootModel[dict[str, Table]]):
    pass


def read_tables(text: str, source: str) -> dict[str, Table]:
    return validate(TableFile, parse(text, source), source).root


@cache
def built_in_tables() -> dict[str, Table]:
    files = built_in("solo_gm.oracles.tables")
    return {key: t for name, text in files.items() for key, t in read_tables(text, name).items()}


def built_in_rows() -> dict[str, list[str]]:
    return {key: table.rows for key, table in built_in_tables().items()}


def find_table(name: str) -> Table:
    tables = built_in_tables()
    if slug(name) not in tables:
        raise Refusal(f"There is no table {excerpt(name)}. {did_you_mean(name[:80], tables)}")
    return tables[slug(name)]
