"""Handing a fight to the rules, and taking up the story when it is over."""

from dataclasses import replace

from solo_gm.datafiles.messages import say
from solo_gm.engine.adventure import outcomes, pacing
from solo_gm.engine.events import DownsideFelt, FightBegan, FightEnded, PrizeSettled, PrizeShown
from solo_gm.engine.people import prisoners
from solo_gm.engine.people.model import Terms
from solo_gm.engine.phases import Trigger
from solo_gm.engine.stage import Stage
from solo_gm.engine.state import Battle
from solo_gm.rulebooks.terms import Encounter, Fate, FightResult, Opponent
from solo_gm.scenario.model import ATTACK, BACK, Fight, Outcome, Prize, Result
from solo_gm.scenario.obstacles import moves_the_plot

DETOUR = 1  # the segments of the clock lost in shaking off an ambush


def _to_meet(stage: Stage, key: str) -> tuple[list[int], Encounter]:
    """The fight as it would be now, and its opponents' places in the adventure's list."""
    fight = stage.scenario.fights[key]
    everyone = [foes for foes in fight.foes for _ in range(foes.count)]
    bested = stage.adventure.bested.get(key, [])
    places = [place for place, _ in stage.present(everyone) if place not in bested]
    opponents = [stage.opponent(everyone[place].kind, everyone[place].name) for place in places]
    first = not stage.is_done(f"fights/{key}")
    surprised = first and fight.surprise is not None and stage.holds(fight.surprise)
    advantages = stage.advantages(fight.advantage, ATTACK)
    encounter = Encounter(opponents, advantages, surprised, fight.at_home, again=not first)
    unbeaten = stage.is_done(f"unbeaten/{key}")
    encounter = replace(encounter, aim=fight.aim, ward=fight.ward, ground=fight.ground)
    encounter = replace(encounter, left_unbeaten=unbeaten)
    if left := stage.adventure.left.get(key):
        return places, replace(encounter, opponents=left)
    return places, replace(encounter, grade=fight.grade, leader=fight.leader, band=fight.band)


def rating(stage: Stage, key: str | None) -> str:
    return stage.rules.fights.rating(stage.game.party, _to_meet(stage, key)[1]) if key else ""


def rating_if_passed(stage: Stage, passed: Result | None, failed: Result | None) -> str:
    """The rating of the fight that even a success brings. It says so if a failure's is worse."""
    danger = rating(stage, passed.fight) if passed else ""
    if not (passed and passed.fight and failed and failed.fight):
        return danger
    easier = stage.scenario.fights[passed.fight].grade != stage.scenario.fights[failed.fight].grade
    return say("engine.an_easier") if easier and danger == rating(stage, failed.fight) else danger


def start(stage: Stage, key: str, prowling: bool = False) -> None:
    fight = stage.scenario.fights[key]
    places, encounter = _to_meet(stage, key)
    if places or fight.grade:
        stage.tell(fight.text if stage.first_time(f"fights/{key}") else fight.again)
        _join(stage, Battle(key, places, prowling), encounter)


def start_summoned(stage: Stage, kind: str) -> None:
    _join(stage, Battle("", []), Encounter([Opponent(kind)], summoned=True))


def start_unwritten(stage: Stage, opponent: Opponent) -> None:
    """Starts a fight that the heroes have picked with somebody."""
    _join(stage, Battle("", []), Encounter([opponent], surprised=True, again=True))


def _join(stage: Stage, battle: Battle, encounter: Encounter) -> None:
    adventure = stage.adventure
    stage.fire(Trigger.JOIN_BATTLE)
    stage.turn.log(FightBegan(battle.key))
    for downside in adventure.downsides:
        stage.turn.log(DownsideFelt(downside, "fight"))
    adventure.battle, adventure.browsing, adventure.bound_for = battle, "", ""
    adventure.talking = adventure.facing = None
    stage.arm()  # in case whoever had them has died
    if prize := _prize(stage, battle):
        stage.turn.log(PrizeShown(prize.name, _gains(stage, prize)))
    encounter = replace(encounter, downsides=adventure.downsides)
    stage.rules.fights.start(stage.game.party, encounter, stage.turn)


def _prize(stage: Stage, battle: Battle) -> Prize | None:
    """The fight's prize, unless it was won at an earlier meeting."""
    fight = stage.scenario.fights.get(battle.key)
    return fight.prize if fight and not stage.is_done(f"prizes/{battle.key}") else None


def _gains(stage: Stage, prize: Prize) -> list[str]:
    return [stage.rules.plans.loss(stake, amount) for stake, amount in prize.gain.items()]


def _award(stage: Stage, battle: Battle, result: FightResult) -> None:
    if prize := _prize(stage, battle):
        stage.first_time(f"prizes/{battle.key}")
        stage.turn.log(PrizeSettled(prize.name, won=not result.forfeit))
        outcomes.settle_up(stage, {} if result.forfeit else prize.gain, {})


def finish(stage: Stage, battle: Battle) -> bool:
    """Applies the fight's outcome if it is over. False while it goes on."""
    result = stage.rules.fights.finish(stage.game.party, stage.turn)
    if result is not None:
        conclude(stage, battle, result)
    return result is not None


def conclude(stage: Stage, battle: Battle, result: FightResult, terms: Terms | None = None) -> None:
    """Takes up the story after a fight, which may have been ended on terms."""
    adventure = stage.adventure
    spared = prisoners.note_spared(stage, result.spared)
    adventure.battle = None
    bested = [place for at, place in enumerate(battle.places) if at in result.bested]
    adventure.bested.setdefault(battle.key, []).extend(bested)
    adventure.left[battle.key] = [] if battle.places else list(result.left)
    stage.fire(Trigger.END_BATTLE)
    stage.turn.log(FightEnded(battle.key, result.fate))
    pacing.strain(stage, pacing.FOUGHT if result.fate is Fate.WON else pacing.BEATEN)
    if not stage.rules.heroes.living(stage.game.party):
        return
    fight, unbeaten = stage.scenario.fights.get(battle.key), f"unbeaten/{battle.key}"
    adventure.done = [each for each in adventure.done if each != unbeaten]
    if not adventure.ending:
        outcomes.advance_clock(stage, result.time, "deed")
    if fight is None:
        if result.fate is Fate.LOST and not adventure.ending:
            outcomes.apply(stage, on_terms(stage.scenario.defeat, terms))
    elif terms is Terms.PASSAGE:
        outcomes.apply(stage, on_terms(fight.won, terms, fight.spared))
    elif result.fate is Fate.WON:
        adventure.fields.setdefault(adventure.scene, []).append(battle.key)
        _award(stage, battle, result)
        won, held = prisoners.victory(stage, fight, spared, result.killed)
        outcomes.apply(stage, won)
        prisoners.hold(stage, held, moving_on=bool(won.go or won.end))
    else:
        outcome = on_terms(setback(stage, battle, result.fate, terms), terms)
        # Whatever the heroes meant to do after this fight depended on winning it.
        adventure.agenda.clear()
        stage.first_time(unbeaten)
        if outcome.go and not battle.prowling:
            adventure.lurking[adventure.scene] = battle.key
        elif result.fate is Fate.FLED and _is_an_ambush(stage, fight):
            # The foes are shaken off, but not by running past them.
            outcome = outcome.model_copy(update={"go": BACK, "time": outcome.time or DETOUR})
        outcomes.apply(stage, outcome)


def setback(stage: Stage, battle: Battle, fate: Fate, terms: Terms | None = None) -> Outcome:
    """What the adventure has for fleeing the fight, or for losing it."""
    fight = stage.scenario.fights.get(battle.key)
    if fight and terms is Terms.TRUCE and _is_an_ambush(stage, fight):
        return Outcome(go=BACK)  # an ambush may be shaken off, but after a truce it waits
    if fate is Fate.FLED:
        return fight.fled if fight else Outcome()
    return (fight and fight.lost) or stage.scenario.defeat


def _is_an_ambush(stage: Stage, fight: Fight) -> bool:
    """Whether the fight has come on the way to a new scene, and running from it changes no plot."""
    return stage.adventure.scene not in stage.adventure.seen and not moves_the_plot(fight.fled)


def on_terms(outcome: Outcome, terms: Terms | None, text: str = "") -> Outcome:
    """The outcome without its harm, if terms were agreed. A truce also loses no time.

    Its text was written for blows or a chase, and is kept only to explain a change in the plot.
    """
    if terms is None:
        return outcome
    matters = outcome.set or outcome.clear or outcome.take or outcome.drop or outcome.end
    time = 0 if terms is Terms.TRUCE else outcome.time
    told = (text or outcome.text) if matters else ""
    return outcome.model_copy(update={"text": told, "lose": {}, "time": time})
