"""The adventure's text, sorted into what the player has been shown and what they have not."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

from pydantic import BaseModel

from solo_gm.core.entities import key_of
from solo_gm.core.text import one_line, slug
from solo_gm.engine.stage import Stage, passage_key
from solo_gm.engine.world.model import OWN
from solo_gm.scenario.model import RUMOUR, Deed, Exit, Foes, Item, Person, Scenario, Scene, Thing

_PROSE = ("text", "again", "greeting", "sky", "spared", "look", "refusal", "hint", "sign")
_SELF = ("want", "fear", "intro")
_ANYWHERE = ("fights", "items")  # keys in `done` that may change any scene
_PASSIVE = ("people", "happenings")  # and those that only say more of one


class TextSource(Enum):
    STORY = auto()  # prose that is told
    OUTCOME = auto()  # the same, of a deed
    LOOK = auto()  # what a closer look gives
    SHEET = auto()
    LIST = auto()  # a goal, a choice or a memory, which hopes or hints and states nothing
    NAME = auto()  # of a place, a thing, a person or a foe


@dataclass(frozen=True)
class TextPassage:
    text: str
    source: TextSource = TextSource.STORY
    scene: str = ""
    owner: str = ""  # the person or thing that it belongs to
    about: str = ""  # more words for its subject, such as the deed that leads to it
    dated: bool = False  # something has happened since that may have changed what it says


@dataclass(frozen=True)
class AdventureText:
    shown: list[TextPassage]  # oldest first
    unshown: list[TextPassage]


def passages(stage: Stage) -> list[str]:
    """The passages that have been told, in that order."""
    by_key = {key: passage.text for key, passage in _index(stage.scenario)}
    return [stage.filled(by_key[key].strip()) for key in stage.adventure.done if key in by_key]


def adventure_text(stage: Stage, screen: Sequence[str] = ()) -> AdventureText:
    """`screen` has paragraphs that were shown and left no mark in the game, such as a look."""
    adventure, over = stage.adventure, stage.between_adventures
    order = {key: at for at, key in enumerate(adventure.done)}
    changes = _last_changes(stage)
    told: dict[int, TextPassage] = {}
    looked, unshown = [], []
    for key, passage in _index(stage.scenario):
        if key in order and passage.scene in ("", *adventure.seen):
            changed = max(changes.get(passage.scene, 0), *(changes.get(k, 0) for k in _ANYWHERE))
            dated = over or changed > order[key]
            told[order[key]] = replace(passage, text=stage.filled(passage.text), dated=dated)
        elif screen and passage.source is TextSource.LOOK and _is_among(stage, passage, screen):
            dated = passage.scene != adventure.scene or passage.scene in changes
            looked.append(replace(passage, text=stage.filled(passage.text), dated=dated))
        elif not over:
            unshown.append(passage)
    narrated = [TextPassage(paragraph, TextSource.LIST) for paragraph in screen]
    story = [told[at] for at in sorted(told)]
    return AdventureText([*_listed(stage), *narrated, *story, *looked], unshown)


def _is_among(stage: Stage, look: TextPassage, screen: Sequence[str]) -> bool:
    return one_line(stage.filled(look.text)) in " ".join(screen)


def _last_changes(stage: Stage) -> dict[str, int]:
    """When each scene last had anything but talk happen in it, and when the last fight began."""
    done, scenes = stage.adventure.done, stage.scenario.scenes
    parts = (key.split("/") for key in done)
    last = {part[0]: at for at, part in enumerate(parts) if part[1:] and part[1] not in _PASSIVE}
    # No record says when a thing was handled, so it may have been just now.
    handled = {key_of(each.id).partition("/")[0] for each in stage.game.things}
    return last | {key: len(done) for key in scenes if slug(scenes[key].name) in handled}


def _listed(stage: Stage) -> Iterator[TextPassage]:
    """What `world` and `quests` show, and the job's rumour."""
    world, scenario = stage.game.world, stage.scenario
    for memory in world.memories:
        name = world.name_of(memory)
        text = ": ".join(filter(None, [name, memory.text]))
        own = memory.kind in OWN
        yield TextPassage(
            text, TextSource.SHEET if own else TextSource.LIST, owner=name if own else ""
        )
    yield from (TextPassage(vow.text, TextSource.LIST) for vow in world.open_vows)
    yield from (TextPassage(text, TextSource.SHEET) for text in world.table.established)
    if stage.between_adventures:
        yield from (TextPassage(job.blurb, TextSource.LIST, about=job.title) for job in world.jobs)
        yield from (TextPassage(job.rumour, TextSource.LIST) for job in world.jobs if job.heard)
    elif stage.adventure.scene:
        goals = (stage.filled(goal.text) for _, goal in stage.present(scenario.goals))
        yield from (TextPassage(goal, TextSource.LIST) for goal in goals)
        if RUMOUR in stage.adventure.flags:
            yield TextPassage(scenario.rumour, TextSource.LIST)


_indexed: list[tuple[Scenario, list[tuple[str, TextPassage]]]] = []  # the last; it has no hash


def _index(scenario: Scenario) -> list[tuple[str, TextPassage]]:
    """Every passage, with the key that `Stage.tell` marks when it tells it."""
    if not _indexed or _indexed[0][0] is not scenario:
        parts = [scenario.clock, scenario.defeat, *scenario.meanwhile, *scenario.beats]
        parts += [*scenario.fights.values(), *scenario.items.values(), *scenario.endings.values()]
        found = [each for part in parts for each in _within(part, TextPassage(""))]
        for key, scene in scenario.scenes.items():
            found += _within(scene, TextPassage("", scene=key, about=scene.name))
        found += [TextPassage(name, TextSource.NAME) for name in scenario.person_ids]
        found += [TextPassage(scenario.sky)] if scenario.sky else []
        _indexed[:] = [(scenario, [(passage_key(each.text.strip()), each) for each in found])]
    return _indexed[0][1]


def _within(part: object, around: TextPassage) -> Iterator[TextPassage]:
    if isinstance(part, list | dict):
        for each in part.values() if isinstance(part, dict) else part:
            yield from _within(each, around)
    if not isinstance(part, BaseModel):
        return
    match part:
        case Thing() | Item():
            hidden = "" if isinstance(part, Person) else f" {part.aka}"
            around = replace(around, owner=part.name, about="")
            yield replace(around, text=part.name, source=TextSource.NAME)
            yield replace(around, text=" ".join(part.traits) + hidden, source=TextSource.LIST)
        case Scene() | Foes():
            name = part.name or (part.kind if isinstance(part, Foes) else "")
            yield replace(around, text=name, source=TextSource.NAME)
        case Deed():
            around = replace(around, about=part.do, source=TextSource.OUTCOME)
            yield from (replace(around, text=text) for text in part.by.values())
            yield replace(around, text=f"{part.do} {part.aka}", source=TextSource.LIST)
        case Exit():
            around = replace(around, about=part.way)
            yield replace(around, text=part.way, source=TextSource.LIST)
    for field, value in vars(part).items():
        if field in (*_PROSE, *_SELF) and value:
            yield replace(
                around, text=value, source=TextSource.LOOK if field == "look" else around.source
            )
        elif value and not isinstance(value, str):
            yield from _within(value, around)
