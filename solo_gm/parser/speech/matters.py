"""Reading what a question or a remark is about, and the name in it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from solo_gm.core.actions import Action, ActionKind
from solo_gm.core.entities import Entity, EntityKind, place_id
from solo_gm.core.words import meaningful, tokens
from solo_gm.engine.people import knowledge
from solo_gm.engine.people.model import OF_A_NAME, SMALL_TALK, Matter, Tone
from solo_gm.parser import phrase_lists
from solo_gm.parser.line import TypedLine
from solo_gm.parser.names import nameable, named
from solo_gm.parser.readings import Reading
from solo_gm.parser.situation import PRONOUNS
from solo_gm.parser.speech import listeners, sayings
from solo_gm.parser.syntax.sentences import WH, Sentence, all_words
from solo_gm.parser.vocabulary import vocabulary
from solo_gm.parser.weighing import Clues

LONGEST_NAME, MOST_MATTERS = 40, 2
_VAGUE = (Matter.SELF, Matter.PERSONAL, Matter.NEWS, Matter.ADVICE, Matter.JOB, *SMALL_TALK)
_UNPOINTED = (Matter.REMARK, Matter.PERSONAL, Matter.ABOUT, Matter.MOOD, Matter.NEWS)
_WEIGHED_AS = {Matter.APOLOGY: Matter.THANKS, Matter.PERSONAL: Matter.SELF}
# A line in any other tone may well be a move: "Very well", "I will climb it" or "Stand back".
IDLE_TONES = (Tone.REASSURANCE, Tone.SYMPATHY, Tone.BOAST, Tone.FEELING, Tone.GLADNESS, Tone.DOUBT)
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
_THAT_AND_A_VERB = re.compile(r"(?i)\b(did|does|will|would) (that|this) \w+\W*$")
_CALLING = re.compile(r", (\w+ )?[A-Z]\w+\W*$")
_APPOSED = re.compile(r"\bmy \w+, [A-Z]\w+ [A-Z]\w+\W*$")  # as in "my aunt, Granny Moss"
_THEIR_VOICE = {"my": "your", "our": "your", "your": "my", "her": "my", "his": "my"}
_THEIR_VOICE |= {"whose": "the", "any": "the"}
_NOT_NAMES = frozenset({"we", "us", "me", "he", "she", "they", "is", "was", "if", "or", "anything"})
_NOT_NAMES |= {"go", "come", "went", "came", "gone", "afterwards", "anywhere", "lately"}
# These have a capital where they open a question.
_ASKING = re.compile(r"(Do|Does|Did|Ha[sd]|Have|Are|Were|Can|Shall|(Co|Wo|Sho)uld|Might)(n?'t)?")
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
    saying = sayings.best(who, line)
    for found, clues in _matters(who, line):
        action, matter = found.action, found.action.option
        if matter == Matter.REMARK:
            action = _as_a_remark(action, who, line)
        least = sayings.FAIR if matter == Matter.REMARK and not line.enquires else sayings.FAINT
        least = sayings.CLOSE if action.approach in IDLE_TONES else least
        if saying and saying.fit >= least and matter not in SMALL_TALK:
            action = replace(action, amount=saying.place)
        yield replace(found, action=action), clues


def answerable(found: Reading, who: Entity, line: TypedLine) -> Reading:
    """The reading, unless it would leave a question with a stock reply when there is a better."""
    action, matter = found.action, Matter(found.action.option)
    if not line.questions or matter not in _UNPOINTED or (action.means and matter is Matter.ABOUT):
        return found
    theirs = action.amount is None and (who.kind is EntityKind.ALLY or _is_personal(line))
    if theirs and (own := sayings.of_their_own(who, line)):
        return reading(who, own)
    name = _asked_name(who, line)
    if matter is Matter.MOOD or (matter is Matter.NEWS and not name.startswith(("a ", "an "))):
        return found
    subject = _subject(who, name, line) if name else None
    if matter in (Matter.REMARK, Matter.NEWS):
        personal = matter is Matter.REMARK and _is_personal(line) and not subject
        matter = Matter.PERSONAL if personal else Matter.ABOUT
    better = reading(who, matter, subject if matter is Matter.ABOUT else None, action.text or name)
    return replace(better, action=replace(better.action, amount=action.amount))


def _asked_name(who: Entity, line: TypedLine) -> str:
    """The name in the question, or the one earlier in the line that its pronoun stands for."""
    marked = [each for each in line.questions if each.text.endswith("?")]  # not "What a day!"
    name = _name_in(marked or line.questions or line.said, who)
    refers = not _AS_OBJECT.keys().isdisjoint(all_words(line.questions)) or "it" in line.words[-1:]
    return name or (_name_in(line.said, who) if refers else "")


def tone_of(line: TypedLine) -> str:
    """What sort of remark the line is, if any of its phrases says."""
    words = all_words(each for each in line.said if each.spoken or not line.spoken)
    tones = [
        (len(phrase), at, tone)
        for at in range(len(words))
        for phrase, tone in phrase_lists.starting("remarks", words[at:])
        if "not" not in (*words[at - 1 : at], *words[at + len(phrase) :][:1])
    ]
    return max(tones)[-1] if tones and not line.enquires else ""


def _as_a_remark(action: Action, who: Entity, line: TypedLine) -> Action:
    """The remark with its tone, and whom or what it names."""
    name = _name_in(line.said, who)
    subject = _subject(who, name, line) if name != name.lower() else None
    subject = described(line) or subject
    return replace(action, approach=tone_of(line), means=(subject.id,) if subject else ())


def _stock_matters(who: Entity, line: TypedLine) -> list[Matter]:
    """The matters that the line has a phrase for. What is said beside a question is not it."""
    pointed = bool(sayings.telling(line.questions, who))
    asked = [name for name, _ in listeners.intents(line.questions)]
    if any(WH & {*each.words[:3]} for each in line.questions):  # "Why be sorry?" is no apology
        asked, pointed = [each for each in asked if each != Matter.APOLOGY], pointed or bool(asked)
    heard = asked if asked or pointed else [name for name, _ in line.intents]
    stock = list(dict.fromkeys(Matter(each) for each in heard if each in list(Matter)))
    if who.kind is EntityKind.ALLY and _wants_an_opinion(line):
        return [Matter.ADVICE, *(each for each in stock if each is not Matter.ADVICE)]
    if line.questions and sayings.telling(line.questions, who)[2:]:
        return [each for each in stock if each not in (Matter.GREETING, Matter.THANKS)]
    turns = line.sense == "talk" and nameable([who])[0].words.issuperset(line.main.content)
    return stock or ([Matter.GREETING] if turns and not line.questions else [])


def _wants_an_opinion(line: TypedLine) -> bool:
    """Whether it asks for one in so many words, or asks "this or that?"."""
    either = any("or" in each.words and each.text.endswith("?") for each in line.said)
    first = next((name for name, _ in line.intents if name in list(Matter)), "")
    return first == Matter.ADVICE or (
        either and not (first or line.questions[1:] or _is_personal(line))
    )


def _is_personal(line: TypedLine) -> bool:
    return any(each.to_you for each in line.questions) and _KNOWING.isdisjoint(line.words)


def _matters(who: Entity, line: TypedLine) -> Iterator[tuple[Reading, Clues]]:
    stock = _stock_matters(who, line)
    consults = who.kind is EntityKind.ALLY and line.called is who and stock[:1] == [Matter.ADVICE]
    said, words, asks = line.said, line.words, line.enquires or consults
    name = _asked_name(who, line)
    sought = described(line) if asks else None
    subject = sought or (_subject(who, name, line) if asks else None)
    sought = sought or (subject if knowledge.vow_of(line.situation.stage, subject) else None)
    proper, to_you = name != name.lower() or bool(sought), any(each.to_you for each in said)
    shared: Clues = {"known name": bool(subject), "proper name": proper, "a question": asks}
    vague: tuple[Matter, ...] = _VAGUE if proper and not consults else ()
    theirs = subject and subject.kind is EntityKind.PERSON and not to_you
    vague += (Matter.FEAR, Matter.WANT) if theirs else ()  # it is not their own that is asked
    stock = [e for e in stock if (e not in vague if asks else e in SMALL_TALK)]
    if not (subject and not subject.alive):
        stock = [each for each in stock if each is not Matter.USE]
    stock.sort(key=lambda each: each in SMALL_TALK)  # "Hello, who are you?" wants an answer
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
        about = (subject, whom) if matter in OF_A_NAME else (None, "")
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
    known = {each.id: each for each in line.situation.subjects}
    for key, text in told:
        words = tokens(text)
        mine = (words[at + 1 : at + 3] for at, word in enumerate(words) if word in _OWNED)
        if key in known and any(noun in each for each in mine for noun in nouns):
            return known[key]
    return None


def _subject(who: Entity, name: str, line: TypedLine) -> Entity | None:
    """What is asked about, if the heroes know it."""
    words, situation = all_words(line.questions), line.situation
    words = words if words and PRONOUNS.isdisjoint(words) else line.words
    way = any(each in (Matter.WAY, Matter.DANGER) for each, _ in line.intents)
    known = [each for each in situation.subjects if each.id != who.id]
    by_name = [each.by_name for each in known]
    # A way is also known by what lies along it, but to ask about goblins is not to ask the road.
    known = [e.by_name if e.kind is EntityKind.PLACE and not way else e for e in known]
    # "The long road" is not the Long Spoon Club.
    loosely = [e for e in known if e.kind is not EntityKind.FACTION or name != name.lower()]
    if name and (
        found := named(tokens(name)[-1:], by_name) or named(meaningful(tokens(name)), loosely)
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
    heads = [each.by_head for each in known]
    found = named(telling, heads)
    return next(
        (e for e in known if found and e.id == found.id), it if it and it.id != who.id else None
    )


def _name_in(said: Sequence[Sentence], who: Entity) -> str:
    """The name that a question has in it, as the person would say it back."""
    book, own = vocabulary(), {*tokens(who.name), *tokens(who.aka)}
    text = ". ".join(each.text for each in said).replace("\u2019", "'")
    text = _THAT_AND_A_VERB.sub("", text)
    text = text if _APPOSED.search(text) else _CALLING.sub("", text)
    for found in (each for pattern in _NAMES for each in pattern.finditer(text)):
        first, *rest = found[1].split()
        if _ASKING.fullmatch(first):
            continue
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
            kept[0] = first.lower() if re.fullmatch(_ARTICLES, first.lower()) else first
            return " ".join(_THEIR_VOICE.get(word.lower(), word) for word in kept)[:LONGEST_NAME]
    return ""
