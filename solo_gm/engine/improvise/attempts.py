"""Ruling on an action that no choice covers: it happens, it is a venture, or it cannot be done.

Nothing here can give an item, set a flag or move the heroes, so no attempt skips the adventure.
"""

from collections.abc import Sequence
from itertools import pairwise

from solo_gm.core.errors import Refusal
from solo_gm.core.text import excerpt
from solo_gm.core.words import meaningful, split_at_means, tokens
from solo_gm.engine import entities
from solo_gm.engine.entities import Entity, EntityKind
from solo_gm.engine.events import AttemptMade
from solo_gm.engine.improvise import ventures
from solo_gm.engine.phases import Phase
from solo_gm.engine.stage import Stage
from solo_gm.engine.state import Venture
from solo_gm.parser.vocabulary import DETERMINERS, Sense, vocabulary

VERBS = ("try", "search", "talk", "give", "take", "use", "sneak")
MAX_LENGTH = 200
# The manners that can be told of a thing, and of a person.
_ON_THINGS = {
    *("listen", "smell", "taste", "touch", "search", "shift", "open", "knock", "take", "use"),
    *("sit", "think", "throw", "kindle", "other"),
    *("climb", "swim", "force", "tinker", "hide", "recall", "rig"),
}
_SOCIAL = {"charm", "bluff", "intimidate", "pilfer", "bribe"}
_ON_PEOPLE = {
    *("smell", "touch", "search", "shout", "sing", "dance", "greet", "laugh", "fume", "insult"),
    *("embrace", "thank", "speak", "show", "think", "other", "hide", "recall", "distract"),
    *_SOCIAL,
}
# How a venture is told when there is nothing to gain by it.
_IDLY = {"bribe": "show", "recall": "think"} | dict.fromkeys(
    ("charm", "bluff", "intimidate"), "speak"
)
_WITH_WHAT = "With what? look lists what is here."
_NEEDS_ITS_OBJECT = ("take", "use", "open", "shift", "show")


def rule(stage: Stage, command: str) -> None:
    if stage.game.phase is Phase.CREATION or stage.game.rolling:
        raise Refusal("First answer the question.")
    if len(command) > MAX_LENGTH:
        raise Refusal(f"Say what you try in at most {MAX_LENGTH} characters.")
    words = tokens(command.removeprefix("try").removeprefix(" to "))
    if not words:
        raise Refusal("Say what you try, as in: try to climb the wall")
    found = vocabulary().find(words)
    sense = _sense(found.senses) if found else Sense(words="", manner="other")
    rest = [*found.loose, *words[found.length :]] if found else words[1:]
    here = entities.sights(stage)
    target = entities.named(split_at_means(rest)[0], here)
    manner = _manner(sense.manner, target)
    _allow(stage, vocabulary().senses.get(manner, sense), manner, rest, here)
    being = next((each for each in here if each.sort in (EntityKind.FOE, EntityKind.PERSON)), None)
    if manner in (*_SOCIAL, "speak", "show") and not (target and target.alive):
        target = next((each for each in _all_named(rest, here) if each.alive), being)
    name = target.name if target else _scenery(stage, rest)
    alive = bool(target and target.alive)
    thing, person = (
        name * (not alive and manner in _ON_THINGS),
        name * (alive and manner in _ON_PEOPLE),
    )
    risky = manner in vocabulary().senses and bool(vocabulary().senses[manner].edge)
    if risky and not (name or stage.adventure.battle) and meaningful(rest) in (["it"], ["them"]):
        raise Refusal(_WITH_WHAT)
    if risky:
        props = (each for each in _all_named(rest, here) if not each.alive and each is not target)
        venture = Venture(manner, thing, person, next((each.name for each in props), ""))
        if ventures.propose(stage, venture, name * alive):
            return
        manner, thing = _IDLY.get(manner, "idle"), ""
        person *= manner != "idle"
    hero, fighting = stage.rules.slots(stage.game.party)["hero"], bool(stage.adventure.battle)
    if manner == "search" and target and target.look and not fighting:
        stage.tell(target.look)  # a search finds all that a look would, so it is not told as vain
    else:
        stage.turn.log(AttemptMade(hero, manner, thing, person, fighting, risky))


def _sense(names: Sequence[str]) -> Sense:
    senses = [vocabulary().senses[name] for name in names]
    if ruled := next((each for each in senses if each.manner or each.cannot), None):
        return ruled
    raise Refusal(f"You cannot {names[0]} like that here.")


def _manner(manner: str, target: Entity | None) -> str:
    if manner == "pilfer" and target and not target.alive:
        return "take"
    return "touch" if manner in ("take", "shift") and target and target.alive else manner


def _allow(
    stage: Stage, sense: Sense, manner: str, rest: list[str], here: Sequence[Entity]
) -> None:
    words = vocabulary()
    told = {form for word in tokens(entities.description(stage)) for form in words.forms(word)}
    told |= {word for each in here for word in (*each.words, *tokens(each.look))}
    if sense.cannot and told.isdisjoint(sense.needs.split()):
        raise Refusal(sense.cannot)
    objects = meaningful(rest)
    absent = [word for word in objects if told.isdisjoint(words.forms(word))]
    if words.any_is_a(absent, "LOOT") and manner not in (*_SOCIAL, "speak", "shout", "sing"):
        raise Refusal(words.senses["conjure"].cannot)
    needs_it = manner in _NEEDS_ITS_OBJECT or (bool(sense.edge) and "the" in rest[:2])
    if needs_it and absent == objects and not words.any_is_a(objects, "PLACE"):
        raise Refusal(
            f"There is no {excerpt(' '.join(objects[:3]))} here that you can see."
            if objects
            else _WITH_WHAT
        )
    nobody = not any(each.alive for each in here) and stage.adventure.facing is None
    if manner in _SOCIAL and nobody and not stage.game.at_leisure and absent == objects:
        raise Refusal("There is nobody here to try that on.")


def _all_named(words: Sequence[str], here: Sequence[Entity]) -> list[Entity]:
    return [each for word in meaningful(words) if (each := entities.named([word], here))]


def _scenery(stage: Stage, words: Sequence[str]) -> str:
    """Something that the description only mentions, if the line plainly names it."""
    told = set(tokens(entities.description(stage)))
    ends = [*words, "with"]
    for at, (article, word) in enumerate(pairwise(words)):
        if article in DETERMINERS and not meaningful(ends[at + 2 : at + 3]):
            return f"the {word}" * (word in told)
    return ""
