"""Whether people answer what was said: python tests/benchmarks/talk.py [--misses] FILE..."""

import sys
import tomllib
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from solo_gm.commands.replies import reading_of
from solo_gm.core.actions import ActionKind
from solo_gm.core.errors import Refusal
from solo_gm.core.words import words_of
from solo_gm.engine import entities
from solo_gm.parser.readings import AskBack, View
from support.lines import situations


def answers(reading, now, line):
    """Whether it is a labelled topic, or the labelled kind of reply from the right person."""
    if isinstance(reading, View):
        return False
    action, who = reading.action, entities.find(now.stage, reading.action.target)
    if action.kind not in (ActionKind.ASK, ActionKind.PLAN) or action.option == "get":
        return reading.command in line["means"] or reading.command.split()[0] in line["means"]
    kind = action.option if action.option not in ("", "pass") else action.approach
    named = "about" not in line or not set(words_of(line["about"])).isdisjoint(
        words_of(reading.command)
    )
    return (
        (who.name == line["to"] or words_of(line["to"])[-1] in who.aka)
        and kind in line["means"]
        and (named or kind not in ("about", "looks"))
    )


for path in [Path(each) for each in sys.argv[1:] if each != "--misses"]:
    lines = [
        line for s in tomllib.loads(path.read_text("utf-8"))["situations"] for line in s["lines"]
    ]
    at_once = after_a_question = 0
    for line, (_, now, situation, says, _) in zip(lines, situations(path), strict=True):
        try:
            reading = reading_of(says, situation)
            got, right, offered = reading.command, answers(reading, now, line), False
        except AskBack as asked:
            got, right = f"({asked})", False
            offered = any(answers(each, now, line) for each in asked.readings)
        except Refusal as refusal:
            # A request that is understood, and turned down with a reason, has had its answer.
            got, offered = f"{refusal.understood} ({refusal})", False
            right = not set((refusal.understood or "").split()[:2]).isdisjoint(line["means"])
        at_once, after_a_question = at_once + right, after_a_question + (right or offered)
        if "--misses" in sys.argv and not (right or offered):
            print(f"  {says}  {line['to']} {line['means']} {line.get('about', '')} got {got}")
    print(
        f"{path.name}: {len(lines)} lines, {at_once} answered at once, "
        f"{after_a_question} after one question"
    )
