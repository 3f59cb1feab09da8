"""What a plan names: the things and people that are here, and what it counts on and is not."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import takewhile

from solo_gm.core.entities import Entity, EntityKind
from solo_gm.core.words import meaningful, words_of
from solo_gm.engine import entities
from solo_gm.engine.things import records
from solo_gm.parser.names import named
from solo_gm.parser.plans import cues
from solo_gm.parser.situation import PRONOUNS, Situation
from solo_gm.parser.vocabulary import DETERMINERS, vocabulary
from solo_gm.scenario.rulings import goods
from solo_gm.scenario.tags import Approach, Tag

_USING = ("with", "using", "use")
_OWN = ("my", "our")
_DOERS = frozenset({"i", "we", "will", "would", "can", "shall"})  # what follows one is a verb
# What follows one of these is where the heroes are going, or what they hope for.
_GOALS = frozenset({"off", "past", "toward", "towards", "reach", "to", "for", "beyond", "until"})
_PURPOSES = frozenset({"so", "before", "because"})


@dataclass
class Mentions:
    here: list[Entity] = field(default_factory=list)  # in order; some may be goods to forage
    absent: list[str] = field(default_factory=list)
    tools: list[Entity] = field(default_factory=list)  # those that come after "with" or the like
    passing: list[Entity] = field(default_factory=list)  # those that nothing is done with


def good_named(word: str) -> str:
    """The key of the ordinary good that the word names, if any."""
    forms = set(vocabulary().forms(word))
    keys = [key for key in goods() if key in forms]
    return next(iter(keys + [k for k, good in goods().items() if forms & {*good.aka.split()}]), "")


def mentions(words: Sequence[str], situation: Situation) -> Mentions:
    book, found = vocabulary(), Mentions()
    for at, word in enumerate(words):
        before = words[max(0, at - 3) : at]
        introduced = not DETERMINERS.isdisjoint(before[-2:]) or not {"of", *_USING}.isdisjoint(
            before
        )
        if word == "it" and not found.here and (meant := situation.in_mind):
            found.here.append(meant)
        if not words_of(word) or word in PRONOUNS or book.is_a(word, "IDLE"):
            continue
        after_a_doer = not _DOERS.isdisjoint(before[-1:])
        if book.find([word]) and (after_a_doer or not (introduced or word in situation.heads)):
            continue  # a verb, though something here is also called that
        if _only_describes(word, words[at + 1 : at + 2], situation):
            continue
        holder = named(before[-2:-1], situation.entities) if before[-1:] == ["of"] else None
        if holder and not (records.is_gear(holder) or named([word], situation.entities)):
            continue  # the gold of "the bag of gold"
        if entity := _entity(word, before, situation):
            if entity not in found.here:
                found.here.append(entity)
                found.tools += [] if {*_USING, "in"}.isdisjoint(before) else [entity]
                found.passing += [entity] if _in_passing(entity, words[:at]) else []
        elif before and named(before[-1:], situation.entities) in found.here[-1:]:
            continue  # the pole of "the sign's pole"
        elif (
            (key := good_named(word))
            and (
                introduced or (situation.fighting and word == key and bool(book.find(before[-1:])))
            )
            and (word == key or word not in situation.known)
        ):
            if entities.can_forage(situation.stage, key):
                found.here.append(records.good(key))
            elif word not in situation.known and (
                (word == key and goods()[key].price) or _claimed(before)
            ):
                found.absent.append(word)
        elif word not in situation.known and _is_invented(word, before, situation):
            found.absent.append(word)
    return found


def _in_passing(entity: Entity, before: Sequence[str]) -> bool:
    """Whether a fixture is named only as a place, or in saying what the plan is for."""
    if entity.alive or entity.kind is EntityKind.ITEM or Tag.PORTABLE in entity.traits:
        return False
    *_, verb, lead = ["", "", *(word for word in before if word not in DETERMINERS)]
    fastened = lead == "to" and Approach.TINKER in cues.approaches_in(before, frozenset())
    removed = lead == "off" and verb in before[:2]  # "prise off the lid"
    clause = takewhile(lambda word: word not in ("and", "then"), reversed(before[2:]))
    return (lead in _GOALS and not (fastened or removed)) or not _PURPOSES.isdisjoint(clause)


def _only_describes(word: str, following: Sequence[str], situation: Situation) -> bool:
    """Whether the word qualifies the next, as "golden" does in "the golden crown"."""
    if not following or word in situation.heads or not named([word], situation.entities):
        return False
    return bool(meaningful(following) and named(following, situation.entities))


def _entity(word: str, before: Sequence[str], situation: Situation) -> Entity | None:
    here, book = situation.entities, vocabulary()
    mine = [each for each in here if each.kind is EntityKind.ITEM] if _claimed(before) else []
    if book.is_a(word, "BODY") and not {*_OWN, "his", "her", "its", "their"}.isdisjoint(
        before[-1:]
    ):
        return None
    is_food = book.is_a(word, "FOOD") and not good_named(word)
    food = (e for e in here if is_food and e.kind is EntityKind.ITEM and Tag.EDIBLE in e.traits)
    if (
        book.is_a(word, "MONEY")
        and situation.stage.rules.plans.terms.money
        and {"a", *_OWN} & {*before}
    ):
        return named([word], [each for each in here if each.kind is EntityKind.ITEM])
    alike = [each for each in here if not each.head.isdisjoint(book.forms(word))]
    if alike[1:] and (described := named([*before[-1:], word], alike)) and meaningful(before[-1:]):
        return described  # "the red key", where there are two
    found = named([word], mine) or named([word], here)
    several = found and word.endswith("s") and word not in found.words and "the" in before[-1:]
    if found and several and found.kind is EntityKind.ITEM:
        return None  # "the ropes" are not the one that is carried
    return found or next(food, None)


def _claimed(before: Sequence[str]) -> bool:
    return not set(_OWN).isdisjoint(before[-2:])


def _is_invented(word: str, before: Sequence[str], situation: Situation) -> bool:
    """Whether the heroes are said to have a marvel, or a weapon that the rules do not give them."""
    book = vocabulary()
    if book.is_a(word, "LOOT"):
        return bool(before) and not DETERMINERS.isdisjoint(before)
    counted = situation.stage.rules.plans.terms.needs_means
    armed = _claimed(before) and book.is_a(word, "WEAPON") and word != "fist"
    return counted and (armed or book.is_a(word, "MONEY"))
