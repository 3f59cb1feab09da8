"""How the heroes left each site, for the map and for when it comes round again."""

from dataclasses import replace

from solo_gm.core.text import in_a_sentence
from solo_gm.engine.stage import Stage
from solo_gm.engine.world import people
from solo_gm.engine.world.model import SiteState
from solo_gm.scenario.generator.brief import Job, Visit
from solo_gm.scenario.generator.deck import record_picks
from solo_gm.scenario.generator.revisits import KNOWN


def record(stage: Stage) -> None:
    """Records how each site seen was left, and makes it less likely to be drawn again."""
    world, scenario = stage.game.world, stage.scenario
    sites = [key for key in stage.adventure.seen if scenario.scenes[key].wayside]
    own = stage.newest_pieces().lore.sites if sites else {}
    for key in sites:
        if key not in own:
            record_picks(world.used, [f"{scenario.country}/{key}"])
            world.visits.setdefault(scenario.country, {})[key] = as_left(stage, key)
        elif place := world.memory_called(in_a_sentence(scenario.scenes[key].name)):
            place.country = scenario.country


def as_left(stage: Stage, key: str) -> SiteState:
    """How a site of this adventure's stands now."""
    adventure, scene, cast = stage.adventure, stage.scenario.scenes[key], stage.scenario.cast
    flags = [flag.removeprefix(f"{key}-") for flag in adventure.flags if flag.startswith(f"{key}-")]
    deeds = [place for place in range(len(scene.deeds)) if stage.is_done(f"{key}/deeds/{place}")]
    earlier = stage.game.world.visits.get(stage.scenario.country, {}).get(key)
    if earlier and KNOWN in flags:
        flags.remove(KNOWN)
        deeds = sorted({*earlier.deeds, *deeds})
        if earlier.finished:
            return replace(earlier, name=scene.name, flags=tuple(flags), deeds=tuple(deeds))
    name = next((person.name for person in scene.people if person.name in cast), "")
    standing = stage.present(scene.challenges)
    barred = not all(stage.is_done(f"{key}/challenges/{place}") for place, _ in standing)
    fought = [f for f in stage.scenario.fights if f.startswith(f"{key}-")]
    met = {f for f in fought if stage.is_done(f"fights/{f}")}
    waiting = barred or met - {*adventure.fields.get(key, [])} or (name and "talks" not in flags)
    who, now = people.meet(stage, name).id if name else "", stage.game.adventures_ended
    kept = () if waiting else tuple(flags)
    return SiteState(scene.name, now, not waiting, kept, tuple(deeds), who)


def before(stage: Stage, job: Job) -> dict[str, Visit]:
    """The sites of the job's country that the heroes have been to, as the generator takes them."""
    sites = stage.game.world.visits.get(job.country, {})
    return {key: _visit(stage, job, left) for key, left in sites.items()}


def _visit(stage: Stage, job: Job, left: SiteState) -> Visit:
    if left.has_recovered(stage.game.adventures_ended):
        return Visit(lapsed=True)
    visit = Visit(list(left.flags), list(left.deeds), finished=left.finished)
    if not left.person:
        return visit
    world = stage.game.world
    person = world.people[left.person]
    # Not at their old post if they have a part in this job or a vow, or if a namesake has.
    cast = (figure.name for figure in job.cast.values())
    if person.gone or person.id in world.spoken_for or person.name in cast:
        return Visit(lapsed=True)
    visit.person = replace(person.figure(), short=person.short or person.name.split()[0])
    return visit
