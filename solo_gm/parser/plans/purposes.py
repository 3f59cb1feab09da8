"""What a plan is for where nothing bars the way: a ware, better terms, or what a deed brings."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import dropwhile, takewhile

from solo_gm.core.entities import Entity, EntityKind
from solo_gm.core.words import meaningful, tokens, words_of
from solo_gm.engine.adventure import deeds
from solo_gm.engine.adventure.deeds import OpenDeed
from solo_gm.engine.people import requests, talk
from solo_gm.engine.people.model import Request
from solo_gm.engine.things import records, wares
from solo_gm.parser import phrase_lists
from solo_gm.parser.readings import Reading
from solo_gm.parser.situation import Situation
from solo_gm.parser.syntax.clauses import DIRECTIONS
from solo_gm.parser.vocabulary import DETERMINERS, vocabulary
from solo_gm.scenario.tags import Approach, Tag

BY_WORDS = (Approach.LIE, Approach.THREATEN, Approach.CHARM, Approach.DISGUISE)


def of_swaying(
    sway: Reading, who: Entity, words: Sequence[str], situation: Situation
) -> Reading | None:
    """A lie, a threat or fair words as a try for whatever the words show that they are after."""
    stage, book, approach = situation.stage, vocabulary(), sway.action.approach
    means = [each for each in situation.entities if each.id in sway.action.means]
    props = [each for each in means if each.kind is EntityKind.ITEM and not records.is_gear(each)]
    names = {word for each in (who, *props) for word in words_of(each.name)}
    words = [word for word in words if word not in names]
    said = {form for word in words for form in book.forms(word)}
    heard = phrase_lists.heard("voice", words, denied=True)
    if approach == Approach.CHARM and heard.isdisjoint(("wants", "price")):
        return None  # to admire a thing is not to ask for it

    def aimed(what: str, option: str, text: str = "") -> Reading:
        ids = tuple(each.id for each in props)
        action = replace(sway.action, option=option, means=ids, text=text)
        shown = "".join(f" with {each.name}" for each in props[:1])
        return Reading(action, f"plan {approach} {who.name} for {what}{shown}")

    for key, ware in wares.of(stage, who).items():
        if not said.isdisjoint(words_of(ware.name)[-1:]):
            return aimed(ware.name, Request.ROB, text=key)
    open_deeds = [] if stage.between_adventures else deeds.at_hand(stage)
    tested = [each for each in (*talk.topics_of(stage, who.id), *open_deeds) if each.deed.test]
    for deed, subject in deeds_about(tested, words, situation):
        return aimed(subject, deed.key)
    if "price" in heard and requests.has_a_price(stage, who):
        return aimed("a better price", Request.HAGGLE)
    if approach == Approach.THREATEN and book.any_is_a(words, "MONEY"):
        return aimed("money", Request.ROB)
    return None


def deeds_about(
    open_deeds: Sequence[OpenDeed], words: Sequence[str], situation: Situation
) -> Iterator[tuple[OpenDeed, str]]:
    """Each deed that is done to a thing that the words name, with the thing, in their order."""
    people = (each for each in situation.entities if Tag.SPEAKS in each.traits)
    names = {word for each in people for word in each.own_words}
    plain = [e for e in open_deeds if not (e.deed.spell or e.deed.price or e.deed.fight)]
    subjects = [(each, _subject(each)) for each in plain]
    for word in (each for each in words if each not in names):
        forms = vocabulary().forms(word)
        yield from ((each, " ".join(["the", *its])) for each, its in subjects if _is(its, forms))


def _is(subject: Sequence[str], forms: Sequence[str]) -> bool:
    return bool(subject) and (subject[-1] in forms or "".join(subject) in forms)


def _subject(open_deed: OpenDeed) -> list[str]:
    """The words for the target of its test, or else for the first thing that its label names."""
    deed = open_deed.deed
    words = tokens((deed.test and deed.target) or deed.do)
    named = list(dropwhile(lambda word: word not in DETERMINERS, words))[1:]
    return list(takewhile(lambda word: meaningful([word]) and word not in DIRECTIONS, named))
