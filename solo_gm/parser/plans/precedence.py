"""When a line is taken for a plan, though an offer matches some of it.

A ruling costs nothing until it is agreed to, so in doubt the plan wins.
"""

from collections.abc import Sequence
from dataclasses import replace

from solo_gm.core.actions import ActionKind
from solo_gm.core.entities import Entity, EntityKind
from solo_gm.core.words import meaningful, words_of
from solo_gm.engine.adventure import deeds
from solo_gm.engine.improvise.model import Aim
from solo_gm.engine.things import records
from solo_gm.parser.match.matching import Match, VerbMatch
from solo_gm.parser.match.naming import POINTED
from solo_gm.parser.plans import cues, handling, reading
from solo_gm.parser.plans.reading import Sketch
from solo_gm.parser.readings import Reading
from solo_gm.parser.situation import PRONOUNS, Situation
from solo_gm.parser.syntax.clauses import Clause
from solo_gm.parser.syntax.sentences import Sentence, all_words
from solo_gm.parser.vocabulary import vocabulary
from solo_gm.scenario.tags import Approach

A_FEW = 4  # telling words; a line with more has particulars of its own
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
    if _says_how_to_pay(words, sure, found) or any(
        each.tells_of_another for each in meant[:1] if not spoken and not plan.weights
    ):
        return None
    if any(each.negated for each in doing) and not spoken and plan.weight < cues.SURE:
        return None
    if situation.fighting:
        return _with_the_scenery(plan, meant, sure, situation)
    elaborate = len(meaningful(words)) > A_FEW
    if sure and not sure.candidate.offers and not plan.weights:
        return None  # the reason that it is shut says all
    if sure and sure.candidate.offers and not _goes_beyond(plan, sure, words, situation):
        return None
    if _is_something_else(said, meant, plan, elaborate, situation):
        return None
    near = [e for e in found if e.plausible and e.hits >= POINTED and _approaches(e, situation)]
    alike = next((e for e in near if plan.weights.keys() & _approaches(e, situation)), None)
    if alike and not _extra_means(plan, alike):
        weights = {k: v for k, v in plan.weights.items() if k in _approaches(alike, situation)}
        if max(weights.values()) >= plan.weight - 1:
            return (
                None
                if alike.verb >= VerbMatch.AKA
                else reading.ruled(replace(plan, weights=weights), situation)
            )
    if elaborate:
        plan = replace(plan, aim=plan.aim or Aim.PASS)
    if plan.weight >= cues.LIKELY or (plan.weights and not near):
        return reading.ruled(plan, situation)
    if (elaborate and any(each.verb for each in meant)) or (plan.means and not near) or spoken:
        raise reading.how(plan, situation, [Reading.of(e.candidate.offers[0]) for e in near[:1]])
    return None


def _says_how_to_pay(words: Sequence[str], sure: Match | None, found: Sequence[Match]) -> bool:
    """Whether the line names a deed and what to spend on it, as the menu would."""
    best = sure or next(iter(found), None)
    manners = {each.manner for each in best.candidate.offers if each.manner} if best else set()
    named = any(set(words_of(manner)) <= set(words) for manner in manners)
    return named and best is not None and (best.sure or best.hits >= POINTED)


def _is_something_else(
    said: Sequence[Sentence],
    meant: Sequence[Clause],
    plan: Sketch,
    elaborate: bool,
    situation: Situation,
) -> bool:
    """Whether the line is a question, a look, an attack, a spell or the handling of a thing."""
    if all(each.asks and not each.spoken for each in said) and not meant:
        return True
    clauses = {each.position: each for each in reversed(meant)}.values()
    if any("cast" in each.senses for each in clauses) and situation.question.forms:
        return True
    if not clauses and not any(each.spoken for each in said):
        return True
    if plan.weight >= cues.SURE and elaborate:
        return False
    simple = [each for each in clauses if not each.shows and _LOOKING.isdisjoint(each.senses[:1])]
    if clauses and not simple:
        return True
    return len(clauses) == 1 and handling.is_plainly_handling(simple[0], situation)


def _approaches(found: Match, situation: Situation) -> set[Approach]:
    """Those of the deed that the match is to, if it is to one."""
    stage, keys = situation.stage, {each.action.option for each in found.candidate.offers}
    matched = (each.deed for each in deeds.at_hand(stage) if each.key in keys)
    return {approach for deed in matched for approach in stage.trial_meanings.of(deed)}


def _extra_means(plan: Sketch, found: Match) -> list[Entity]:
    """The things that the line would use, and that the offer says nothing of."""
    told = found.candidate.wording
    return [
        each
        for each in plan.means
        if each.traits and not each.alive and not _is_a_weapon(each)
        if not (found.candidate.priced and records.is_gear(each))
        if (told.words | told.aka | told.told).isdisjoint(words_of(f"{each.name} {each.aka}"))
    ]


def _is_a_weapon(thing: Entity) -> bool:
    return records.is_gear(thing) and not records.can_be_lost(thing)


def _unexplained(words: Sequence[str], found: Match) -> list[str]:
    """The telling words of the line that the offer does not account for."""
    book, told = vocabulary(), found.candidate.wording
    known = told.words | told.aka | told.leads | told.kindred | PRONOUNS | {found.clause.verb}
    left = [word for word in meaningful(words) if known.isdisjoint(book.forms(word))]
    return [word for word in left if not book.is_a(word, "IDLE", "SPENDABLE")]


def _goes_beyond(plan: Sketch, sure: Match, words: Sequence[str], situation: Situation) -> bool:
    """Whether the line says more than the offer that it matches."""
    if not plan.weights or sure.candidate.kind is ActionKind.ABANDON:
        return False
    if sure.candidate.kind is not ActionKind.DEED:
        stays = sure.candidate.kind in (ActionKind.GO, ActionKind.CAST, ActionKind.ORDER)
        return bool(_unexplained(words, sure)[1:]) and plan.weight >= (
            cues.SURE if stays else cues.LIKELY
        )
    theirs = _approaches(sure, situation)
    elaborate = len(_unexplained(words, sure)) >= A_FEW - 1
    least = cues.LIKELY if elaborate else cues.SURE
    differs = theirs and theirs.isdisjoint(plan.weights) and plan.weight >= least
    return bool(
        _extra_means(plan, sure)
        or (differs and (elaborate or sure.hits < POINTED or sure.verb < VerbMatch.AKA))
    )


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
    if not (scenery and attacks) or looks or (sure and not _extra_means(plan, sure)):
        return None
    if sure and all(each.kind is EntityKind.ITEM for each in scenery) and plan.weight < cues.SURE:
        return None
    return reading.ruled(
        replace(plan, weights=plan.weights or {Approach.FORCE: cues.SURE}), situation
    )
