"""Reading an action that no offer covers: as the handling of a thing, a plan, or colour."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import dropwhile, pairwise, takewhile

from solo_gm.core.actions import Action, ActionKind
from solo_gm.core.entities import EntityKind
from solo_gm.core.errors import Refusal, understood_as
from solo_gm.core.text import excerpt
from solo_gm.core.words import meaningful, split_at_means, tokens
from solo_gm.datafiles.messages import say
from solo_gm.engine.improvise.colour import FOR_EFFECT, MOOT
from solo_gm.engine.improvise.proposing import NothingAtStake
from solo_gm.engine.people.model import Request
from solo_gm.parser.names import Nameable, named
from solo_gm.parser.plans import cues, handling, reading
from solo_gm.parser.plans.mentions import mentions
from solo_gm.parser.readings import AskBack, Reading
from solo_gm.parser.situation import Situation
from solo_gm.parser.syntax.clauses import DIRECTIONS, Clause
from solo_gm.parser.syntax.implied import is_an_act, sense_of
from solo_gm.parser.vocabulary import DETERMINERS, Sense, vocabulary
from solo_gm.scenario.tags import SOCIAL, Approach

MAX_LENGTH = 200
VERBS = ("try", "search", "talk", "give", "take", "use", "sneak")  # that its command can have
_PARTICULARS = 2  # telling words after the verb, beyond which an act is more than a gesture
_NEEDS_ITS_OBJECT = ("take", "use", "open", "shift", "show")


@dataclass(frozen=True)
class FreeAction:
    sense: str
    rest: Sequence[str]  # the words for what it acts on, and with what
    command: str

    def reading(self, situation: Situation, scouts: bool) -> Reading:
        """The action as a plan or as colour. Refused if it needs something that is not here."""
        with understood_as(self.command):
            if len(self.command) > MAX_LENGTH:
                raise Refusal(say("parser.try_too_long", most=MAX_LENGTH))
            sense = vocabulary().senses[self.sense]
            _check_possible(sense, self.rest, situation)
            if approach := sense.approach or self._by_its_words(situation):
                with suppress(NothingAtStake):
                    return self._as_a_plan(Approach(approach), scouts, situation)
            return Reading(_colour(sense.manner, self.rest, situation), self.command)

    def _by_its_words(self, situation: Situation) -> Approach | None:
        """The approach of what is done to a foe, or is done with a tool. Neither is mere colour."""
        words = tokens(self.command)
        whom, weights = situation.entity(words), cues.approaches_in(words, situation.nouns)
        aimed = {"them", "their"} & {*words} or (whom and whom.kind is EntityKind.FOE)
        named = mentions(words, situation)
        if not (aimed if situation.fighting else named.tools and named.here[1:]):
            return None
        return next((e for e in reading.BODILY if weights.get(e, 0) >= cues.LIKELY), None)

    def _as_a_plan(self, approach: Approach, scouts: bool, situation: Situation) -> Reading:
        plan = replace(reading.sketch(tokens(self.command), situation), scouts=scouts)
        if handling.is_a_theft(tokens(self.command.removeprefix("try to "))):
            _check_loot(plan, self.rest, situation)
        weights = plan.weights if plan.weight >= cues.SURE else {approach: cues.SURE}
        target = plan.target or (situation.addressed if approach in SOCIAL else None)
        return reading.ruled(replace(plan, weights=weights, target=target), situation)


def attempt(clause: Clause, situation: Situation) -> FreeAction | None:
    """The clause as an action for the GM to rule on, if it is the GM's to rule on."""
    name = sense_of(clause, situation)
    sense, entity = vocabulary().senses.get(name), situation.entity(clause.object)

    if not (name or is_an_act(clause, situation) or (entity and not clause.after[1:])):
        return None

    def free(sense: str, lead: str, rest: str) -> FreeAction:
        return FreeAction(sense, tokens(rest), f"{lead} {rest}".strip())

    whom = entity if entity and entity.alive else situation.addressed
    if name in ("pay", "bribe") and whom:
        return FreeAction("bribe", tokens(whom.name), f"give {whom.name} a coin")
    if name == "eat" and entity and not entity.alive:
        return free("taste", "try to taste", entity.name)
    if name == "drop" and clause.object and not entity:
        return free("throw", "try to toss", situation.spelt_out(clause.rest))
    if name == "attack" and entity and entity.kind is EntityKind.THING:
        return free("force", "try to batter", entity.name)
    if not clause.verb or (sense and not (sense.manner or sense.cannot)):
        return None
    objects = situation.spelt_out(objects_of(clause))
    if name == "talk" and clause.direct and not clause.spoken:  # "ask the boy the way"
        return free(name, "talk to", objects)
    if sense and sense.verb in VERBS and sense.verb != "try":
        return free(name, sense.verb, objects)
    command = f"try to {clause.verb} {situation.spelt_out(clause.words[1:])}".strip()
    return FreeAction(name or "other", tokens(situation.spelt_out(clause.rest)), command)


def objects_of(clause: Clause) -> Sequence[str]:
    """The words after the verb. "For" and "about" are kept, since they change its meaning."""
    kept = [word for word in clause.idiom[-1:] if word in ("for", "about", "under", "behind")]
    loose = clause.found.loose if clause.found else ()
    return [*loose, *kept, *clause.after]


def _colour(manner: str, rest: Sequence[str], situation: Situation) -> Action:
    here = situation.entities
    target: Nameable | None = named(split_at_means(list(rest))[0], here)
    if manner in ("take", "shift") and target and target.alive:
        manner = "touch"
    if manner in ("speak", "show") and not (target and target.alive):
        mentioned = (each for word in meaningful(rest) if (each := named([word], here)))
        others = (each for each in here if each.kind in (EntityKind.FOE, EntityKind.PERSON))
        target = next((each for each in mentioned if each.alive), next(others, None))
    scenery = "" if target else _scenery(rest, situation)
    if manner in FOR_EFFECT and meaningful(rest)[_PARTICULARS:]:
        manner = MOOT  # a stock line about one word of it would read as if it had been misheard
    return Action(ActionKind.COLOUR, target.id if target else "", manner, text=scenery)


def _check_possible(sense: Sense, rest: Sequence[str], situation: Situation) -> None:
    book, stage, here = vocabulary(), situation.stage, situation.entities
    told = {form for word in tokens(situation.description) for form in book.forms(word)}
    told |= {word for each in here for word in (*each.words, *tokens(each.look))}
    if sense.cannot and told.isdisjoint(sense.needs.split()):
        raise Refusal(sense.cannot)
    objects, social = meaningful(rest), sense.approach in SOCIAL
    absent = [word for word in objects if told.isdisjoint(book.forms(word))]
    if book.any_is_a(absent, "LOOT") and not (social or sense.manner in ("speak", "shout", "sing")):
        raise Refusal(book.senses["conjure"].cannot)
    needs_it = sense.manner in _NEEDS_ITS_OBJECT or sense.approach
    if (
        needs_it
        and not social
        and ("the" in rest[:2] or sense.manner == "take")
        and absent == objects
    ):
        raise Refusal(say("parser.not_here", thing=excerpt(" ".join(_first_thing(rest)))))
    nobody = not any(each.alive for each in here) and stage.adventure.facing is None
    if social and nobody and not stage.game.at_leisure and absent == objects:
        raise Refusal(say("parser.nobody_here"))


def _check_loot(plan: reading.Sketch, rest: Sequence[str], situation: Situation) -> None:
    """Refuses the theft of what is not here, which could be paid for and would bring nothing."""
    if situation.stage.obstacle or situation.fighting or (plan.target and not plan.target.alive):
        return
    who = plan.target
    wanted = [word for word in rest if not (who and word in tokens(who.name))]
    thing = excerpt(" ".join(_first_thing(wanted)))
    if who is None and situation.known.issuperset(_first_thing(wanted)):
        raise Refusal(say("things.fixed", thing=" ".join(["the", *_first_thing(wanted)])))
    if who is None:
        raise Refusal(say("parser.not_here", thing=thing))
    rob = Action(ActionKind.PLAN, who.id, Request.ROB, approach=Approach.SNEAK)
    lead = say("plans.not_on_them", thing=thing, who=who.name) if thing else ""
    if readings := reading.workable([Reading(rob, f"rob {who.name}")], situation):
        raise AskBack(say("plans.rob_anyway"), readings, lead=lead)
    raise Refusal(lead or say("plans.one_try"))


def _first_thing(words: Sequence[str]) -> list[str]:
    """The words for the first thing that is named, up to the next small word."""
    start = dropwhile(lambda word: not meaningful([word]), words)
    named = takewhile(lambda word: meaningful([word]) and word not in DIRECTIONS, start)
    return list(named)[:2] or meaningful(words)[:1]


def _scenery(words: Sequence[str], situation: Situation) -> str:
    """Something that the description only mentions, if the line plainly names it."""
    ends = [*words, "with"]
    for at, (article, word) in enumerate(pairwise(words)):
        if article in DETERMINERS and not meaningful(ends[at + 2 : at + 3]):
            return f"the {word}" if word in tokens(situation.description) else ""
    return ""
