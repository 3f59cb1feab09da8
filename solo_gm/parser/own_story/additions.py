"""Reading what the player adds to the world, and what they change or forget of it."""

import re
from dataclasses import replace

from solo_gm.core.actions import Action, ActionKind, Addition
from solo_gm.core.errors import Refusal
from solo_gm.core.fuzzy import did_you_mean
from solo_gm.core.text import excerpt, listing
from solo_gm.core.words import words_of
from solo_gm.datafiles.messages import say
from solo_gm.engine.player_tools.additions import CLOCK
from solo_gm.engine.vows.model import VowKind, VowStatus
from solo_gm.engine.world.model import OWN, PERSON_ROLES, PLACE_ROLES, StoryRole, World
from solo_gm.parser.own_story import vows
from solo_gm.parser.own_story.vows import MAX_NAME, MAX_TEXT
from solo_gm.parser.own_story.words import has, head, pronoun_in
from solo_gm.parser.readings import Reading

USUAL_CLOCK = 6
_PRONOUN = re.compile(r"(?i) ?\((he|she|they)(?:/\w+)?\)")
_AS = re.compile(r"(?i),? as (?:an? |my |our )?((?:\w+ )?\w+)(?=,|$)")
_SIZE = re.compile(r"(?i)[,:]? (?:of |with )?(?:(\d{1,3})/)?\(?(\d{1,3})\)?(?: segments?)?$")


def add(kind: str, rest: str, world: World) -> Reading:
    """A person, a place, a clock or a thread, which is a vow."""
    command = f"add {kind} {rest}"
    if kind == "thread":
        return replace(vows.swear(rest, world, otherwise=VowKind.LEARN), command=command)
    if kind == CLOCK:
        size = _SIZE.search(rest)
        name, segments = (rest[: size.start()], int(size[2])) if size else (rest, USUAL_CLOCK)
        action = Action(ActionKind.ADD, option=kind, text=_name(name), amount=segments)
        return Reading(action, command)
    roles = PERSON_ROLES if kind == "person" else PLACE_ROLES
    pronoun, said = _PRONOUN.search(rest), _PRONOUN.sub("", rest).strip(" .")
    role = _role_given(said, roles)
    name, _, about = (_AS.sub("", said, count=1) if role else said).partition(",")
    name, about = _name(name), about.strip(" .")
    if len(about) > MAX_TEXT:
        raise Refusal(say("tools.too_long", most_name=MAX_NAME, most_text=MAX_TEXT))
    earlier = world.memory_called(name)
    if not (earlier and earlier.role):
        role = role or _role_described(about or name, roles)
    gender = pronoun[1].lower() if pronoun else pronoun_in(f"{name} {head(about)}")
    details = Addition(about, gender if kind == "person" and gender != "they" else "", role)
    action = Action(ActionKind.ADD, option=kind, text=name, details=details)
    others = [
        Reading(
            replace(action, details=Addition("", "", each.value)),
            f"add {kind} {name} as {each}",
            label=each.value,
        )
        for each in roles
        if kind == "person" and not role and not (earlier and earlier.role)
    ]
    return Reading(action, command, others=tuple(others))


def _name(text: str) -> str:
    name = text.strip(' .?!"')
    if not any(letter.isalpha() for letter in name):
        raise Refusal(say("tools.add_usage"))
    if len(name) > MAX_NAME:
        raise Refusal(say("tools.too_long", most_name=MAX_NAME, most_text=MAX_TEXT))
    return name


def _role_given(said: str, roles: tuple[StoryRole, ...]) -> str:
    """The role after "as". A word that is none is refused, unless it is part of a description."""
    if not (found := _AS.search(said)):
        return ""
    role = _role_described(found[1], roles)
    if not role and "," not in said[: found.start()]:
        raise Refusal(say("tools.no_such_role", role=excerpt(found[1]), roles=listing(roles, "or")))
    return role


def _role_described(about: str, roles: tuple[StoryRole, ...]) -> str:
    """What a description says first counts most: "the slaver who took my sister" is no kin."""
    first = head(about)
    if StoryRole.HOME in roles:
        return next((each.value for each in roles if has(about, each)), "")
    plain = next(
        (each for each in (StoryRole.DEAD, StoryRole.ENEMY, StoryRole.RIVAL) if has(first, each)),
        None,
    )
    passive = re.sub(r"(?i)\bwho (?!is |was |has been |went ).*", "", about)
    fate = next((each for each in (StoryRole.DEAD, StoryRole.MISSING) if has(passive, each)), None)
    wrong = StoryRole.ENEMY if has(about.removeprefix(passive), "wronged") else None
    ties = (StoryRole.KIN, StoryRole.PATRON, StoryRole.FRIEND)
    tie = next((each for each in ties if has(first, each)), None)
    other = next(
        (e for e in (StoryRole.ENEMY, StoryRole.RIVAL, StoryRole.FRIEND) if has(about, e)), None
    )
    role = plain or fate or wrong or tie or other
    return role.value if role else ""


def _find(name: str, world: World) -> Action:
    """An action that names the addition: a person or a place, a vow, or by its option a clock."""
    wanted = name.strip(' .?!"').casefold()
    own = {world.name_of(each): each.id for each in world.of_kind(*OWN)}
    sworn = {vow.text: vow.id for vow in world.open_vows}
    every = {key: Action(ActionKind.EDIT, each) for key, each in (sworn | own).items()}
    every |= {each.name: Action(ActionKind.EDIT, option=each.name) for each in world.clocks}
    exact = [key for key in every if key.casefold() == wanted]
    said = set(words_of(wanted)) - {"vow", "clock"}
    partly = [key for key in every if said and said <= set(words_of(key)) and key not in sworn]
    partly = partly or [key for key in sworn if "vow" in wanted and said <= set(words_of(key))]
    if len(found := exact or partly) != 1:
        mend = did_you_mean(name, found or every) if every else ""
        raise Refusal(say("tools.no_such_addition", name=excerpt(name), suggestion=mend).strip())
    return every[found[0]]


def forget(name: str, world: World) -> Reading:
    action = _find(name, world)
    if vow := world.vow(action.target):
        return vows.closing(vow, VowStatus.FORSAKEN)
    return Reading(replace(action, kind=ActionKind.FORGET), f"forget {name}")


def rename(name: str, new: str, world: World) -> Reading:
    action = _find(name, world)
    text = new.strip(' ."')[:MAX_TEXT] if world.vow(action.target) else _name(new)
    return Reading(replace(action, text=text), f"rename {name} to {text}")


def edit(name: str, about: str, world: World) -> Reading:
    """A new description, pronoun or role. For a vow or a clock, it is the new name."""
    action = _find(name, world)
    if not (own := world.memory_of(action.target)):
        return rename(name, about, world)
    joint = " " if re.match(r"(?i)as |\(", about) else ", "
    reading = add(own.kind.removeprefix("own-"), f"{world.name_of(own)}{joint}{about}", world)
    return replace(reading, command=f"edit {name}: {about}")


def tick(rest: str, back: bool, world: World) -> Reading:
    found = re.search(r"(?:^| )(?:by )?([+-]?\d{1,3})$", rest)
    name, amount = (rest[: found.start()], int(found[1])) if found else (rest, 1)
    only = world.clocks[0].name if len(world.clocks) == 1 and not words_of(name) else ""
    if not (clock := only or (name and _find(name, world).option)):
        raise Refusal(say("tools.which_clock"), "tick")
    action = Action(ActionKind.TICK, option=clock, amount=-amount if back else amount)
    return Reading(action, f"tick {clock} {action.amount}")
