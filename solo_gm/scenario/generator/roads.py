"""Laying a plot's routes out through a country's sites."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import cycle, islice, pairwise

from solo_gm.core.text import in_a_sentence
from solo_gm.scenario.generator.layout import distance
from solo_gm.scenario.generator.pieces import Raw, Route

# The kinds of site that fill a route, after those in which somebody has a clue to tell.
_FILL = ("obstacle", "lair", "quiet", "obstacle", "quiet", "obstacle", "lair")
_HARD = ("obstacle", "lair")


@dataclass(frozen=True)
class Road:
    """One route's sites, as one or two chains from its start to its end."""

    route: Route
    chains: list[list[str]]

    @property
    def sites(self) -> list[str]:
        return [site for chain in self.chains for site in chain]


def kinds_for(routes: list[Route], meetings: list[int]) -> Iterator[list[str]]:
    """For each route, the kinds of its sites, with the hard ones first."""
    filling = cycle(_FILL)
    for route, count in zip(routes, meetings, strict=True):
        kinds = ["meeting"] * count + list(islice(filling, max(0, route.places - count)))
        yield sorted(kinds, key=lambda kind: (kind not in _HARD, kind))


def lay(route: Route, sites: list[str], seed: int) -> Road:
    """Arrange a route's sites in one or two chains, in the order that they lie on the map.

    They are dealt in turn, so that the chains share the hard ones.
    """
    forks = 2 if route.forks and route.start != route.to and len(sites) > 1 else 1
    chains = [sites[fork::forks] for fork in range(forks)]
    return Road(route, [sorted(chain, key=partial(distance, seed)) for chain in chains])


def join(road: Road, scenes: dict[str, Raw]) -> None:
    """Give the scenes their exits. A route back to its start is a ring, with a spoke across."""
    route = road.route
    ring = route.start == route.to
    ahead, behind = ("" if ring else _towards(scenes[end]) for end in (route.to, route.start))
    for chain in road.chains:
        for here, there in pairwise([route.start, *chain, route.to]):
            sign = ahead if there != route.to else ""
            link(scenes, here, there, sign=sign, **_gate(route, here, there))
            sign = behind if here != route.start else ""
            link(scenes, there, here, sign=sign, **_gate(route, there, here))
    first, last = road.chains[0], road.chains[-1]
    middle = first[len(first) // 2]
    if across := (route.start if ring else last[(len(last) - 1) // 2] if first != last else ""):
        link(scenes, middle, across, sign="" if ring else "across country")
        link(
            scenes,
            across,
            middle,
            sign="" if ring else "across country",
            **_gate(route, across, middle),
        )


def _gate(route: Route, here: str, there: str) -> Raw:
    """The condition and refusal of an exit that leaves the route's start or reaches its end."""
    if here == route.start:
        return {"when": route.when, "refusal": route.refusal}
    if there == route.to != route.start:
        return {"when": route.arrive_when, "refusal": route.arrive_refusal}
    return {}


def link(scenes: dict[str, Raw], here: str, there: str, **keys: object) -> None:
    """Add an exit from one scene to another, unless there is one."""
    exits, to = scenes[here].setdefault("exits", []), scenes[there]
    if all(way["to"] != there for way in exits):
        exits.append({"to": there, "way": to["way"], "hint": to.get("hint", ""), **keys})


def _towards(scene: Raw) -> str:
    return f"towards {in_a_sentence(scene['name'])}"
