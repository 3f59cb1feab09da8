"""Packs a turn into its rows, and unpacks it."""

import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from typing import Annotated, Any, NamedTuple

from pydantic import Field, TypeAdapter
from sqlalchemy import Connection, bindparam, insert
from sqlmodel import col, func, select

from solo_gm.core.actions import Action
from solo_gm.core.events import Facts
from solo_gm.journal import records, search, tree
from solo_gm.journal.errors import Unreadable
from solo_gm.journal.packing import Base, pack, unpack
from solo_gm.journal.records import Caption, Retold, TurnRecord, Upgrade
from solo_gm.journal.schema import Retelling, TurnTable
from solo_gm.narration.lines import Line
from solo_gm.rulebooks.revision import REVISION

# A state is stored as its differences from that of the turn it jumps to, unless that is this many
# turns back. So most differences are of a turn or three, and none is far from a snapshot.
SNAPSHOT_EVERY = 127
_LONGEST_CHAIN = 16  # honest ones have at most 7 links
_KEPT = 24  # states, in memory


@dataclass(frozen=True)
class Entry:
    """What is stored of a turn."""

    command: str  # the action, as the GM understood it
    events: list[Facts]
    lines: list[Line]
    state: bytes
    action: Action | None = field(default=None, kw_only=True)  # the opening has none
    typed: str | None = field(default=None, kw_only=True)  # the line as the player wrote it
    reworded: Caption | None = field(default=None, kw_only=True)  # in place of the command
    documents: Mapping[str, str] = field(default_factory=dict, kw_only=True)  # that it brings in
    revision: int = field(default=REVISION, kw_only=True)  # of the rules that it was played under

    @property
    def caption(self) -> Caption:
        """The move as a reader is shown it."""
        return self.reworded or Caption(self.command.removeprefix("try to "))


@dataclass(frozen=True)
class StoredTurn(Entry):
    id: int
    parent_id: int | None
    number: int
    played_at: datetime
    session: int
    retold: Retold | None = field(default=None, kw_only=True)

    @property
    def as_told(self) -> list[Line]:
        if (retold := self.retold) is None:
            return self.lines
        return self.lines[: retold.start] + retold.lines + self.lines[retold.stop :]


class Row(NamedTuple):
    id: int
    parent_id: int | None
    jump_id: int
    number: Annotated[int, Field(ge=0)]
    session: Annotated[int, Field(ge=1, lt=2**31)]
    played_at: Annotated[int, Field(ge=0, lt=2**34)]
    revision: int
    command: str
    record: bytes
    base_id: int | None
    state: bytes
    prose: bytes | None = None  # from its retelling


_ROW = TypeAdapter(Row)

ROWS = select(TurnTable, col(Retelling.prose)).outerjoin(Retelling)
_TURN = ROWS.where(TurnTable.id == bindparam("id"))
_ADD = insert(TurnTable)
LAST_ID = select(func.coalesce(func.max(col(TurnTable.id)), 0))


def _as_stored(data: object, version: int) -> None:
    """The upgrade that changes nothing, for a reader who has given none."""


class Turns:
    """Packs and unpacks turns. It keeps the last states used, which are usually the next bases."""

    def __init__(self, reading: Callable[[], AbstractContextManager[Connection]]) -> None:
        self._reading = reading
        self._states: dict[int, Base] = {}
        self.page: Mapping[int, Sequence[Any]] = {}  # the rows last read together, by id
        self.upgrade_record: Upgrade = _as_stored
        self.upgrade_retold: Upgrade = _as_stored

    def row(self, turn_id: int) -> Sequence[Any]:
        with self._reading() as connection:
            if (row := connection.execute(_TURN, {"id": turn_id}).first()) is None:
                raise Unreadable
            return row

    def decode(self, values: Sequence[Any], with_state: bool = True) -> StoredTurn:
        """Unpacks a row. The state is the slow part, and is left empty if it is not wanted."""
        with _in_turn(values):
            row = _ROW.validate_python(tuple(values))
            record = records.unpack_record(row.record, row.command, self.upgrade_record)
            events, lines, retold = record.events, record.lines, None
            if row.prose is not None:
                retold = records.unpack_retold(row.prose, self.upgrade_retold)
            state = self._state(row).state if with_state else b""
            in_order = row.number == 0 if row.parent_id is None else row.parent_id < row.id
            if not in_order or not all(isinstance(each.get("type"), str) for each in events):
                raise Unreadable
        when = datetime.fromtimestamp(row.played_at, UTC)
        place = row.id, row.parent_id, row.number, when, row.session
        return StoredTurn(
            row.command,
            events,
            lines,
            state,
            *place,
            revision=row.revision,
            retold=retold,
            action=record.action,
            typed=record.typed,
            reworded=record.reworded,
        )

    def state(self, turn_id: int) -> bytes:
        return self._base(turn_id).state

    def _state(self, row: Row, links: int = 0) -> Base:
        if known := self._states.get(row.id):
            return self._keep(row.id, known)
        if row.base_id is None:
            return self._keep(row.id, Base(unpack(row.state)))
        return self._keep(row.id, Base(self._base(row.base_id, links + 1).with_changes(row.state)))

    def _base(self, turn_id: int, links: int = 0) -> Base:
        if known := self._states.get(turn_id):
            return self._keep(turn_id, known)
        if links > _LONGEST_CHAIN:
            raise Unreadable
        with _in_turn(values := self.page.get(turn_id) or self.row(turn_id)):
            return self._state(_ROW.validate_python(tuple(values)), links)

    def _keep(self, turn_id: int, state: Base) -> Base:
        self._states.pop(turn_id, None)
        self._states[turn_id] = state
        if len(self._states) > _KEPT:
            del self._states[next(iter(self._states))]
        return state

    def encode(self, entry: Entry, parent: StoredTurn, session: int) -> Row:
        with self._reading() as connection:
            turn_id = connection.execute(LAST_ID).scalar_one() + 1
            jump = tree.jump_for_child(connection, parent.id)
        number = parent.number + 1
        state: tuple[int | None, bytes]
        if number - jump.number >= SNAPSHOT_EVERY:
            state = None, pack(entry.state)
        else:
            state = jump.id, self._base(jump.id).changes_to(entry.state)
        return Row(turn_id, parent.id, jump.id, number, session, *_told(entry), *state)


def opening(entry: Entry) -> Row:
    return Row(1, None, 1, 0, 1, *_told(entry), None, pack(entry.state))


def _told(entry: Entry) -> tuple[int, int, str, bytes]:
    record = TurnRecord(entry.events, entry.lines, entry.action, entry.typed, entry.reworded)
    return int(time.time()), entry.revision, entry.command, records.pack_record(record)


def add(connection: Connection, row: Row, entry: Entry) -> None:
    values = row._asdict()
    del values["prose"]
    connection.execute(_ADD, values)
    search.index(connection, row.id, _searched(entry, entry.lines))


def retell(connection: Connection, turn: StoredTurn, retold: Retold) -> StoredTurn:
    prose, after = records.pack_retold(retold), replace(turn, retold=retold)
    row = {"turn_id": turn.id, "prose": prose}
    connection.execute(insert(Retelling).prefix_with("OR REPLACE"), row)
    search.forget(connection, turn.id, _searched(turn, _tellings(turn)))
    search.index(connection, turn.id, _searched(after, _tellings(after)))
    return after


def _tellings(turn: StoredTurn) -> list[Line]:
    """The lines of both tellings, since the player may remember either."""
    return turn.lines + (turn.retold.lines if turn.retold else [])


def _searched(entry: Entry, lines: list[Line]) -> list[str]:
    """The passages to index."""
    reworded = [entry.reworded.text] if entry.reworded else []
    return [*search.story(lines), entry.command, *reworded]


def excerpts_of(turns: list[StoredTurn], wanted: list[str]) -> list[str]:
    """What to show of each turn that was found.

    Its command is searched too, but where only that has the words, the caption stands for it.
    """
    found = search.excerpts([_quotable(turn) for turn in turns], wanted)
    pairs = zip(turns, found, strict=True)
    return [text or search.opening_words(turn.caption.text) for turn, text in pairs]


def _quotable(turn: StoredTurn) -> list[str]:
    """The passages that an excerpt may come from: the player's own words, then the longest."""
    caption = turn.caption
    passages = sorted([*search.story(_tellings(turn)), caption.text], key=len, reverse=True)
    return [caption.text, *passages] if caption.own else passages


@contextmanager
def _in_turn(values: Sequence[Any]) -> Iterator[None]:
    """Blames this turn for what cannot be read, unless an earlier one has been blamed."""
    try:
        yield
    except ValueError as error:
        earlier, why = getattr(error, "turn", None), getattr(error, "why", "")
        raise Unreadable(Row(*values).number if earlier is None else earlier, why) from None
