"""An action that is only colour. It costs nothing, changes nothing and claims nothing."""

from solo_gm.core.actions import Action
from solo_gm.engine import entities
from solo_gm.engine.events import AttemptMade
from solo_gm.engine.stage import Stage

MOOT = "moot"  # the manner of an act that was meant to change something, and cannot
FOR_EFFECT = ("shift", "open", "take", "use", "throw", "kindle", "touch", "other")
# The manners that can be told of a thing, and of a person.
_ON_THINGS = {
    *("listen", "smell", "taste", "touch", "search", "shift", "open", "knock", "take", "use"),
    *("sit", "think", "throw", "kindle", "other"),
}
_ON_PEOPLE = {
    *("smell", "touch", "search", "shout", "sing", "dance", "greet", "laugh", "fume", "insult"),
    *("embrace", "thank", "speak", "show", "think", "other"),
}


def tell(stage: Stage, action: Action) -> None:
    """The action's target is an entity, or else its text names a piece of scenery."""
    manner, target = action.option, entities.find(stage, action.target)
    name, alive = (target.name, target.alive) if target else (action.text, False)
    thing = name if not alive and manner in _ON_THINGS else ""
    person = name if alive and manner in _ON_PEOPLE else ""
    hero, fighting = stage.player, bool(stage.adventure.battle)
    if manner == MOOT and fighting:
        manner = "other"
    if manner == "search" and target and target.look and not fighting:
        stage.tell(target.look)  # a search finds all that a look would, so it is not told as vain
    else:
        stage.turn.log(AttemptMade(hero, manner, thing, person, fighting))
