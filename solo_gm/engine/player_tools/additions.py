"""The player's own people, places and threads, for the GM to use."""

import re

from solo_gm.core.errors import Refusal
from solo_gm.core.fuzzy import did_you_mean
from solo_gm.core.text import excerpt
from solo_gm.engine.events import ThreadAdded, ThreadForgotten
from solo_gm.engine.player_tools import overrides
from solo_gm.engine.stage import Stage
from solo_gm.engine.world.model import MAX_OWN, OWN, Thread
from solo_gm.scenario.generator.brief import Figure

MAX_NAME = 60
MAX_TEXT = 200
_ADDITION = re.compile(
    r"(?:an? )?(?P<kind>person|place|thread|item)\b:? *(?P<rest>.*)", re.IGNORECASE
)
_PRONOUN = re.compile(r" ?\((he|she)(?:/\w+)?\)", re.IGNORECASE)
_BRACKETS = str.maketrans("{}<>", "()()")  # the first four would be taken for slots


def add(stage: Stage, text: str) -> None:
    world, found = stage.game.world, _ADDITION.fullmatch(text.translate(_BRACKETS))
    kind, rest = (found["kind"].lower(), found["rest"]) if found else ("", "")
    if kind == "item":
        overrides.add_item(stage, rest.strip(" ."))
        return
    pronoun = _PRONOUN.search(rest) if kind == "person" else None
    name, _, about = (rest, "", "") if kind == "thread" else _PRONOUN.sub("", rest).partition(",")
    name, about = name.strip(" .?!"), about.strip(" .")
    if not any(letter.isalpha() for letter in name):
        raise Refusal(
            "Say what kind of thing, as in: add person Orla (she), a ferrywoman; add place the "
            "Gallows Oak, where I was born; add thread who burned the mill; add item a silver key"
        )
    if len(name) > (MAX_TEXT if kind == "thread" else MAX_NAME) or len(about) > MAX_TEXT:
        raise Refusal(f"Keep a name to {MAX_NAME} characters and the rest to {MAX_TEXT}.")
    if name.casefold() in map(str.casefold, world.gone):
        raise Refusal(f"{name} is out of the story for good. Choose another name.")
    earlier = world.about(name)
    if earlier and earlier.kind not in OWN:
        raise Refusal(f"The world has {earlier.who.name} already. Choose another name.")
    if earlier:
        world.threads.remove(earlier)
    if len(world.of_kind(*OWN)) >= MAX_OWN:
        raise Refusal(f"You have added {MAX_OWN} already. First forget one, as in: forget NAME")
    who = Figure(name, pronoun[1].lower() if pronoun else "")
    world.threads.append(Thread(f"own-{kind}", who, about, stage.game.adventures_ended))
    stage.turn.log(ThreadAdded(kind, name))


def forget(stage: Stage, text: str) -> None:
    world = stage.game.world
    thread = world.about(text.translate(_BRACKETS).strip(" .?!")) if text else None
    if thread is None or thread.kind not in OWN:
        own = [each.who.name for each in world.of_kind(*OWN)]
        mend = did_you_mean(text, own)
        raise Refusal(f"You have added nothing called {excerpt(text)}. {mend}")
    world.threads.remove(thread)
    stage.turn.log(ThreadForgotten(thread.who.name))
