"""Commands that look back through the journal, or go back in it."""

import re
from itertools import islice

from solo_gm.campaign.campaign import Campaign
from solo_gm.campaign.replay import caption_line
from solo_gm.commands import branching, search, views
from solo_gm.commands.command import Command
from solo_gm.commands.recap import in_full, on_resuming
from solo_gm.core.errors import Refusal
from solo_gm.core.text import counted, excerpt
from solo_gm.datafiles.messages import say
from solo_gm.narration.lines import Kind, Line
from solo_gm.narration.menus import question_lines

FOUND = 8  # turns that `find` shows in play


def recap(campaign: Campaign, _: str = "", resuming: bool = False) -> list[Line]:
    if not campaign.now.game.adventure.scene:
        return question_lines(campaign.now.question)
    return on_resuming(campaign) if resuming else in_full(campaign.now)


def find(campaign: Campaign, words: str) -> list[Line]:
    hits = list(islice(search.hits(campaign, words), FOUND + 1))
    lines = [Line(Kind.ROW, "\t".join(hit)) for hit in hits[:FOUND]]
    if len(hits) > FOUND:
        more = say("commands.more_found")
        return [*lines, Line(Kind.NOTICE, more)]
    return lines or [Line(Kind.NOTICE, say("commands.nothing_found", words=excerpt(words)))]


def undo(campaign: Campaign, words: str) -> list[Line]:
    was = campaign.head.number
    undone = campaign.undo(_count("undo", words))
    count = was - campaign.head.number
    said = say("commands.undone") if count == 1 else say("commands.undone_many", count=count)
    return [Line(Kind.NOTICE, f"{said} {caption_line(undone).text}"), *_here(campaign)]


def redo(campaign: Campaign, words: str) -> list[Line]:
    was = campaign.head.number
    redone = campaign.redo(_count("redo", words))
    count = redone.number - was
    notice = [Line(Kind.NOTICE, say("commands.redone_many", count=count))] if count > 1 else []
    return [
        *notice,
        caption_line(redone),
        *(line for line in redone.as_told if line.kind is not Kind.WHY),
        *question_lines(campaign.now.question),
    ]


def _count(verb: str, words: str) -> int:
    typed = re.fullmatch(
        r"(?:the )?(?:last ?)?([0-9]{1,9})? ?(?:turns?|moves?|that|it)?", words.lower()
    )
    if not typed or not int(typed[1] or 1):
        raise Refusal(say("commands.bad_count", verb=verb), verb)
    return int(typed[1] or 1)


def branch(campaign: Campaign, words: str) -> list[Line]:
    campaign.allow_going_back("branch")
    verb, _, rest = words.partition(" ")
    if words.lower() in branching.LISTING:
        return branching.listing(campaign, everything=words.lower() == "all")
    if verb.lower() in branching.NAMING:
        return branching.rename(campaign, rest)
    wanted, left = campaign.journal.find_branch(words), campaign.journal.branch
    if wanted.name == left.name:
        return [Line(Kind.NOTICE, say("commands.same_branch", branch=left.name))]
    campaign.switch(wanted)
    turns = counted(campaign.head.number, "turn")
    said = say("commands.switched", branch=wanted.name, turns=turns, left=left.name)
    return [
        Line(Kind.NOTICE, said),
        *views.where(campaign.now),
        *question_lines(campaign.now.question),
    ]


def _here(campaign: Campaign) -> list[Line]:
    return views.where(campaign.now)[:1] + question_lines(campaign.now.question)


COMMANDS = (
    Command(("recap",), recap),
    Command(("find",), find, takes_words=True),
    Command(("undo",), undo, takes_words=True),
    Command(("redo",), redo, takes_words=True),
    Command(
        ("branch", "branches"),
        branch,
        takes_words=True,
    ),
)
