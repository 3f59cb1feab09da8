"""Picking a scene's place, things, people and obstacle out of the player's words."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import takewhile
from textwrap import shorten

from solo_gm.core.actions import Framing, Prop
from solo_gm.core.english import singular
from solo_gm.core.entities import EntityId
from solo_gm.core.words import tokens
from solo_gm.engine.world.model import World
from solo_gm.parser.own_story.words import has, lists, person_called
from solo_gm.scenario.tags import ObstacleKind, Tag

LONGEST_PHRASE, LONGEST_TITLE, MOST_PROPS = 4, 40, 12
_WORD = re.compile(r"[^\W_][\w'-]{0,24}|[^\w\s]")
_FILLER = "longer|more|even|single|signs? of|traces? of"
# What comes just before something that is said not to be there: "no", "not a", "no dog or".
_DENIAL = re.compile(
    r"(?i)\b(?:no|not|never|without|neither|\w+n't)"
    rf"(?: (?:{_FILLER}|an?|the|any))*"
    r"(?:(?: [\w,]+){1,6} n?or(?: an?| any| the)?(?: [\w-]+)?)?$"
)
_SOMEBODY = (Tag.ALIVE, Tag.SPEAKS)
_KINDS = [kind for kind in ObstacleKind if kind in lists("scenery")]


@dataclass(frozen=True)
class _Phrase:
    """A noun and its adjectives, or a name, with the words on either side."""

    words: list[str]
    before: str
    after: str
    proper: bool
    denied: bool

    @property
    def name(self) -> str:
        return " ".join(self.words if self.proper else ["the", *self.words])[:60]

    def is_a(self, kind: str) -> bool:
        return has(self.words[-1], kind, "scenery")


def _is_a_noun(word: str) -> bool:
    forms = {word.casefold(), singular(word.casefold())}
    return any(forms & each for each in lists("scenery").values())


def _phrases(text: str) -> Iterator[_Phrase]:
    words, story, at = _WORD.findall(text), lists("story"), 0
    while at < len(words):
        word = words[at].casefold()
        counted = word in story["determiners"] or word.isdecimal() or word in ("no", "any")
        proper = not counted and words[at].istitle() and word not in story["stops"]
        start = end = at + counted
        bare = _is_a_noun(word) and words[at - 1 : at] not in (["I"], ["We"], ["we"], ["to"])
        while (counted or proper or bare) and _goes_on(words, start, end, proper):
            end += 1
        if end > start:
            before = " ".join(words[max(0, at - 3) : at])
            after = " ".join(takewhile(lambda w: w not in story["joiners"], words[end : end + 4]))
            denied = bool(_DENIAL.search(" ".join(words[:start][-12:])))
            if proper and _is_a_noun(words[end - 1]) and end == start + 1:  # it starts a sentence
                yield _Phrase([words[start].casefold()], before, after, False, denied)
            elif denied and re.match(rf"(?i)({_FILLER})\b", " ".join(words[start : start + 2])):
                end = start + 1  # "no sign of", "no more": what is denied is still to come
            else:
                yield _Phrase(words[start:end], before, after, proper, denied)
        at = max(end, at + 1)


def _goes_on(words: list[str], start: int, at: int, proper: bool) -> bool:
    """Whether the word at that place belongs to the phrase."""
    if at >= min(len(words), start + LONGEST_PHRASE) or not words[at][0].isalpha():
        return False
    word, story = words[at].casefold(), lists("story")
    if word in story["naming"]:
        return False
    if word == "of" and at > start and not (proper or _is_a_noun(words[at - 1])):
        return any(map(_is_a_noun, words[at + 1 : at + 2]))  # "a coil of rope"
    if word in story["stops"] or word in story["determiners"]:
        return False
    if proper or at == start or words[at - 1].istitle():
        return at == start or words[at].istitle() or (not proper and _is_a_noun(word))
    verb_like = word.endswith(("s", "ing", "ed", "ly"))
    if _is_a_noun(words[at - 1]):  # "the bell foundry", but not "the guards sleep"
        plural = words[at - 1].endswith("s")
        return not (verb_like and plural) if _is_a_noun(word) else not (verb_like or plural)
    return _is_a_noun(word) or not verb_like or any(map(_is_a_noun, words[at + 1 : at + 2]))


def _prop(phrase: _Phrase) -> Prop:
    traits = {tag for tag in Tag if tag in lists("scenery") and phrase.is_a(tag)}
    if phrase.is_a("guard") or has(phrase.words[-1], "person"):
        traits |= {Tag.ALIVE, Tag.SPEAKS}
    traits |= {Tag.ALIVE} if phrase.is_a("beast") else set()
    noun = phrase.words[-1].casefold()
    traits |= {Tag.MANY} if Tag.ALIVE in traits and singular(noun) != noun else set()
    traits |= (
        {Tag.SLEEPY}
        if Tag.ALIVE in traits and has(f"{phrase.name} {phrase.after}", "asleep")
        else set()
    )
    kind = next((each for each in _KINDS if phrase.is_a(each)), None)
    barring = has(phrase.before, "getting_past") or has(f"{phrase.name} {phrase.after}", "barring")
    if Tag.ALIVE in traits and has(phrase.after, "barring"):
        kind = kind or ObstacleKind.GUARD
    bars = kind and (barring or phrase.is_a("guard"))
    return Prop(phrase.name, tuple(sorted(traits)), kind.value if kind and bars else "")


def _is_known(phrase: _Phrase) -> bool:
    last = phrase.words[-1]
    return _is_a_noun(last) or has(last, "abstract") or has(last, "person")


def _is_somebody(phrase: _Phrase) -> bool:
    """Whether a name is a person's. One word at the start of a sentence may be no name at all."""
    opens = len(phrase.words) == 1 and phrase.before[-1:] in ("", ".", "!", "?")
    return not opens or "".join(phrase.after.split()[:1]) in lists("story")["doings"]


def read(text: str, world: World) -> tuple[Framing, tuple[EntityId, ...]]:
    """What the words put in the scene, and the known people who are there."""
    places, people, absent = [], [], []
    props: dict[str, Prop] = {}
    for phrase in _phrases(text):
        lead = "".join(tokens(phrase.before)[-1:])
        spoken_of = lead in lists("story")["spoken_of"] or phrase.words[-1].endswith("'s")
        named = phrase.proper or phrase.before.endswith("my") or has(phrase.name, "kin")
        if phrase.denied:
            absent += [] if has(phrase.words[-1], "abstract") else [" ".join(phrase.words)[:60]]
        elif (who := person_called(phrase.name, world)) and (named or phrase.name[:4] == "the "):
            people += [] if spoken_of else [who.id]
        elif (
            phrase.is_a("place")
            or world.memory_called(phrase.name)
            or (phrase.words[-1].istitle() and lead in lists("story")["whereabouts"])
        ):
            places.append(phrase.name)
        elif lead in lists("story")["whereabouts"] and not (places or _is_known(phrase)):
            places.append(phrase.name)  # "I reach the bell foundry"
        elif spoken_of or has(phrase.words[-1], "abstract"):
            continue
        elif not phrase.proper:
            props.setdefault(phrase.name, _prop(phrase))
        elif lead in lists("story")["naming"] and props:  # "a fence called Sly Pete"
            what = props.popitem()[1]
            plain = Tag.ALIVE in what.traits or {Tag.PORTABLE, Tag.FLOATS} & set(what.traits)
            name = f"{phrase.name} {what.name}"[:60]
            props[name] = replace(what, name=name) if plain else Prop(name, _SOMEBODY)
        elif _is_somebody(phrase):
            props.setdefault(phrase.name, Prop(phrase.name, _SOMEBODY))
    opening = re.split(r"[,.;:!?]", text)[0]
    title = shorten(opening, LONGEST_TITLE, placeholder="…").removeprefix("…")
    place = next(iter(places), title or text[:LONGEST_TITLE])
    framing = Framing(place, (*props.values(),)[:MOST_PROPS], (*absent,)[:MOST_PROPS])
    return framing, tuple(dict.fromkeys(people))
