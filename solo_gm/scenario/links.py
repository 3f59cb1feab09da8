"""The links from each scene to other scenes, fights and endings, for the author's map."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache

from pydantic import BaseModel

from solo_gm.core.english import with_article
from solo_gm.scenario.check.walk import children
from solo_gm.scenario.model import Deed, Exit, Outcome, Scenario, Scene

_FIGHTS_FOLLOWED = 8  # from one scene, each leading to the next


@dataclass(frozen=True)
class SceneLink:
    kind: str  # scenes, fights or endings
    to: str
    needs: tuple[str, ...] = ()
    or_else: bool = False  # there is another way, which needs something else


def links(scenario: Scenario) -> dict[str, list[SceneLink]]:
    """The links from each scene, including those that follow from a fight fought there."""

    @cache
    def after(fight: str) -> list[SceneLink]:
        return links_in(scenario.fights[fight])

    found = {}
    for key, scene in scenario.scenes.items():
        here, followed = links_in(scene), set[str]()
        for link in here:
            new = link.kind == "fights" and link.to in scenario.fights and link.to not in followed
            if new and len(followed) < _FIGHTS_FOLLOWED:
                followed.add(link.to)
                needs = (*link.needs, f"the fight {link.to}")
                here += [
                    SceneLink(each.kind, each.to, needs + each.needs, link.or_else or each.or_else)
                    for each in after(link.to)
                ]
        found[key] = [
            link
            for link in _easiest(here)
            if link.to in getattr(scenario, link.kind) and (link.kind, link.to) != ("scenes", key)
        ]
    return found


def links_in(part: BaseModel) -> list[SceneLink]:
    """The links anywhere within one part of an adventure."""
    return _easiest(list(_links(part, ())))


def _easiest(found: list[SceneLink]) -> list[SceneLink]:
    """Keep one link to each place: the one that needs least."""
    best: dict[tuple[str, str], SceneLink] = {}
    for link in found:
        rival = best.setdefault((link.kind, link.to), link)
        easier, harder = sorted((rival, link), key=lambda each: len(each.needs))
        other = not set(easier.needs) <= set(harder.needs)
        best[link.kind, link.to] = replace(easier, or_else=easier.or_else or other)
    return list(best.values())


def _links(part: BaseModel, needs: tuple[str, ...]) -> Iterator[SceneLink]:
    fields = vars(part)
    prices = [f"{cost} {stake}" for stake, cost in fields.get("price", {}).items()]
    spells = [f"the spell {' or '.join(fields['spell'])}"] if fields.get("spell") else []
    needs = tuple(dict.fromkeys([*needs, *fields.get("when", []), *prices, *spells]))
    if isinstance(part, Exit):
        yield SceneLink("scenes", part.to, needs)
    if isinstance(part, Outcome):
        if part.fight:
            yield SceneLink("fights", part.fight, needs)
        beyond = (*needs, f"the fight {part.fight}") if part.fight else needs
        leads = (("scenes", part.go), ("endings", part.end))
        yield from (SceneLink(kind, key, beyond) for kind, key in leads if key)
    if isinstance(part, Scene) and part.prowlers:
        yield SceneLink("fights", part.prowlers)
    if isinstance(part, Deed) and part.success and part.failure:
        passed, failed = (list(_links(each, needs)) for each in (part.success, part.failure))
        for found, other, test in ((passed, failed, "passed"), (failed, passed, "failed")):
            for link in found:
                yield (
                    link
                    if link in other
                    else replace(link, needs=(*link.needs, with_article(f"{test} test")))
                )
    else:
        yield from (link for _, child in children(part) for link in _links(child, needs))
