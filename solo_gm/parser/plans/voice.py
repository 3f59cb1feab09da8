"""Telling what the heroes say in a plan from what they do. To speak of running is not to run."""

from collections.abc import Sequence
from dataclasses import dataclass

from solo_gm.core.entities import EntityKind
from solo_gm.core.words import meaningful
from solo_gm.parser import phrase_lists
from solo_gm.parser.names import named
from solo_gm.parser.plans import cues
from solo_gm.parser.situation import Situation
from solo_gm.parser.vocabulary import DETERMINERS, vocabulary
from solo_gm.scenario.tags import SOCIAL, Approach

_FILE = "voice"
_BY_WORDS = (*SOCIAL, Approach.KNOW, Approach.DISTRACT)
_VIOLENT = frozenset({Approach.FORCE, Approach.CUT, Approach.BURN})
_US = frozenset({"i", "we"})
_A_TALE = 3  # telling words, below which what is said is too slight to be a sure lie


@dataclass(frozen=True)
class Voiced:
    done: list[str]  # with the verb of speaking, and whoever it is to
    said: list[str]
    verb: str = ""  # by which it is reported, if it is not quoted


def split(words: Sequence[str], quoted: Sequence[str], situation: Situation) -> Voiced:
    """Parts the words. What is said to a companion is how the thing is to be done."""
    for at in range(len(words) - len(quoted) + 1) if quoted else ():
        if list(words[at : at + len(quoted)]) == list(quoted):
            among_us = situation.allies.intersection(quoted) or "let us" in " ".join(quoted[:3])
            if not among_us:
                return Voiced([*words[:at], *words[at + len(quoted) :]], list(quoted))
    for at in range(len(words)):
        reports = any(name == "reports" for _, name in phrase_lists.starting(_FILE, words[at:]))
        if reports and DETERMINERS.isdisjoint(words[at - 1 : at]):
            start = _after_the_hearer(words, at + 1, situation)
            hearers = words[at + 1 : start]
            if situation.allies.intersection(hearers) or {"me", "us"} & {*words[at + 1 : at + 2]}:
                break
            end = _end_of_speech(words, start)
            return Voiced([*words[:start], *words[end:]], list(words[start:end]), words[at])
    return Voiced(list(words), [])


def _after_the_hearer(words: Sequence[str], start: int, situation: Situation) -> int:
    living = [each for each in situation.entities if each.alive or each.kind is EntityKind.ALLY]
    for at, word in enumerate(words[start : start + 3], start):
        if word in ("him", "her", "them", "it") or named([word], living):
            return at + 1
        if word in ("that", *_US) or (words[at - 1] == "to" and vocabulary().find([word])):
            break
    return start


def _end_of_speech(words: Sequence[str], start: int) -> int:
    """Where the heroes go back to doing things, as in "tell him a joke and run"."""
    orders = "to" in words[start : start + 1]
    for at, word in enumerate(words[start:], start):
        rest = words[at + 1 :]
        acts = word == "and" and not orders and vocabulary().find(rest) and _US.isdisjoint(rest[:1])
        if word in ("then", "while") or (
            acts and rest[0] not in ("he", "she", "they", "you", "it")
        ):
            return at
    return len(words)


def approaches(words: Sequence[str], voiced: Voiced, situation: Situation) -> dict[Approach, int]:
    """The weight of each approach, where what is said can only work by being believed."""
    nouns = situation.nouns
    said, done = voiced.said, cues.approaches_in(voiced.done, nouns)
    heard = cues.approaches_in(words, nouns)
    weights = {
        e: heard[e] if e in _BY_WORDS else done[e] for e in heard if e in (*_BY_WORDS, *done)
    }
    phrases = phrase_lists.heard(_FILE, said, denied=True)
    offers = "offers" in phrases and "demands" not in phrases
    if done.get(Approach.BRIBE, 0) < cues.LIKELY and not offers:
        weights.pop(Approach.BRIBE, None)
    spoken_of = cues.approaches_in(said, nouns)
    if "intends" in phrases and any(spoken_of.get(e, 0) >= cues.LIKELY for e in _VIOLENT):
        weights[Approach.THREATEN] = max(weights.get(Approach.THREATEN, 0), cues.SURE + 1)
    for approach, weight in cues.approaches_in([voiced.verb], nouns).items():
        if weight >= cues.SURE and approach in weights:
            weights[approach] += cues.FAINT  # "threaten" and "beg" say outright what it is
    social = any(weights.get(each, 0) >= cues.SURE for each in SOCIAL)
    a_tale = voiced.verb and len(meaningful(said)) >= _A_TALE and "about" not in said[:1]
    if a_tale and not social and done.get(Approach.LIE, 0) >= cues.LIKELY:
        weights[Approach.LIE] = cues.SURE if situation.stage.obstacle else cues.SURE - 1
    return weights
