"""Judging a reading against a file of labelled things that players say to people."""

from solo_gm.core.actions import ActionKind
from solo_gm.core.errors import Refusal
from solo_gm.core.words import words_of
from solo_gm.engine import entities
from solo_gm.parser.readings import View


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


def is_right(got, now, line):
    """A request that is understood, and turned down with a reason, has had its answer."""
    if isinstance(got, Refusal):
        return not set((got.understood or "").split()[:2]).isdisjoint(line["means"])
    return answers(got, now, line)
