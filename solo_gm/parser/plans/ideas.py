"""Guessing that a line is the player's own idea: a plan, the handling of a thing, or colour."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial

from solo_gm.core.actions import Action, ActionKind
from solo_gm.core.entities import Entity, EntityKind, gear_id
from solo_gm.core.errors import Refusal
from solo_gm.core.words import meaningful, words_of
from solo_gm.datafiles.messages import say
from solo_gm.engine.adventure import deeds
from solo_gm.engine.improvise.colour import MOOT
from solo_gm.engine.improvise.model import Aim
from solo_gm.engine.things import records
from solo_gm.parser.line import TypedLine
from solo_gm.parser.match import arguments
from solo_gm.parser.match.candidates import Candidate
from solo_gm.parser.plans import asides, cues, effects, free_actions, handling, reading
from solo_gm.parser.readings import AskBack, Reading
from solo_gm.parser.speech import listeners
from solo_gm.parser.syntax.implied import is_an_act
from solo_gm.parser.vocabulary import vocabulary
from solo_gm.parser.weighing import NEVER, TO_SAY, TO_SHOW, Clues, Guess
from solo_gm.scenario.tags import SOCIAL, Approach, Tag

KIND, IDLE = "idea", ("colour", "prose")
MUCH = 0.5  # of the clue `left over`: two telling words that a choice does not account for
_PURPOSES = frozenset({"to", "so", "for", "past", "across", "through", "way", "how"})
A_FEW = 4  # telling words; a line with more has particulars of its own


def guesses(line: TypedLine) -> Iterator[Guess]:
    situation, plan = line.situation, line.plan
    if situation.closed and not situation.fighting:
        return
    scenery = [each for each in plan.means if not records.is_gear(each)]
    clues: Clues = {
        "sure approach": plan.weight >= cues.SURE,
        "likely approach": plan.weight >= cues.LIKELY,
        "no approach": not plan.weights,
        "has means": bool(plan.means),
        "uses scenery": bool(scenery),
        "lacks means": bool(plan.absent),
        "said to a guard": line.spoken and not line.enquires and _is_a_guard(plan.target),
    }
    if aside := asides.read(line):
        yield Guess((KIND, "handle"), clues, aside, TO_SHOW, plain=True)
        return
    if bait := effects.bait(line):
        yield Guess((KIND, "stunt"), clues, partial(replace, bait), TO_SHOW, plain=True)
        return
    looks = any(each.senses[:1] in (("look",), ("search",)) for each in line.meant[:1])
    looks = (looks and len(meaningful(line.words)) <= A_FEW) or _only_picks_up(line)
    # What says which Ability to spend is one of the choices that spend it.
    paid = (e.offers for e in situation.candidates if e.listed and all(o.manner for o in e.offers))
    spends = any(arguments.spent(line.words, each, situation.grammar) for each in paid)
    barred = situation.stage.obstacle and not (looks or spends or line.only_asks)
    if barred and not situation.fighting:
        long = len(meaningful(line.words)) > A_FEW
        plan = replace(plan, aim=plan.aim or (Aim.PASS if long else None))
        yield Guess((KIND, "plan"), clues, partial(_ruling, plan, line), TO_SHOW)
    elif situation.fighting and scenery and "it" not in line.main.idiom:
        stunt = replace(plan, weights=plan.weights or {Approach.FORCE: cues.SURE})
        # To kick the easel at a foe is not to kick the foe.
        moved = not {*words_of(scenery[0].name)}.isdisjoint(line.main.words[1:4])
        moved &= scenery[0].id.startswith(records.SCENERY) and not line.enquires
        forced = plan.weights.get(Approach.FORCE, 0) >= cues.LIKELY
        ruling = partial(reading.ruled, stunt, situation)
        yield Guess((KIND, "stunt"), clues, ruling, TO_SHOW, plain=moved and forced)
    plain = [each for each in line.meant if not (each.buried or each.spoken)]
    handled = next(filter(None, (handling.read(each, situation) for each in plain)), None)
    simple = handled and any(handling.is_plainly_handling(each, situation) for each in plain)
    loose = any(e and Tag.PORTABLE in e.traits for e in (line.object or plan.target,))
    if handled and not loose and (deed := effects.ruling(line)):
        yield Guess((KIND, "handle"), clues, partial(replace, deed), TO_SHOW)
    elif handled and (simple or not situation.stage.obstacle):
        yield Guess((KIND, "handle"), {**clues, "plainly": bool(simple)}, handled, TO_SAY)
    else:
        yield from _colour(line, clues, bool(barred))


def _only_picks_up(line: TypedLine) -> bool:
    """Whether the line takes or reads something, and does nothing with it or for any purpose."""
    senses = [each.senses[0] for each in line.meant if each.senses and not each.buried]
    ways = {each for each, weight in line.plan.weights.items() if weight >= cues.LIKELY}
    aimless = _PURPOSES.isdisjoint(line.words) and not line.spoken
    puzzle = line.situation.stage.obstacle and line.situation.stage.obstacle.kind == "puzzle"
    handles = bool(senses) and {*senses} <= {"take", "look"} and ways <= {Approach.KNOW}
    return handles and aimless and not (puzzle and ways) and line.main.direct


def _is_a_guard(target: Entity | None) -> bool:
    return bool(target and target.kind is EntityKind.OBSTACLE and Tag.SPEAKS in target.traits)


def _colour(line: TypedLine, clues: Clues, barred: bool) -> Iterator[Guess]:
    situation, plan = line.situation, line.plan
    attempt = free_actions.attempt(line.main, situation)
    manner = MOOT if plan.weight >= cues.LIKELY and not line.spoken else "other"
    prose = partial(Reading, Action(ActionKind.COLOUR, option=manner), say("parser.colour"))
    heard = listeners.speakers(situation) or any(e.verb == "talk" for e in situation.candidates)
    small_talk = line.sense in ("greet", "thank") and line.clues["has a matter"]
    if heard and (line.sense == "talk" or small_talk):
        return  # it is for whoever hears it to answer
    carried = any(e.kind is EntityKind.ITEM and not records.is_gear(e) for e in plan.means)
    wielded = "with" in line.words and any(e.kind is EntityKind.ITEM for e in plan.means)
    odd = not attempt or wielded or (attempt.sense == "other" and carried)
    if barred and (plan.weight >= cues.SURE or (plan.means and (plan.weights or odd))):
        return  # a ruling is worth more to the player than colour
    if ruling := effects.ruling(line):
        kind, more = (
            ("colour", {"calls for a ruling": _is_ruled(attempt)}) if attempt else ("prose", {})
        )
        yield Guess((KIND, kind), clues | more, partial(replace, ruling), TO_SHOW)
    elif attempt:
        read = partial(attempt.reading, situation, plan.scouts)
        ruled = _is_ruled(attempt)
        clues = {**clues, "calls for a ruling": ruled}
        # A long line is not said back in the GM's own poor English.
        offered = prose if line.main.words[A_FEW + 1 :] and not ruled else read
        known = line.main.found or is_an_act(line.main, situation)
        yield Guess((KIND, "colour"), clues, read, TO_SAY if known else NEVER, offered)
    elif line.words[2:]:
        yield Guess((KIND, "prose"), clues, prose, TO_SAY)


def _is_ruled(attempt: free_actions.FreeAction) -> bool:
    return bool(vocabulary().senses[attempt.sense].approach)


def _ruling(plan: reading.Sketch, line: TypedLine) -> Reading:
    if plan.weights.get(Approach.CUT, 0) >= cues.SURE and _is_at_something_else(plan, line):
        # To cut somebody's braces is a trick, and no attack.
        plan = replace(
            plan, weights=plan.weights | {Approach.TINKER: plan.weights[Approach.CUT] - 1}
        )
    if plan.weights:
        return _unless_beside_the_point(plan, line)
    asked = reading.how(plan, line.situation)
    verb = line.main.verb
    vague = not verb or vocabulary().is_a(verb, "LIGHT") or line.sense == "use" or line.enquires
    if (
        isinstance(asked, AskBack)
        and not vague
        and (guess := reading.by_its_means(plan, line.situation))
    ):
        return guess
    raise asked


def _is_at_something_else(plan: reading.Sketch, line: TypedLine) -> bool:
    """Whether the line acts on a thing, and not on the body of whoever is in the way."""
    target, acted_on = plan.target, line.main.object
    if not (target and Tag.ALIVE in target.traits and acted_on) or (
        line.object and line.object.alive
    ):
        return False
    theirs = vocabulary().any_is_a(acted_on, "FOE", "PERSON", "BODY")
    return not theirs and acted_on[-1] not in words_of(target.name)


def _unless_beside_the_point(plan: reading.Sketch, line: TypedLine) -> Reading:
    """The ruling. What is done to a bystander is not refused as if it were done to the obstacle."""
    try:
        return reading.ruled(plan, line.situation)
    except Refusal:
        whom, approach = line.object, max(plan.weights, key=plan.weights.__getitem__)
        if not (whom and whom.alive and plan.target and whom in plan.means) or approach in SOCIAL:
            raise
        lead = say("plans.beside_the_point", thing=whom.name, target=plan.target.name)
        raise reading.how(replace(plan, means=()), line.situation, lead) from None


def has_particulars(candidate: Candidate, clues: Clues, line: TypedLine) -> bool:
    """Whether the line is a plan that says much that this way past the obstacle does not."""
    situation, words = line.situation, line.words
    if candidate.kind is not ActionKind.DEED or situation.fighting:
        return False
    thing = line.object if line.object and line.object.kind is EntityKind.THING else None
    if candidate.verb == "attack" and thing and thing.words.isdisjoint(candidate.wording.words):
        # To shoot at a nest is not to attack the bird.
        return candidate.wording.words.isdisjoint(set(meaningful(words)) - {"attack"})
    if not situation.stage.obstacle:  # one that is paid for is not done with something else
        return bool(
            clues["same approach"] and clues["other payment"] and not line.clues["class MONEY"]
        )
    if line.plan.weight < cues.SURE or line.spoken or not candidate.offers:
        return False
    far = clues["left over"] > MUCH or (clues["left over"] == MUCH and clues["by a side clause"])
    unlike = far and not clues["two words"]
    # A deed that starts by spending an Ability is no way in particular.
    any_way = any(each.action.spend for each in candidate.offers[:1])
    equipped = clues["other means"] and reading.is_helped(line.plan, situation)
    if not (
        unlike or equipped or (clues["left over"] >= MUCH and (clues["other means"] or any_way))
    ):
        return False
    keys = {each.action.option for each in candidate.offers}
    settles = any(each.settles for each in deeds.at_hand(situation.stage) if each.key in keys)
    pays = arguments.names_its_means(candidate, words) or arguments.hinted(candidate.offers, words)
    return settles and not pays


def as_a_ruling(candidate: Candidate, line: TypedLine, own: bool) -> Reading | None:
    """A deed against what is in the way as a ruling, which spends nothing until it is agreed to.

    If the line is the player's `own` and could work, it is ruled on, with the deed beside it.
    """
    situation, theirs = line.situation, approaches_of(candidate, line)
    if own:
        with suppress(Refusal):
            # Of two approaches that the line has alike, the deed's is the likelier.
            weights = {e: weight + (e in theirs) for e, weight in line.plan.weights.items()}
            plan = replace(line.plan, weights=weights, aim=line.plan.aim or Aim.PASS)
            ruling = reading.ruled(plan, situation)
            return replace(ruling, others=(Reading.of(candidate.offers[0]), *ruling.others))
    if not (theirs and situation.stage.obstacle and line.plan.weights.keys() & theirs):
        return None
    words = line.words
    if arguments.names_its_means(candidate, words) or arguments.hinted(candidate.offers, words):
        return None  # a ruling would pick what to spend
    ruling = reading.as_the_deed(line.plan, candidate.offers[0], theirs)
    return next(iter(reading.workable([ruling], situation)), None)


def approaches_of(candidate: Candidate, line: TypedLine) -> set[Approach]:
    """Those of the deed, if the candidate is one."""
    stage, keys = line.situation.stage, {each.action.option for each in candidate.offers}
    is_a_deed = candidate.kind is ActionKind.DEED and stage.adventure.scene
    at_hand = deeds.at_hand(stage) if is_a_deed else []
    matched = (each.deed for each in at_hand if each.key in keys)
    return {approach for deed in matched for approach in stage.trial_meanings.of(deed)}


def agreement(candidate: Candidate, line: TypedLine) -> Clues:
    """Whether a choice goes about things as the line does, and with the same means."""
    plan, told = line.plan, candidate.wording
    theirs = approaches_of(candidate, line) if plan.weights else set()
    strongest = {each for each, weight in plan.weights.items() if weight >= plan.weight - 1}
    paid = {gear_id(cost.resource) for offer in candidate.offers for cost in offer.cost}
    known = told.words | told.aka | told.told | told.said
    carried = [plan.target] if plan.target and plan.target.kind is EntityKind.ITEM else []
    extra = [
        each
        for each in (*plan.means, *carried)
        if not each.alive and each.id not in paid
        if known.isdisjoint(words_of(f"{each.name} {each.aka}"))
    ]
    return {
        "same approach": min(plan.weight / cues.SURE, 1) if theirs & strongest else 0,
        "other approach": bool(theirs) and plan.weight >= cues.SURE and not theirs & strongest,
        "other means": any(records.can_be_lost(e) or not records.is_gear(e) for e in extra),
        "other payment": candidate.priced and bool(extra or plan.absent),
    }
