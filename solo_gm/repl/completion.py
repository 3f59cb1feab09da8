"""What Tab offers: whole choices and commands first, and then the names of what is here."""

import re
from collections.abc import Iterator

from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document

from solo_gm.campaign import home
from solo_gm.campaign.campaign import Campaign
from solo_gm.commands.meta_commands import by_name
from solo_gm.core.offers import VERBS
from solo_gm.core.text import bare, one_line
from solo_gm.engine import entities
from solo_gm.engine.player_tools import feeds, overrides
from solo_gm.parser import tools
from solo_gm.parser.names import nameable
from solo_gm.parser.own_story import travel
from solo_gm.rulebooks.data import topics

MOST = 200
OWN_STORY = (
    "vow",
    "travel",
    "visit",
    "explore",
    "scene",
    "meet",
    "test",
    "fight",
    "rename",
    "tick",
)
_BEFORE_A_TABLE = re.compile(
    rf"roll (on (.* and )?)?|draw from |shuffle |tables |set ({'|'.join(feeds.KINDS)}) to ",
    re.IGNORECASE,
)


def completions(campaign: Campaign, typed: str) -> Iterator[tuple[str, int]]:
    """Each completion, with how many typed characters it replaces. No form's words are given."""
    now, verb = campaign.now, typed.partition(" ")[0].casefold()
    unlisted = {form.kind: form.verb for form in now.question.forms}
    if verb in ("note", *unlisted.values()) and " " in typed:
        return
    labels = [o.label for o in now.question.choices if o.kind not in unlisted]
    labels += [
        o.stem for o in now.question.offers if o.verb != "try" and o.kind not in unlisted and typed
    ]
    whole = _starting(typed, labels + _arguments(campaign, typed))
    # A bare verb is worth offering only where no choice starts that way.
    if typed and not whole:
        whole = _starting(typed, [*VERBS, *tools.VERBS, *OWN_STORY, *_command_names(campaign)])
    yield from ((each, len(typed)) for each in whole[:MOST])
    if " " in typed and not whole and not _BEFORE_A_TABLE.match(typed):
        word = typed.rpartition(" ")[2]
        names = [bare(each.name) for each in nameable(entities.here(now.stage))]
        parts = [part for name in names for part in name.split()[1:] if word]
        found = _starting(word, names) or _starting(word, parts)
        yield from ((each, len(word)) for each in found)


def _arguments(campaign: Campaign, typed: str) -> list[str]:
    now, verb = campaign.now, typed.partition(" ")[0].casefold() if " " in typed else ""
    if before := _BEFORE_A_TABLE.match(typed):
        return [before[0] + key for key in home.library().ids()]
    match verb:
        case "rules":
            words = [key.replace("-", " ") for key in topics(now.content.rules.system)]
        case "help":
            words = ["all", *_command_names(campaign), *tools.VERBS]
        case "set":
            words = [
                *(d.name for d in overrides.scores(now.stage)),
                *now.content.rules.overrides.switches,
                *feeds.KINDS,
            ]
        case "add":
            words = ["person", "place", "thread", "item", "clock"]
        case "travel" | "visit" | "explore":
            return [each.command for _, each in travel.destinations(now.stage)]
        case _:
            words = []
    return [f"{verb} {each}" for each in words]


def _command_names(campaign: Campaign) -> list[str]:
    return [each.names[0] for each in by_name(campaign.content.rules.system).values()]


def _starting(typed: str, texts: list[str]) -> list[str]:
    fitting = (one_line(text) for text in texts if text.casefold().startswith(typed.casefold()))
    return list(dict.fromkeys(fitting))


class CampaignCompleter(Completer):
    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign

    def get_completions(self, document: Document, _: CompleteEvent) -> Iterator[Completion]:
        for text, replaced in completions(self.campaign, document.text_before_cursor.lstrip()):
            yield Completion(text, -replaced)
