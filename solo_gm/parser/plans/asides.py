"""Reading what sounds like a plan and is not one against the scene: a theft, or a way out."""

from collections.abc import Callable, Sequence
from functools import partial

from solo_gm.core.actions import Action, ActionKind
from solo_gm.core.entities import Entity, EntityKind
from solo_gm.core.errors import understood_as
from solo_gm.core.words import words_of
from solo_gm.engine.adventure import deeds
from solo_gm.engine.improvise import proposing
from solo_gm.engine.people.model import Request
from solo_gm.engine.things import wares
from solo_gm.parser.line import TypedLine
from solo_gm.parser.names import named
from solo_gm.parser.plans import cues, handling
from solo_gm.parser.readings import Reading
from solo_gm.parser.situation import Situation
from solo_gm.parser.syntax.clauses import DIRECTIONS, Clause
from solo_gm.parser.vocabulary import vocabulary
from solo_gm.scenario.tags import Approach, Tag

_FURTIVE = ("pocket", "snatch", "slip", "sneak")  # of a ware, these mean to steal it
_GETAWAYS = (Approach.SNEAK, Approach.DISTRACT, Approach.DASH)  # with these, so does to take it
_ON_FOOT = (Approach.SNEAK, Approach.CLIMB, Approach.DASH, Approach.SWIM)
_BY_WAY_OF = (DIRECTIONS | {"to", "towards", "toward", "for", "via"}) - {
    "behind",
    "on",
    "onto",
    "round",
    "around",
    "past",
}


def read(line: TypedLine) -> Callable[[], Reading] | None:
    situation = line.situation
    if situation.fighting or line.questions or line.negated:
        return None
    done = [each for each in line.meant if not (each.spoken or each.buried)]
    unseen = any(line.plan.weights.get(each, 0) >= cues.LIKELY for each in _GETAWAYS)
    unseen |= "while" in line.words
    thefts = (_theft(each, unseen, situation) for each in done)
    return next(filter(None, thefts), None) or _way_out(line)


def _theft(clause: Clause, unseen: bool, situation: Situation) -> Callable[[], Reading] | None:
    """The theft of a ware, or from a bystander while something else is in the way."""
    stage, book = situation.stage, vocabulary()
    steals = handling.is_a_theft(clause.words) or clause.senses[:1] == ("pilfer",)
    written = any("pilfer" in each.wording.senses for each in situation.candidates if each.listed)
    if written or not (steals or clause.verb in _FURTIVE or (unseen and "take" in clause.senses)):
        return None
    people = [each for each in situation.entities if each.kind is EntityKind.PERSON]
    people = [each for each in people if not proposing.is_the_obstacle(stage, each)]
    thing = named(clause.object, situation.entities) if clause.direct else None
    if thing and thing.kind is EntityKind.THING and Tag.PORTABLE in thing.traits:
        return None
    wanted = {form for word in clause.object[-1:] for form in book.forms(word) if clause.direct}
    for who in people:
        for key, ware in wares.of(stage, who).items():
            if wanted & {*words_of(f"{ware.name} {ware.aka}")}:
                return partial(_rob, who, key, f"steal {ware.name}", situation)
    victim = named(clause.rest, people) if steals and stage.obstacle else None
    return partial(_rob, victim, "", f"rob {victim.name}", situation) if victim else None


def _rob(who: Entity, ware: str, command: str, situation: Situation) -> Reading:
    action = Action(ActionKind.PLAN, who.id, Request.ROB, approach=Approach.SNEAK, text=ware)
    with understood_as(command):
        proposing.rule(situation.stage, action)
    return Reading(action, command)


def _way_out(line: TypedLine) -> Callable[[], Reading] | None:
    """An exit that is crept, climbed, run or swum along, where nothing calls for a test."""
    situation, stage, main = line.situation, line.situation.stage, line.main
    ways = cues.approaches_in(main.words[:3], situation.nouns)
    manner = {each for each in _ON_FOOT if ways.get(each, 0) >= cues.SURE}
    at_large = stage.adventure.scene and not (stage.challenge or stage.between_adventures)
    if not (manner and at_large) or main.hedged or main.spoken:
        return None
    if any(manner & {*stage.trial_meanings.of(each.deed)} for each in deeds.at_hand(stage)):
        return None
    places = _places(line.words)
    exits = [e for e in situation.candidates if e.kind is ActionKind.GO and e.offers]
    meant = [each for each in exits if places & {*words_of(each.noun)[-1:]}]
    spies = vocabulary().any_is_a(set(line.words) - {"way"}, "SCOUTING")
    return partial(Reading.of, meant[0].offers[0]) if len(meant) == 1 and not spies else None


def _places(words: Sequence[str]) -> set[str]:
    """The words that closely follow one such as "through"."""
    return {w for at, w in enumerate(words) if _BY_WAY_OF.intersection(words[max(0, at - 3) : at])}
