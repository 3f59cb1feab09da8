"""Reading what is said to a person: a question, a remark or a request."""

import re
from collections.abc import Sequence
from dataclasses import replace

from solo_gm.core.actions import Action, ActionKind
from solo_gm.core.entities import Entity, EntityKind
from solo_gm.core.errors import Refusal, understood_as
from solo_gm.core.text import one_line
from solo_gm.core.words import meaningful, tokens
from solo_gm.datafiles.messages import say
from solo_gm.engine.improvise import proposing
from solo_gm.engine.improvise.proposing import NothingAtStake
from solo_gm.engine.people import company, subjects
from solo_gm.engine.people.model import Matter, Request
from solo_gm.parser import phrase_lists
from solo_gm.parser.names import Nameable, nameable, named
from solo_gm.parser.plans import cues, handling, reading
from solo_gm.parser.plans.mentions import good_named, mentions
from solo_gm.parser.readings import AskBack, Reading
from solo_gm.parser.situation import PRONOUNS, Situation
from solo_gm.parser.syntax.sentences import WH, Sentence, all_words
from solo_gm.parser.vocabulary import vocabulary
from solo_gm.scenario.tags import SOCIAL, Approach, Tag

LONGEST_NAME, LONGEST_PROMISE = 40, 120
# A line that starts with one of these is said to somebody.
_SAYING = frozenset({"ask", "tell", "say", "question", "enquire", "inquire", "greet", "thank"})
_DOING = (Request.ATTACK, Request.ROB, Request.GIVE, Request.DISMISS, "show")
_OF_A_NAME = (Matter.LOOKS, Matter.WAY, Matter.DANGER)
_NAMED = re.compile(
    r"(?i).*\b(?:called|named) (?P<called>[\w' -]+)"
    r"|.*?\b(?:about|heard of|know of|think of|seen|know|met|where(?: is|'s| are| can i find)"
    r"|wh(?:o|at)(?: is|'s| are| was)|way to|get to) (?P<name>[\w' -]+)"
)
_TAIL = re.compile(
    r"(?i) (and|or|but|that|who|which|is|at all|by any"
    r"|round here|around|lately|before|then|anywhere|today)\b.*"
)
_THEIR_VOICE = {
    "my": "your",
    "our": "your",
    "your": "my",
    "her": "my",
    "his": "my",
    "me": "you",
    "us": "you",
}
_AS_OBJECT = {"he": "him", "him": "him", "she": "her", "they": "them", "them": "them"}
_COMMANDS = {
    Matter.ABOUT: "ask {who} about {about}",
    Matter.LOOKS: "ask {who} to describe {about}",
    Matter.WAY: "ask {who} the way {about}",
    Matter.DANGER: "ask {who} about the danger {about}",
    Matter.SELF: "ask {who} about themselves",
    Matter.WANT: "ask {who} what do you want",
    Matter.FEAR: "ask {who} what do you fear",
    Matter.MOOD: "ask {who} how are you",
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


def _speakers(situation: Situation) -> list[Nameable]:
    return [each for each in situation.entities if each.alive and each.kind is not EntityKind.FOE]


def _named_outright(said: Sequence[Sentence], situation: Situation) -> Nameable | None:
    """Whom the line is put to, as in "ask Gannet ...", "Gannet, ..." or "..., Gannet?"."""
    speakers, book = _speakers(situation), vocabulary()
    for sentence in said:
        words, parts = sentence.words, sentence.parts
        verbs = [at for at, word in enumerate(words[:6]) if _SAYING.intersection(book.forms(word))]
        after = words[verbs[0] + 1 :] if verbs and not sentence.spoken else []
        after = after[1:] if after[:1] in (["to"], ["around"]) else after
        places = (
            [after[:3] if after[:1] == ["the"] else after[:2]]
            if "about" not in after[:2] or after[:1] != ["about"]
            else []
        )
        places = [each[: each.index("about")] if "about" in each else each for each in places]
        places += [list(each) for each in parts if parts[1:] and len(meaningful(each)) <= 2]
        for place in places:
            if found := named([word for word in place if word not in PRONOUNS], speakers):
                return found
    return None


def _listening(situation: Situation) -> Nameable | None:
    """Whoever was last spoken to, or else the only one here who could be."""
    speakers = [each for each in _speakers(situation) if Tag.SPEAKS in each.traits]
    last = next((each for each in speakers if each.id == situation.spoken_to), None)
    talking = next((each for each in speakers if each.name == situation.talking), None)
    stall = named(tokens(situation.stage.adventure.browsing), speakers)
    strangers = [each for each in speakers if each.kind is EntityKind.PERSON] or speakers
    return stall or last or talking or (strangers[0] if len(strangers) == 1 else None)


def can_be_heard(situation: Situation) -> bool:
    listeners = (each for each in _speakers(situation) if Tag.SPEAKS in each.traits)
    return not (situation.fighting or situation.closed) and any(listeners)


def _intents(words: Sequence[str]) -> list[tuple[str, int]]:
    """What the words may be about, each with where its phrase starts. The longest comes first."""
    found = [
        (-sum(word != "_" for word in phrase), at, name)
        for at in range(len(words))
        for phrase, name in phrase_lists.starting("speech", words[at:])
    ]
    return [(name, at) for _, at, name in sorted(found)]


def has_a_matter(said: Sequence[Sentence]) -> bool:
    """Whether the line has the words of something that people are commonly asked."""
    return any(name in list(Matter) for name, _ in _intents(all_words(said)))


def request(said: Sequence[Sentence], situation: Situation) -> Reading | None:
    """The line as a request of somebody here, if it plainly is one."""
    words, speakers = all_words(said), _speakers(situation)
    if situation.fighting or situation.closed or not speakers:
        return None
    for intent, at in _intents(words):
        before = set(words[max(0, at - 3) : at])
        acts = at < 4 and not (said[0].asks or before & {"you", "to", "not", "never"} - {"to"})
        if intent not in (*Request, "show", "borrow") or (intent in _DOING and not acts):
            continue
        if before & {"not", "never"} and intent != Request.HAGGLE:
            continue
        meant = mentions(["the", *words], situation).here
        who = _named_outright(said, situation) or next((e for e in meant if e.alive), None)
        aimed = who or (
            not _DOING.count(intent) or intent in ("give", "show") or PRONOUNS & set(words)
        )
        if aimed and (who := who or _listening(situation) or _dealer(intent, situation)):
            things = [each for each in meant if not each.alive]
            if found := _request(intent, who, things, said, situation):
                return found
    return None


def _dealer(intent: str, situation: Situation) -> Entity | None:
    """Whom a bare `haggle` is with: the patron, or else the first who is here."""
    if intent != Request.HAGGLE:
        return None
    people = [each for each in _speakers(situation) if each.kind is EntityKind.PERSON]
    return next(
        (e for e in people if e.name == company.patron(situation.stage)), next(iter(people), None)
    )


def _request(
    intent: str,
    who: Entity,
    things: Sequence[Entity],
    said: Sequence[Sentence],
    situation: Situation,
) -> Reading | None:
    words, stage = all_words(said), situation.stage
    carried = [each for each in things if each.kind is EntityKind.ITEM]
    if intent == "show":
        return _asking(who, Matter.ABOUT, things[0]) if things else None
    if intent == "borrow":
        good = next(filter(None, map(good_named, words)), "")
        return handling.borrowing(good, who, situation) if good else None
    barring = stage.obstacle and (who.name == stage.obstacle.name or intent != Request.GIVE)
    if (intent == Request.GIVE and not carried) or (barring and intent != Request.DISMISS):
        return None
    weights = cues.approaches_in(words, situation.nouns)
    pressed = [
        each for each in (Approach.THREATEN, Approach.LIE) if weights.get(each, 0) >= cues.SURE
    ]
    approach = {
        Request.ROB: Approach.SNEAK,
        Request.ATTACK: Approach.FORCE,
        Request.GIVE: Approach.BRIBE,
    }.get(Request(intent), next(iter(pressed), Approach.CHARM))
    means = carried[:1] if intent == Request.GIVE else []
    text = (
        one_line(" ".join(each.text for each in said))[:LONGEST_PROMISE]
        if intent == Request.PROMISE
        else ""
    )
    action = Action(
        ActionKind.PLAN, who.id, intent, tuple(e.id for e in means), approach, text=text
    )
    command = " ".join(
        [
            intent,
            *(["with"] if intent == Request.HAGGLE else []),
            who.name,
            *(e.name for e in means),
        ]
    )
    with understood_as(command):
        proposing.rule(stage, action)
    return Reading(action, command)


def is_addressed(said: Sequence[Sentence], situation: Situation) -> bool:
    """Whether the line is plainly said to somebody here, and is no question for the oracle."""
    if situation.fighting or situation.closed or not said:
        return False
    first, book = said[0], vocabulary()
    saying = any(_SAYING.intersection(book.forms(word)) for word in first.words[:3])
    voiced = saying or any(each.spoken or each.to_you for each in said)
    in_talk = situation.talking or situation.spoken_to
    asks = any(each.asks or each.text.endswith("?") for each in said)
    return bool(
        _named_outright(said, situation)
        or (_listening(situation) and (voiced or (in_talk and asks)))
        or (saying and can_be_heard(situation))
    )


def read(said: Sequence[Sentence], situation: Situation) -> Reading:
    """The line as said to whoever it is put to."""
    outright, words = _named_outright(said, situation), all_words(said)
    if who := outright or _listening(situation):
        return _to(who, said, situation)
    others = [each for each in _speakers(situation) if Tag.SPEAKS in each.traits]
    if not others:
        raise Refusal(say("people.nobody"))
    if situation.in_town and "around" in words:
        return _to(others[0], said, situation)
    raise AskBack(say("people.who_to"), [_to(each, said, situation) for each in others[:5]], "ask")


def greeting(words: Sequence[str], situation: Situation) -> Reading:
    who = situation.entity(words)
    if who is None or not who.alive:
        return Reading(Action(ActionKind.COLOUR, option="speak"), say("parser.colour"))
    return _asking(who, Matter.GREETING)


def _to(who: Entity, said: Sequence[Sentence], situation: Situation) -> Reading:
    words = all_words(said)
    asking = [each for each in said if each.asks or each.text.endswith("?")]
    is_a_question = bool(asking) or not {"ask", "about", "tell", *WH}.isdisjoint(words[:4])
    matters = [Matter(name) for name, _ in _intents(words) if name in list(Matter)]
    if not (is_a_question and matters) and (swaying := _swaying(who, said, situation)):
        return swaying
    if is_a_question:  # "Hello, who are you?" wants an answer, and no greeting
        matters.sort(key=lambda each: each in (Matter.GREETING, Matter.THANKS))
    matter = next(iter(matters), Matter.ABOUT if is_a_question else Matter.REMARK)
    subject, name = _subject(who, words, situation), _name_in(asking or said, who)
    small_talk = matter in (Matter.GREETING, Matter.THANKS, Matter.NEWS, Matter.ADVICE, Matter.JOB)
    if (
        small_talk
        and is_a_question
        and (subject or (name and name != name.lower()))
        and not (matter is Matter.JOB and subject and subject.kind is EntityKind.PLACE)
    ):
        matter = Matter.ABOUT
    if matter is Matter.ABOUT and not (subject or name) and any(each.to_you for each in said):
        matter = Matter.SELF
    if matter is not Matter.ABOUT and matter not in _OF_A_NAME:
        return _asking(who, matter)
    if (
        subject
        and name
        and named(tokens(name), nameable([subject])) is None
        and name != name.lower()
    ):
        subject = None  # it asks after somebody else by name
    pronoun = next((_AS_OBJECT[word] for word in words if word in _AS_OBJECT), "")
    unknown = (
        name
        if matter is Matter.ABOUT or name != name.lower() or name.startswith(("my ", "your "))
        else ""
    )
    return _asking(
        who,
        matter,
        subject,
        "" if subject else unknown or (pronoun if matter is Matter.LOOKS else ""),
    )


def _swaying(who: Entity, said: Sequence[Sentence], situation: Situation) -> Reading | None:
    """The line as a threat, a lie, a bribe or flattery, if its words plainly say so."""
    plan = reading.sketch(all_words(said), situation)
    weights = {
        each: plan.weights[each] for each in SOCIAL if plan.weights.get(each, 0) >= cues.SURE
    }
    if not weights or who.kind is EntityKind.ALLY or situation.stage.challenge:
        return None
    means = tuple(each for each in (plan.target, *plan.means) if each and not each.alive)
    try:
        return reading.ruled(
            replace(plan, weights=weights, target=who, means=means, absent=()), situation
        )
    except NothingAtStake:
        return None


def _subject(who: Entity, words: Sequence[str], situation: Situation) -> Entity | None:
    """The name that is asked about, if the heroes know it. A word after "about" counts first."""
    book = vocabulary()
    known = nameable([each for each in subjects.known(situation.stage) if each.id != who.id])
    own = nameable([who])[0].words
    telling = [
        w
        for w in meaningful(words)
        if w not in {*PRONOUNS, *own, *WH, *_SAYING} and not book.is_a(w, "IDLE")
    ]
    about = (
        [word for word in words[words.index("about") :] if word in telling]
        if "about" in words
        else []
    )
    by_name = [replace(each, aka="") for each in known]
    found = (
        named(about, by_name)
        or named(about, known)
        or named(telling, by_name)
        or named(telling, known)
    )
    here = {"here", "place"} & set(words) and not WH.isdisjoint(words[:3]) and "this" in words
    scene = (each for each in known if each.id == f"place:{situation.stage.adventure.scene}")
    it = situation.in_mind if {"it", "this", "that"} & set(words) and not telling[1:] else None
    return (
        found or (next(scene, None) if here else None) or (it if it and it.id != who.id else None)
    )


def _name_in(said: Sequence[Sentence], who: Entity) -> str:
    """The name that a question has in it, as the person would say it back."""
    for sentence in said:
        if found := _NAMED.match(sentence.text.replace("\u2019", "'")):
            words = _TAIL.sub("", found["called"] or found["name"]).split()[:5]
            name = " ".join(_THEIR_VOICE.get(word.lower(), word) for word in words)
            if (
                set(meaningful(tokens(name)))
                - PRONOUNS
                - WH
                - set(tokens(who.name))
                - {"anything", "much"}
            ):
                return name[:LONGEST_NAME]
    return ""


def _asking(who: Entity, matter: Matter, subject: Entity | None = None, name: str = "") -> Reading:
    means = (subject.id,) if subject else ()
    command = _COMMANDS[matter].format(
        who=who.name,
        about=subject.name if subject else name or ("that" if matter is Matter.ABOUT else ""),
    )
    return Reading(Action(ActionKind.ASK, who.id, matter, means, text=name), command.strip())
