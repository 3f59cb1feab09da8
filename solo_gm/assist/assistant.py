"""The layer that front ends play through. With no model on, it only passes replies along."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import takewhile
from typing import Self

from solo_gm.assist import settings
from solo_gm.assist.link import ModelLink, Waiting
from solo_gm.assist.parts import Part
from solo_gm.assist.settings import Settings
from solo_gm.campaign.campaign import Campaign
from solo_gm.commands import replies
from solo_gm.commands.replies import Reply
from solo_gm.core.errors import Refusal, SoloGmError
from solo_gm.journal.journal import Retold
from solo_gm.narration.lines import Kind, Line

ORIGINAL = "original"
_ONLY_ADDED = "That prose was only added: the table had no words in its place."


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
        if chosen.voice or chosen.retell:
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
        from solo_gm.assist import reading  # a start without a model should not pay for it

        return replies.answer(self.campaign, line, partial(reading.read, link=self.link))

    def parts(self, reply: Reply) -> Iterator[list[Line]]:
        """Yield a reply's lines in parts, with any wait for the model between two parts.

        All up to the passage, and the sums that follow it, come before the wait. Then comes the
        prose, or else the passage itself, and last the menu, so that it is next to the prompt.
        """
        lines, part = self._take_notices() + reply.lines, self._part(reply)
        if part is None:
            yield lines
            return
        start = self._place_of(part, lines)
        # A recap that is retold on resuming is not among the lines.
        end = start + len(part.lines)
        stop = end if lines[start:end] == part.lines else start
        sums = list(takewhile(lambda line: line.kind is Kind.SUMS, lines[stop:]))
        if before := lines[:start] + sums:
            yield before
        if prose := self._prose(part):
            self._original = part.lines or [Line(Kind.NOTICE, _ONLY_ADDED)]
        yield self._take_notices() + (prose or lines[start:stop]) + lines[stop + len(sums) :]

    def _place_of(self, part: Part, lines: list[Line]) -> int:
        if part.start is None:
            return _start_of(part.lines, lines)
        head = self.campaign.head
        before = sum(line.kind is not Kind.WHY for line in head.lines[: part.start])
        return _start_of(replies.told(head), lines) + before

    def _take_notices(self) -> list[Line]:
        lines = [Line(Kind.NOTICE, notice) for notice in self._notices]
        self._notices.clear()
        return lines

    def _part(self, reply: Reply) -> Part | None:
        if not (self.link and reply.ok):
            return None
        from solo_gm.assist import retelling, voicing

        chosen, head, greeting = self.link.settings, self.campaign.head, reply.understood is None
        recap = reply.understood == "recap" or (greeting and head.number > 0)
        if not (recap or greeting or reply.events):
            return None
        if not recap and (kept := head.retold):  # it was undone, and is played again
            replaced = head.lines[kept.start : kept.stop]
            return Part("", lambda _: kept.paragraphs, replaced, kept.start)
        part = voicing.of_turn(self.campaign) if chosen.voice and not recap else None
        if part is None and chosen.retell:
            part = retelling.of_reply(self.campaign, recap)
        return part if part and self.link.is_ready(part.job) else None

    def _prose(self, part: Part) -> list[Line]:
        campaign = self.campaign
        if part.start is not None and campaign.head.retold:
            return campaign.head.retold.lines
        assert self.link is not None
        paragraphs = self.link.do(part.job, part.write)
        if not paragraphs or self.link.settings.gives_key_away("".join(paragraphs)):
            return []
        start = part.start or 0
        retold = Retold(start, start + len(part.lines), paragraphs)
        # If the disk is full, the player is shown what a replay will show.
        with suppress(Refusal):
            if part.start is not None:
                campaign.head = campaign.journal.retell(campaign.head, retold)
            return retold.lines
        return []


def _start_of(wanted: list[Line], lines: list[Line]) -> int:
    """Where `wanted` starts within `lines`, or if it is not there, where the scene does."""
    for at in reversed(range(len(lines))):
        if lines[at : at + len(wanted)] == wanted:
            return at
    return next((at for at, line in enumerate(lines) if line.kind is Kind.HEADING), 0)
