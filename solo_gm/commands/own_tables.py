"""Bringing a table from the player's library into a campaign, which then keeps its own copy."""

from dataclasses import replace
from itertools import count, takewhile

from solo_gm.campaign import home
from solo_gm.campaign.campaign import Campaign
from solo_gm.campaign.documents import TABLE, tables_document
from solo_gm.core.actions import ActionKind, FeedSetting
from solo_gm.core.errors import Refusal
from solo_gm.core.questions import Panel
from solo_gm.core.text import counted
from solo_gm.datafiles.messages import say
from solo_gm.narration.lines import Kind, Line
from solo_gm.narration.menus import panel_lines
from solo_gm.parser.readings import Reading
from solo_gm.tables.table import table_id

LISTED = 20


def brought_in(campaign: Campaign, reading: Reading) -> tuple[Reading, dict[str, str]]:
    """The reading with its table's name made exact, and the copy that it needs, if any."""
    action = reading.action
    if action.kind not in (ActionKind.ROLL_TABLE, ActionKind.SET_FEED) or not action.target:
        return reading, {}
    key, documents = _copy(campaign, action.target)
    command = f"roll on {key}"
    if isinstance(feed := action.details, FeedSetting):
        words = ["set", action.option, "to", key, feed.pronoun, "only" if feed.only else ""]
        command = " ".join(filter(None, words))
    return Reading(replace(action, target=key), command), documents


def _copy(campaign: Campaign, name: str) -> tuple[str, dict[str, str]]:
    """The key of the campaign's copy of a table, and any document to store for it.

    A table edited since it was last used is copied again, as "goods~2".
    """
    if "~" in name and TABLE + name in campaign.documents:
        return name, {}
    library = home.library()
    try:
        key = library.find(name)
    except Refusal:
        if kept := _copies(campaign, table_id(name)):  # it has gone from the library
            return kept[-1], {}
        raise
    text, kept = tables_document(library.closure(key)), _copies(campaign, key)
    same = next((each for each in kept if campaign.documents[TABLE + each] == text), None)
    key = same or _edition(key, len(kept) + 1)
    return key, {TABLE + key: text}


def _edition(key: str, number: int) -> str:
    return key if number == 1 else f"{key}~{number}"


def _copies(campaign: Campaign, key: str) -> list[str]:
    editions = (_edition(key, number) for number in count(1))
    return list(takewhile(lambda each: TABLE + each in campaign.documents, editions))


def search(words: str) -> list[Line]:
    library = home.library()
    found = sorted(library.search(words), key=lambda each: not each.file)
    if not found:
        raise library.missing(words)
    rows = [[each.id, each.dice, each.name] for each in found[:LISTED]]
    usage = say("commands.tables_usage")
    if len(found) > LISTED:
        more = say("commands.more_tables", tables=counted(len(found) - LISTED, "more table"))
        usage = f"{more} {usage}"
    return [*panel_lines(Panel(rows=rows)), Line(Kind.NOTICE, usage)]
