"""Checking a model's own words against what the engine has decided."""

import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field

from solo_gm.assist.names import names
from solo_gm.assist.numbers import numbers
from solo_gm.assist.prose import NEGATIVES, fault_of_form, long_stems
from solo_gm.core.english import base_forms, stem
from solo_gm.core.words import tokens, words_of

LONGEST = 260  # characters, beyond those of what is told
LEAST_KEPT = 0.6  # of the longer words of each point
LEAST_OF_THE_REST = 0.25
REACH = 3  # words after a negative, to which it is taken to apply
_INTERJECTIONS = {"ah", "alas", "aye", "bah", "eh", "ha", "hm", "hmm", "hmph", "nay", "oh", "pah"}
_CLAUSE = re.compile(r"[,.;:!?—…]| but | and ")
_QUESTION = re.compile(r"[^.!?]*\?")


@dataclass(frozen=True)
class Brief:
    """What a reply must say, and all that it may draw on."""

    told: str  # the engine's own words, of which the player has been or would be shown all
    said: str = ""  # the player's. They may be echoed, but prove nothing
    labels: Collection[str] = ()  # names, which may come from a player's table and say anything
    points: Collection[str] = ()  # each must be kept
    claims: Mapping[str, str] = field(default_factory=dict)
    implied: str = ""  # plain words for what `told` may only put in a figure of speech
    denies: bool = False  # it must say no in some way
    doubts: bool = False  # it may ask about what the player has said, but not state it
    most_new: int = 8  # longer words that are in nothing above


def fault_in(prose: str, brief: Brief) -> str:
    """Why the prose cannot be shown, or "" if it can."""
    if fault := fault_of_form(prose, brief.told, LONGEST + len(brief.told)):
        return fault
    bare, told = (_without(text, brief.labels) for text in (prose, brief.told))
    if _misnumbers(bare, told, brief):
        return "changed a number"
    given = " ".join([brief.told, brief.said, *brief.labels])
    if names(prose, ()) - set(tokens(given)) - _INTERJECTIONS:
        return "added a name"
    claimed, granted = (_claims(text, brief.claims) for text in (bare, f"{told}. {brief.implied}"))
    if beyond := claimed - granted:
        return f"spoke of {min(beyond)[0]} without cause"
    if _contradicts(bare, told) or (brief.denies and not _says_no(prose, brief.claims)):
        return "changed a yes or a no"
    if brief.doubts and _stated(bare) & _stated(_without(brief.said, brief.labels)):
        return "took your word for it"
    kept = long_stems(prose)
    if any(len(each & kept) < LEAST_KEPT * len(each) for each in map(long_stems, brief.points)):
        return "left too much out"
    rest = long_stems(told) - long_stems(" ".join(brief.points))
    # The rest is mostly a joke, unless it has a warning or the like, or is all that there is.
    matters = not brief.points or _claims(brief.implied, brief.claims)
    if matters and not claimed and len(rest & kept) < int(LEAST_OF_THE_REST * len(rest)):
        return "left too much out"
    return "made too much up" if len(kept - long_stems(given)) > brief.most_new else ""


def _without(text: str, labels: Collection[str]) -> str:
    for label in sorted(filter(None, labels), key=len, reverse=True):
        text = re.sub(rf"(?i)(?<!\w){re.escape(label)}(?!\w)", "it", text)
    return text


def _misnumbers(prose: str, told: str, brief: Brief) -> bool:
    """Whether a number is new, or one that is part of a point has gone."""
    needed = {n for each in brief.points for n in numbers(_without(each, brief.labels))}
    has = {*numbers(prose), "1"}  # "one" is more often a pronoun than a count
    return bool(has - {*numbers(told), "1"} or needed - has)


def _uses(text: str) -> Iterator[tuple[str, bool]]:
    """Each word that is stated, and whether a negative comes just before it."""
    for clause in _CLAUSE.split(_QUESTION.sub(".", text.casefold())):
        words = tokens(clause)
        for at, word in enumerate(words):
            yield word, not NEGATIVES.isdisjoint(words[max(0, at - REACH) : at])


def _stated(text: str) -> set[str]:
    asserted = " ".join(word for word, denied in _uses(text) if not denied)
    return {stem(word) for word in words_of(asserted) if len(word) > 2}


def _claims(text: str, claims: Mapping[str, str]) -> set[tuple[str, str]]:
    """What the text asserts: each a kind of claim, and one of its groups of words."""
    asserted = {form for word, denied in _uses(text) if not denied for form in base_forms(word)}
    groups = ((kind, group) for kind, groups in claims.items() for group in groups.split(","))
    return {(kind, group) for kind, group in groups if not asserted.isdisjoint(group.split())}


def _contradicts(prose: str, told: str) -> bool:
    """Whether a word that one of them only asserts, the other only denies."""

    def stances(text: str) -> tuple[set[str], set[str]]:
        uses = [(stem(word), denied) for word, denied in _uses(text) if long_stems(word)]
        yes, no = ({word for word, denied in uses if denied is each} for each in (False, True))
        return yes - no, no - yes

    (asserted, denied), (were_asserted, were_denied) = stances(prose), stances(told)
    return bool(denied & were_asserted or (asserted & were_denied and not denied))


def _says_no(prose: str, claims: Mapping[str, str]) -> bool:
    signs = {*NEGATIVES, "but", *claims.get("failure", "").split()}
    return any(form in signs for word in tokens(prose) for form in base_forms(word))
