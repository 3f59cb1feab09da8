"""Reading an action that no offer covers, for the GM to rule on."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from solo_gm.core.actions import Action, ActionKind
from solo_gm.core.entities import EntityKind
from solo_gm.core.errors import Refusal, understood_as
from solo_gm.core.text import excerpt
from solo_gm.core.words import meaningful, split_at_means, tokens
from solo_gm.engine.improvise.attempts import SOCIAL
from solo_gm.engine.improvise.ventures import EDGES
from solo_gm.parser.names import Nameable, named
from solo_gm.parser.readings import Reading
from solo_gm.parser.situation import Situation
from solo_gm.parser.vocabulary import DETERMINERS, Sense, vocabulary

MAX_LENGTH = 200
VERBS = ("try", "search", "talk", "give", "take", "use", "sneak")  # that its command can have
_WITH_WHAT = "With what? look lists what is here."
_NEEDS_ITS_OBJECT = ("take", "use", "open", "shift", "show")


@dataclass(frozen=True)
class FreeAction:
    sense: str
    rest: Sequence[str]  # the words for what it acts on, and with what
    command: str

    def reading(self, situation: Situation) -> Reading:
        """Refused if the action needs something that is not here."""
        with understood_as(self.command):
            if len(self.command) > MAX_LENGTH:
                raise Refusal(f"Say what you try in at most {MAX_LENGTH} characters.")
            return Reading(
                _action(vocabulary().senses[self.sense], self.rest, situation), self.command
            )


def _action(sense: Sense, rest: Sequence[str], situation: Situation) -> Action:
    here = situation.entities
    target = named(split_at_means(list(rest))[0], here)
    manner = _manner(sense.manner, target)
    _check_possible(vocabulary().senses.get(manner, sense), manner, rest, situation)
    mentioned = [each for word in meaningful(rest) if (each := named([word], here))]
    if manner in (*SOCIAL, "speak", "show") and not (target and target.alive):
        others = (each for each in here if each.kind in (EntityKind.FOE, EntityKind.PERSON))
        target = next((each for each in mentioned if each.alive), next(others, None))
    scenery = "" if target else _scenery(rest, situation)
    aimless = not (target or scenery or situation.fighting)
    if manner in EDGES and aimless and meaningful(rest) in (["it"], ["them"]):
        raise Refusal(_WITH_WHAT)
    means = tuple(each.id for each in mentioned if not each.alive and each is not target)[:1]
    return Action(ActionKind.ATTEMPT, target.id if target else "", "", means, manner, text=scenery)


def _manner(manner: str, target: Nameable | None) -> str:
    if manner == "pilfer" and target and not target.alive:
        return "take"
    return "touch" if manner in ("take", "shift") and target and target.alive else manner


def _check_possible(sense: Sense, manner: str, rest: Sequence[str], situation: Situation) -> None:
    book, stage, here = vocabulary(), situation.stage, situation.entities
    told = {form for word in tokens(situation.description) for form in book.forms(word)}
    told |= {word for each in here for word in (*each.words, *tokens(each.look))}
    if sense.cannot and told.isdisjoint(sense.needs.split()):
        raise Refusal(sense.cannot)
    objects = meaningful(rest)
    absent = [word for word in objects if told.isdisjoint(book.forms(word))]
    if book.any_is_a(absent, "LOOT") and manner not in (*SOCIAL, "speak", "shout", "sing"):
        raise Refusal(book.senses["conjure"].cannot)
    needs_it = manner in _NEEDS_ITS_OBJECT or (manner in EDGES and "the" in rest[:2])
    if needs_it and absent == objects and not book.any_is_a(objects, "PLACE"):
        missing = f"There is no {excerpt(' '.join(objects[:3]))} here that you can see."
        raise Refusal(missing if objects else _WITH_WHAT)
    nobody = not any(each.alive for each in here) and stage.adventure.facing is None
    if manner in SOCIAL and nobody and not stage.game.at_leisure and absent == objects:
        raise Refusal("There is nobody here to try that on.")


def _scenery(words: Sequence[str], situation: Situation) -> str:
    """Something that the description only mentions, if the line plainly names it."""
    ends = [*words, "with"]
    for at, (article, word) in enumerate(pairwise(words)):
        if article in DETERMINERS and not meaningful(ends[at + 2 : at + 3]):
            return f"the {word}" if word in tokens(situation.description) else ""
    return ""
