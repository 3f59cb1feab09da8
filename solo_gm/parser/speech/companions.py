"""Reading what is said to one of the party, and a wish for somebody new."""

from collections.abc import Sequence

from solo_gm.core.actions import ActionKind
from solo_gm.core.entities import EntityKind
from solo_gm.core.errors import Refusal
from solo_gm.core.words import meaningful
from solo_gm.engine.people.model import Matter, Request
from solo_gm.parser.match.matching import Match
from solo_gm.parser.readings import Reading
from solo_gm.parser.situation import Situation
from solo_gm.parser.speech import listeners, matters
from solo_gm.parser.syntax.sentences import Sentence, all_words

_TALKING = frozenset({"talk", "speak", "chat", "word"})
_ANYBODY = frozenset({"someone", "somebody", "new", "another", "companion", "hero", "replacement"})


def read(said: Sequence[Sentence], situation: Situation) -> Reading | None:
    """The line as talk with a companion, which is no order, and can be had even in a fight."""
    words = all_words(said)
    if situation.in_town and words[:1] == ["recruit"] and {*meaningful(words[1:])} <= _ANYBODY:
        return _recruiting(situation)
    named = not situation.allies.isdisjoint(words)
    rest = [word for word in meaningful(words) if word not in (*_TALKING, "have", "with", "to")]
    only_a_talk = named and _TALKING & {*words} and situation.allies.issuperset(rest)
    if only_a_talk and (whom := situation.entity(rest)):
        return matters.reading(whom, Matter.GREETING)
    who = listeners.named_outright(said, situation) if named else None
    if not named and situation.fighting and any(each.to_you for each in said):
        who = next((each for each in situation.entities if each.id == situation.spoken_to), None)
    if who is None or who.kind is not EntityKind.ALLY or not matters.matters_in(said):
        return None
    requested = any(name in list(Request) for name, _ in listeners.intents(said))
    return None if requested else matters.read(who, said, situation)


def _recruiting(situation: Situation) -> Reading | None:
    question = situation.question
    for bar in (each for each in question.blocked if each.verb == "recruit"):
        raise Refusal(bar.reason, "recruit")
    menus = (o for o in question.offers if o.kind is ActionKind.OPEN and o.verb == "recruit")
    return next(map(Reading.of, menus), None)


def is_half_an_order(found: Match, words: Sequence[str], situation: Situation) -> bool:
    """Whether it is an order to attack a foe, and the line fails to name who, or else whom."""
    action = found.candidate.offers[0].action if found.candidate.offers else None
    if action is None or action.kind is not ActionKind.ORDER or not action.means:
        return False
    ally = next(each for each in situation.entities if each.id == action.target)
    foe = situation.entity([word for word in words if word not in situation.allies])
    return ally.own_words.isdisjoint(words) or foe is None or foe.kind is not EntityKind.FOE
