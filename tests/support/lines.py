"""Scoring the reader against a file of labelled player lines."""

import tomllib
from dataclasses import dataclass

from solo_gm.campaign.context import Context
from solo_gm.campaign.position import Position
from solo_gm.commands import meta_commands
from solo_gm.commands.replies import reading_of
from solo_gm.core.actions import ActionKind
from solo_gm.core.errors import Refusal
from solo_gm.core.words import all_words_match, words_of
from solo_gm.parser.readings import View
from solo_gm.scenario.tags import SOCIAL
from support.games import ROOT, after, content

FOLDER = ROOT / "tests/parser/lines"
OWN_IDEAS = (ActionKind.PLAN, ActionKind.HANDLE, ActionKind.COLOUR)


@dataclass
class Result:
    where: str
    says: str
    means: list[str]
    got: str
    right: bool
    acted: bool  # a turn was played


def situations(path):
    """Each line of the file, with the position and context that it is typed in."""
    for each in tomllib.loads(path.read_text("utf-8"))["situations"]:
        options = {key: each[key] for key in ("system", "seed", "scenario")}
        start, _ = Position.opening(content(heroes=each.get("heroes"), **options))
        for command in each["before"]:
            start, _ = after(start, command)
        for line in each["lines"]:
            now, last = start, "".join(each["before"][-1:])
            if "after" in line:
                reading = reading_of(line["after"], Context().situation(now, last))
                now, last = (
                    now if isinstance(reading, View) else now.after(reading)[0],
                    reading.command,
                )
            means = line["means"] if isinstance(line["means"], list) else [line["means"]]
            yield each["name"], now, Context().situation(now, last), line["says"], means


def score(path):
    return [judge(*each) for each in situations(path)]


def judge(where, now, situation, says, means, reader=reading_of):
    """A question back counts as right only where the label is "nothing"."""
    try:
        reading = reader(says, situation)
    except Refusal as refusal:
        got = f"({refusal} {[each.command for each in getattr(refusal, 'readings', [])]})"
        return Result(where, says, means, got, "nothing" in means, False)
    command, acted = reading.command, False
    verb = (
        meta_commands.find(command, now.content.rules.system)[0].names[0]
        if isinstance(reading, View)
        else command.partition(" ")[0]
    )
    if not isinstance(reading, View):
        try:
            acted = now.after(reading)[0].game.adventure.plan is None  # a ruling spends nothing
        except Refusal as refusal:
            command += f" ({refusal})"
    offered = any(offer.command == reading.command for offer in now.question.offers)

    def fits(label):
        if label == "nothing":
            return not acted
        if label in ("ask", "speak"):
            kind = None if isinstance(reading, View) else reading.action.kind
            sways = kind is ActionKind.PLAN and reading.action.approach in (
                *SOCIAL,
                "sneak",
                "force",
            )
            return kind is ActionKind.ORACLE if label == "ask" else kind is ActionKind.ASK or sways
        if label == "try":
            return not isinstance(reading, View) and reading.action.kind in OWN_IDEAS
        if label.startswith("look "):
            meant = situation.entity(words_of(label)[1:])
            named = all_words_match(words_of(label)[1:], command) or (
                meant and meant.name in command
            )
            return verb == "look" and bool(named)
        if label.startswith("cast "):
            return acted and command.lower().startswith(label.lower())
        if label == "look":
            return isinstance(reading, View) and verb == "look" and " " not in command
        return command == label or (verb == label and not offered)

    return Result(where, says, means, command, any(map(fits, means)), acted)
