"""Writing into the world's memory, and bringing things back out of it."""

from collections.abc import Sequence
from dataclasses import dataclass

from solo_gm.core.events import Event
from solo_gm.core.streams import Stream
from solo_gm.engine.events import Remembered, StandingChanged, ThreadRecalled
from solo_gm.engine.stage import Stage
from solo_gm.engine.world.model import MOST_STANDING, PEOPLE, STEPS, Thread
from solo_gm.scenario.generator.brief import Figure, Recall
from solo_gm.scenario.model import Memory

_STANDING = {"friend": 1, "grudge": -1, "foe": -1, "gone": -1}


@dataclass
class ThreadSettled(Event, type="thread_settled"):
    who: str


@dataclass
class DeadMourned(Event, type="dead_mourned"):
    dead: list[str]
    survivors: bool


def remember(stage: Stage, memories: Sequence[Memory], lost: bool = False) -> None:
    """The latest memory of somebody takes the place of any earlier one."""
    world, cast = stage.game.world, stage.scenario.cast
    for memory in memories:
        known, earlier = cast.get(memory.who), world.about(memory.who) if memory.who else None
        who = Figure(memory.who, *([known.pronoun, known.faction] if known else []))
        if who.faction and memory.kind in _STANDING:
            standing = world.standing.get(who.faction, 0) + _STANDING[memory.kind]
            world.standing[who.faction] = max(-MOST_STANDING, min(MOST_STANDING, standing))
            stage.turn.log(StandingChanged(who.name, who.faction, world.standing[who.faction]))
        if earlier:
            world.threads.remove(earlier)
        if memory.kind == "gone":
            world.gone.append(memory.who)
            continue
        thread = Thread(memory.kind, who, stage.filled(memory.text), stage.game.adventures_ended)
        if memory.kind == "foe":
            kept = earlier.scar if earlier and earlier.won == lost else ""
            thread.won, thread.scar = lost, kept or _mark(stage, lost)
        world.threads.append(thread)
        if memory.who and memory.kind not in ("place", earlier and earlier.kind):
            stage.turn.log(Remembered(memory.kind, memory.who))


def _mark(stage: Stage, won: bool) -> str:
    lore = stage.newest_pieces().lore
    marks = lore.finery if won else lore.scars
    return stage.game.world.draw(stage.turn.streams, "scar", marks) if marks else ""


def most_pressing(stage: Stage, threads: Sequence[Thread]) -> Thread | None:
    """By chance, but the recent and the important are far likelier."""
    pulls = [max(1, thread.pull(stage.game.adventures_ended)) ** 2 for thread in threads]
    return stage.turn.streams.weighted(Stream.ORACLE, threads, pulls) if threads else None


def as_recall(thread: Thread, kind: str = "") -> Recall:
    scar, finery = ("", thread.scar) if thread.won else (thread.scar, "")
    return Recall(kind or thread.kind, thread.who, thread.text, scar, finery, thread.culprit)


def recall(stage: Stage, name: str, send_off: bool = False) -> None:
    """A faction or a nemesis may be recalled with no thread to its name."""
    thread = stage.game.world.about(name)
    if thread:
        thread.recalled += 1
    kind, deed = (thread.kind, thread.text) if thread else ("", "")
    stage.turn.log(ThreadRecalled(kind, name, deed, send_off))
    if thread and thread.culprit and thread.recalled == len(STEPS):
        stage.game.world.threads.remove(thread)
        stage.turn.log(ThreadSettled(name))
    elif thread and thread.culprit:
        thread.text = f"{thread.culprit.name} knows the truth of it"


def see_off(stage: Stage) -> None:
    """Not by a foe who has a part in what is to come, nor by anyone who has, if another will do."""
    script, world = stage.game.script, stage.game.world
    parts = {*script.cast, *(each.recalls for each in script.meanwhile)} if script else set()
    free = [each for each in world.of_kind(*PEOPLE) if each.who.name not in parts]
    if thread := most_pressing(stage, free or world.of_kind("friend", "grudge")):
        recall(stage, thread.who.name, send_off=True)


def mourn(stage: Stage) -> None:
    """The death of a lone hero has an ending to itself."""
    alive, company = stage.rules.heroes.living(stage.game.party), stage.game.world.company
    dead = [name for name in company if name not in alive]
    if dead and len(company) > 1:
        stage.turn.log(DeadMourned(dead, bool(alive)))
