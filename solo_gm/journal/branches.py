"""The named lines of play."""

from collections.abc import Generator, Iterable
from contextlib import closing
from itertools import count
from typing import Any, NamedTuple

from sqlalchemy import Connection, Executable, bindparam, insert, update
from sqlmodel import col, select

from solo_gm.core.text import one_line
from solo_gm.journal import tree
from solo_gm.journal.errors import Unreadable
from solo_gm.journal.schema import Branch

_LATEST = select(Branch).order_by(col(Branch.visit).desc())
_CURRENT = _LATEST.limit(1)
_SET = update(Branch).where(col(Branch.name) == bindparam("was"))


class StoredBranch(NamedTuple):
    name: str
    tip_id: int
    head_id: int
    visit: int


def _read(connection: Connection, query: Executable) -> Generator[StoredBranch, None, None]:
    row: Any
    with connection.execute(query) as rows:
        for row in rows:
            match tuple(row):
                case (str(name), int(tip), int(head), int(visit)) if (
                    name == one_line(name[:80]) and 0 < visit < 2**62
                ):
                    yield StoredBranch(name, tip, head, visit)
                case _:
                    raise Unreadable


def current(connection: Connection) -> StoredBranch:
    for branch in list(_read(connection, _CURRENT)):
        return branch
    raise Unreadable


def latest(connection: Connection, most: int | None) -> list[StoredBranch]:
    """The branches, the one being played first and then the most lately left."""
    return list(_read(connection, _LATEST.limit(most)))


def named(connection: Connection, name: str) -> StoredBranch | None:
    return next(iter(list(_read(connection, select(Branch).where(Branch.name == name)))), None)


def holding(connection: Connection, turn_id: int) -> StoredBranch:
    """A branch that has the turn. It is nearly always the first that was left after it."""
    later = select(Branch).where(Branch.tip_id >= turn_id).order_by(col(Branch.tip_id))
    with closing(_read(connection, later)) as candidates:
        for branch in candidates:
            if tree.leading_to(connection, [turn_id], branch.tip_id):
                return branch
    raise Unreadable


def holding_each(connection: Connection, turn_ids: Iterable[int]) -> dict[int, StoredBranch]:
    """What `holding` gives for each of the turns, with one search for each branch."""
    left = set(turn_ids)
    found: dict[int, StoredBranch] = {}
    while left:
        branch = holding(connection, min(left))
        held = tree.leading_to(connection, left, branch.tip_id)
        found |= dict.fromkeys(held, branch)
        left -= held
    return found


def unused_name(connection: Connection, stem: str) -> str:
    """A free name for a branch.

    Its number starts from their count, so one try is usually enough.
    """
    made = connection.exec_driver_sql("SELECT max(rowid) FROM branch").scalar_one()
    return next(name for n in count(made) if not named(connection, name := f"{stem}-{n}"))


def add(connection: Connection, branch: StoredBranch) -> StoredBranch:
    connection.execute(insert(Branch), branch._asdict())
    return branch


def put(connection: Connection, name: str, branch: StoredBranch) -> StoredBranch:
    connection.execute(_SET, {"was": name, **branch._asdict()})
    return branch
