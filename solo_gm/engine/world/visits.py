"""How the heroes left each site of a generated job, for when it comes round again."""

from dataclasses import replace

from solo_gm.engine.stage import Stage
from solo_gm.engine.world import people
from solo_gm.engine.world.model import SiteState, World
from solo_gm.scenario.generator.brief import Job, Visit
from solo_gm.scenario.generator.deck import record_picks
from solo_gm.scenario.generator.revisits import KNOWN


def record(stage: Stage) -> None:
    """A site that has been seen also goes further down the deck than one that was missed."""
    world, scenario = stage.game.world, stage.scenario
    sites = [key for key in stage.adventure.seen if scenario.scenes[key].wayside]
    lore = stage.newest_pieces().lore
    for key in (key for key in sites if key not in lore.sites):
        record_picks(world.used, [f"{scenario.country}/{key}"])
        if visit := _as_left(stage, key):
            world.visits.setdefault(scenario.country, {})[key] = visit


def _as_left(stage: Stage, key: str) -> SiteState | None:
    """None if its business is unfinished."""
    adventure, scene, cast = stage.adventure, stage.scenario.scenes[key], stage.scenario.cast
    flags = [flag.removeprefix(f"{key}-") for flag in adventure.flags if flag.startswith(f"{key}-")]
    if KNOWN in flags:
        return SiteState(lapsed=True)
    name = next((person.name for person in scene.people if person.name in cast), "")
    standing = stage.present(scene.challenges)
    barred = not all(stage.is_done(f"{key}/challenges/{place}") for place, _ in standing)
    fought = [f for f in stage.scenario.fights if f.startswith(f"{key}-")]
    unbeaten = {f for f in fought if stage.is_done(f"fights/{f}")} - {
        *adventure.fields.get(key, [])
    }
    if barred or unbeaten or (name and "talks" not in flags):
        return None
    deeds = [place for place in range(len(scene.deeds)) if stage.is_done(f"{key}/deeds/{place}")]
    return SiteState(tuple(flags), tuple(deeds), people.meet(stage, name).id if name else "")


def before(stage: Stage, job: Job) -> dict[str, Visit]:
    """The sites of the job's country that the heroes have been to, as the generator takes them."""
    world = stage.game.world
    return {
        key: _visit(world, job, left) for key, left in world.visits.get(job.country, {}).items()
    }


def _visit(world: World, job: Job, left: SiteState) -> Visit:
    visit = Visit(list(left.flags), list(left.deeds), lapsed=left.lapsed)
    if not left.person:
        return visit
    person = world.people[left.person]
    # Not at their old post if they have a part in this job, or if a namesake has.
    if person.gone or person.name in (figure.name for figure in job.cast.values()):
        return Visit(lapsed=True)
    visit.person = replace(person.figure(), short=person.short or person.name.split()[0])
    return visit
