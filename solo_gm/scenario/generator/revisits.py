"""Restoring a revisited site to the state that the heroes left it in."""

from solo_gm.scenario.generator.brief import Visit
from solo_gm.scenario.generator.filling import as_list, flags_in
from solo_gm.scenario.generator.pieces import Raw

KNOWN = "as-left"  # a flag of the site's own
_LINES = {"obstacle": "passed", "lair": "cleared", "meeting": "acquaintance"}


def as_left(site: Raw, visit: Visit) -> Raw:
    """A copy of a site with what the heroes have already done there shut off.

    It is shut off by a flag and not removed, so that the checker still finds the site whole.
    `set_at_start` has the flags to set before the heroes come within sight of it.
    """
    # A secret has to be found again, since its way in is somewhere new.
    flags = sorted(flags_in(site).intersection(visit.flags) - {"found"})

    def over(part: Raw) -> Raw:
        return {**part, "when": [*as_list(part.get("when")), f"not {KNOWN}"]}

    left = {**site, "text": site["again"], "set_at_start": {"set": [KNOWN, *flags]}}
    for name in ("challenges", "people", "happenings", "elsewhere") if visit.finished else ():
        left[name] = [over(part) for part in site.get(name, [])]
    deeds = enumerate(site.get("deeds", []))
    left["deeds"] = [over(deed) if place in visit.deeds else deed for place, deed in deeds]
    left["reports"] = [
        over(report) if visit.finished and _is_old_news(report, flags) else report
        for report in site.get("reports", [])
    ]
    return left


def _is_old_news(report: Raw, flags: list[str]) -> bool:
    return all(when in flags or when.startswith("not ") for when in as_list(report.get("when")))


def greeting(site: Raw, visit: Visit) -> str:
    """The kind of `returns` piece with which to greet the heroes at a revisited site."""
    if visit.lapsed:
        return "recovered"
    return _LINES.get(site["kind"], "familiar") if visit.finished else "familiar"
