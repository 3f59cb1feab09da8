"""Reading what a question or a remark is about, and the name in it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from solo_gm.core.actions import Action, ActionKind
from solo_gm.core.entities import Entity, place_id
from solo_gm.core.words import meaningful, tokens
from solo_gm.engine.people import subjects
from solo_gm.engine.people.model import Matter
from solo_gm.parser.line import TypedLine
from solo_gm.parser.names import nameable, named
from solo_gm.parser.readings import Reading
from solo_gm.parser.situation import PRONOUNS, Situation
from solo_gm.parser.speech import listeners
from solo_gm.parser.syntax.sentences import WH, Sentence
from solo_gm.parser.vocabulary import vocabulary
from solo_gm.parser.weighing import Clues

LONGEST_NAME, MOST_MATTERS = 40, 2
_OF_A_NAME = (Matter.ABOUT, Matter.LOOKS, Matter.WAY, Matter.DANGER, Matter.USE)
_SMALL_TALK = (Matter.GREETING, Matter.THANKS, Matter.APOLOGY, Matter.INSULT)
_VAGUE = (Matter.SELF, Matter.PERSONAL, Matter.NEWS, Matter.ADVICE, Matter.JOB, *_SMALL_TALK)
_WEIGHED_AS = {Matter.APOLOGY: Matter.THANKS, Matter.PERSONAL: Matter.SELF}
_KNOWING = frozenset({"know", "knew", "heard", "hear", "seen", "see", "idea", "think", "remember"})
_OWNED = ("my", "our", "your")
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
_CALLING = re.compile(r", (\w+ )?[A-Z]\w+\W*$")
_APPOSED = re.compile(r"\bmy \w+, [A-Z]\w+ [A-Z]\w+\W*$")  # as in "my aunt, Granny Moss"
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
    Matter.APOLOGY: "apologise to {who}",
    Matter.PERSONAL: "ask {who} something personal",
    Matter.USE: "ask {who} the use of {name}",
    Matter.INSULT: "insult {who}",
    Matter.REMARK: "tell {who} something",
}


def reading(who: Entity, matter: Matter, subject: Entity | None = None, name: str = "") -> Reading:
    name, means = ("", (subject.id,)) if subject else (name, ())
    command = _COMMANDS[matter].format(who=who.name, name=subject.name if subject else name)
    if matter is Matter.ABOUT and not (subject or name):
        command = f"ask {who.name} a question"
    return Reading(Action(ActionKind.ASK, who.id, matter, means, text=name), command.strip())


def readings(who: Entity, line: TypedLine) -> Iterator[tuple[Reading, Clues]]:
    """Each thing that the line may be saying to them, with the clues to it."""
    said, words, asks = line.said, line.words, line.enquires
    name = _name_in(line.questions or said, who)
    sought = described(line) if asks else None
    subject = sought or (_subject(who, name, words, line.situation) if asks else None)
    proper, to_you = name != name.lower() or bool(sought), any(each.to_you for each in said)
    asked = [name for name, _ in listeners.intents(line.questions)]
    heard = asked or [name for name, _ in line.intents]  # what is told beside a question is not it
    stock = list(dict.fromkeys(Matter(each) for each in heard if each in list(Matter)))
    if line.sense == "talk" and nameable([who])[0].words.issuperset(line.main.content):
        stock = stock or [Matter.GREETING]  # it does no more than turn to them
    shared: Clues = {"known name": bool(subject), "proper name": proper, "a question": asks}
    stock = [e for e in stock if (not (proper and e in _VAGUE) if asks else e in _SMALL_TALK)]
    if not (subject and not subject.alive):
        stock = [each for each in stock if each is not Matter.USE]
    stock.sort(key=lambda each: each in _SMALL_TALK)  # "Hello, who are you?" wants an answer
    for at, matter in enumerate(stock[:MOST_MATTERS]):
        clues = {
            "stock phrase": True,
            f"is {_WEIGHED_AS.get(matter, matter)}": True,
            "and departs": line.departs,
        }
        clues |= {"first": at == 0, "beside the point": at > 0}
        if matter is Matter.LOOKS:
            whom = name or next((_AS_OBJECT[word] for word in words if word in _AS_OBJECT), "")
        else:  # "the quickest road" is only the way
            whom = name if proper or name.startswith(("my ", "your ")) else ""
        about = (subject, whom) if matter in _OF_A_NAME else (None, "")
        yield reading(who, matter, *about), {**clues}
    if subject or (name and asks and (proper or "about" in words or not to_you)):
        clues = {"of a name": True, "unknown name": not (subject or proper)}
        clues["first"] = ("about" in words or bool(sought)) and not stock
        yield reading(who, Matter.ABOUT, subject, name), {**shared, **clues}
    yield reading(who, Matter.REMARK), {**shared, "has a stock phrase": bool(stock)}
    # With nothing better to go on, they say that they cannot answer.
    personal = to_you and _KNOWING.isdisjoint(words)
    unsaid = Matter.PERSONAL if personal else Matter.ABOUT
    ours = line.clues["asks of us"] and not to_you
    called = line.called is who
    apt = {
        unsaid: (personal and not sought) or (not subject and (to_you or (called and not ours))),
        Matter.ADVICE: ours and not subject,
        Matter.NEWS: line.clues["asks of anybody"],
    }
    for matter in (each for each in apt if asks and each not in stock):
        yield (
            reading(who, matter),
            {"for want of better": True, "beside the point": not apt[matter]},
        )


def described(line: TypedLine) -> Entity | None:
    """Whom or what "my sister" or the like means, by a vow's words or the player's notes."""
    pairs = pairwise(line.words)
    nouns = [b for a, b in pairs if a in ("my", "our") and meaningful([b])]
    if not nouns:
        return None
    world = line.situation.stage.game.world
    told = [(vow.person or vow.id, vow.text) for vow in world.open_vows]
    told += [(e.person, e.text) for e in world.memories if e.person and e.kind.startswith("own-")]
    known = {each.id: each for each in subjects.known(line.situation.stage)}
    for key, text in told:
        words = tokens(text)
        mine = (words[at + 1 : at + 3] for at, word in enumerate(words) if word in _OWNED)
        if key in known and any(noun in each for each in mine for noun in nouns):
            return known[key]
    return None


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
    text = text if _APPOSED.search(text) else _CALLING.sub("", text)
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
