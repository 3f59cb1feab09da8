"""Writing the one-scene adventure that an open scene or a visit runs as, and adding to it."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from copy import deepcopy
from typing import TypeVar
from zlib import crc32

from solo_gm.core.actions import Prop
from solo_gm.core.english import singular
from solo_gm.core.entities import key_of
from solo_gm.core.errors import Refusal
from solo_gm.core.text import bare, capital
from solo_gm.core.words import words_of
from solo_gm.datafiles.loading import validate
from solo_gm.datafiles.messages import say
from solo_gm.engine.open_table.stock import Call, Tie, stock_for
from solo_gm.engine.stage import Stage
from solo_gm.engine.vows.telling import short_name
from solo_gm.engine.world.model import PersonRecord, StoryRole
from solo_gm.scenario.generator.assemble import with_id
from solo_gm.scenario.generator.filling import fill, slots_in, with_prefix
from solo_gm.scenario.generator.pieces import Raw
from solo_gm.scenario.model import Scenario

T = TypeVar("T")
SCENE = "scene"  # the key of the only one
MOST_PARTS = 60  # things, people, obstacles and fights, in one scene
_REMOVED = ["removed"]  # a condition that never holds
_TIES: dict[str, Tie] = {
    **dict.fromkeys((StoryRole.FRIEND, StoryRole.KIN, StoryRole.PATRON), Tie.FRIEND),
    **dict.fromkeys((StoryRole.RIVAL, "grudge"), Tie.RIVAL),
    **dict.fromkeys((StoryRole.ENEMY, "foe"), Tie.ENEMY),
}


def as_a_sentence(text: str) -> str:
    """The player's words with a capital and a stop, so that they can be read out with others."""
    text = capital(text.strip())
    return f"{text}." if text[-1:].isalnum() else text


def blank(stage: Stage, name: str, text: str) -> Raw:
    scene = {"name": capital(name), "text": as_a_sentence(text)}
    known = {"format": 1, "id": SCENE, "system": stage.rules.system, "title": scene["name"]}
    return deepcopy(stock_for(stage).outline) | known | {"start": SCENE, "scenes": {SCENE: scene}}


def built(raw: Raw) -> Scenario:
    parts = [raw["scenes"][SCENE].get(key, []) for key in ("things", "people", "challenges")]
    if sum(map(len, [*parts, raw.get("fights", {})])) > MOST_PARTS:
        raise Refusal(say("table.crowded", most=MOST_PARTS))
    return with_id(validate(Scenario, raw | {"id": SCENE}, "the scene"), SCENE)


@contextmanager
def amending(stage: Stage) -> Iterator[Raw]:
    """The present scene's adventure, to add to. Its parts keep their places, so `done` holds."""
    raw = stage.scenario.model_dump(mode="json", exclude_defaults=True)
    yield raw
    stage.game.script = built(raw)
    stage.adventure.scenario = stage.game.script.id


def parts(raw: Raw, kind: str) -> list[Raw]:
    """The scene's list of things, people or the like, to append to."""
    listed: list[Raw] = raw["scenes"][SCENE].setdefault(kind, [])
    return listed


def names(raw: Raw, kind: str) -> list[str]:
    """The names of the scene's things or people, but for any that have been removed."""
    return [each["name"] for each in parts(raw, kind) if each.get("when") != _REMOVED]


def absent(stage: Stage) -> list[str]:
    """The names of what the player has said is not in the present scene."""
    listed = (*stage.scene.things, *stage.scene.people)
    here = {bare(each.name) for each in listed if each.when != _REMOVED}
    return [bare(each.name) for each in listed if bare(each.name) not in here]


def remove(raw: Raw, what: str) -> list[str]:
    """Takes whatever goes by those words out of the scene, and returns the names.

    If there is no such thing, its absence is recorded.
    """
    said, removed = [*map(singular, words_of(what))], []
    for part in (each for kind in ("things", "people", "challenges") for each in parts(raw, kind)):
        name = [*map(singular, words_of(part.get("name", "")))]
        # "No guard" leaves the guard dog, but a person answers to any part of their name or trade.
        known_as = {*name, *map(singular, words_of(part.get("aka", "")))}
        fits = known_as.issuperset(said) and ("id" in part or name[-1:] == said[-1:])
        if said and fits and part.get("when") != _REMOVED:
            part["when"] = _REMOVED
            removed.append(part["name"])
    if not removed and all(each["name"] != what for each in parts(raw, "things")):
        look = say("table.none_here", what=what)
        parts(raw, "things").append({"name": what, "look": look, "when": _REMOVED})
    return list(dict.fromkeys(removed))


def drawn(stage: Stage, kind: str, pieces: Sequence[T], slots: Mapping[str, str]) -> T:
    """One of the least used pieces whose slots are all known, filled."""
    fitting = [str(at) for at, each in enumerate(pieces) if slots_in(each) <= slots.keys()]
    at = stage.game.world.draw(stage.turn.streams, f"scenes/{kind}", fitting)
    piece: T = fill({"text": pieces[int(at)]}, slots)["text"]
    return piece


def tie_of(stage: Stage, who: PersonRecord) -> Tie:
    """How somebody stands to the heroes: by role or memory, unless their attitude overrides it."""
    memory = stage.game.world.memory_of(who.id)
    tie = _TIES.get(memory.role or memory.kind) if memory else None
    if tie in (Tie.RIVAL, Tie.ENEMY) and who.attitude <= 0:
        return tie
    if who.attitude < 0:
        return Tie.RIVAL
    return Tie.FRIEND if who.attitude or tie is Tie.FRIEND else Tie.ACQUAINTANCE


def slots_for(stage: Stage, who: PersonRecord) -> dict[str, str]:
    memory = stage.game.world.memory_of(who.id)
    slots = {"who": who.name, "who:short": short_name(who.figure())}
    did = memory.text if memory and memory.kind in ("friend", "grudge", "foe") else ""
    return slots | ({"deed": did} if did else {})


def add_person(
    stage: Stage,
    raw: Raw,
    who: PersonRecord,
    tie: Tie,
    hails: bool = False,
    trade: str = "",
    more: Call | None = None,
) -> None:
    slots, own = slots_for(stage, who) | {"trade": trade}, stage.game.world.memory_of(who.id)
    person = drawn(stage, f"people/{tie}", stock_for(stage).people[tie], slots)
    person = with_prefix(person, f"person-{len(parts(raw, 'people'))}")
    person |= {"name": who.name, "id": key_of(who.id), "hails": hails}
    person["aka"] = trade or (own.text if own and own.kind == "met" else "")
    if own and own.kind == "own-person" and own.text:
        person["look"] = say("table.own_look", about=own.text, look=person["look"])
    if more:
        person["topics"] = fill(more.topics, slots) + person["topics"]
        raw.setdefault("fights", {}).update(fill(more.fights, slots))
    parts(raw, "people").append(person)
    pronoun = who.pronoun if who.pronoun in ("he", "she") else ""
    raw.setdefault("cast", {})[who.name] = {"id": key_of(who.id), "pronoun": pronoun}


def beaten(name: str) -> str:
    """The flag that is set by winning a fight with whatever has that name."""
    return f"beaten-{crc32(name.encode()):x}"


def add_prop(stage: Stage, raw: Raw, prop: Prop) -> None:
    """Adds a thing, unless it is there already, and an obstacle if it bars the way."""
    things, slots, when = parts(raw, "things"), {"what": prop.name}, [f"not {beaten(prop.name)}"]
    if prop.name not in names(raw, "things"):
        look = say("table.prop_look", what=capital(prop.name))
        things.append({"name": prop.name, "look": look, "traits": list(prop.traits), "when": when})
    if prop.obstacle:
        challenge = fill(stock_for(stage).obstacle, slots) | {"when": when}
        challenge |= {"name": prop.name, "kind": prop.obstacle, "traits": list(prop.traits)}
        parts(raw, "challenges").append(challenge)


def add_happening(raw: Raw, piece: Raw) -> None:
    """Adds an outcome that happens at once, with any fights and things that it brings."""
    piece = with_prefix(piece, f"happening-{len(parts(raw, 'happenings'))}")
    raw.setdefault("fights", {}).update(piece.pop("fights", {}))
    parts(raw, "things").extend(piece.pop("things", []))
    parts(raw, "challenges").extend(piece.pop("challenges", []))
    parts(raw, "happenings").append(piece)
