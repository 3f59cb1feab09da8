"""Ruling on an action that no choice covers: it just happens, or it is a venture.

Nothing here can give an item, set a flag or move the heroes, so no attempt skips the adventure.
"""

from solo_gm.core.actions import Action
from solo_gm.core.events import FighterRef
from solo_gm.engine import entities
from solo_gm.engine.events import AttemptMade
from solo_gm.engine.improvise import ventures
from solo_gm.engine.stage import Stage
from solo_gm.engine.state import Venture

# The manners that can be told of a thing, and of a person.
_ON_THINGS = {
    *("listen", "smell", "taste", "touch", "search", "shift", "open", "knock", "take", "use"),
    *("sit", "think", "throw", "kindle", "other"),
    *("climb", "swim", "force", "tinker", "hide", "recall", "rig"),
}
SOCIAL = {"charm", "bluff", "intimidate", "pilfer", "bribe"}
_ON_PEOPLE = {
    *("smell", "touch", "search", "shout", "sing", "dance", "greet", "laugh", "fume", "insult"),
    *("embrace", "thank", "speak", "show", "think", "other", "hide", "recall", "distract"),
    *SOCIAL,
}
# How a venture is told when there is nothing to gain by it.
_IDLY = {"bribe": "show", "recall": "think"} | dict.fromkeys(
    ("charm", "bluff", "intimidate"), "speak"
)


def rule(stage: Stage, action: Action) -> None:
    """The action's target is an entity, or else its text names a piece of scenery."""
    manner, target = action.approach, entities.find(stage, action.target)
    name, alive = (target.name, target.alive) if target else (action.text, False)
    thing = name if not alive and manner in _ON_THINGS else ""
    person = name if alive and manner in _ON_PEOPLE else ""
    if risky := manner in ventures.EDGES:
        prop = next(
            (found.name for each in action.means if (found := entities.find(stage, each))), ""
        )
        if ventures.propose(
            stage, Venture(manner, thing, person, prop, action.target if alive else "")
        ):
            return
        manner, thing = _IDLY.get(manner, "idle"), ""
        if manner == "idle":
            person = ""
    hero, fighting = (
        stage.rules.heroes.text_values(stage.game.party)["hero"],
        bool(stage.adventure.battle),
    )
    if manner == "search" and target and target.look and not fighting:
        stage.tell(target.look)  # a search finds all that a look would, so it is not told as vain
    else:
        who = FighterRef(hero, stage.rules.heroes.player_id(stage.game.party))
        idle = risky and stage.rules.ventures.terms is not None
        stage.turn.log(AttemptMade(who, manner, thing, person, fighting, idle))
