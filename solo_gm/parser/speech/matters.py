"""Reading what a question or a remark is about, and the name in it."""

import re
from collections.abc import Sequence
from dataclasses import replace

from solo_gm.core.actions import Action, ActionKind
from solo_gm.core.entities import Entity, place_id
from solo_gm.core.words import meaningful, tokens
from solo_gm.engine.people import subjects
from solo_gm.engine.people.model import Matter
from solo_gm.parser.names import nameable, named
from solo_gm.parser.readings import Reading
from solo_gm.parser.situation import PRONOUNS, Situation
from solo_gm.parser.speech import listeners
from solo_gm.parser.syntax.sentences import WH, Sentence, all_words
from solo_gm.parser.vocabulary import vocabulary

LONGEST_NAME = 40
_OF_A_NAME = (Matter.ABOUT, Matter.LOOKS, Matter.WAY, Matter.DANGER)
_SMALL_TALK = (Matter.GREETING, Matter.THANKS, Matter.INSULT)
_VAGUE = (Matter.NEWS, Matter.ADVICE, Matter.JOB, *_SMALL_TALK)
_WORDS = r"[^\W_][\w'-]*"
_ARTICLES = "the|an?|your|my|our|their|his|her|that|this|whose|any"
# Where a name may be in a sentence, the surest first.
_NAMES = [
    re.compile(pattern)
    for pattern in (
        rf"\b(?:called|named) ({_WORDS}(?: [A-Z][\w'-]*)*)",
        r"(?<=[\w,] )((?:the )?[A-Z][a-z][\w'-]*(?: [A-Z][\w'-]+)*)",
        rf"(?i)\b(?:about|of|who is|who's|where is|where's) ({_WORDS}(?: {_WORDS}){{0,3}})",
        rf"(?i)\b((?:{_ARTICLES}) {_WORDS}(?: {_WORDS})?)",
    )
]
_THEIR_VOICE = {"my": "your", "our": "your", "your": "my", "her": "my", "his": "my"}
_THEIR_VOICE |= {"whose": "the", "any": "the"}
_NOT_NAMES = frozenset({"we", "us", "me", "he", "she", "they", "is", "was", "if", "or", "anything"})
_AS_OBJECT = {"he": "him", "him": "him", "she": "her", "they": "them", "them": "them"}
# Each reads back as the same matter.
_COMMANDS = {
    Matter.ABOUT: "ask {who} about {name}",
    Matter.LOOKS: "ask {who} to describe {name}",
    Matter.WAY: "ask {who} the way {name}",
    Matter.DANGER: "ask {who} about the danger {name}",
    Matter.SELF: "ask {who} about themselves",
    Matter.WANT: "ask {who} what they want",
    Matter.FEAR: "ask {who} what they fear",
    Matter.MOOD: "ask {who} how they are",
    Matter.HEROES: "ask {who} about us",
    Matter.JOB: "ask {who} about the job",
    Matter.PAY: "ask {who} about the pay",
    Matter.NEWS: "ask {who} for news",
    Matter.ADVICE: "ask {who} for advice",
    Matter.GREETING: "greet {who}",
    Matter.THANKS: "thank {who}",
    Matter.INSULT: "insult {who}",
    Matter.REMARK: "tell {who} something",
}


def reading(who: Entity, matter: Matter, subject: Entity | None = None, name: str = "") -> Reading:
    name, means = ("", (subject.id,)) if subject else (name, ())
    command = _COMMANDS[matter].format(who=who.name, name=subject.name if subject else name)
    return Reading(Action(ActionKind.ASK, who.id, matter, means, text=name), command.strip())


def is_a_question(said: Sequence[Sentence]) -> bool:
    words = all_words(said)
    asking = not {"ask", "about", "any", *WH}.isdisjoint(words[:3]) or "me" in words[1:2]
    return (
        asking
        or bool(listeners.questions(said))
        or words[:2] == ["do", "the"]
        or " do you " in f" {' '.join(words)} "
    )


def matters_in(said: Sequence[Sentence]) -> list[Matter]:
    """Those that the line has the words for. "Hello, who are you?" wants more than a greeting."""
    found = [Matter(name) for name, _ in listeners.intents(said) if name in list(Matter)]
    if is_a_question(said):
        return sorted(found, key=lambda each: each in _SMALL_TALK)
    return [each for each in found if each in _SMALL_TALK]


def read(who: Entity, said: Sequence[Sentence], situation: Situation) -> Reading | None:
    """What is said to them. None for a question in which nothing can be made out."""
    matter = next(iter(matters_in(said)), None)
    if not is_a_question(said):
        return reading(who, matter or Matter.REMARK)
    words, name = all_words(said), _name_in(listeners.questions(said) or said, who)
    subject, proper = _subject(who, name, words, situation), name != name.lower()
    if matter is None or (matter in _VAGUE and (proper or (subject and "about" in words))):
        return reading(who, Matter.ABOUT, subject, name) if subject or name else None
    if matter not in _OF_A_NAME:
        return reading(who, matter)
    if matter is Matter.LOOKS:
        name = name or next((_AS_OBJECT[word] for word in words if word in _AS_OBJECT), "")
    elif not (proper or name.startswith(("my ", "your "))):
        name = ""  # "the quickest road" is only the way
    return reading(who, matter, subject, name)


def _subject(who: Entity, name: str, words: Sequence[str], situation: Situation) -> Entity | None:
    """What is asked about, if the heroes know it."""
    known = nameable([each for each in subjects.known(situation.stage) if each.id != who.id])
    by_name = [replace(each, aka="") for each in known]
    if name and (
        found := named(tokens(name)[-1:], by_name) or named(meaningful(tokens(name)), known)
    ):
        return found
    if name != name.lower():
        return None
    skipped = PRONOUNS | WH | listeners.SAYING | nameable([who])[0].words
    telling = [
        w for w in meaningful(words) if w not in skipped and not vocabulary().is_a(w, "IDLE")
    ]
    if "this place" in " ".join(words):
        return next((e for e in known if e.id == place_id(situation.stage.adventure.scene)), None)
    it = situation.in_mind if {"it", "this", "that"} & {*words} and not telling[1:] else None
    heads = [replace(each, name=" ".join(each.head)) for each in by_name]
    found = named(telling, heads)
    return next(
        (e for e in known if found and e.id == found.id), it if it and it.id != who.id else None
    )


def _name_in(said: Sequence[Sentence], who: Entity) -> str:
    """The name that a question has in it, as the person would say it back."""
    book, own = vocabulary(), {*tokens(who.name), *tokens(who.aka)}
    text = ". ".join(each.text for each in said).replace("\u2019", "'")
    for found in (each for pattern in _NAMES for each in pattern.finditer(text)):
        first, *rest = found[1].split()
        kept = [first]
        for word in rest:  # a name ends at a small word, or at a verb once it has a noun
            small = not meaningful(tokens(word)) or book.is_a(
                word.lower(), "IDLE", "LIGHT", "COMMON"
            )
            has_noun = kept[1:] or first.lower() not in (
                *_THEIR_VOICE,
                "the",
                "a",
                "an",
                "that",
                "this",
            )
            if (
                word.islower()
                and has_noun
                and (small or word in _NOT_NAMES or (kept[2:] and book.find([word])))
            ):
                break
            kept.append(word)
        if (
            set(meaningful(tokens(" ".join(kept))))
            - PRONOUNS
            - WH
            - own
            - _NOT_NAMES
            - {*_THEIR_VOICE}
        ):
            return " ".join(_THEIR_VOICE.get(word.lower(), word) for word in kept)[:LONGEST_NAME]
    return ""
