"""Commands about the game: each one's names, and what it does."""

from functools import cache, partial

from solo_gm.campaign.campaign import Campaign
from solo_gm.commands import guidance, history, maps, odds, own_tables, views, world_views
from solo_gm.commands.command import Command
from solo_gm.commands.recap import LOOK_BACK
from solo_gm.core.errors import Refusal
from solo_gm.datafiles.messages import say
from solo_gm.narration.lines import Kind, Line
from solo_gm.narration.menus import question_lines
from solo_gm.rulebooks.registry import RULEBOOKS
from solo_gm.rulebooks.terms import Page


def why(campaign: Campaign, _: str) -> list[Line]:
    for turn in campaign.recent(LOOK_BACK):
        if reasons := [line for line in turn.lines if line.kind is Kind.WHY]:
            title = f"Turn {turn.number}: {turn.caption.text[:200] or 'the opening'}"
            return [Line(Kind.TITLE, title), *reasons]
    return [Line(Kind.NOTICE, say("commands.nothing_to_explain"))]


def show_page(page: Page, campaign: Campaign, _: str) -> list[Line]:
    return views.page(campaign.now, page) or [Line(Kind.NOTICE, page.otherwise())]


def show_help(campaign: Campaign, words: str) -> list[Line]:
    about = {
        name: (each.names[0], each.help)
        for name, each in by_name(campaign.content.rules.system).items()
    }
    return guidance.show_help(campaign.now, words, about)


def saved(campaign: Campaign, _: str) -> list[Line]:
    return [Line(Kind.NOTICE, say("commands.saved"))]


def leave(campaign: Campaign, _: str) -> list[Line]:
    return [Line(Kind.NOTICE, say("commands.leaving"))]


LOOK = Command(
    ("look", "l"),
    lambda campaign, at: views.look(campaign.now, at),
    takes_words=True,
)
HELP = Command(("help", "?"), show_help, True)
QUIT = Command(("quit", "q", "exit"), leave)
_BEFORE_PAGES = (
    LOOK,
    Command(
        ("choices",),
        lambda campaign, _: question_lines(campaign.now.question),
    ),
    Command(("sheet", "stats"), lambda c, _: views.sheet(c.now)),
    Command(("inventory", "i", "inv"), lambda c, _: views.inventory(c.now)),
    Command(("quests", "quest", "vows", "clocks"), lambda c, _: views.quests(c.now)),
    Command(("map",), lambda c, words: maps.draw(c.now, words), takes_words=True),
    Command(
        ("world", "people", "threads"),
        lambda campaign, _: world_views.world(campaign.now),
    ),
    Command(("why",), why),
    Command(
        ("rules", "rule"),
        lambda campaign, words: guidance.rules(campaign.now, words),
        takes_words=True,
    ),
    Command(
        ("odds",),
        lambda campaign, words: odds.odds(campaign.now, words),
        takes_words=True,
    ),
)
_AFTER_PAGES = (
    Command(("hint",), lambda c, _: guidance.hint(c.now)),
    Command(
        ("tables",),
        lambda _, words: own_tables.search(words),
        takes_words=True,
    ),
    *history.COMMANDS,
    Command(("save",), saved),
    HELP,
    QUIT,
)
# As in "find a bed" and "undo his belt".
_OF_THE_WORLD = (
    "a",
    "an",
    "some",
    "more",
    "another",
    "something",
    "somewhere",
    "where",
    "what",
    "who",
    "out",
    "his",
    "her",
)


@cache
def by_name(system: str) -> dict[str, Command]:
    """The commands of a game under this rulebook, by each of their names, in the order of help."""
    pages = RULEBOOKS[system].display.pages
    own = [Command(page.names, partial(show_page, page), page=page) for page in pages]
    return {name: each for each in (*_BEFORE_PAGES, *own, *_AFTER_PAGES) for name in each.names}


def find(line: str, system: str) -> tuple[Command, str]:
    """The command that a line starts with, and the words after it."""
    name, _, words = line.partition(" ")
    if command := by_name(system).get(_name(name)):
        return command, words
    # The vocabulary serves every rulebook, so a question may ask for another one's page.
    raise Refusal(say("commands.no_such_page"))


def _name(word: str) -> str:
    return word.casefold().rstrip("?!.").removeprefix("/") or word


def is_plainly_one(line: str, system: str) -> bool:
    """Whether the line can only be a command. "Look for traps" and "help Lark" may be moves."""
    name, _, words = line.partition(" ")
    command = by_name(system).get(_name(name))
    if command is None or not words:
        return command is not None
    if command is HELP:
        return _name(words) in (*by_name(system), *guidance.HELP_TOPICS)
    if command.names[0] in ("find", "undo") and _name(words.partition(" ")[0]) in _OF_THE_WORLD:
        return False
    return command.takes_words and command is not LOOK


def refuse_extra_words(line: str, system: str) -> None:
    name = line.partition(" ")[0].casefold()
    command = by_name(system).get(name)
    if len(name) > 1 and command and not command.takes_words:
        raise Refusal(say("commands.no_extra_words", command=name), command.names[0])
