"""A campaign that several processes play in turn, as the MCP servers of a desktop client do."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from solo_gm.campaign.campaign import Campaign
from solo_gm.core.errors import SoloGmError
from solo_gm.datafiles.interrupts import signals_deferred

PATIENCE = 3.0  # seconds to wait for another process's call to end


class SharedCampaign:
    """A campaign that is locked only inside `claimed`, and tracks what its player has not seen."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self.campaign = Campaign.read(path)
        self.replaced = False  # by a file that lacks a turn which was there before
        self._seen = self._place()
        self._note_latest()
        self._current = False

    @contextmanager
    def claimed(self) -> Iterator[Campaign]:
        """The campaign as it now stands on disk, with the lock held and signals held off."""
        if not self._path.exists():
            raise SoloGmError(
                f"{self._path} has been deleted or moved. Put it back, or use solo-gm restore."
            )
        journal = self.campaign.journal
        with signals_deferred():
            unchanged = journal.claim(PATIENCE)
            try:
                if not (unchanged and self._current):
                    self._read_afresh()
                yield self.campaign
                self._note_latest()
            finally:
                journal.close()

    @property
    def moved_on(self) -> bool:
        """Whether the menu that this process last gave out is no longer the one in force."""
        return self.replaced or self._seen != self._place()

    def caught_up(self) -> None:
        """Records that the player has been given the present menu."""
        self._seen, self.replaced = self._place(), False

    def _place(self) -> int:
        return self.campaign.head.id

    def _note_latest(self) -> None:
        self._latest = self.campaign.journal.last_fingerprint()

    def _read_afresh(self) -> None:
        self._current, journal, context = False, self.campaign.journal, self.campaign.context
        journal.forget()
        self.replaced |= journal.fingerprint(self._latest[0]) != self._latest
        self.campaign = Campaign(journal)
        if not self.moved_on:  # or else "yes" and "again" would refer to what has gone by
            self.campaign.context = context
        self._current = True
