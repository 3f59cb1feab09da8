"""Asking a model to put a typed line into the game's own commands."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from solo_gm.assist.errors import Unusable
from solo_gm.assist.link import Ask
from solo_gm.core.entities import EntityKind
from solo_gm.core.offers import VERBS
from solo_gm.core.text import one_line
from solo_gm.core.words import matches_any_name, tokens, words_of
from solo_gm.datafiles.prompts import prompts
from solo_gm.engine import entities
from solo_gm.parser.situation import Situation
from solo_gm.scenario.tags import Approach

JOB = "reading"
LONGEST_COMMAND = 160
MOST_NAMES = 24  # of choices, of people and of things
VIEWS = ("look", "inventory", "sheet", "map", "quests", "odds", "hint", "help")
_NONE = "none"
_OPTIONS = {"temperature": 0, "max_tokens": 40}
_WRAPPING = re.compile(r"(?i)```\w*|[`*]|^\s*(command:|>)")


@dataclass(frozen=True)
class Screen:
    """What the player can see. It is all that the model is told of the game."""

    choices: Sequence[str]
    people: Sequence[str] = ()
    things: Sequence[str] = ()
    obstacle: str = ""

    @classmethod
    def of(cls, situation: Situation) -> "Screen":
        """The screen for a situation: labels and names only, as an offer also holds its result."""
        labels = dict.fromkeys(each.label for each in situation.question.menu if not each.variant)
        named = (EntityKind.FOE, EntityKind.ALLY, EntityKind.ITEM)
        shown = [each for each in situation.entities if each.look or each.kind in named]
        bar = entities.obstacle_name(situation.stage) if situation.stage.obstacle else ""
        return cls(
            list(labels)[:MOST_NAMES],
            [each.name for each in shown if each.alive][:MOST_NAMES],
            [each.name for each in shown if not each.alive and each.name != bar][:MOST_NAMES],
            bar,
        )

    @property
    def text(self) -> str:
        rows = {
            "Things": ", ".join(self.things),
            "People": ", ".join(self.people),
            "In the way": self.obstacle,
            "Choices": "; ".join(self.choices),
        }
        return "\n".join(f"{name}: {row}" for name, row in rows.items() if row)


def command_for(line: str, screen: Screen, ask: Ask) -> str:
    """The line as a command, or nothing if the model finds no move in it.

    No word of the model's own, such as a spell's name or a bid, can be in it.
    """
    prompt = prompts()[JOB]
    said = _command_in(ask(prompt.messages(f"{screen.text}\nPlayer: {line}"), _OPTIONS))
    if label := next((each for each in screen.choices if tokens(each) == tokens(said)), ""):
        return label
    if tokens(said)[0] == _NONE:
        return ""
    known = {*tokens(f"{line} {screen.text} {prompt.cues['words']}"), *VERBS, *VIEWS, *Approach}
    # Small models like to add a means that nobody has mentioned.
    wordings = (said, said.partition(" with ")[0])
    return next((each for each in wordings if all(_is_in(w, known) for w in words_of(each))), "")


def _is_in(word: str, known: set[str]) -> bool:
    return word in known or (len(word) > 3 and word.isalpha() and matches_any_name(word, known))


def _command_in(reply: str) -> str:
    rows = [one_line(row).strip("\"'. ") for row in _WRAPPING.sub("", reply).splitlines()]
    said = next((row for row in rows if tokens(row) and not row.endswith(":")), "")
    if not said or len(said) > LONGEST_COMMAND or "{" in said:
        raise Unusable("was not a command")
    return said
