"""The author's map of an adventure, which hides nothing."""

from collections.abc import Iterator

from solo_gm.core.text import listing, one_line
from solo_gm.narration.chart import ChartPlace, draw
from solo_gm.narration.wrapping import wrap
from solo_gm.scenario.links import SceneLink, links, links_in
from solo_gm.scenario.model import BACK, Scenario

START, ENDING, FIGHT, PLAIN = "●", "◆", "▲", "○"
_MOST_NAMED = 8


def draw_adventure(scenario: Scenario, width: int) -> list[str]:
    """Draw an adventure's map, its one-way or conditional ways, and what can happen anywhere."""
    onward = links(scenario)
    keys = sorted(scenario.scenes, key=lambda key: key != scenario.start)
    ways = {(key, each.to): each for key in keys for each in onward[key] if each.kind == "scenes"}
    places = [_place(scenario, key, onward[key]) for key in keys]
    legend = f"{START} start   {FIGHT} fight   {ENDING} ending   {PLAIN} other"
    lines = [*wrap(scenario.title, width), "", *draw(places, ways, width), "", legend]
    for title, rows in (
        ("Ways that are one-way or need something", list(_restricted_ways(scenario, ways))),
        ("From anywhere", list(_from_anywhere(scenario))),
    ):
        if rows:
            lines += ["", title]
            lines += [line for row in rows for line in wrap(one_line(row), width, "  ", "    ")]
    return lines


def _place(scenario: Scenario, key: str, onward: list[SceneLink]) -> ChartPlace:
    kinds = {link.kind for link in onward}
    mark = ENDING if "endings" in kinds else FIGHT if "fights" in kinds else PLAIN
    note = _targets_by_kind(scenario, [link for link in onward if link.kind != "scenes"])
    label = f"{scenario.scenes[key].name} [{key}]"
    return ChartPlace(key, label, START if key == scenario.start else mark, note)


def _targets_by_kind(scenario: Scenario, found: list[SceneLink]) -> str:
    groups: dict[str, list[str]] = {"to": [], "fight": [], "success": [], "failure": []}
    for link in found:
        if link.kind != "endings":
            groups["to" if link.kind == "scenes" else "fight"].append(link.to)
        elif ending := scenario.endings.get(link.to):
            groups["success" if ending.success else "failure"].append(link.to)
    return "; ".join(
        f"{title}: {', '.join(keys[:_MOST_NAMED])}{' and more' if keys[_MOST_NAMED:] else ''}"
        for title, keys in groups.items()
        if keys
    )


def _restricted_ways(scenario: Scenario, ways: dict[tuple[str, str], SceneLink]) -> Iterator[str]:
    """Describe each way that is one-way or needs something.

    A scene that can send the heroes back counts as having a way back.
    """
    returning = {
        key
        for key, scene in scenario.scenes.items()
        if any(link.to == BACK for link in links_in(scene))
    }
    for (here, there), link in ways.items():
        notes = []
        if (there, here) not in ways and there not in returning:
            notes.append("one way")
        if link.needs:
            notes.append(f"needs {listing(link.needs)}{', or other means' if link.or_else else ''}")
        if notes:
            yield f"{here} → {there}: {'; '.join(notes)}"


def _from_anywhere(scenario: Scenario) -> Iterator[str]:
    clock = scenario.clock
    sources = [
        *((f"{clock.name} {mark.at} of {clock.size}", links_in(mark)) for mark in clock.marks),
        *((f"With {item.name}", links_in(item)) for item in scenario.items.values()),
        *(("On the way", links_in(each)) for each in [*scenario.meanwhile, *scenario.beats]),
        ("Defeat", links_in(scenario.defeat)),
        ("Death", [SceneLink("endings", scenario.death)]),
    ]
    yield from (
        f"{why} → {said}" for why, found in sources if (said := _targets_by_kind(scenario, found))
    )
