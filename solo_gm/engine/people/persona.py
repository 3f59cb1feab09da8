"""Who somebody is. What their author has not said follows from their name, and never changes."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, TypeVar
from zlib import crc32

from solo_gm.core.english import is_plural_name
from solo_gm.core.entities import Entity
from solo_gm.datafiles.loading import Strict, parse, validate
from solo_gm.engine.stage import Stage
from solo_gm.rulebooks.data import common_files, rulebook_files
from solo_gm.scenario.model import Thing
from solo_gm.scenario.tags import NATURES, Manner, Tag

T = TypeVar("T")
# The manners of a villain who bars the way.
_OVERBEARING = (Manner.CURT, Manner.POMPOUS, Manner.SLY, Manner.PEDANTIC)


class Bystander(Strict):
    """What somebody who is no fighter fights as."""

    kind: str
    stats: dict[str, Any]


class Folk(Strict):
    """A rulebook's stock of wants and fears, and the people of its town."""

    wants: dict[Tag, list[str]]  # by nature
    fears: list[str]
    townsfolk: list[Thing] = []
    bystander: Bystander | None = None


@dataclass(frozen=True)
class Persona:
    manner: Manner
    nature: Tag  # what moves them
    want: str
    fear: str
    intro: str  # what they say of themselves, if anybody has written it
    many: bool  # they are a crowd, or have a plural name


@cache
def folk(system: str) -> Folk:
    name, text = next(iter((rulebook_files(system, "people") or common_files("people")).items()))
    return validate(Folk, parse(text, name), name)


def settled_pick(options: Sequence[T], *about: str) -> T:
    """The same one of the options whenever it is asked about the same things."""
    return options[crc32("/".join(about).encode()) % len(options)]


def written(stage: Stage, name: str) -> Thing | None:
    """What the adventure or the town says of whoever has that name."""
    scenes = [stage.scene, *stage.scenario.scenes.values()] if stage.adventure.scene else []
    people = [each for scene in scenes for each in (*scene.people, *scene.things)]
    people += folk(stage.rules.system).townsfolk
    named = [
        each for each in people if name in (each.name, "{" in each.name and stage.filled(each.name))
    ]
    return next((each for each in named if each.manner), next(iter(named), None))


def persona_of(stage: Stage, who: Entity) -> Persona:
    stock, given = folk(stage.rules.system), written(stage, who.name) or Thing(name="?", look="")
    nature = next((each for each in NATURES if each in who.traits), None)
    nature = nature or settled_pick(list(stock.wants), who.name, "nature")
    wants = stock.wants.get(nature) or [want for each in stock.wants.values() for want in each]
    opposes = stage.obstacle and stage.obstacle.name == who.name and who.name in stage.scenario.cast
    return Persona(
        given.manner or settled_pick(_OVERBEARING if opposes else list(Manner), who.name, "manner"),
        nature,
        stage.filled(given.want) or settled_pick(wants, who.name, "want"),
        stage.filled(given.fear) or settled_pick(stock.fears, who.name, "fear"),
        given.intro,
        Tag.MANY in who.traits or is_plural_name(who.name),
    )
