"""How the heroes left each site of a generated job, for when it comes round again."""

from solo_gm.engine.stage import Stage
from solo_gm.scenario.generator.brief import Figure, Job, Visit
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
            world.visits.setdefault(scenario.country, {})[key] = packed(visit)


def _as_left(stage: Stage, key: str) -> Visit | None:
    """None if its business is unfinished."""
    adventure, scene, cast = stage.adventure, stage.scenario.scenes[key], stage.scenario.cast
    flags = [flag.removeprefix(f"{key}-") for flag in adventure.flags if flag.startswith(f"{key}-")]
    if KNOWN in flags:
        return Visit(lapsed=True)
    name = next((person.name for person in scene.people if person.name in cast), "")
    barred = scene.challenges and not stage.is_done(f"{key}/challenges/0")
    fought = [f for f in stage.scenario.fights if f.startswith(f"{key}-")]
    unbeaten = {f for f in fought if stage.is_done(f"fights/{f}")} - {
        *adventure.fields.get(key, [])
    }
    if barred or unbeaten or (name and "talks" not in flags):
        return None
    deeds = [place for place in range(len(scene.deeds)) if stage.is_done(f"{key}/deeds/{place}")]
    return Visit(flags, deeds, Figure(name, cast[name].pronoun) if name else None)


def before(stage: Stage, job: Job) -> dict[str, Visit]:
    """Somebody who has left the story, or has a part in this job, is not at their old post."""
    world = stage.game.world
    away = [*world.gone, *(figure.name for figure in job.cast.values())]
    left = {key: _unpacked(text) for key, text in world.visits.get(job.country, {}).items()}
    return {
        key: Visit(lapsed=True) if visit.person and visit.person.name in away else visit
        for key, visit in left.items()
    }


def packed(visit: Visit) -> str:
    """A hundred of these are copied and saved with every turn, so each is one short string."""
    person = f"{visit.person.pronoun} {visit.person.name}" if visit.person else ""
    parts = (" ".join(visit.flags), " ".join(map(str, visit.deeds)), person)
    return "" if visit.lapsed else "|".join(parts)


def _unpacked(text: str) -> Visit:
    if not text:
        return Visit(lapsed=True)
    flags, deeds, person = text.split("|", 2)
    pronoun, _, name = person.partition(" ")
    met = Figure(name, pronoun, short=name.split()[0]) if name else None
    return Visit(flags.split(), list(map(int, deeds.split())), met)
