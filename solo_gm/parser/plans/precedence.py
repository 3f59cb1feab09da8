"""When a line is taken for a plan, though an offer matches some of it.

A ruling costs nothing until it is agreed to, so in doubt the plan wins.
"""

from collections.abc import Sequence
from dataclasses import replace

from solo_gm.core.actions import ActionKind
from solo_gm.core.english import plural
from solo_gm.core.entities import Entity, EntityKind, gear_id
from solo_gm.core.words import meaningful, words_of
from solo_gm.engine.adventure import deeds
from solo_gm.engine.improvise.model import Aim
from solo_gm.engine.things import records
from solo_gm.parser.match import arguments, choosing, paraphrases
from solo_gm.parser.match.candidates import Candidate
from solo_gm.parser.match.evidence import unexplained
from solo_gm.parser.match.matching import Match, VerbMatch
from solo_gm.parser.match.naming import POINTED
from solo_gm.parser.plans import cues, handling, reading
from solo_gm.parser.plans.reading import Sketch
from solo_gm.parser.readings import Reading
from solo_gm.parser.situation import Situation
from solo_gm.parser.syntax.clauses import Clause
from solo_gm.parser.syntax.sentences import Sentence, all_words
from solo_gm.scenario.tags import Approach

A_FEW = 4  # telling words; a line with more has particulars of its own
_VIOLENT = {Approach.FORCE, Approach.BURN, Approach.DISTRACT}
WORD_FOR_WORD = 0.75  # a likeness
_LOOKING = frozenset({"look", "search", "listen", "smell", "taste", "touch", "think"})


def read(
    said: Sequence[Sentence],
    doing: Sequence[Clause],
    meant: Sequence[Clause],
    found: Sequence[Match],
    situation: Situation,
) -> Reading | None:
    """The line as a plan against an obstacle or a foe, unless it is better taken otherwise."""
    if not (situation.stage.obstacle or situation.fighting) or situation.closed:
        return None
    words, spoken = all_words(said), any(each.spoken for each in said)
    plan, sure = reading.sketch(words, situation, spoken), next((e for e in found if e.sure), None)
    idle = any(each.negated or each.tells_of_another for each in doing) and not spoken
    if _says_how_to_pay(words, sure, found) or (idle and plan.weight < cues.LIKELY):
        return None
    if not situation.fighting and (paid := _deed_paid_for(plan, words, found, situation)):
        return paid
    if situation.fighting:
        return _with_the_scenery(plan, meant, sure, situation)
    if sure and not _goes_beyond(plan, sure, words, situation):
        return None
    if _is_something_else(said, meant, plan, situation):
        return None
    near = [e for e in found if e.plausible and e.candidate.kind is ActionKind.DEED]
    near = [
        e
        for e in near
        if e.likeness or (e.verb >= VerbMatch.SENSE if e.candidate.provokes else e.hits >= POINTED)
    ]
    if (
        near
        and not _goes_beyond(plan, near[0], words, situation)
        and not unexplained(words, near[0])[1:]
    ):
        return None
    ranked = paraphrases.ranked(words, situation)
    close = [c for likeness, _, c in ranked if likeness >= paraphrases.THE_SAME_IF_FREE]
    close += [each.candidate for each in near if not each.likeness and each.verb]
    alike = [candidate for _, _, candidate in ranked]
    alike = list(dict.fromkeys([*(each.candidate for each in near), *alike]))
    strongest = {each for each, weight in plan.weights.items() if weight >= plan.weight - 1}
    for candidate in close[:2] if not plan.absent else []:
        shared = strongest & _approaches(candidate, situation)
        if shared and not _extra_means(plan, candidate, arms=candidate.priced):
            return reading.as_the_deed(plan, candidate.offers[0], shared)
    if len(meaningful(words)) > A_FEW:
        plan = replace(plan, aim=plan.aim or Aim.PASS)
    alike += [
        c for c in situation.candidates if c not in alike and strongest & _approaches(c, situation)
    ]
    deeds_meant = [choosing.reading_of(each, words) for each in alike[:2]]
    if plan.weight >= cues.LIKELY or (plan.weights and not near):
        return reading.ruled(plan, situation, deeds_meant)
    if (plan.aim and (alike or any(each.verb for each in meant))) or plan.means or spoken:
        raise reading.how(plan, situation, deeds_meant)
    return None


def _deed_paid_for(
    plan: Sketch, words: Sequence[str], found: Sequence[Match], situation: Situation
) -> Reading | None:
    """The deed that can only be done by spending something, if the line says what to spend."""
    ways = [
        c
        for c in situation.candidates
        if c.kind is ActionKind.DEED and all(o.manner for o in c.offers)
    ]
    ways.sort(key=lambda each: -max((e.hits for e in found if e.candidate is each), default=0))
    for candidate in (
        ways[:1] if not any(each.kind is EntityKind.ITEM for each in plan.means) else []
    ):
        said = {form for word in arguments.affirmed(words) for form in (word, plural(word))}
        said |= set(arguments.without_spending(candidate, words))
        named = [o for o in candidate.offers if arguments.manner_words(o.manner) <= said]
        return Reading.of(named[0]) if len(named) == 1 else None
    return None


def says_otherwise(words: Sequence[str], found: Match, situation: Situation) -> bool:
    """Whether a line that is like a deed has another approach, or would use something else."""
    if not situation.stage.obstacle or found.likeness >= WORD_FOR_WORD:
        return False
    plan, candidate = reading.sketch(words, situation), found.candidate
    differs = plan.weight >= cues.SURE and _approaches(candidate, situation).isdisjoint(
        plan.weights
    )
    return differs or bool(_extra_means(plan, candidate, arms=candidate.priced))


def is_a_plan(said: Sequence[Sentence], situation: Situation) -> bool:
    """Whether a question is only the way that a plan is put, as in "Could I bribe him?"."""
    weight = reading.sketch(all_words(said), situation).weight
    return weight >= cues.SURE or any(each.polite for each in said) or bool(said[1:] and weight)


def _says_how_to_pay(words: Sequence[str], sure: Match | None, found: Sequence[Match]) -> bool:
    """Whether the line names a deed and what to spend on it, as the menu would."""
    best = sure or next(iter(found), None)
    manners = {each.manner for each in best.candidate.offers if each.manner} if best else set()
    named = any(set(words_of(manner)) <= set(words) for manner in manners)
    return named and best is not None and (best.sure or best.hits >= POINTED)


def _is_something_else(
    said: Sequence[Sentence], meant: Sequence[Clause], plan: Sketch, situation: Situation
) -> bool:
    """Whether the line is a question, a look, a spell or the handling of a thing."""
    clauses = {each.position: each for each in reversed(meant)}.values()
    if not clauses:
        return not any(each.spoken for each in said)
    if any("cast" in each.senses for each in clauses) and situation.question.forms:
        return True
    size = len(meaningful(all_words(said)))
    if plan.weight >= cues.SURE and size > A_FEW:
        return False
    if any(each.idiom and each.senses[:1] == ("rest",) for each in clauses):
        return True  # as in "hit the hay"
    acts = [each for each in clauses if not each.shows and _LOOKING.isdisjoint(each.senses[:1])]
    simple = len(clauses) == 1 and size <= A_FEW + 1
    return not acts or (simple and handling.is_plainly_handling(acts[0], situation))


def _approaches(candidate: Candidate, situation: Situation) -> set[Approach]:
    """Those of the deed, if the candidate is one."""
    stage, keys = situation.stage, {each.action.option for each in candidate.offers}
    matched = (each.deed for each in deeds.at_hand(stage) if each.key in keys)
    return {approach for deed in matched for approach in stage.trial_meanings.of(deed)}


def _extra_means(plan: Sketch, candidate: Candidate, arms: bool = False) -> list[Entity]:
    """The things that the line would use, and that the offer says nothing of."""
    told = candidate.wording
    return [
        each
        for each in plan.means
        if each.traits and not each.alive and (arms or not _is_a_weapon(each))
        if not any(gear_id(c.resource) == each.id for o in candidate.offers for c in o.cost)
        if (told.words | told.aka | told.told | told.said).isdisjoint(
            words_of(f"{each.name} {each.aka}")
        )
    ]


def _is_a_weapon(thing: Entity) -> bool:
    return records.is_gear(thing) and not records.can_be_lost(thing)


def _goes_beyond(plan: Sketch, found: Match, words: Sequence[str], situation: Situation) -> bool:
    """Whether the line says more than the offer that it matches, or says otherwise."""
    kind, left = found.candidate.kind, len(unexplained(words, found))
    if found.likeness:
        return not found.sure or says_otherwise(words, found, situation)
    if (
        found.candidate.priced
        and Approach.BRIBE in plan.weights
        and (plan.absent or _extra_means(plan, found.candidate, arms=True))
    ):
        return True  # something else is offered in place of its price
    plain = found.verb >= VerbMatch.SENSE and found.hits >= POINTED
    if kind is ActionKind.ABANDON or not plan.weights:
        return kind in (ActionKind.DEED, None) and not plain and left >= A_FEW
    if kind is not ActionKind.DEED:
        return (
            kind is None
            or (left > 1 and found.verb is not VerbMatch.SAME and plan.weight >= cues.LIKELY)
            or left > A_FEW
        )
    theirs = _approaches(found.candidate, situation)
    strongest = {each for each, weight in plan.weights.items() if weight >= plan.weight - 1}
    if theirs and theirs.isdisjoint(strongest) and plan.weight >= cues.SURE and (left or not plain):
        return found.verb is not VerbMatch.SAME or left > 1
    agrees = plain and (not theirs.isdisjoint(strongest) or plan.weight < cues.SURE)
    return bool(_extra_means(plan, found.candidate)) or (left >= A_FEW - 1 and not agrees)


def _with_the_scenery(
    plan: Sketch, meant: Sequence[Clause], sure: Match | None, situation: Situation
) -> Reading | None:
    """In a fight, a line that puts something here to use is a stunt, and no plain attack."""
    scenery = [each for each in plan.means if not records.is_gear(each)]
    attacks = sure is None or sure.candidate.kind is ActionKind.ATTACK
    looks = all(
        each.shows or not _LOOKING.isdisjoint(each.senses[:1]) or "cast" in each.senses
        for each in meant
    )
    if not (scenery and attacks) or looks or (sure and not _extra_means(plan, sure.candidate)):
        return None
    plainly_attacks = sure and sure.verb >= VerbMatch.SENSE and sure.hits >= POINTED
    if plainly_attacks and (plan.weight < cues.SURE or not plan.weights.keys() & _VIOLENT):
        return None
    return reading.ruled(
        replace(plan, weights=plan.weights or {Approach.FORCE: cues.SURE}), situation
    )
