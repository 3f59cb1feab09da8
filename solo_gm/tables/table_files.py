"""Tables on disk: reading a file's text, and writing ours so that a player can edit it."""

import hashlib
import json
import re
import unicodedata
from pathlib import Path

from solo_gm.core.dice import flat
from solo_gm.core.text import slug
from solo_gm.datafiles import text_files
from solo_gm.datafiles.file_names import is_reserved
from solo_gm.tables.table import Table

MAX_BYTES = 50_000_000

_PLAIN_ID = re.compile(r"[a-z0-9-]{1,100}")


def read_text(path: Path) -> str:
    return text_files.read_text(path, MAX_BYTES)


def digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:32]


def without_accents(text: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))


def file_name(key: str) -> str:
    """A table's file name: short, lower case and ASCII, so that it is safe on any system."""
    if _PLAIN_ID.fullmatch(key) and not is_reserved(key):
        return f"{key}.toml"
    readable = slug(without_accents(key).encode("ascii", "ignore").decode())[:60] or "table"
    return f"{readable}_{digest(key)[:8]}.toml"


def set_aside(path: Path) -> Path:
    """Rename a file to a backup that the library does not read, and return the new path."""
    count = 1
    while (kept := path.with_name(f"{path.name}.{count}.bak")).exists():
        count += 1
    return path.replace(kept)


def as_toml(key: str, table: Table) -> str:
    """Write a table as TOML, one row to a line.

    A plain list is given no dice, so that a row added to it can come up.
    """
    data = table.model_dump(exclude_defaults=True)
    rows = data.pop("rows")
    if table.dice == flat(len(rows)) and table.spans == [
        ((roll, roll),) for roll in range(1, len(rows) + 1)
    ]:
        del data["dice"]
        rows = [{name: row[name] for name in row if name != "roll"} for row in rows]
    lines = [f"[{key if _PLAIN_ID.fullmatch(key) else _value(key)}]"]
    lines += [f"{name} = {_value(value)}" for name, value in data.items()]
    body = [f"    {_value(row['text'] if len(row) == 1 else row)}," for row in rows]
    return "\n".join([*lines, "rows = [", *body, "]", ""])


def _value(value: object) -> str:
    """A value as inline TOML. tomli-w would spread a long row over several lines."""
    if isinstance(value, dict):
        pairs = ", ".join(f"{name} = {_value(each)}" for name, each in value.items())
        return f"{{ {pairs} }}" if pairs else "{ times = 1 }"
    if isinstance(value, list):
        return f"[{', '.join(map(_value, value))}]"
    return json.dumps(value, ensure_ascii=False)
