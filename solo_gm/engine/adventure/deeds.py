"""Offering the deeds of an adventure, and doing them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from solo_gm.core.english import singular
from solo_gm.core.events import Turn
from solo_gm.core.questions import Blocked, Offer, Question, Shown, Submenu
from solo_gm.engine.adventure import fights, outcomes, pacing
from solo_gm.engine.events import DownsideFelt, TrialSettled
from solo_gm.engine.stage import Stage
from solo_gm.rulebooks.protocol import Trial, TrialOption, TrialResult
from solo_gm.scenario.model import Deed, Result, Setting


@dataclass(frozen=True)
class OpenDeed:
    """A deed that is open to the heroes now."""

    deed: Deed
    key: str
    settles: str = ""  # the key of the challenge that it is an approach to


def at_hand(stage: Stage) -> list[OpenDeed]:
    """Those of the place, and then those of what is carried, which go with it."""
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
        preparations = chances(stage, challenge.preparations, "preparations", place)
        return preparations + chances(stage, challenge.approaches, "approaches", place, settles=key)
    won = stage.adventure.fields.get(stage.adventure.scene, [])
    spoils = [chances(stage, stage.scenario.fights[key].spoils, "spoils", key) for key in won]
    return [chance for each in spoils for chance in each] + chances(stage, scene.deeds, "deeds")


def openings(stage: Stage) -> dict[str, OpenDeed]:
    """The deed that each spell would do if it were cast now."""
    return {spell: chance for chance in reversed(at_hand(stage)) for spell in chance.deed.spell}


def chances(
    stage: Stage, deeds: Sequence[Deed], *at: str | int, settles: str = ""
) -> list[OpenDeed]:
    keyed = [OpenDeed(deed, stage.key(*at, place), settles) for place, deed in stage.present(deeds)]
    return [chance for chance in keyed if not stage.is_done(chance.key)]


def question(stage: Stage, open_deeds: Sequence[OpenDeed], folded: bool = True) -> Question:
    offers: list[Offer] = []
    bars: list[Blocked] = []
    party = stage.game.party
    for chance in (each for each in open_deeds if not each.deed.spell):
        deed, (verb, target) = chance.deed, chance.deed.command
        price = [f"{n} {singular(stake) if n == 1 else stake}" for stake, n in deed.price.items()]
        if any(stage.rules.holds(party, stake) < cost for stake, cost in deed.price.items()):
            bars.append(Blocked(verb, target, f"That costs {' and '.join(price)}, which you lack."))
            continue
        ways = stage.rules.means(party, _trial(stage, deed)) if deed.test else [TrialOption("")]
        danger = _danger(stage, deed, can_fail=ways[0].chance not in (None, 1))
        notes = [*price, deed.hint, danger, time_hint(stage, deed.time)]
        gist = deed.success.text if deed.success else deed.text
        for way in ways:
            said = [way.hint, *notes] if way is ways[0] else [way.hint]
            hint = "; ".join(dict.fromkeys(filter(None, said))) if way.shown is Shown.MENU else ""
            act = partial(do, stage, chance, way.words)
            offer = Offer(verb, target, act, None, way.words, hint, way.shown, deed.aka)
            offers.append(replace(offer, chance=way.chance, gist=gist))
    tested = any(chance.deed.test for chance in open_deeds)
    asked = Question(offers, bars=bars, topic="trial" if tested else "")
    return _folded(asked, open_deeds) if folded else asked


def _folded(asked: Question, open_deeds: Sequence[OpenDeed]) -> Question:
    """Where each way of doing a deed takes a line, two such deeds would swamp the menu."""
    stalls = []
    for deed in (chance.deed for chance in open_deeds):
        verb, target = deed.command
        ways = [each for each in asked.menu if (each.verb, each.target) == (verb, target)]
        if len(ways) > 2:
            hint = "; ".join(filter(None, ["choose how", deed.hint]))
            stalls.append(Submenu(target, ways, None, hint, deed.aka, verb))
    if len(stalls) < 2:
        return asked
    hidden = [way for stall in stalls for way in stall.offers]
    offers = [replace(o, shown=Shown.CHOICES) if o in hidden else o for o in asked.offers]
    return replace(asked, offers=offers, stalls=stalls)


def time_hint(stage: Stage, time: int) -> str:
    clock = stage.scenario.clock
    too_late = ", which fills it" if stage.adventure.clock + time >= clock.size else ""
    return f"{clock.name} +{time}{too_late}" if time else ""


def _danger(stage: Stage, deed: Deed, can_fail: bool) -> str:
    if certain := fights.size_up(stage, deed.fight):
        return f"{certain} fight"
    risked = fights.size_up(stage, deed.failure.fight if deed.failure and can_fail else None)
    return risked and f"else {risked} fight"


def _trial(stage: Stage, deed: Deed) -> Trial:
    return Trial(
        deed.test or "",
        stage.advantages(deed.advantage, deed.test),
        deed.hard,
        tuple(deed.about),
        outdoors=stage.scene.setting is not Setting.EXPLORING,
        rival=stage.opponent(deed.rival) if deed.rival else None,
    )


def do(stage: Stage, chance: OpenDeed, means: str, turn: Turn) -> None:
    deed, party = chance.deed, stage.game.party
    # Judged before the deed changes anything, so that the odds are those that were shown.
    trial = _trial(stage, deed)
    if not deed.repeatable:
        stage.first_time(chance.key)
    result: Result = deed
    stage.tell(deed.text)
    for stake, cost in deed.price.items():
        stage.rules.change(party, stake, -cost, turn)
    if deed.success and deed.failure:
        outcomes.apply(stage, deed.model_copy(update={"text": "", "time": 0}))
        verdict = stage.rules.face(party, trial, means, turn)
        result = deed.success if verdict.passed else deed.failure
        pacing.strain(stage, pacing.PASSED if verdict.passed else pacing.FAILED)
        _see_through(stage, deed, result, verdict)
    else:
        outcomes.apply(stage, deed.model_copy(update={"text": ""}))
    if chance.settles and not (deed.stay or result.stay):
        stage.first_time(chance.settles)


def _see_through(stage: Stage, deed: Deed, result: Result, verdict: TrialResult) -> None:
    if verdict.way in deed.by:
        stage.tell(deed.by[verdict.way], hero=verdict.hero)
    elif verdict.way:
        stage.turn.log(TrialSettled(verdict.hero, deed.test or "", verdict.way))
        stage.turn.log(DownsideFelt(verdict.downside, "start"))
    outcomes.apply(stage, result, hero=verdict.hero)
    pay_for(stage, verdict, deed.time)


def pay_for(stage: Stage, verdict: TrialResult, time: int) -> None:
    """The time that a trial took, and the downside of the way that it was faced."""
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
