"""Writing into the world's memory, and bringing things back out of it."""

from collections.abc import Sequence

from solo_gm.core.streams import Stream
from solo_gm.scenario.generator.brief import Figure, Recall
from solo_gm.scenario.model import Memory
from solo_gm.scene.events import Remembered, StandingChanged, ThreadRecalled
from solo_gm.scene.stage import Stage
from solo_gm.scene.world import MOST_STANDING, Thread

_STANDING = {"friend": 1, "grudge": -1, "foe": -1, "gone": -1}


def remember(stage: Stage, memories: Sequence[Memory]) -> None:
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
            thread.scar = (earlier and earlier.scar) or _scar(stage)
        world.threads.append(thread)
        if memory.who and memory.kind not in ("place", earlier and earlier.kind):
            stage.turn.log(Remembered(memory.kind, memory.who))


def _scar(stage: Stage) -> str:
    return stage.game.world.draw(stage.turn.streams, "scar", stage.content.pieces.lore.scars)


def most_pressing(stage: Stage, threads: Sequence[Thread]) -> Thread | None:
    """By chance, but the recent and the important are far likelier."""
    pulls = [max(1, thread.pull(stage.game.adventures_ended)) ** 2 for thread in threads]
    return stage.turn.streams.weighted(Stream.ORACLE, threads, pulls) if threads else None


def as_recall(thread: Thread, kind: str = "") -> Recall:
    return Recall(kind or thread.kind, thread.who, thread.text, thread.scar)


def recall(stage: Stage, name: str, send_off: bool = False) -> None:
    """A faction or a nemesis may be recalled with no thread to its name."""
    thread = stage.game.world.about(name)
    if thread:
        thread.recalled += 1
    kind, deed = (thread.kind, thread.text) if thread else ("", "")
    stage.turn.log(ThreadRecalled(kind, name, deed, send_off))


def see_off(stage: Stage) -> None:
    """Not by a foe who has a part in what is to come."""
    script, world = stage.game.script, stage.game.world
    foes = [each for each in world.of_kind("foe") if not script or each.who.name not in script.cast]
    if thread := most_pressing(stage, world.of_kind("friend", "grudge") + foes):
        recall(stage, thread.who.name, send_off=True)
