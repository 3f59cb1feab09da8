"""Offering the deeds of an adventure, and doing them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from solo_gm.core.actions import Action, ActionKind
from solo_gm.core.entities import EntityId
from solo_gm.core.events import Turn
from solo_gm.core.offers import Cost, Offer, Risk, Shown
from solo_gm.core.questions import Blocked, Question, Submenu
from solo_gm.datafiles.messages import say
from solo_gm.engine.adventure import fights, handicaps, outcomes, pacing
from solo_gm.engine.events import DownsideFelt, TrialSettled
from solo_gm.engine.stage import Stage
from solo_gm.engine.things import records
from solo_gm.engine.world import people
from solo_gm.narration.menus import cost_words, time_words
from solo_gm.rulebooks.terms import Trial, TrialOption, TrialResult
from solo_gm.scenario.model import Deed, Result, Setting
from solo_gm.scenario.obstacles import always_settles, moves_the_plot
from solo_gm.scenario.tags import SOCIAL, Approach


@dataclass(frozen=True)
class OpenDeed:
    """A deed that is open to the heroes now."""

    deed: Deed
    key: str
    settles: str = ""  # the key of the challenge that it is an approach to
    person: EntityId = ""  # whose topic it is
    approach: str = ""  # of the player's plan that it is done for


def at_hand(stage: Stage) -> list[OpenDeed]:
    """The open deeds: those of the place, and then those of what is carried."""
    of_items = [
        OpenDeed(deed, f"items/{key}/{place}")
        for key, item in stage.carried.items()
        for place, deed in stage.present(item.deeds)
    ]
    return _of_the_place(stage) + [each for each in of_items if not stage.is_done(each.key)]


def _of_the_place(stage: Stage) -> list[OpenDeed]:
    """The challenge's deeds while one stands, and otherwise the scene's and its spoils."""
    scene, place = stage.scene, stage.adventure.facing
    if place is not None:
        challenge, key = scene.challenges[place], stage.key("challenges", place)
        preparations = open_among(stage, challenge.preparations, "preparations", place)
        return preparations + open_among(
            stage, challenge.approaches, "approaches", place, settles=key
        )
    won = stage.adventure.fields.get(stage.adventure.scene, [])
    spoils = [open_among(stage, stage.scenario.fights[key].spoils, "spoils", key) for key in won]
    return [open_deed for each in spoils for open_deed in each] + open_among(
        stage, scene.deeds, "deeds"
    )


def by_spell(stage: Stage) -> dict[str, OpenDeed]:
    """The deed that each spell would do if it were cast now."""
    return {
        spell: open_deed for open_deed in reversed(at_hand(stage)) for spell in open_deed.deed.spell
    }


def open_among(
    stage: Stage, deeds: Sequence[Deed], *at: str | int, settles: str = ""
) -> list[OpenDeed]:
    keyed = [OpenDeed(deed, stage.key(*at, place), settles) for place, deed in stage.present(deeds)]
    spoilt = records.spoilt_here(stage)
    return [
        each
        for each in keyed
        if not stage.is_done(each.key)
        and (each.deed.target not in spoilt or is_needed(each.deed) or _is_the_sure_way(each))
    ]


def _is_the_sure_way(open_deed: OpenDeed) -> bool:
    return bool(open_deed.settles) and always_settles(open_deed.deed)


def waits_on(stage: Stage, name: str) -> bool:
    """Whether the plot may still need a deed here that is done to the thing of that name."""
    scene = stage.scene
    return any(
        deed.target == name and is_needed(deed) and not stage.is_done(stage.key("deeds", place))
        for place, deed in enumerate(scene.deeds if not stage.between_adventures else [])
    )


def is_needed(deed: Deed) -> bool:
    """Whether the deed can move the plot, so that nothing the player does may close it."""
    return any(each and moves_the_plot(each) for each in (deed, deed.success, deed.failure))


def question(stage: Stage, open_deeds: Sequence[OpenDeed], folded: bool = True) -> Question:
    """Offers each deed that the heroes can pay for, in each way that it can be done."""
    ways: list[list[Offer]] = []
    blocked: list[Blocked] = []
    for each in (each for each in open_deeds if not each.deed.spell):
        cost = _cost(each.deed)
        if any(stage.rules.resources.amount(stage.game.party, c.resource) < c.amount for c in cost):
            reason = say("engine.cannot_afford", cost=" and ".join(map(cost_words, cost)))
            blocked.append(Blocked(*each.deed.command, reason))
        else:
            ways.append(ways_to_do(stage, each))
    topic = "trial" if any(each.deed.test for each in open_deeds) else ""
    submenus = _folded(ways) if folded else []
    hidden = [way for submenu in submenus for way in submenu.offers]
    offers = [replace(o, shown=Shown.CHOICES) if o in hidden else o for each in ways for o in each]
    return Question(offers, blocked=blocked, submenus=submenus, topic=topic)


def _cost(deed: Deed) -> tuple[Cost, ...]:
    return tuple(Cost(stake, amount) for stake, amount in deed.price.items())


def ways_to_do(stage: Stage, open_deed: OpenDeed) -> list[Offer]:
    deed, party, cost = open_deed.deed, stage.game.party, _cost(open_deed.deed)
    ways = (
        stage.rules.trials.options(party, _trial(stage, open_deed))
        if deed.test
        else [TrialOption()]
    )
    fight, action = (
        fights.rating(stage, deed.fight),
        Action(ActionKind.DEED, open_deed.person, open_deed.key),
    )
    can_fail = deed.failure and ways[0].chance not in (None, 1)
    on_failure = fights.rating(stage, deed.failure.fight) if deed.failure and can_fail else ""
    harms = _harms(stage, deed.failure) if deed.failure and can_fail else ()
    danger = fights.rating_if_passed(stage, deed.success, deed.failure)
    note = "; ".join(
        filter(None, [deed.hint, danger and say("engine.then_a_fight", danger=danger)])
    )
    offers = []
    for way in ways:
        offer = way.offer(action, partial(do, stage, open_deed, way.spend), *deed.command)
        offer.cost, offer.time, offer.variant = cost, deed.time, way is not ways[0]
        offer.risk = Risk(way.chance, fight, on_failure, fails=way.fails, on_failure=harms)
        offer.note, offer.aka, offer.says = note, deed.aka, tuple(deed.says)
        if offer.variant and way.chance is None:  # its row shows nothing but its odds
            offer.odds = "; ".join(filter(None, [offer.odds, _fight_after(stage, deed, way)]))
        offer.gist = deed.success.text if deed.success else deed.text
        offers.append(offer)
    return offers


def _fight_after(stage: Stage, deed: Deed, way: TrialOption) -> str:
    """The words for the fight that follows a way whose result is certain, if one does."""
    danger = fights.rating_if_passed(stage, deed.success, deed.failure)
    if way.fails and deed.failure:
        danger = fights.rating(stage, deed.failure.fight)
    return danger and say("engine.then_a_fight", danger=danger)


def _harms(stage: Stage, failure: Result) -> tuple[str, ...]:
    """The words for what a failure would bring, besides any fight."""
    losses = [stage.rules.plans.loss(stake, amount) for stake, amount in failure.lose.items()]
    return tuple(filter(None, [*losses, time_words(failure.time, stage.time_left), failure.threat]))


def _folded(ways: Sequence[list[Offer]]) -> list[Submenu]:
    """A submenu for each deed with many ways, if there are enough of those to swamp the menu."""
    listed = ([way for way in each if way.shown is Shown.MENU] for each in ways)
    submenus = [
        Submenu(
            each[0].noun,
            each,
            None,
            "; ".join(filter(None, [say("engine.choose_how"), each[0].note])),
            each[0].aka,
            each[0].verb,
        )
        for each in listed
        if len(each) > 2
    ]
    return submenus if len(submenus) > 1 else []


def _trial(stage: Stage, open_deed: OpenDeed) -> Trial:
    deed = open_deed.deed
    trial = Trial(
        deed.test or "",
        stage.advantages(deed.advantage, deed.test) + _goodwill(stage, open_deed),
        deed.hard,
        tuple(deed.about),
        outdoors=stage.scene.setting is not Setting.EXPLORING,
        rival=stage.opponent(deed.rival) if deed.rival else None,
        approach=open_deed.approach,
    )
    return handicaps.applied(stage, trial)


def _goodwill(stage: Stage, open_deed: OpenDeed) -> tuple[str, ...]:
    """The bonus to a social deed from its target's liking for the heroes. HOUSE."""
    social = any(
        each in SOCIAL and each is not Approach.THREATEN for each in open_deed.deed.approach
    )
    liked = social and people.attitude(stage, open_deed.person) > 0
    return (say("people.their_liking"),) if liked else ()


def do(stage: Stage, open_deed: OpenDeed, spend: tuple[str, ...], turn: Turn) -> None:
    carry_out(stage, open_deed, spend)


def carry_out(stage: Stage, open_deed: OpenDeed, spend: tuple[str, ...]) -> bool:
    """Does the deed. False if it had a test, and failed it."""
    deed, party, turn = open_deed.deed, stage.game.party, stage.turn
    # Judged before the deed changes anything, so that the odds are those that were shown.
    trial = _trial(stage, open_deed)
    if not deed.repeatable:
        stage.first_time(open_deed.key)
    result: Result = deed
    stage.approaches_taken += [open_deed.approach] if open_deed.approach else deed.approach[:1]
    stage.tell(deed.text)
    for stake, cost in deed.price.items():
        stage.rules.resources.change(party, stake, -cost, turn)
    if deed.success and deed.failure:
        outcomes.apply(stage, deed.model_copy(update={"text": "", "time": 0}))
        verdict = stage.rules.trials.resolve(party, trial, spend, turn)
        result = deed.success if verdict.passed else deed.failure
        pacing.strain(stage, pacing.PASSED if verdict.passed else pacing.FAILED)
        _apply_result(stage, deed, result, verdict)
    else:
        outcomes.apply(stage, deed.model_copy(update={"text": ""}))
    if open_deed.settles and not (deed.stay or result.stay):
        stage.first_time(open_deed.settles)
    return result is not deed.failure


def _apply_result(stage: Stage, deed: Deed, result: Result, verdict: TrialResult) -> None:
    if verdict.way in deed.by:
        stage.tell(deed.by[verdict.way], hero=verdict.hero)
    elif verdict.way:
        stage.turn.log(TrialSettled(verdict.who, deed.test or "", verdict.way))
        stage.turn.log(DownsideFelt(verdict.downside, "start"))
    outcomes.apply(stage, result, hero=verdict.hero)
    pay_for(stage, verdict, deed.time)


def pay_for(stage: Stage, verdict: TrialResult, time: int) -> None:
    """Advances the clock for a trial, and applies the downside of the way that it was faced."""
    outcomes.advance_clock(stage, time, "deed")
    if verdict.slow:
        outcomes.advance_clock(stage, max(1, time), "delay")
    if not verdict.downside:
        return
    if verdict.downside not in stage.adventure.downsides:
        stage.adventure.downsides.append(verdict.downside)
    trouble = stage.scene.troubles.get(verdict.downside)
    # One trouble to a scene, or downsides could chain for ever.
    if trouble and stage.first_time(stage.key("trouble")):
        outcomes.apply(stage, trouble, hero=verdict.hero)
