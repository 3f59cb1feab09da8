"""The player's own people, places and threads, for the GM to use."""

from solo_gm.core.actions import Action, Addition
from solo_gm.core.errors import Refusal
from solo_gm.core.fuzzy import did_you_mean
from solo_gm.core.text import excerpt
from solo_gm.datafiles.messages import say
from solo_gm.engine.events import ThreadAdded, ThreadForgotten
from solo_gm.engine.stage import Stage
from solo_gm.engine.world.model import MAX_OWN, OWN, Thread
from solo_gm.scenario.generator.brief import Figure


def add(stage: Stage, action: Action) -> None:
    """Adds a person, place or thread, in place of any that the player has added by that name."""
    world, kind, name, said = stage.game.world, action.option, action.text, action.details
    assert isinstance(said, Addition)
    if name.casefold() in map(str.casefold, world.gone):
        raise Refusal(say("tools.name_retired", name=name))
    earlier = world.about(name)
    if earlier and earlier.kind not in OWN:
        raise Refusal(say("tools.name_taken", name=earlier.who.name))
    if earlier:
        world.threads.remove(earlier)
    if len(world.of_kind(*OWN)) >= MAX_OWN:
        raise Refusal(say("tools.too_many_additions", most=MAX_OWN))
    who = Figure(name, said.pronoun)
    world.threads.append(Thread(f"own-{kind}", who, said.about, stage.game.adventures_ended))
    stage.turn.log(ThreadAdded(kind, name))


def forget(stage: Stage, action: Action) -> None:
    world, text = stage.game.world, action.text
    thread = world.about(text) if text else None
    if thread is None or thread.kind not in OWN:
        own = [each.who.name for each in world.of_kind(*OWN)]
        mend = did_you_mean(text, own)
        raise Refusal(say("tools.no_such_addition", name=excerpt(text), suggestion=mend))
    world.threads.remove(thread)
    stage.turn.log(ThreadForgotten(thread.who.name))
