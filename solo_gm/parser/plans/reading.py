"""Reading a line as a plan. What the line leaves out, the GM asks for in one short question."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from solo_gm.core.actions import Action, ActionKind
from solo_gm.core.entities import Entity, EntityKind
from solo_gm.core.errors import Refusal, understood_as
from solo_gm.core.offers import Offer
from solo_gm.core.text import excerpt, listing
from solo_gm.core.words import meaningful, split_at_means, words_of
from solo_gm.datafiles.messages import say
from solo_gm.engine import entities
from solo_gm.engine.adventure import deeds
from solo_gm.engine.improvise import obstacles, proposing, ruling_menu
from solo_gm.engine.improvise.model import Aim
from solo_gm.engine.improvise.proposing import NothingAtStake
from solo_gm.engine.improvise.verdicts import NeedsMeans
from solo_gm.engine.people.model import Request
from solo_gm.engine.things import records
from solo_gm.parser.plans import cues, purposes, scenery, voice
from solo_gm.parser.plans.mentions import mentions
from solo_gm.parser.readings import AskBack, Reading
from solo_gm.parser.situation import Situation
from solo_gm.parser.vocabulary import vocabulary
from solo_gm.scenario.rulings import rulings
from solo_gm.scenario.tags import SOCIAL, Approach, Tag

COMMAND = "plan"
MOST_MEANS = 3
MOST_WAYS = 6  # that "How?" offers, unless the player has asked for them all
MOST_OFFERED = 5  # of the things that a plan could be done with
BODILY = (Approach.FORCE, Approach.CUT, Approach.BURN, Approach.TINKER, Approach.CLIMB)
_HANDS_ON = (*BODILY, Approach.DISTRACT, Approach.THREATEN, Approach.SNEAK)
_BARE = 2  # telling words: "climb a tree" can only be for the view
_TRAPS = frozenset({"trap", "ambush", "snare", "tripwire", "pitfall"})


@dataclass(frozen=True)
class Sketch:
    """What could be made out of a line."""

    weights: dict[Approach, int]
    target: Entity | None
    means: tuple[Entity, ...]
    absent: tuple[str, ...] = ()
    aim: Aim | None = None  # if the line says, or is so much its own that no deed will do
    scouts: bool = True  # it may be done to see what lies ahead
    asked_for: str = ""  # the Ability that it calls on, or else the companion
    words: tuple[str, ...] = ()  # that it was made out of

    @property
    def weight(self) -> int:
        return max(self.weights.values(), default=0)

    def reading(self, approach: Approach) -> Reading:
        means = self.means[:MOST_MEANS]
        ids = tuple(each.id for each in means)
        target, aim = self.target.id if self.target else "", self.aim or ""
        words = [COMMAND, "" if aim == Aim.PASS else aim, approach]
        words += [self.target.name] if self.target else []
        used = [*(each.name for each in means), *filter(None, [self.asked_for])]
        words += ["with", listing(used)] if used else []
        return Reading(
            Action(ActionKind.PLAN, target, aim, ids, approach, text=self.asked_for),
            " ".join(filter(None, words)),
        )


def sketch(
    words: Sequence[str], situation: Situation, spoken: bool = False, quoted: Sequence[str] = ()
) -> Sketch:
    """The plan that the words make. `quoted` are those of them that are in quotation marks."""
    stage, named = situation.stage, mentions(words, situation)
    bar, voiced = entities.obstacle(stage), voice.split(words, quoted, situation)
    weights = cues.approaches_in(words, situation.nouns)
    others = [each for each in named.here if not proposing.is_the_obstacle(stage, each)]
    hearers = [bar] if bar else [e for e in situation.entities if e.kind is not EntityKind.ALLY]
    if voiced.said and any(Tag.SPEAKS in each.traits for each in (*hearers, *others)):
        weights = voice.approaches(words, voiced, situation)
        done = named if Approach.BRIBE in weights else mentions(voiced.done, situation)
        others = [each for each in others if each in done.here or _is_shown(each, voiced.said)]
        named.absent = done.absent
    if bar:
        others = [each for each in others if each not in named.passing]
    following = {each.id for each in stage.adventure.dealings.followers}
    others = [e for e in others if e.kind is not EntityKind.ALLY or e.id in following]
    foes = [each for each in others if each.kind is EntityKind.FOE]
    people = [each for each in others if each.kind is EntityKind.PERSON]
    if situation.fighting:
        target, others = next(iter(foes), None), [e for e in others if not e.alive]
        handy = any(weights.get(each, 0) >= cues.LIKELY for each in _HANDS_ON)
        if handy and all(map(records.is_gear, others)) and (it := scenery.used(words, situation)):
            others.append(it)
    elif bar:
        target = bar
    else:
        social = max(weights, key=weights.__getitem__, default=None) in SOCIAL
        addressed = [situation.addressed] if situation.addressed else []
        acted_on = [
            each for each in others if each.kind is not EntityKind.ITEM or each not in named.tools
        ]
        target = next(iter((people + addressed if social else []) + acted_on), None)
    means = tuple(each for each in others if each is not target)
    if spoken and target and Tag.SPEAKS in target.traits:
        weights.setdefault(Approach.LIE, cues.LIKELY - 1)
        weights |= {each: weights[each] + cues.FAINT for each in SOCIAL if each in weights}
    weak = stage.obstacle.weak if stage.obstacle else ()
    if target and Tag.ALIVE in target.traits and any(Tag.EDIBLE in each.traits for each in means):
        weights.setdefault(Approach.DISTRACT, cues.LIKELY)
    if bar and Tag.ALIVE not in bar.traits and means and Approach.DISTRACT in weights:
        # A thing cannot be distracted, but what is thrown at it may set it off.
        weights.setdefault(Approach.TINKER, max(cues.FAINT, weights[Approach.DISTRACT] - 1))
    for approach in weights:
        weights[approach] += 1 if approach in weak or _helps(means, approach, situation) else 0
    aim = None if _TRAPS.isdisjoint(words) or "disarm" in words else Aim.PREPARE
    scouts = len(set(meaningful(words)) - {"try"}) <= _BARE or vocabulary().any_is_a(
        words, "SCOUTING"
    )
    asked_for = _asked_for(voiced.done, situation)
    return Sketch(weights, target, means, tuple(named.absent), aim, scouts, asked_for, tuple(words))


def _asked_for(words: Sequence[str], situation: Situation) -> str:
    """Of the ways to pay for passing an obstacle, the one that the words name, or whose it is."""
    stage = situation.stage
    if not stage.obstacle or situation.fighting or stage.rules.plans.terms.rolls:
        return ""
    spent = {name for offer in situation.question.offers for name in offer.action.spend}
    described = (word for word in vocabulary().meant_by(words) if vocabulary().is_a(word, "WONDER"))
    meant = [name for name in (*words, *described) if name in spent]
    heroes = stage.rules.heroes.entities(stage.game.party)
    doers = (
        e.name for e in heroes if e.kind is EntityKind.ALLY and {*words_of(e.name)} & {*words[:3]}
    )
    return next(map(str.title, meant), next(doers, ""))


def _is_shown(entity: Entity, said: Sequence[str]) -> bool:
    """Whether what is only spoken of still has a part to play, as "this warrant" does."""
    at_hand = entity.kind is EntityKind.ITEM and not {*words_of(entity.name)}.isdisjoint(said)
    return entity.alive or at_hand


def is_helped(plan: Sketch, situation: Situation) -> bool:
    """Whether something that can be carried would help the plan's likeliest approach."""
    tools = [each for each in plan.means if Tag.PORTABLE in each.traits]
    return any(
        _helps(tools, e, situation) for e, weight in plan.weights.items() if weight == plan.weight
    )


def _helps(means: Sequence[Entity], approach: Approach, situation: Situation) -> bool:
    obstacle = situation.stage.obstacle
    useful = {*rulings().approaches[approach].helped_by, *(obstacle.weak if obstacle else ())}
    return any(each.traits & useful for each in means)


def ruled(plan: Sketch, situation: Situation) -> Reading:
    """The plan by its likeliest approach that could work, with the line's other readings.

    If none could, it is refused with the likeliest's reason.
    """
    lead = say("plans.you_have_no", thing=excerpt(plan.absent[0])) if plan.absent else ""
    likeliest = sorted(plan.weights, key=lambda each: -plan.weights[each])
    least = min(plan.weight, max(cues.LIKELY, plan.weight - cues.FAINT))
    refusals: list[Refusal] = []
    for approach in (each for each in likeliest if plan.weights[each] >= least):
        if lead and approach is Approach.BRIBE and not plan.means:
            raise Refusal(lead, COMMAND)
        try:
            reading = _checked(plan, approach, situation)
        except Refusal as refusal:
            refusals.append(refusal)
            continue
        if plan.absent and reading.action.option != Request.ROB:  # what is lacking is the prize
            reading = replace(reading, gloss=ruling_menu.as_a_deed(situation.stage, reading.action))
            raise AskBack(say("plans.without_it"), [reading], reading.command, lead=lead)
        close = [e for e in likeliest if e is not approach and plan.weights[e] >= least]
        gloss = ruling_menu.as_a_deed(situation.stage, reading.action)
        return replace(reading, others=tuple(_briefly(plan, close, situation)[:1]), gloss=gloss)
    unsure = plan.weight < cues.SURE and situation.stage.obstacle
    if refusals and (isinstance(refusals[0], AskBack) or not unsure):
        raise refusals[0]
    raise how(plan, situation, "".join(map(str, refusals[:1])))


def by_its_means(plan: Sketch, situation: Situation) -> Reading | None:
    """A plan that does something with a thing, in words that name no approach.

    It is a contrivance, or failing that whatever the thing is good for.
    """
    if plan.target and Tag.SPEAKS in plan.target.traits:
        return None  # there are too many ways to work on a person with it
    things = [each for each in plan.means if not each.alive]
    suited = [each for each in Approach if _helps(things, each, situation) and each not in SOCIAL]
    for approach in (Approach.TINKER, *suited) if things and not plan.absent else ():
        with suppress(Refusal):
            others = _briefly(plan, [each for each in suited if each is not approach], situation)
            found = ruled(replace(plan, weights={approach: cues.SURE}), situation)
            return replace(found, others=tuple(others[:1]))
    return None


def for_a_deed(plan: Sketch, situation: Situation) -> Reading | None:
    """What is done to the thing that an open deed is about, as a plan with that deed's result."""
    stage, weights = situation.stage, plan.weights
    ways = [e for e in weights if weights[e] >= cues.LIKELY and e is not Approach.BRIBE]
    if not any(each.alive and each.kind is not EntityKind.ALLY for each in situation.entities):
        ways = [each for each in ways if each not in (*purposes.BY_WORDS, Approach.DISTRACT)]
    ways.sort(key=lambda each: -weights[each])
    harms = any(weights[each] >= cues.SURE for each in ways if each in proposing.RUINS)
    means = [e for e in (plan.target, *plan.means) if e and e.kind is EntityKind.ITEM][:1]
    at_large = stage.adventure.scene and not (stage.between_adventures or situation.fighting)
    open_deeds = deeds.at_hand(stage) if at_large else []
    for deed, subject in purposes.deeds_about(open_deeds, plan.words, situation):
        its_own = stage.trial_meanings.of(deed.deed)
        # To burn a book is no way to read it.
        at_odds = harms and not deed.deed.test and proposing.RUINS.keys().isdisjoint(its_own)
        at_odds |= bool(deed.deed.end or deed.deed.go) and not deed.deed.test  # never on a guess
        approach = next(
            iter([*(e for e in ways if e in its_own), *ways, *its_own]), Approach.TINKER
        )
        tools = [each for each in means if deed.deed.test and each.name != deed.deed.target]
        action = Action(ActionKind.PLAN, "", deed.key, tuple(e.id for e in tools), approach)
        words = [COMMAND, approach, "for", subject, *(f"with {each.name}" for each in tools)]
        found = Reading(action, " ".join(words), gloss=deed.deed.do)
        if not (deed.settles or at_odds) and workable([found], situation):
            return found
    return None


def as_the_deed(plan: Sketch, deed: Offer, approaches: Collection[Approach]) -> Reading:
    """The plan as one of the adventure's own deeds, which is stated as a ruling like any other."""
    approach = max(sorted(approaches), key=lambda each: plan.weights.get(each, 0))
    target = plan.target.id if plan.target else ""
    return Reading(
        Action(ActionKind.PLAN, target, deed.action.option, approach=approach), deed.stem
    )


def _briefly(plan: Sketch, approaches: Sequence[Approach], situation: Situation) -> list[Reading]:
    """The plan by each of these approaches that could work, labelled with that alone."""
    readings = workable([plan.reading(each) for each in approaches], situation)
    return [replace(each, label=say(f"plans.way_{each.action.approach}")) for each in readings]


def completed(picked: Reading, situation: Situation) -> Reading:
    """A plan that was picked in answer to "How?". One that lacks its means is asked about."""
    stage, action = situation.stage, picked.action
    target = entities.to_hand(stage, action.target) if action.target else None
    means = tuple(entities.to_hand(stage, each) for each in action.means)
    aim = Aim(action.option) if action.option else None
    plan = Sketch({}, target, means, aim=aim, asked_for=action.text)
    return _checked(plan, Approach(action.approach), situation)


def _checked(plan: Sketch, approach: Approach, situation: Situation) -> Reading:
    reading, who = plan.reading(approach), plan.target
    at_ease = not (plan.aim or situation.fighting or situation.stage.challenge)
    if at_ease and who and who.kind is EntityKind.PERSON and approach in purposes.BY_WORDS:
        reading = purposes.of_swaying(reading, who, plan.words, situation) or reading
    try:
        with understood_as(reading.command):
            if proposing.rule(situation.stage, reading.action).aim is Aim.LEARN and not plan.scouts:
                raise NothingAtStake(say("plans.nothing_to_gain"))
    except NeedsMeans as needed:
        each_way = [replace(plan, means=(each,)) for each in needed.candidates]
        if readings := workable([each.reading(approach) for each in each_way], situation):
            if not readings[1:]:
                return readings[0]
            raise AskBack(str(needed), readings[:MOST_OFFERED], reading.command) from None
        raise Refusal(say(f"plans.lacks_{approach}"), reading.command) from None
    return reading


def workable(readings: Sequence[Reading], situation: Situation) -> list[Reading]:
    found = []
    for reading in readings:
        with suppress(Refusal):
            try:
                proposing.rule(situation.stage, reading.action)
            except NeedsMeans as needed:
                if not needed.candidates:
                    continue
            found.append(reading)
    return found


def how(plan: Sketch, situation: Situation, lead: str = "", most: int = MOST_WAYS) -> Refusal:
    """Asks for the approach, offering those that could work, and the likeliest first."""
    stage = situation.stage
    approaches = obstacles.approaches_left(stage) if stage.obstacle else list(Approach)
    approaches.sort(key=lambda a: (-plan.weights.get(a, 0), not _helps(plan.means, a, situation)))
    readings = _briefly(plan, approaches, situation)
    if not readings:
        reason = say("plans.a_choice") if stage.challenge else say("plans.nothing_to_gain")
        return NothingAtStake(reason, COMMAND, show_menu=True)
    return AskBack(say("plans.how"), readings[:most], COMMAND, lead=lead)


def command(words: Sequence[str], situation: Situation) -> Reading | None:
    """Reads `plan [AIM] APPROACH [TARGET] [with MEANS]`, or `plan` alone."""
    if words[:1] != [COMMAND] or situation.question.free:
        return None
    rest = list(words[1:])
    aim = (
        Aim(rest.pop(0))
        if rest[1:] and rest[0] in list(Aim) and rest[1] in list(Approach)
        else None
    )
    if not rest:
        blank = sketch([], situation)
        raise how(
            replace(blank, target=blank.target or situation.addressed),
            situation,
            most=len(Approach),
        )
    if rest[0] not in list(Approach):
        return None
    plan = replace(sketch(["the", *rest[1:]], situation), weights={Approach(rest[0]): cues.SURE})
    if rest[1:2] == ["for"] and (ruling := for_a_deed(plan, situation)):
        return ruling
    acted_on = split_at_means(rest[1:])[0]
    if (
        acted_on
        and (entity := situation.entity(acted_on))
        and (aim or not situation.stage.challenge)
    ):
        means = tuple(
            each
            for each in (*plan.means, plan.target)
            if each and each.id != entity.id and each.kind is not EntityKind.OBSTACLE
        )
        plan = replace(plan, target=entity, means=means)
    if situation.fighting and not plan.means and (described := scenery.used(rest, situation)):
        plan = replace(plan, means=(described,))
    used = meaningful(rest[rest.index("with") :]) if "with" in rest else []
    if used and not (plan.means or plan.absent) and not vocabulary().any_is_a(used, "SPENDABLE"):
        plan = replace(plan, absent=(" ".join(used),))
    return ruled(replace(plan, aim=aim or plan.aim, scouts=True), situation)
