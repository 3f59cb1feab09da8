"""Moves the story on after a command, until the player has something to decide."""

from solo_gm.core.errors import Refusal
from solo_gm.core.text import capital
from solo_gm.datafiles.messages import say
from solo_gm.engine.adventure import bearings, deeds, fights, outcomes, pacing
from solo_gm.engine.companions import membership
from solo_gm.engine.events import (
    AdventureBegan,
    AdventureEnded,
    DownsideFelt,
    SceneEntered,
    Told,
    TownReached,
    TownSeen,
)
from solo_gm.engine.improvise import obstacles
from solo_gm.engine.menus import exits
from solo_gm.engine.open_table import script
from solo_gm.engine.outings import ending as outings
from solo_gm.engine.people import company, dealings, parley, prisoners, talk
from solo_gm.engine.people.events import DealStruck
from solo_gm.engine.phases import Phase, Trigger
from solo_gm.engine.stage import Stage
from solo_gm.engine.state import OPEN_TABLE, Adventure, Next, Outing
from solo_gm.engine.things import describing, records
from solo_gm.engine.vows import leads, progress, swearing
from solo_gm.engine.vows.model import Vow
from solo_gm.engine.world import factions, holdings, jobs, memory, people, visits
from solo_gm.rulebooks.terms import Arrival, SideEffects
from solo_gm.scenario.generator.pieces import shape_of
from solo_gm.scenario.model import BACK, RUMOUR, Outcome, Setting

PARAGRAPH = 4  # details of an epilogue
MAX_STEPS = 500  # in one turn; only an adventure that loops can take so many


def settle(stage: Stage) -> None:
    for _ in range(MAX_STEPS):
        if not _step(stage):
            leads.refresh(stage)
            return
    raise Refusal(say("engine.endless_loop", title=stage.scenario.title))


def _step(stage: Stage) -> bool:
    """Do the most pressing thing. False if there was nothing to do."""
    adventure, party = stage.adventure, stage.game.party
    if stage.game.phase is Phase.CREATION:
        return _make_ready(stage)
    if stage.game.phase is Phase.EPILOGUE:
        return False
    if adventure.battle:
        if not (over := fights.finish(stage, adventure.battle)):
            parley.hear_pleas(stage)
        return over
    effects = stage.rules.heroes.take_side_effects(party)
    alive = stage.rules.heroes.living(party)
    if not alive and adventure.ending:
        reach_town(stage)  # a death in town brings the successor at once
    elif not alive:
        conclude(stage, stage.scenario.death)
    elif effects:
        _apply_side_effects(stage, effects)
    elif adventure.ending:
        stage.fire(Trigger.ROAM)
        return False
    elif _may_reach_a_mark(stage) and (mark := _mark_due(stage)):
        if mark.go:  # it takes the place of wherever the heroes were going
            adventure.agenda = [each for each in adventure.agenda if each[0] is not Next.GO]
            adventure.bound_for = ""
        outcomes.apply(stage, mark)
    elif adventure.agenda:
        _next(stage, *adventure.agenda.pop(0))
    elif adventure.scene not in adventure.seen:
        _arrive(stage)  # a fight on the way has put it off until now
    elif happening := _happening_due(stage):
        outcomes.apply(stage, happening)
    elif fight := adventure.lurking.pop(adventure.scene, None):
        fights.start(stage, fight)
    else:
        return _confront(stage) or talk.carry_on(stage) or exits.walk_on(stage)
    return True


def _make_ready(stage: Stage) -> bool:
    """Takes one step of creation, raising new heroes to their first adventure's level.

    False if the player has a question to answer.
    """
    game = stage.game
    if asked := stage.rules.heroes.pending_question(game.party):
        if stage.content.setup.quick:
            asked.offers[0].act(stage.turn)
        return stage.content.setup.quick
    if swearing.wish_is_due(stage):
        return False
    if game.level < stage.scenario.level:
        game.level += 1
        stage.rules.heroes.catch_up(game.party, stage.turn)
    elif game.adventure.outing:
        _start_at_open_table(stage)
    else:
        set_out(stage, game.adventure.scenario)
        membership.invite_a_redraw(stage)
    return True


def _start_at_open_table(stage: Stage) -> None:
    """Starts a campaign at the open table, in town."""
    stage.adventure.scene, stage.adventure.ending = script.SCENE, outings.HOME
    stage.fire(Trigger.ROAM)
    stage.rules.heroes.arrive(stage.game.party, Arrival.ADVENTURE, stage.turn)
    stage.turn.log(TownReached(stage.rules.town))
    outcomes.give_tip(stage, say("table.welcome"))


def _apply_side_effects(stage: Stage, effects: SideEffects) -> None:
    if effects.summoned:
        fights.start_summoned(stage, effects.summoned)
    if stage.adventure.ending:
        return
    outcomes.advance_clock(stage, effects.time, "deed")
    if open_deed := obstacles.by_spell(stage).get(effects.spell):
        deeds.do(stage, open_deed, (), stage.turn)


def _may_reach_a_mark(stage: Stage) -> bool:
    """Whether a mark of the clock may happen now.

    It may not before an ending that is earned already, nor, unless the clock is full, as a fight
    starts.
    """
    waiting = {kind for kind, _ in stage.adventure.agenda}
    full = stage.adventure.clock == stage.scenario.clock.size
    return Next.END not in waiting and (full or Next.FIGHT not in waiting)


def _next(stage: Stage, kind: Next, key: str) -> None:
    match kind:
        case Next.FIGHT:
            fights.start(stage, key)
        case Next.GO:
            enter(stage, stage.adventure.came_from if key == BACK else key)
        case Next.END:
            conclude(stage, key)


def _mark_due(stage: Stage) -> Outcome | None:
    marks = sorted(enumerate(stage.scenario.clock.marks), key=lambda pair: pair[1].at)
    for place, mark in marks:
        reached = mark.at <= stage.adventure.clock
        if reached and stage.first_time(f"marks/{place}") and stage.holds(mark.when):
            return mark
    return None


def _happening_due(stage: Stage) -> Outcome | None:
    for place, happening in stage.present(stage.scene.happenings):
        if stage.first_time(stage.key("happenings", place)):
            return happening
    return None


def _confront(stage: Stage) -> bool:
    """Put the first challenge that stands in the way before the heroes, or clear the way."""
    adventure = stage.adventure
    standing = stage.challenges()
    if not standing:
        adventure.facing = None
        if stage.game.phase is Phase.CHALLENGE:
            stage.fire(Trigger.ROAM)
        return False
    place, challenge = standing[0]
    if adventure.facing == place:
        return False
    adventure.facing, adventure.talking = place, None
    stage.fire(Trigger.CONFRONT)
    stage.tell(challenge.text)
    outcomes.give_tip(stage, challenge.tip)
    return True


def choose_first(stage: Stage) -> None:
    """Sets the first adventure: the setup's, or one generated from its plot, shape or country."""
    game, wanted, pieces = stage.game, stage.content.setup.scenario, stage.newest_pieces()
    game.script = None
    if wanted == OPEN_TABLE:
        game.script = script.built(script.blank(stage, stage.rules.town, ""))
        game.adventure = Adventure(game.script.id, edition=game.edition, outing=Outing.SCENE)
        return
    if wanted not in stage.scenarios:
        plots = [key for key in pieces.plots if wanted in (key, shape_of(key))]
        anywhere = [key for key in pieces.plots if shape_of(key) != jobs.FINALE]
        country = wanted if not plots and wanted in pieces.countries else ""
        game.script = jobs.take(stage, jobs.offer(stage, plots or anywhere, country))
    game.adventure = Adventure(game.script.id if game.script else wanted, edition=game.edition)


def set_out(
    stage: Stage, scenario: str, heard_rumour: bool = False, vow: Vow | None = None
) -> None:
    game = stage.game
    if scenario in stage.scenarios:
        game.script = None
    # Where the past is not sure to be met on the way, it comes to see the heroes off.
    on_the_way = game.script.meanwhile if game.script else []
    if not any(each.recalls and not each.when for each in on_the_way):
        memory.see_off(stage)
    game.adventure = Adventure(
        scenario, flags=[RUMOUR] if heard_rumour else [], edition=game.edition
    )
    if vow:
        game.adventure.about, game.adventure.part = vow.id, vow.next_part
        game.adventure.foregone = leads.foregone(stage, vow)
    people.meet_the_cast(stage)
    game.world.company = list(stage.rules.heroes.living(game.party))
    stage.rules.heroes.arrive(game.party, Arrival.ADVENTURE, stage.turn)
    stage.turn.log(AdventureBegan(stage.scenario.title, stage.rules.title, bool(game.script)))
    factions.take_the_road(stage)
    enter(stage, stage.scenario.start)


def reach_town(stage: Stage) -> None:
    game, adventure = stage.game, stage.adventure
    stage.fire(Trigger.ROAM)
    adventure.facing = adventure.talking = None
    adventure.browsing = ""
    success = stage.scenario.endings[adventure.ending].success
    hard_times = bool(game.world.of_kind("blight")) and not success
    stage.turn.log(TownReached(stage.rules.town))
    records.leave_adventure(stage)
    stage.turn.log(TownSeen(success, bool(stage.rules.heroes.living(game.party)), hard_times))
    for news in [each for each in game.world.of_kind("boon", "blight") if not each.told]:
        news.told = True
        stage.tell(capital(news.text))
    stage.rules.heroes.arrive(
        game.party, Arrival.HARD_TIMES if hard_times else Arrival.TOWN, stage.turn
    )
    factions.after_a_job(stage, success)
    factions.set_prices(stage)
    if not stage.rules.heroes.pending_question(game.party):
        progress.come_home(stage)
    holdings.come_home(stage)
    jobs.post(stage)


def enter(stage: Stage, key: str) -> None:
    adventure = stage.adventure
    if key == adventure.scene:
        # Fleeing from the first scene has nowhere to go back to: the foes are shaken off.
        adventure.lurking.pop(key, None)
        return
    prisoners.leave(stage)
    for downside in adventure.downsides[-1:]:
        stage.turn.log(DownsideFelt(downside, "leaving"))
    if adventure.scene:
        stage.rules.heroes.arrive(stage.game.party, Arrival.SCENE, stage.turn)
        records.burn_out(stage)
    adventure.came_from, adventure.scene = adventure.scene or key, key
    adventure.facing = adventure.talking = None
    adventure.browsing, adventure.downsides = "", []
    scene, first = stage.scene, key not in adventure.seen
    stage.fire(Trigger.ROAM)
    if scene.wayside and scene.setting is Setting.TRAVEL:
        stage.tell(stage.scenario.sky)
    # What happens on the way comes before the arrival, so that it never splits a scene in two.
    happening = pacing.on_the_way(stage) if scene.wayside else None
    if happening:
        outcomes.apply(stage, happening)
    diverted = happening and (happening.fight or happening.go or happening.end)
    if diverted:
        adventure.bound_for = ""
    if not (diverted and first):
        _arrive(stage)


def _arrive(stage: Stage) -> None:
    adventure, scene, clock = stage.adventure, stage.scene, stage.scenario.clock
    key, first = adventure.scene, adventure.scene not in adventure.seen
    stage.turn.log(SceneEntered(key, scene.name, first, clock.name, adventure.clock, clock.size))
    if first:
        adventure.seen.append(key)
    if not stage.tell(scene.text if first else scene.again, scene.details) and not first:
        bearings.take(stage)
    dealings.arrive(stage)
    if changes := describing.changes_here(stage):
        stage.turn.log(Told(changes))


def conclude(stage: Stage, key: str) -> None:
    game, ending = stage.game, stage.scenario.endings[key]
    if game.adventure.outing and stage.rules.heroes.living(game.party):
        outings.finish(stage, key)
        return
    unpaid = company.patron(stage) if dealings.forfeits_pay(stage) else ""
    prisoners.leave(stage)
    stage.fire(Trigger.CONCLUDE)
    game.adventure.ending = key
    game.adventure.agenda.clear()
    game.adventures_ended += 1
    game.level += ending.success
    if game.script:
        game.world.finale_won |= ending.success and shape_of(game.script.id) == jobs.FINALE
    elif game.adventure.scenario not in game.played:
        game.played.append(game.adventure.scenario)
    stage.turn.log(AdventureEnded(key, ending.title, ending.success))
    stage.tell(ending.text)
    details = [detail for _, detail in stage.present(ending.details)]
    for start in range(0, len(details), PARAGRAPH):
        stage.tell("", details[start : start + PARAGRAPH])
    memory.mourn(stage)
    dealings.end_adventure(stage, ending.success and not unpaid)
    memory.remember(stage, ending.remember, lost=not ending.success)
    if game.script:
        visits.record(stage)
    progress.end_adventure(stage, ending.success)
    game.world.retire(game.adventures_ended)
    gain = {
        k: v for k, v in ending.gain.items() if not unpaid or k != stage.rules.plans.terms.money
    }
    if gain != ending.gain:
        stage.turn.log(DealStruck(unpaid, "forfeit"))
    outcomes.settle_up(stage, gain, ending.lose)
    membership.end_adventure(stage, ending.success)
    stage.rules.heroes.end_adventure(game.party, ending.success, stage.turn)
