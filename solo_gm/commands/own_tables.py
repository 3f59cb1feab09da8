"""Bringing a table from the player's library into a campaign, which then keeps its own copy."""

import re
from dataclasses import replace
from itertools import count, takewhile

from solo_gm.campaign import home
from solo_gm.campaign.campaign import Campaign
from solo_gm.campaign.documents import TABLE
from solo_gm.core.actions import Action, ActionKind, FeedSetting
from solo_gm.core.errors import Refusal
from solo_gm.core.questions import Panel
from solo_gm.core.text import counted, listing
from solo_gm.datafiles.messages import say
from solo_gm.engine.player_tools.table_rolls import DRAW, MOST_ROLLS
from solo_gm.narration.lines import Kind, Line
from solo_gm.narration.menus import panel_lines
from solo_gm.parser.readings import Reading
from solo_gm.tables.table import table_id

LISTED = 20


def brought_in(campaign: Campaign, reading: Reading) -> tuple[Reading, dict[str, str]]:
    """The reading with its table's name made exact, and the copy that it needs, if any."""
    action = reading.action
    if not action.target:
        return reading, {}
    if action.kind is ActionKind.ROLL_TABLE:
        return _rolls(campaign, action)
    if action.kind is ActionKind.SHUFFLE:
        key = _copy(campaign, action.target)[0].partition("~")[0]
        return Reading(replace(action, target=key), f"shuffle {key}"), {}
    if not isinstance(feed := action.details, FeedSetting):
        return reading, {}
    key, documents = _copy(campaign, action.target)
    words = ["set", action.option, "to", key, feed.pronoun, "only" if feed.only else ""]
    return Reading(replace(action, target=key), " ".join(filter(None, words))), documents


def _rolls(campaign: Campaign, action: Action) -> tuple[Reading, dict[str, str]]:
    """Finds the one table that is named or, failing that, each of "A, B and C"."""
    try:
        copies = [_copy(campaign, action.target)]
    except Refusal:
        names = re.split(r"(?i),? (?:and|&|\+|then) (?:on |from )?(?:the )?|, ", action.target)
        if not 1 < len(names) <= MOST_ROLLS:
            raise
        copies = [_copy(campaign, name.removesuffix(" table")) for name in names]
    first, *others = keys = [key for key, _ in copies]
    times = {None: "", 2: " twice"}.get(action.amount, f" {action.amount} times")
    command = f"{'draw from' if action.option == DRAW else 'roll on'} {listing(keys)}{times}"
    documents = {name: text for _, each in copies for name, text in each.items()}
    return Reading(replace(action, target=first, means=tuple(others)), command), documents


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
    text = library.document(key)
    for number in count(1):
        if (copy := campaign.documents.get(TABLE + _edition(key, number))) in (None, text):
            break
    return _edition(key, number), {} if copy else {TABLE + _edition(key, number): text}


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
