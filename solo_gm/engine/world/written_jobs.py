"""Adventures that are written for a campaign as it goes: posting them, and taking them."""

from functools import partial

from solo_gm.core.actions import Action, ActionKind
from solo_gm.core.errors import Refusal
from solo_gm.core.events import Event, Turn
from solo_gm.core.offers import Offer
from solo_gm.datafiles.messages import say
from solo_gm.engine.adventure import flow
from solo_gm.engine.people import dealings
from solo_gm.engine.stage import Stage
from solo_gm.engine.vows import leads
from solo_gm.engine.vows.model import Vow
from solo_gm.engine.world import people
from solo_gm.engine.world.model import WrittenJob

MOST_POSTED = 3


class JobPosted(Event, type="job_posted"):
    title: str
    vow: str  # in the player's words, if it is for one


def post(stage: Stage, action: Action) -> None:
    """Puts the action's option on the board, in place of any of its title. Its target is a vow."""
    world, scenario = stage.game.world, stage.content.written(action.option)
    others = [each for each in world.written if each.title != scenario.title]
    vow = world.vow(action.target)
    if len(others) >= MOST_POSTED:
        raise Refusal(say("engine.board_full", most=MOST_POSTED, title=others[0].title))
    if action.target and not (vow and vow.next_part):
        raise Refusal(say("engine.vow_leads_nowhere"))
    job = WrittenJob(scenario.id, scenario.title, scenario.blurb, action.target)
    # One that is written while the vow's last adventure is under way is for the step after.
    under_way = not stage.between_adventures and stage.adventure.part
    job.step = vow.step + bool(under_way and stage.adventure.about == vow.id) if vow else 0
    world.written = [*others, job]
    stage.turn.log(JobPosted(job.title, vow.text if vow else ""))


def offers(stage: Stage) -> list[Offer]:
    found = []
    for job in stage.game.world.written:
        vow = _vow_of(stage, job)
        note = f"{say('vows.lead_note')} {job.blurb}" if vow else job.blurb
        action, take = Action(ActionKind.BEGIN, option=job.scenario), partial(_take, stage, job)
        found.append(Offer(action, take, "begin", job.title, note=note, aka="job"))
    return found


def _vow_of(stage: Stage, job: WrittenJob) -> Vow | None:
    """The vow that the job serves. None if the vow has moved on since it was posted."""
    vow = stage.game.world.vow(job.vow)
    return vow if vow and vow.next_part and vow.step == job.step else None


def _take(stage: Stage, job: WrittenJob, turn: Turn) -> None:
    game, vow = stage.game, _vow_of(stage, job)
    dealings.set_out(stage)
    game.world.jobs = []
    game.world.written.remove(job)
    game.script = scenario = stage.content.written(job.scenario)
    if vow:
        leads.drop(stage, vow)
        at_large = [m.who for e in scenario.endings.values() for m in e.remember if m.kind == "foe"]
        if at_large and not vow.adversary:
            vow.adversary = people.meet(stage, at_large[0]).id
    flow.set_out(stage, scenario.id, vow=vow)
