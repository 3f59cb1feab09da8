"""An open campaign: its journal, and the position at the journal's head."""

from collections import ChainMap
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path
from typing import Self

from solo_gm.campaign.context import Context
from solo_gm.campaign.documents import documents_for
from solo_gm.campaign.editions import Editions, content_of
from solo_gm.campaign.migrations.upgrade import Upgrader, versioned
from solo_gm.campaign.position import Position
from solo_gm.campaign.saved import StateReader
from solo_gm.campaign.strictness import check_events
from solo_gm.core.actions import Playable
from solo_gm.core.errors import Refusal
from solo_gm.core.events import Facts
from solo_gm.datafiles.messages import say
from solo_gm.engine.state import Setup
from solo_gm.journal.branches import StoredBranch
from solo_gm.journal.errors import Damaged
from solo_gm.journal.journal import Entry, Journal, StoredTurn
from solo_gm.parser.readings import Reading
from solo_gm.rulebooks.revision import REVISION

# What using a file's documents or state can raise, if they are not what solo-gm wrote.
UNREADABLE = (
    *(ValueError, LookupError, TypeError, AttributeError, ArithmeticError),
    *(AssertionError, RuntimeError, StopIteration, MemoryError),
)
_LONGEST_CLOCK = 1000


def _read_turn(upgrader: Upgrader, turn: Facts, version: int) -> None:
    upgrader.turn(turn, version)
    check_events(turn.get("events"))


def _to_store(entry: Entry, documents: Mapping[str, str]) -> Entry:
    stored = {name: versioned(name, text) for name, text in documents.items()}
    return replace(entry, documents=stored)


class Campaign:
    def __init__(self, journal: Journal, playing: bool = True) -> None:
        self.journal = journal
        self.notices: list[str] = []  # for the front end to show, and clear
        self._incoming: dict[str, str] = {}
        self.upgrader = upgrader = Upgrader(journal.documents)
        journal.upgrade_with(partial(_read_turn, upgrader), upgrader.retelling)
        # Those in the file, and during a turn those that it brings in.
        self.documents: Mapping[str, str] = ChainMap(self._incoming, upgrader)  # type: ignore[arg-type]
        self.context = Context()
        try:
            self.editions = editions = Editions(self.documents)
            self.content = replace(editions.content, newest_edition=editions.installed)
            self._states = StateReader(upgrader, self.content.rules.party_type)
            if playing:
                self.now = self.position(self.head)
        except BaseException as error:
            journal.close()
            if isinstance(error, UNREADABLE):
                raise Damaged(journal.path, why=getattr(error, "why", "")) from None
            raise

    # A reader gets these only if it asks, so that --verify can find where any damage starts.
    @cached_property
    def head(self) -> StoredTurn:
        return self.journal.head()

    @cached_property
    def now(self) -> Position:
        return self.position(self.head)

    @classmethod
    def create(cls, path: Path, setup: Setup, scenarios: Mapping[str, str]) -> Self:
        documents = documents_for(setup, scenarios)
        _, opening = Position.opening(content_of(documents))
        return cls(Journal.create(path, _to_store(opening, {**documents, **opening.documents})))

    @classmethod
    def open(cls, path: Path) -> Self:
        return cls(Journal.open(path))

    @classmethod
    def read(cls, path: Path) -> Self:
        """Opens a campaign only to read: it takes no lock, and never changes the file."""
        return cls(Journal(path), playing=False)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.journal.close()

    def position(self, turn: StoredTurn) -> Position:
        """The position after a turn, from what it stored. No rule is run again."""
        with self.reading(turn):
            saved = self._states.read(self.journal.state_of(turn))
            position = Position.load(self.content, saved, self.documents.__getitem__)
            position.of_the_story()
            if abs(position.game.adventure.clock) > _LONGEST_CLOCK:
                raise Damaged(self.journal.path, turn.number)
        return position

    @contextmanager
    def reading(self, turn: StoredTurn) -> Iterator[None]:
        """Reports the turn as damaged if the block cannot use what it stored."""
        try:
            yield
        except UNREADABLE as error:
            raise Damaged(self.journal.path, turn.number, getattr(error, "why", "")) from None

    def play(
        self,
        move: Playable,
        documents: Mapping[str, str] | None = None,
        typed: str | None = None,
        own_words: str = "",
    ) -> StoredTurn:
        """Plays a move and saves the turn.

        `documents` are saved with it, and are in `self.documents` while it is played.
        `own_words` are shown in place of its command.
        """
        self.journal.check_in_place()
        new = self._unsaved(documents or {})
        if not new and (undone := self._ahead(1)) and _is_the_same(undone, move, own_words):
            self._go_to(undone)
            return undone
        self._incoming.update(new)
        try:
            position, entry = self.now.after(self._afresh(move), own_words)
        finally:
            self._incoming.clear()
        edition = position.game.latest_edition
        entry = _to_store(
            replace(entry, typed=typed),
            self._unsaved(entry.documents) | new | self.editions.unsaved(edition),
        )
        self.head, kept = self.journal.append(self.head, entry)
        self.now = position
        self.editions.saved(edition)
        if kept:
            self.notices.append(say("commands.undone_kept", branch=kept.name))
        return self.head

    def _afresh(self, move: Playable) -> Playable:
        """The move, marked if it leaves a line whose secret draws the player may have seen."""
        if not self.content.rules.fights.secret_streams:
            return move
        last = self.journal.last_id()
        if last == self.head.id:
            return move
        return Reading(replace(move.action, redraw=last), move.command)

    def _unsaved(self, documents: Mapping[str, str]) -> dict[str, str]:
        return {name: text for name, text in documents.items() if self.documents.get(name) != text}

    def recent(self, count: int) -> Iterator[StoredTurn]:
        """The last few turns, newest first."""
        turn: StoredTurn | None = self.head
        for _ in range(count):
            if turn:
                yield turn
                turn = self.journal.parent(turn)

    def branch_head(self, name: str) -> StoredTurn:
        return self.journal.turn(self.journal.find_branch(name).head_id)

    def undo(self, count: int = 1) -> StoredTurn:
        """Takes back turns, as far as the opening at most. Returns the earliest turn undone."""
        self.allow_going_back("undo")
        if not self.head.number:
            raise Refusal(say("commands.nothing_to_undo"), "undo")
        undone = self.journal.on_line(self.head.id, max(1, self.head.number - count + 1))
        self._go_to(self.journal.on_line(undone.id, undone.number - 1))
        return undone

    def redo(self, count: int = 1) -> StoredTurn:
        """Restores undone turns, as far as the branch's tip at most. Returns the last."""
        self.allow_going_back("redo")
        if (turn := self._ahead(count)) is None:
            raise Refusal(say("commands.nothing_to_redo"), "redo")
        self._go_to(turn)
        return turn

    def switch(self, branch: StoredBranch) -> None:
        self.allow_going_back("branch")
        head = self.journal.turn(branch.head_id)
        position = self.position(head)
        self.journal.switch(branch)
        self.head, self.now = head, position

    def fork(self, turn: StoredTurn) -> None:
        """Play on from any turn, as a new branch."""
        self.allow_going_back("branch")
        position = self.position(turn)
        self.journal.fork(turn)
        self.head, self.now = turn, position

    def allow_going_back(self, verb: str) -> None:
        if self.content.setup.ironman:
            raise Refusal(say("commands.ironman"), verb)

    def _ahead(self, count: int) -> StoredTurn | None:
        if (tip := self.journal.branch.tip_id) == self.head.id:
            return None
        return self.journal.on_line(tip, min(self.head.number + count, self.journal.number_of(tip)))

    def _go_to(self, turn: StoredTurn) -> None:
        position = self.position(turn)
        self.journal.move_head(turn)
        self.head, self.now = turn, position


def _is_the_same(turn: StoredTurn, move: Playable, own_words: str) -> bool:
    """Whether the move is the turn's, and not put in new words, which a redo would lose."""
    if own_words and own_words != turn.caption.text:
        return False
    # Older rules may have had other ids, or none.
    return turn.action == move.action if turn.revision == REVISION else turn.command == move.command
