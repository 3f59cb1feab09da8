"""Commands about the game: each one's names, its line of help, and what it does."""

from collections.abc import Callable
from dataclasses import dataclass

from solo_gm.campaign import odds, views
from solo_gm.campaign.campaign import Campaign
from solo_gm.core.errors import Refusal
from solo_gm.core.questions import Panel
from solo_gm.narration.lines import Kind, Line
from solo_gm.narration.menus import menu_lines, panel_lines, question_lines

LOOK_BACK = 12  # turns that `why` and `recap` search


@dataclass(frozen=True)
class Command:
    names: tuple[str, ...]
    help: str
    run: Callable[[Campaign, str], list[Line]]
    takes_words: bool = False


def show_help(campaign: Campaign, _: str) -> list[Line]:
    rows = [
        ["NUMBER", "pick from the list on show; or type the words, or enough of them"],
        *map(list, campaign.content.rules.help),
        ["ask QUESTION", "a yes or no from the oracle; start with likely or unlikely for odds"],
        ["note TEXT", "write in the journal"],
        ["add ...", "a person, place or thread of your own, for the GM to use"],
        ["roll DICE", "roll anything, such as 2d6+1"],
        *([command.names[0], command.help] for command in COMMANDS),
    ]
    return panel_lines(Panel("What you can type", rows=rows)) + menu_lines(campaign.now.question)


def why(campaign: Campaign, _: str) -> list[Line]:
    for turn in campaign.recent(LOOK_BACK):
        if reasons := [line for line in turn.lines if line.kind is Kind.WHY]:
            return [
                Line(Kind.TITLE, f"Turn {turn.number}: {turn.command or 'the opening'}"),
                *reasons,
            ]
    return [Line(Kind.NOTICE, "No dice or bids have decided anything lately.")]


def hint(campaign: Campaign, _: str) -> list[Line]:
    now = campaign.now
    advice = now.content.rules.advice(now.game.party)
    if advice is None:
        return [
            Line(Kind.NOTICE, "Nothing is hidden here that look, quests and talk won't turn up.")
        ]
    return [Line(Kind.NOTICE, line.text) for line in now.narrator().narrate([advice.facts()])]


def spells(campaign: Campaign, _: str) -> list[Line]:
    return views.spells(campaign.now) or [Line(Kind.NOTICE, "None of you has spells to learn.")]


def recap(campaign: Campaign, _: str = "", resuming: bool = False) -> list[Line]:
    now = campaign.now
    if not now.game.adventure.scene:
        return question_lines(now.question)
    lines = views.quests(now)
    heroes = ", ".join(now.content.rules.names(now.game.party))
    lines += [Line(Kind.ROW, f"{heroes}. {now.status}.")] if heroes else []
    lines += views.spells(now, on_a_break=True) if resuming else []
    here = views.where(now)
    for turn in campaign.recent(LOOK_BACK):
        if story := [line for line in turn.lines if line.kind is Kind.STORY]:
            here += [line for line in story[-1:] if line not in here and _after_arrival(turn.lines)]
            break
    return lines + here + question_lines(now.question)


def _after_arrival(lines: list[Line]) -> bool:
    """False if the turn ended on a scene's description, which the recap gives anyway."""
    kinds = [line.kind for line in lines if line.kind in (Kind.HEADING, Kind.STORY)]
    return kinds[-2:] != [Kind.HEADING, Kind.STORY]


def undo(campaign: Campaign, _: str) -> list[Line]:
    undone = campaign.undo()
    return [Line(Kind.NOTICE, f"Undone: {undone.command}"), *_here(campaign)]


def redo(campaign: Campaign, _: str) -> list[Line]:
    redone = campaign.redo()
    shown = [line for line in redone.lines if line.kind is not Kind.WHY]
    return [Line(Kind.COMMAND, redone.command), *shown, *question_lines(campaign.now.question)]


def _here(campaign: Campaign) -> list[Line]:
    return views.where(campaign.now)[:1] + question_lines(campaign.now.question)


def leave(campaign: Campaign, _: str) -> list[Line]:
    return [Line(Kind.NOTICE, "Every turn is saved. Run solo-gm to play on.")]


QUIT = Command(("quit", "q", "exit"), "leave; every turn is saved already", leave)
COMMANDS = (
    Command(
        ("look", "l", "x", "examine", "inspect", "read"),
        "the scene again; or look at a thing, a person or a foe",
        lambda campaign, at: views.look(campaign.now, at),
        takes_words=True,
    ),
    Command(("sheet", "stats"), "the heroes' scores", lambda c, _: views.sheet(c.now)),
    Command(("inventory", "i", "inv"), "what you carry", lambda c, _: views.inventory(c.now)),
    Command(("quests", "quest"), "what you are here to do", lambda c, _: views.quests(c.now)),
    Command(("map",), "the places you have found", lambda c, _: views.places(c.now)),
    Command(
        ("world", "people", "threads"),
        "who and what remembers you",
        lambda campaign, _: views.world(campaign.now),
    ),
    Command(("why",), "the dice, bids and rules behind the last result", why),
    Command(
        ("odds",),
        "exact chances of what is on offer; or odds FOE, or odds 2d6 against 9",
        lambda campaign, words: odds.odds(campaign.now, words),
        takes_words=True,
    ),
    Command(("spells", "spellbook"), "the spells, where they may be studied", spells),
    Command(("hint",), "what a seasoned hero would do in this fight", hint),
    Command(("recap",), "where things stand", recap),
    Command(("undo",), "take back a turn", undo),
    Command(("redo",), "play it again", redo),
    Command(("help", "?"), "this list", show_help),
    QUIT,
)
_BY_NAME = {name: command for command in COMMANDS for name in command.names}


def find(line: str) -> tuple[Command, str] | None:
    name, _, words = line.partition(" ")
    command = _BY_NAME.get(name.casefold().rstrip("?!.") or name)
    return (command, words) if command and (command.takes_words or not words) else None


def refuse_extra_words(line: str) -> None:
    name = line.partition(" ")[0].casefold()
    if len(name) > 1 and name in _BY_NAME:
        raise Refusal(f"Type {name} on its own.", _BY_NAME[name].names[0])
