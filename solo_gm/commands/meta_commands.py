"""Commands about the game: each one's names, its line of help, and what it does."""

from functools import cache, partial

from solo_gm.campaign.campaign import Campaign
from solo_gm.commands import guidance, history, maps, odds, own_tables, views
from solo_gm.commands.command import Command
from solo_gm.core.errors import Refusal
from solo_gm.narration.lines import Kind, Line
from solo_gm.narration.menus import question_lines
from solo_gm.rulebooks.registry import RULEBOOKS
from solo_gm.rulebooks.terms import Page


def why(campaign: Campaign, _: str) -> list[Line]:
    for turn in campaign.recent(history.LOOK_BACK):
        if reasons := [line for line in turn.lines if line.kind is Kind.WHY]:
            title = f"Turn {turn.number}: {turn.command[:200] or 'the opening'}"
            return [Line(Kind.TITLE, title), *reasons]
    return [Line(Kind.NOTICE, "The rules have had nothing to decide lately.")]


def show_page(page: Page, campaign: Campaign, _: str) -> list[Line]:
    return views.page(campaign.now, page) or [Line(Kind.NOTICE, page.otherwise)]


def show_help(campaign: Campaign, words: str) -> list[Line]:
    about = {
        name: (each.names[0], each.help)
        for name, each in by_name(campaign.content.rules.system).items()
    }
    return guidance.show_help(campaign.now, words, about)


def saved(campaign: Campaign, _: str) -> list[Line]:
    return [Line(Kind.NOTICE, "Every turn is saved as you play it.")]


def leave(campaign: Campaign, _: str) -> list[Line]:
    return [Line(Kind.NOTICE, "Every turn is saved. Run solo-gm to play on.")]


LOOK = Command(
    ("look", "l"),
    "the scene again; or look at a thing, a person or a foe",
    lambda campaign, at: views.look(campaign.now, at),
    takes_words=True,
)
HELP = Command(("help", "?"), "what can be typed now; help all lists everything", show_help, True)
QUIT = Command(("quit", "q", "exit"), "leave; every turn is saved already", leave)
_BEFORE_PAGES = (
    LOOK,
    Command(
        ("choices",),
        "what can be done; an empty line does the same",
        lambda campaign, _: question_lines(campaign.now.question),
    ),
    Command(("sheet", "stats"), "the heroes' scores", lambda c, _: views.sheet(c.now)),
    Command(("inventory", "i", "inv"), "what you carry", lambda c, _: views.inventory(c.now)),
    Command(("quests", "quest"), "what you are here to do", lambda c, _: views.quests(c.now)),
    Command(("map",), "the places you have found", lambda c, _: maps.draw(c.now)),
    Command(
        ("world", "people", "threads"),
        "who and what remembers you",
        lambda campaign, _: views.world(campaign.now),
    ),
    Command(("why",), "the arithmetic and the rules behind the last result", why),
    Command(
        ("rules", "rule"),
        "rules TOPIC explains a rule; rules alone lists the topics",
        lambda campaign, words: guidance.rules(campaign.now, words),
        takes_words=True,
    ),
    Command(
        ("odds",),
        "exact chances of what is on offer; or odds FOE, or odds 2d6 against 9",
        lambda campaign, words: odds.odds(campaign.now, words),
        takes_words=True,
    ),
)
_AFTER_PAGES = (
    Command(("hint",), "a nudge, if you are stuck", lambda c, _: guidance.hint(c.now)),
    Command(
        ("tables",),
        "tables WORDS searches the tables that you can roll on",
        lambda _, words: own_tables.search(words),
        takes_words=True,
    ),
    *history.COMMANDS,
    Command(("save",), "there is no need: every turn is saved", saved),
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
    "out",
    "his",
    "her",
)


@cache
def by_name(system: str) -> dict[str, Command]:
    """The commands of a game under this rulebook, by each of their names, in the order of help."""
    pages = RULEBOOKS[system].display.pages
    own = [Command(page.names, page.help, partial(show_page, page)) for page in pages]
    return {name: each for each in (*_BEFORE_PAGES, *own, *_AFTER_PAGES) for name in each.names}


def find(line: str, system: str) -> tuple[Command, str]:
    """The command that a line starts with, and the words after it."""
    name, _, words = line.partition(" ")
    if command := by_name(system).get(_name(name)):
        return command, words
    # The vocabulary serves every rulebook, so a question may ask for another one's page.
    raise Refusal("These rules have no such thing. help all lists what can be shown.")


def _name(word: str) -> str:
    return word.casefold().rstrip("?!.").removeprefix("/") or word


def is_plainly_one(line: str, system: str) -> bool:
    """ "Look for traps" and "help Lark" may be moves, so they are left to the reader."""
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
        raise Refusal(f"Type {name} on its own.", command.names[0])
