"""The layer that front ends play through. With no model on, it only passes replies along."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import takewhile
from typing import Self

from solo_gm.assist import passages, reading, retelling, settings
from solo_gm.assist.link import ModelLink, Waiting
from solo_gm.assist.passages import ShownPassage
from solo_gm.assist.settings import Settings
from solo_gm.campaign.campaign import Campaign
from solo_gm.commands import replies
from solo_gm.commands.replies import Reply
from solo_gm.core.errors import Refusal, SoloGmError
from solo_gm.engine import entities
from solo_gm.journal.journal import Retold
from solo_gm.narration.lines import Kind, Line
from solo_gm.parser.names import nameable

ORIGINAL = "original"


class Assistant:
    """Answers typed lines for a campaign, with the help of a language model if one is on."""

    def __init__(self, campaign: Campaign, chosen: Settings | None = None) -> None:
        self.campaign = campaign
        self._notices: list[str] = []
        self.link = ModelLink(chosen, self._notices) if chosen else None
        self._original: list[Line] = []  # what the last prose stood in for

    @classmethod
    def from_settings(cls, campaign: Campaign) -> Self:
        """Use the saved settings. If they are broken, play without a model and say so."""
        try:
            if chosen := settings.load():
                settings.require("openai")
        except SoloGmError as error:
            offline = cls(campaign)
            offline._notices.append(f"Playing without the model. {error}")
            return offline
        return cls(campaign, chosen)

    def wait_with(self, waiting: Waiting) -> None:
        """Set what is shown, and how the player can skip, while waiting for the model."""
        if self.link:
            self.link.waiting = waiting

    def is_secret(self, line: str) -> bool:
        """Whether the line contains the player's API key."""
        return self.link is not None and self.link.settings.holds_a_real_key(line)

    def greeting(self) -> Reply:
        reply = replies.greeting(self.campaign)
        if self.link is None:
            return reply
        chosen = self.link.settings
        said = f"{chosen.model} at {chosen.server} is at the table. Ctrl-C skips a wait for it."
        if chosen.retell:
            said += f" Its prose is marked AI, and {ORIGINAL} shows the table's."
        return replace(reply, lines=[Line(Kind.READING, f"({said})"), *reply.lines])

    def answer(self, line: str) -> Reply:
        if self.link is None:
            return replies.answer(self.campaign, line)
        if self.is_secret(line):
            said = "That line has your key in it, so it was not played or kept."
            return Reply([Line(Kind.NOTICE, said)], ok=False)
        if line.strip().casefold() == ORIGINAL and self._original:
            refused = replies.refusal_if_file_changed(self.campaign, line)
            return refused or Reply(self._original, understood=ORIGINAL)
        return replies.answer(self.campaign, line, partial(reading.read, link=self.link))

    def parts(self, reply: Reply) -> Iterator[list[Line]]:
        """Yield a reply's lines in parts, with any wait for the model between two parts.

        All up to the passage, and the sums that follow it, come before the wait. Then comes the
        prose, or else the passage itself, and last the menu, so that it is next to the prompt.
        """
        lines, passage = self._take_notices() + reply.lines, self._passage(reply)
        if passage is None:
            yield lines
            return
        start, stop = _range_of(passage.lines, lines)
        sums = list(takewhile(lambda line: line.kind is Kind.SUMS, lines[stop:]))
        if before := lines[:start] + sums:
            yield before
        if prose := self._prose(passage):
            self._original = passage.lines
        yield self._take_notices() + (prose or lines[start:stop]) + lines[stop + len(sums) :]

    def _take_notices(self) -> list[Line]:
        lines = [Line(Kind.NOTICE, notice) for notice in self._notices]
        self._notices.clear()
        return lines

    def _passage(self, reply: Reply) -> ShownPassage | None:
        if not (self.link and self.link.settings.retell and reply.ok):
            return None
        head, now, greeting = self.campaign.head, self.campaign.now, reply.understood is None
        if reply.understood == "recap" or (greeting and head.number):
            passage = passages.of_recap(now)
        else:
            passage = passages.of_turn(head, now) if greeting or reply.events else None
            if passage and head.retold:
                return passage
        return passage if self.link.is_ready(retelling.JOB) else None

    def _prose(self, passage: ShownPassage) -> list[Line]:
        campaign, of_a_turn = self.campaign, passage.prompt != "recap"
        if of_a_turn and campaign.head.retold:  # it was undone, and is played again
            return campaign.head.retold.lines
        assert self.link is not None
        work = partial(retelling.retell, passage, nameable(entities.here(campaign.now.stage)))
        paragraphs = self.link.do(retelling.JOB, work)
        if not paragraphs or self.link.settings.gives_key_away("".join(paragraphs)):
            return []
        retold = Retold(passage.start, passage.start + len(passage.lines), paragraphs)
        # If the disk is full, the player is shown what a replay will show.
        with suppress(Refusal):
            if of_a_turn:
                campaign.head = campaign.journal.retell(campaign.head, retold)
            return retold.lines
        return []


def _range_of(wanted: list[Line], lines: list[Line]) -> tuple[int, int]:
    """The start and end of `wanted` within `lines`.

    If it is not there, as with a recap on resuming, this is the empty range before the scene.
    """
    for at in reversed(range(len(lines))):
        if lines[at : at + len(wanted)] == wanted:
            return at, at + len(wanted)
    at = next((at for at, line in enumerate(lines) if line.kind is Kind.HEADING), 0)
    return at, at
