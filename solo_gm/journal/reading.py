"""Reading a campaign file: its documents, and a tree of turns with named branches."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, Executable, bindparam, literal
from sqlmodel import col, func, select

from solo_gm.core.errors import Refusal
from solo_gm.core.fuzzy import did_you_mean
from solo_gm.core.text import excerpt, slug
from solo_gm.journal import branches, search, tree
from solo_gm.journal.branches import StoredBranch
from solo_gm.journal.database import Database, Reader
from solo_gm.journal.documents import Documents
from solo_gm.journal.errors import Damaged, Unreadable, explained
from solo_gm.journal.records import Upgrade
from solo_gm.journal.schema import TurnTable
from solo_gm.journal.turns import LAST_ID, ROWS, StoredTurn, Turns, excerpts_of

PAGE = 200  # turns in memory at a time
FIRST_HITS = 10  # of a search, since play shows only the latest few

_OWN_ROW = "SELECT * FROM turn WHERE id = ?"  # in the order of columns that `Watch` has
_CHOSEN = ROWS.where(col(TurnTable.id).in_(bindparam("ids"))).order_by(col(TurnTable.id).desc())


def _page_of_a_line() -> Executable:
    """The turn `last`, and those before it, up to `count` in all."""
    start = select(TurnTable.id, TurnTable.parent_id, literal(1).label("count"))
    line = start.where(TurnTable.id == bindparam("last")).cte(recursive=True)
    earlier = (col(TurnTable.id) == line.c.parent_id) & (line.c["count"] < bindparam("count"))
    line = line.union_all(
        select(TurnTable.id, TurnTable.parent_id, line.c["count"] + 1).join(line, earlier)
    )
    return ROWS.where(col(TurnTable.id).in_(select(line.c.id))).order_by(col(TurnTable.id))


@dataclass(frozen=True)
class Session:
    number: int
    turns: int  # on all branches
    began: datetime
    ended: datetime
    first_id: int
    last_id: int


@dataclass(frozen=True)
class Hit:
    """A turn that a search has found."""

    number: int
    excerpt: str
    undone: bool  # it is on the branch being played, past the head
    branch: str  # empty for the one being played


class JournalReader:
    def __init__(self, path: Path, held: ExitStack | None = None) -> None:
        """With `held`, all reads share one connection until that is closed. A save waits for it."""
        self.path = path
        self._reader = Reader(path)
        self._database: Database = self._reader
        self._turns = Turns(self._reading)
        self.documents = Documents(self._reading)
        with ExitStack() as briefly:
            connection = (held or briefly).enter_context(self._reader.inspected())
            self.branch = branches.current(connection)

    def upgrade_with(self, record: Upgrade, retold: Upgrade) -> None:
        """Sets the upgrades that each record and retelling goes through as it is read.

        States and documents are given out as they are stored.
        """
        self._turns.upgrade_record, self._turns.upgrade_retold = record, retold

    def _reading(self) -> AbstractContextManager[Connection]:
        return self._database.reading()

    def turn(self, turn_id: int) -> StoredTurn:
        with self._reading():
            return self._turns.decode(self._turns.row(turn_id))

    def state_of(self, turn: StoredTurn) -> bytes:
        """The turn's state, which is fetched if the turn was read without it."""
        with explained(self.path):
            return turn.state or self._turns.state(turn.id)

    def head(self) -> StoredTurn:
        return self.turn(self.branch.head_id)

    def parent(self, turn: StoredTurn) -> StoredTurn | None:
        return None if turn.parent_id is None else self.turn(turn.parent_id)

    def number_of(self, turn_id: int) -> int:
        with self._reading() as connection:
            return tree.node(connection, turn_id).number

    def on_line(self, last_id: int, number: int) -> StoredTurn:
        """The turn of that number, on the line that leads to `last_id`."""
        with self._reading() as connection:
            found = tree.ancestor(connection, last_id, number)
        return self.turn(found.id)

    def leads_to(self, turn_id: int, last_id: int) -> bool:
        with self._reading() as connection:
            return bool(tree.leading_to(connection, [turn_id], last_id))

    def last_shared(self, one_id: int, other_id: int) -> int:
        with self._reading() as connection:
            return tree.last_shared(connection, one_id, other_id)

    def turns(
        self, head: StoredTurn, first: int = 0, last: int | None = None, with_states: bool = True
    ) -> Iterator[StoredTurn]:
        """The line from the opening to `head`, or a part of it."""
        last = head.number if last is None else min(last, head.number)
        return self.line(head.id, first, last, with_states)

    def line(
        self, head_id: int, first: int, last: int, with_states: bool = True
    ) -> Iterator[StoredTurn]:
        page, previous = _page_of_a_line(), None
        for start in range(first, last + 1, PAGE):
            end = min(start + PAGE - 1, last)
            with self._reading() as connection:
                end_id = tree.ancestor(connection, head_id, end).id
            turns = self._page(page, with_states, last=end_id, count=end - start + 1)
            for number in range(start, end + 1):
                turn = next(turns, None)
                if not turn or turn.number != number or previous not in (None, turn.parent_id):
                    raise Damaged(self.path, number)
                previous = turn.id
                yield turn

    def last_id(self) -> int:
        """The id of the last turn, which is also how many turns there are, with the opening."""
        with self._reading() as connection:
            return int(connection.execute(LAST_ID).scalar_one())

    def fingerprint(self, turn_id: int) -> tuple[Any, ...]:
        """A turn's row, id first, to tell whether a file still has that very turn. May be empty."""
        with self._reading() as connection:
            row = connection.exec_driver_sql(_OWN_ROW, (turn_id,)).first()
        return tuple(row or ())

    def forget(self) -> None:
        """Drops what is kept in memory, for when the file may have become another."""
        self._turns = Turns(self._reading)

    def every_turn(self, last_id: int) -> Iterator[StoredTurn]:
        """The turns of all branches, in the order in which they were played."""
        span = (col(TurnTable.id) >= bindparam("first")) & (col(TurnTable.id) <= last_id)
        page = ROWS.where(span).order_by(col(TurnTable.id)).limit(PAGE)
        first = -(2**63)
        while first <= last_id:
            start = first
            for turn in self._page(page, first=start):
                first = turn.id + 1
                yield turn
            if first == start:
                raise Damaged(self.path)

    def _page(
        self, query: Executable, with_states: bool = True, **values: int
    ) -> Iterator[StoredTurn]:
        """The turns that the query finds, unpacked one by one, with no transaction left open."""
        with self._reading() as connection:
            rows = connection.execute(query, values).all()
        self._turns.page = {row.id: row for row in rows}
        for row in rows:
            with explained(self.path):
                turn = self._turns.decode(row, with_states)
            yield turn

    def branches(self, most: int | None = None) -> list[StoredBranch]:
        """The branches: the one being played, and then the most lately left."""
        with self._reading() as connection:
            return branches.latest(connection, most)

    def branch_named(self, name: str) -> StoredBranch | None:
        with self._reading() as connection:
            return branches.named(connection, slug(name))

    def find_branch(self, name: str) -> StoredBranch:
        if found := self.branch_named(name):
            return found
        mend = did_you_mean(name, [each.name for each in self.branches(30)])
        raise Refusal(f"There is no branch {excerpt(name)}. {mend}", "branch")

    def branch_holding(self, turn_id: int) -> StoredBranch:
        with self._reading() as connection:
            return branches.holding(connection, turn_id)

    def last_session(self) -> int:
        return self.turn(self.last_id()).session

    def sessions(self, number: int | None = None) -> Iterator[Session]:
        """All sessions, or the one of that number. Each is an unbroken run of ids."""
        ids = col(TurnTable.id)
        spans = select(func.min(ids), func.max(ids)).group_by(col(TurnTable.session))
        wanted = spans if number is None else spans.where(TurnTable.session == min(number, 2**31))
        with self._reading() as connection:
            rows = connection.execute(wanted).all()
        for first, last in (map(self.turn, row) for row in rows):
            turns = last.id - first.id + bool(first.number)
            yield Session(first.session, turns, first.played_at, last.played_at, first.id, last.id)

    def numbers_in(self, session: Session, head: StoredTurn) -> range:
        """The numbers of the turns on the line to `head` that were played in the session."""
        with self._reading() as connection:

            def first_from(turn_id: int) -> int:
                found = tree.earliest(connection, head.id, lambda turn: turn.id >= turn_id)
                return found.number + (found.id < turn_id)

            return range(first_from(session.first_id), first_from(session.last_id + 1))

    def search(self, typed: str) -> Iterator[Hit]:
        """Each turn that has all the words; the newest first."""
        wanted, before, most = search.terms(typed), 2**63 - 1, FIRST_HITS
        while True:
            with self._reading() as connection:
                found = search.matches(connection, wanted, before, most)
            yield from self._hits(found, wanted)
            if len(found) < most or found[-1] >= before:
                return
            before, most = found[-1], PAGE

    def _hits(self, ids: list[int], wanted: list[str]) -> list[Hit]:
        with self._reading() as connection:
            rows = connection.execute(_CHOSEN, {"ids": ids}).all()
            if len(rows) != len(ids):
                raise Unreadable
            others = {*ids} - tree.leading_to(connection, ids, self.branch.head_id)
            undone = tree.leading_to(connection, others, self.branch.tip_id)
            elsewhere = branches.holding_each(connection, others - undone)
        with explained(self.path):
            turns = [self._turns.decode(row, with_state=False) for row in rows]
        names = {turn_id: branch.name for turn_id, branch in elsewhere.items()}
        return [
            Hit(turn.number, text, turn.id in undone, names.get(turn.id, ""))
            for turn, text in zip(turns, excerpts_of(turns, wanted), strict=True)
        ]
