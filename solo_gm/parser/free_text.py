"""Reading a line in the player's own words: every reader guesses, and the guesses are weighed."""

from contextlib import suppress
from dataclasses import replace
from functools import lru_cache, partial

from solo_gm.core.errors import Refusal
from solo_gm.core.text import excerpt
from solo_gm.core.words import meaningful
from solo_gm.datafiles.messages import say
from solo_gm.parser import fallback, parts, queries, weighing
from solo_gm.parser.deciding import decide, is_a_ruling
from solo_gm.parser.line import TypedLine, typed_line
from solo_gm.parser.match import offers
from solo_gm.parser.moves import errands, parley
from solo_gm.parser.plans import ideas
from solo_gm.parser.readings import AskBack, NotUnderstood, Parsed, Reading, View
from solo_gm.parser.situation import Situation
from solo_gm.parser.speech import reader as speech
from solo_gm.parser.speech import requests, topics
from solo_gm.parser.syntax.sentences import sentences
from solo_gm.parser.weighing import IF_PLAIN, Guess, Ranking


def read(text: str, situation: Situation) -> Parsed:
    return read_typed(typed(text, situation))


def typed(text: str, situation: Situation) -> TypedLine:
    if not sentences(text):
        raise NotUnderstood(say("parser.not_understood", line=excerpt(text)))
    return typed_line(text, situation)


def read_typed(line: TypedLine) -> Parsed:
    try:
        return by_rule(line) or decide(weighing.ranked(guesses(line), line.clues))
    except AskBack as asked:
        ruling = next(filter(is_a_ruling, asked.readings), None)
        if not (ruling and line.text.casefold().startswith("try ")):  # which asks for one outright
            raise
        return replace(ruling, others=tuple(e for e in asked.readings if e is not ruling))


def by_rule(line: TypedLine) -> Parsed | None:
    """The line if it needs no weighing: a parley, an errand, a spell, a look or gibberish."""
    if terms := parley.read(line.said, line.situation):
        return terms
    if (errand := errands.read(line)) and not offers.is_a_deed(line):
        return errand
    requests.refuse_a_stranger(line)
    if line.is_gibberish:
        return speech.remark(line)
    looks = line.words[:1] == ["x"] or line.words[:2] == ["look", "at"]
    if looks and line.object and line.object.words.issuperset(meaningful(line.words[1:])):
        return View.at(line.object)
    if topic := topics.asked_for(line):
        return topic
    if any(each.asks for each in line.said) or offers.is_a_deed(line):
        return None
    return line.situation.grammar.read_form(line.text, line.meant, line.situation)


def guesses(line: TypedLine) -> list[Guess]:
    return parts.with_their_evidence(_guesses(line), parts_of(line))


@lru_cache(maxsize=1)
def parts_of(line: TypedLine) -> list[parts.LinePart]:
    return parts.read(line, _ranked)


def _ranked(line: TypedLine) -> Ranking:
    with suppress(Refusal):
        ruled = by_rule(line)
        if isinstance(ruled, Reading) and (
            offer := line.situation.question.offer_for(ruled.action)
        ):
            read = partial(replace, ruled)
            return [(1, Guess((offers.KIND, "by rule"), {}, read, IF_PLAIN, choice=offer.stem))]
    return weighing.ranked(_guesses(line), line.clues)


def _guesses(line: TypedLine) -> list[Guess]:
    readers = (offers, ideas, speech, queries, fallback)
    return [guess for reader in readers for guess in reader.guesses(line)]
