"""Making a job as hard as the campaign's difficulty asks, once its pieces have been laid out."""

from collections.abc import Iterable, Mapping

from solo_gm.scenario.generator import finales, snags
from solo_gm.scenario.generator.brief import Job
from solo_gm.scenario.generator.deck import Deck
from solo_gm.scenario.generator.difficulty_files import Level
from solo_gm.scenario.generator.pieces import Pieces, Raw
from solo_gm.scenario.model import BACK, Clock

FASTEST = 2  # moves to a segment of the clock
PROWLERS = "camp-prowlers"


def apply(raw: Raw, kinds: Mapping[str, str], pieces: Pieces, job: Job, deck: Deck) -> None:
    """Changes the adventure in place. `kinds` has the kind of each of its sites."""
    table = pieces.difficulty
    if (level := table.level_for(job.difficulty, job.level, job.heroes)) is None:
        return
    key_scenes = [raw["scenes"][key] for key in pieces.plot(job.plot).scenes]
    challenges = [each for scene in key_scenes for each in scene.get("challenges", [])]
    finale = [each for each in challenges if each.get("hard")]
    pace = raw["clock"].get("pace", Clock.model_fields["pace"].default)
    raw["clock"]["pace"] = max(min(pace, FASTEST), pace - level.haste)
    _slow_failures(challenges, level)
    if finale and table.finale:
        finales.harden(raw, finale, level, table.finale, deck)
    if level.prowls and table.prowlers:
        fight = table.prowlers[deck.place("prowlers", len(table.prowlers))]
        _add_prowlers(raw, kinds, {**fight, "grade": "skirmish", "at_home": False}, level)
    fresh = {k: kind for k, kind in kinds.items() if k not in job.visits or job.visits[k].lapsed}
    _slow_sure_ways((raw["scenes"][key] for key in fresh), level)
    # A guard is named as the villain's, which would give a hidden one away.
    known = pieces.plot(job.plot).villain == "known"
    usable = {key: each for key, each in table.snags.items() if known or each.kind != "last"}
    snags.add(raw, fresh, finale, level, usable, job, deck)
    _harden_fights(raw["fights"], finales.fights_of(finale), level)


def _slow_failures(challenges: Iterable[Raw], level: Level) -> None:
    """Add a cost in time to each failure that brings no time, fight or ending."""
    for challenge in challenges:
        for failure in snags.failures_of(challenge):
            if not (failure.get("time") or failure.get("fight") or failure.get("end")):
                failure["time"] = level.fumble


def _slow_sure_ways(sites: Iterable[Raw], level: Level) -> None:
    """Add a cost in time to each unlocked way past a site that would otherwise be free."""
    challenges = (each for site in sites for each in site.get("challenges", []) if level.thorough)
    for deeds in (each["approaches"] for each in challenges):
        for deed in deeds if any("test" in each for each in deeds) else ():
            if deed.get("when") and not deed.keys() & {"test", "fight", "price", "lose", "drop"}:
                deed.setdefault("time", level.thorough)


def _harden_fights(fights: Mapping[str, Raw], last: set[str], level: Level) -> None:
    """Raises their grades, and makes running back from one take time."""
    for key, fight in fights.items():
        grades = level.finale if key in last else level.grades
        if fight.get("grade") in grades:
            fight["grade"] = grades[fight["grade"]]
        fled = fight.setdefault("fled", {"go": BACK})
        if fled.get("go"):
            fled.setdefault("time", level.flight)


def _add_prowlers(raw: Raw, kinds: Mapping[str, str], fight: Raw, level: Level) -> None:
    """Add prowlers to every site, except a quiet or secret one that was written as safe."""
    sites = {key: raw["scenes"][key] for key in kinds}
    for key, site in sites.items():
        if kinds[key] not in ("quiet", "secret"):
            site.setdefault("prowlers", PROWLERS)
    for key in {site["prowlers"] for site in sites.values() if "prowlers" in site}:
        raw["fights"].setdefault(key, fight)["prowls"] = level.prowls
