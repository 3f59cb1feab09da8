"""A vow's lead: the job that it has on the board, and what the vow adds to that job."""

from dataclasses import replace
from functools import partial

from solo_gm.datafiles.messages import say
from solo_gm.engine.stage import Stage
from solo_gm.engine.vows import telling
from solo_gm.engine.vows.events import AdversaryNamed, LeadFound
from solo_gm.engine.vows.model import MOST_OPEN, Vow, VowPart, VowTrait
from solo_gm.engine.world import jobs
from solo_gm.engine.world.atlas import atlas
from solo_gm.engine.world.model import PostedJob
from solo_gm.scenario.generator.brief import Job
from solo_gm.scenario.model import Scenario


def refresh(stage: Stage) -> None:
    """Gives a lead to each vow that should have one, and tells of it."""
    for vow in post(stage):
        announce(stage, vow)


def post(stage: Stage) -> list[Vow]:
    """Posts the leads that are missing, and returns their vows."""
    world, adventure, posted = stage.game.world, stage.adventure, []
    pursued = adventure.about if adventure.part and not adventure.ending else ""
    leading = [vow for vow in world.vows if vow.next_part and vow.id != pursued][:MOST_OPEN]
    for vow in (v for v in leading if v.adversary and world.people[v.adversary].gone):
        drop(stage, vow)
        vow.adversary = jobs.new_villain(stage)
        stage.turn.log(AdversaryNamed(vow.text, world.people[vow.adversary].name))
    world.leads = [job for job in world.leads if world.vow(job.vow) in leading]
    for vow in leading:
        if not world.lead_of(vow) and telling.trail_of(stage, vow):
            world.leads.append(_lead(stage, vow))
            posted.append(vow)
    return posted


def announce(stage: Stage, vow: Vow) -> None:
    if lead := stage.game.world.lead_of(vow):
        place = atlas(stage.rules.system).name_of(lead.country)
        stage.turn.log(LeadFound(vow.text, lead.title, place, vow.next_part or ""))


def drop(stage: Stage, vow: Vow) -> None:
    stage.game.world.leads = [job for job in stage.game.world.leads if job.vow != vow.id]


def _lead(stage: Stage, vow: Vow) -> PostedJob:
    trail = telling.trail_of(stage, vow)
    assert trail is not None
    if vow.opened and not vow.adversary:
        vow.adversary = jobs.new_villain(stage)
    if vow.next_part is VowPart.MIDDLE:
        job = jobs.offer(stage, jobs.free_plots(stage), known_villain=True)
        people = {role: stage.game.world.people[who].name for role, who in job.cast.items()}
        pitch = telling.draw(stage, vow, "pitches", trail.pitches, people)
        return replace(job, vow=vow.id, pitch=pitch or "")
    cast, words = telling.cast_of(stage, vow), telling.words_of(stage, vow)
    job = jobs.offer(
        stage, [f"{vow.kind}-{vow.next_part}"], cast=cast, words=words, above_ground=True
    )
    return replace(job, vow=vow.id)


def take(stage: Stage, vow: Vow, lead: PostedJob) -> Scenario:
    """The lead's adventure. The opening is where an adversary who had no name gets one."""
    suspected = bool(vow.adversary) and vow.next_part is VowPart.OPENING
    vow.adversary = vow.adversary or jobs.new_villain(stage)
    scenario = jobs.take(stage, lead, partial(_dress, stage, vow, suspected))
    drop(stage, vow)
    return scenario


def _dress(stage: Stage, vow: Vow, suspected: bool, job: Job) -> None:
    trail = telling.trail_of(stage, vow)
    assert trail is not None
    if vow.next_part is not VowPart.MIDDLE:
        job.cast |= telling.cast_of(stage, vow)
        job.words |= telling.words_of(stage, vow)
        if suspected:  # the opening ends by giving a name that the heroes have already
            job.opening.append({"text": say("vows.suspected", who=job.cast["adversary"].name)})
        job.last_word = vow.next_part is VowPart.FINALE
        return
    hook = telling.draw(stage, vow, "hooks", trail.hooks, job.slots())
    job.opening += [{"text": hook}] if hook else []
    if sign := telling.draw(stage, vow, "signs", list(trail.signs.values()), job.slots()):
        job.meanwhile["vow"] = sign
    job.cast["adversary"] = telling.cast_of(stage, vow)["adversary"]
    job.goal = say("vows.goal", villain=job.cast["villain"].name, vow=vow.text)


def foregone(stage: Stage, vow: Vow) -> list[str]:
    """The flags by which the vow's past decides the draws of its opening or finale."""
    if vow.next_part is VowPart.FINALE and not vow.reversal:
        draw_a_reversal(stage, vow)
    past = "setback" if vow.setbacks else "forewarned"
    return [past, vow.reversal, "who" if VowTrait.WHO in vow.traits else "what"]


def draw_a_reversal(stage: Stage, vow: Vow) -> None:
    if trail := telling.trail_of(stage, vow):
        vow.reversal = stage.game.world.draw(
            stage.turn.streams, f"{vow.kind}/reversals", trail.reversals
        )
