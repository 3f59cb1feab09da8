"""Scoring the GM's rulings against a file of labelled plans."""

import tomllib
from dataclasses import dataclass

from solo_gm.commands.replies import reading_of
from solo_gm.core.actions import ActionKind
from solo_gm.core.errors import Refusal
from solo_gm.engine.adventure import deeds
from solo_gm.parser.readings import AskBack, NotUnderstood, Reading, View
from support.games import ROOT
from support.obstacles import ObstacleAt, Typist, standing_at

FOLDER = ROOT / "tests/parser/plans"


@dataclass
class Scored:
    plan: dict
    got: str
    at_once: bool
    after_a_question: bool


def approaches_of(reading, now):
    """Those of a plan, or of the deed that was read."""
    if isinstance(reading, View):
        return set()
    action, stage = reading.action, now.stage
    if action.kind is ActionKind.PLAN:
        return {action.approach}
    done = (each.deed for each in deeds.at_hand(stage) if each.key == action.option)
    return {approach for deed in done for approach in stage.trial_meanings.of(deed)}


def judge(plan, reader=reading_of):
    """A sound plan must be ruled on by an approach that it is labelled with.

    After a question, that may be among the readings offered, whether alone or beside a ruling.
    A bad one must be refused with a reason from the world, or for what the heroes lack.
    """
    now = standing_at(ObstacleAt.named(plan["at"]))
    typist, wanted = Typist(now, reader), set(plan["approaches"])
    got = typist.type(plan["says"])
    if isinstance(got, Reading):
        right = not plan["bad"] and bool(approaches_of(got, now) & wanted)
        beside = not plan["bad"] and any(approaches_of(each, now) & wanted for each in got.others)
        return Scored(plan, got.command, right, right or beside)
    if not isinstance(got, Refusal):
        return Scored(plan, got.command, False, False)
    told = f"({got} {typist.context.readings[:3]})"
    if isinstance(got, AskBack):
        offered = any(approaches_of(each, now) & wanted for each in got.readings)
        lacking = plan["bad"] and bool(got.lead) and (got.understood or "").startswith("plan")
        return Scored(plan, told, lacking, lacking or offered != plan["bad"])
    reasoned = not isinstance(got, NotUnderstood) and not got.show_menu
    return Scored(plan, told, plan["bad"] and reasoned, plan["bad"] and reasoned)


def score(path):
    return [judge(plan) for plan in tomllib.loads(path.read_text("utf-8"))["plans"]]
