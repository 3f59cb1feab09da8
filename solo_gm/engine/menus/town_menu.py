"""Town, between adventures: its news, its rumours and its jobs."""

from dataclasses import replace
from functools import partial

from solo_gm.core.actions import Action, ActionKind
from solo_gm.core.events import Turn
from solo_gm.core.offers import Offer
from solo_gm.core.questions import Question
from solo_gm.core.text import number_duplicates
from solo_gm.datafiles.messages import say
from solo_gm.engine.adventure import flow
from solo_gm.engine.companions import membership, troubles
from solo_gm.engine.events import GossipHeard, JobWithdrawn, RumourHeard
from solo_gm.engine.menus import outing_menu, submenus
from solo_gm.engine.people import dealings
from solo_gm.engine.stage import Stage
from solo_gm.engine.things import store
from solo_gm.engine.vows import leads, swearing
from solo_gm.engine.world import holdings, jobs, memory, written_jobs
from solo_gm.engine.world.atlas import atlas
from solo_gm.engine.world.model import PEOPLE, PostedJob
from solo_gm.rulebooks.terms import Surroundings
from solo_gm.scenario.generator.pieces import shape_of

_BEHIND_IT = ("foe", "nemesis-2", "nemesis-3")


def question(stage: Stage) -> Question:
    game = stage.game
    downtime = stage.rules.downtime.menu(
        game.party, Surroundings(True, in_town=True, at_leisure=True)
    )
    parts = [
        downtime,
        membership.in_town(stage),
        dealings.promises_to_keep(stage),
        holdings.for_sale(stage),
        outing_menu.in_town(stage),
    ]
    downtime = replace(
        downtime,
        blocked=[each for part in parts for each in part.blocked],
        submenus=[each for part in parts for each in part.submenus],
        forms=[each for part in parts for each in part.forms],
    )
    offers = swearing.closings(stage) + [each for part in parts for each in part.offers]
    if any(not job.heard for job in (*game.world.jobs, *game.world.leads)):
        listen = partial(_listen, stage)
        hint = say("engine.rumours_note")
        offers.append(
            Offer(
                Action(ActionKind.LISTEN),
                listen,
                "listen",
                "to rumours",
                note=hint,
                aka="gossip news hear",
            )
        )
    offers += written_jobs.offers(stage) + _leads(stage)
    offers += [
        Offer(
            Action(ActionKind.BEGIN, option=each.id),
            partial(_begin, stage, each.id),
            "begin",
            each.title,
            note=each.blurb,
            aka="job",
        )
        for each in jobs.authored(stage)
    ]
    offers += [
        Offer(
            Action(ActionKind.BEGIN, option=job.plot),
            partial(_take, stage, job),
            "begin",
            job.title,
            note=_hint(stage, job),
            aka=f"job {shape_of(job.plot)}",
        )
        for job in game.world.jobs
    ]
    return submenus.fold(
        stage, replace(store.added_to(downtime, stage), offers=offers, topic="town")
    )


def _leads(stage: Stage) -> list[Offer]:
    """The jobs that the vows lead to. Two vows of one kind may have leads of one title."""
    world, offers, lead_note = stage.game.world, [], say("vows.lead_note")
    for job, title in zip(
        world.leads, number_duplicates([j.title for j in world.leads]), strict=True
    ):
        vow = world.vow(job.vow)
        assert vow is not None
        note = f"{lead_note} {_hint(stage, job)}"
        action, aka = (
            Action(ActionKind.BEGIN, vow.id, job.plot),
            f"lead vow trail follow {vow.text}",
        )
        take = partial(_take, stage, job)
        offers.append(Offer(action, take, "begin", title, note=note, reminder=lead_note, aka=aka))
    return offers


def _hint(stage: Stage, job: PostedJob) -> str:
    notes = [say("engine.old_enemy")] if job.enemy and job.enemy.kind in _BEHIND_IT else []
    if sponsor := jobs.sponsor_of(stage, job):
        notes.append(sponsor.note)
    place = atlas(stage.rules.system).name_of(job.country)
    where = say("world.job_place", place=place) if place and place not in job.blurb else ""
    return " ".join(filter(None, [job.blurb, job.pitch, *notes, troubles.note(stage, job), where]))


def _listen(stage: Stage, turn: Turn) -> None:
    world = stage.game.world
    about = memory.most_pressing(stage, world.of_kind(*PEOPLE))
    if about:
        kind = "victor" if about.won else about.kind
        turn.log(GossipHeard(kind, world.name_of(about), about.text, about.scar))
    else:
        turn.log(GossipHeard("", "", "", ""))
    for job in (*world.leads, *world.jobs):
        job.heard = True
        turn.log(RumourHeard(job.title, stage.filled(job.rumour)))


def _begin(stage: Stage, scenario: str, turn: Turn) -> None:
    dealings.set_out(stage)
    stage.game.world.jobs, posted = [], stage.game.edition
    stage.renew()
    if scenario not in stage.scenarios:
        stage.game.edition = posted  # it has been withdrawn since, but the campaign has its copy
    flow.set_out(stage, scenario)


def _take(stage: Stage, job: PostedJob, turn: Turn) -> None:
    if jobs.is_withdrawn(stage, job):
        turn.log(JobWithdrawn(job.title))
        stage.game.world.leads.clear()
        jobs.post(stage)
        return
    dealings.set_out(stage)
    vow = stage.game.world.vow(job.vow)
    stage.game.script = leads.take(stage, vow, job) if vow else jobs.take(stage, job)
    flow.set_out(stage, stage.game.script.id, job.heard, vow)
