"""Finding a ruling for an act that would otherwise be colour: a deed's result, or a trick."""

from contextlib import suppress
from dataclasses import replace

from solo_gm.core.entities import EntityKind
from solo_gm.core.errors import Refusal
from solo_gm.engine.improvise.colour import FOR_EFFECT
from solo_gm.engine.improvise.model import Aim
from solo_gm.engine.things import records
from solo_gm.parser.line import TypedLine
from solo_gm.parser.plans import cues, reading
from solo_gm.parser.readings import Reading
from solo_gm.parser.vocabulary import vocabulary
from solo_gm.scenario.tags import Approach, Tag

_TRICKS = (Approach.DISTRACT, Approach.LIE, Approach.DISGUISE)
_HANDS_OVER = frozenset({"give", "throw", "drop"})


def ruling(line: TypedLine) -> Reading | None:
    if line.enquires or line.situation.stage.between_adventures:
        return None
    return (bait(line) or _trick(line)) if line.situation.fighting else _for_a_deed(line)


def _for_a_deed(line: TypedLine) -> Reading | None:
    sense = vocabulary().senses.get(line.sense)
    idle = sense and not sense.approach and (sense.shows or sense.manner not in ("", *FOR_EFFECT))
    if (
        (idle and line.sense not in _HANDS_OVER)
        or not line.main.verb
        or line.main.spoken
        or line.negated
    ):
        return None
    return reading.for_a_deed(line.plan, line.situation)


def bait(line: TypedLine) -> Reading | None:
    """Food that is given or thrown in a fight. It buys off a beast, and distracts anybody else."""
    situation, plan = line.situation, line.plan
    feeds = "feed" in line.main.forms
    ours = not {"myself", "me", "us", *situation.allies}.isdisjoint(line.words)
    if not (situation.fighting and (feeds or line.sense in _HANDS_OVER)) or ours or line.enquires:
        return None
    carried = [each for each in situation.entities if feeds and not plan.means]
    food = [e for e in (*plan.means, *carried) if Tag.EDIBLE in e.traits and records.can_be_lost(e)]
    foes = (each for each in situation.entities if each.kind is EntityKind.FOE)
    beasts = all(Tag.SPEAKS not in each.traits for each in foes)
    ways = [(Approach.BRIBE, Aim.SWAY)] if beasts or line.sense == "give" else []
    for approach, aim in (*ways, (Approach.DISTRACT, None)) if food else ():
        with suppress(Refusal):
            baited = replace(plan, weights={approach: cues.SURE}, means=(food[0],), aim=aim)
            return reading.ruled(baited, situation)
    return None


def _trick(line: TypedLine) -> Reading | None:
    """A ruse in a fight, which is a stunt."""
    plan = line.plan
    weights = {e: plan.weights[e] for e in _TRICKS if plan.weights.get(e, 0) >= cues.LIKELY}
    if weights and max(weights.values()) == plan.weight:
        with suppress(Refusal):
            return reading.ruled(replace(plan, weights=weights), line.situation)
    return None
