"""Guessing that a line is said to a person: as a question, a remark, a request or to sway them."""

from collections.abc import Iterator
from functools import partial
from itertools import dropwhile

from solo_gm.core.actions import ActionKind
from solo_gm.core.entities import EntityKind
from solo_gm.core.errors import Refusal
from solo_gm.core.text import excerpt
from solo_gm.core.words import meaningful
from solo_gm.datafiles.messages import say
from solo_gm.engine.improvise import proposing
from solo_gm.engine.people import attitudes, company
from solo_gm.engine.people.model import Matter, Request
from solo_gm.parser.line import TypedLine
from solo_gm.parser.match import paraphrases
from solo_gm.parser.match.evidence import SOME
from solo_gm.parser.names import Nameable
from solo_gm.parser.readings import NotUnderstood, Reading
from solo_gm.parser.situation import PRONOUNS
from solo_gm.parser.speech import listeners, matters, requests, sayings
from solo_gm.parser.weighing import NEVER, TO_ANSWER, TO_SAY, TO_SHOW, Clues, Guess
from solo_gm.scenario.tags import Tag

KIND = "speech"


def guesses(line: TypedLine) -> Iterator[Guess]:
    said, situation = line.said, line.situation
    if situation.closed and not situation.fighting:
        return
    if listeners.is_for_the_oracle(said, situation):
        return
    named = listeners.named_outright(said, situation)
    if line.unanswering and not named:
        name, choices = line.unanswering.casefold(), situation.candidates
        plain = bool(line.questions) and not any(name in each.wording.words for each in choices)
        yield Guess((KIND,), {}, partial(_no_answer, line), TO_SHOW, plain=plain)
        return
    who = named or _listener(line)
    if request := None if _is_a_deed(line) else requests.guess(line):
        whom, name, read = request
        clues = {**_clues(whom, line), "named": whom is named, f"to {name}": True}
        sworn = name == Request.ATTACK and company.is_a_sworn_enemy(situation.stage, whom)
        outright = name == "borrow" and {"lend", "borrow"} & {*line.words} and line.plan.absent
        plain = sworn or bool(outright) or _is_plain(whom, line)
        yield Guess((KIND, "request"), clues, read, TO_SHOW, plain=plain)
    if who is None or (situation.fighting and who.kind is not EntityKind.ALLY):
        return
    clues = {**_clues(who, line), "named": bool(named)}
    plain = not request and _is_plain(who, line)
    asking = said[-1].asks or (line.words[0] == "ask" and line.clues["has a matter"])
    asking = line.only_asks or (asking and not line.clues["has a request"])
    sway = None if asking else requests.swaying(who, line)
    if sway:
        yield Guess((KIND, "sway"), clues, sway, TO_SHOW, plain=plain)
    rivalled = _has_a_choices_words(who, line)
    opens = not (sway or request or rivalled) and _opens_a_talk(who, line)
    personal = said[-1].asks and said[-1].to_you and not sayings.best(who, line)
    chats = not request and _is_only_chat(who, line)
    for reading, more in matters.readings(who, line):
        kind = "remark" if reading.action.option == Matter.REMARK else "matter"
        inapt = more.get("beside the point") or (kind == "remark" and any(e.asks for e in said))
        first = plain and not sway and bool(more.get("first"))
        first |= reading.action.option == Matter.APOLOGY and _only_apologises(line)
        first |= bool(more.get("first") and line.called is who and matters.described(line))
        consults = line.called is who and who.kind is EntityKind.ALLY and not situation.fighting
        first |= bool(consults and more.get("first") and reading.action.option == Matter.ADVICE)
        topical = reading.action.amount is not None
        first |= (
            opens and not inapt and (kind == "matter" if said[-1] in line.questions else topical)
        )
        tone = reading.action.approach
        first |= chats and not inapt and tone in matters.IDLE_TONES and not sway
        first |= chats and not (inapt or sway) and kind == "matter" and personal
        inapt = inapt or (kind == "remark" and rivalled and not (topical or line.enquires))
        unnamed = TO_ANSWER if kind == "matter" and line.questions else TO_SAY
        needs = NEVER if inapt else TO_SHOW if line.called is who else unnamed
        more |= {"a choice has its words": rivalled}
        more |= {"has a tone": bool(tone)}
        more |= {"has a topic": topical}
        read = partial(matters.answerable, reading, who, line)
        yield Guess((KIND, kind), clues | more, read, needs, plain=first, only_talk=line.only_asks)


def remark(line: TypedLine) -> Reading:
    """The line as a remark, if there is a talk under way. Otherwise it is not understood."""
    if listeners.in_a_talk(line.situation) and (who := listeners.listening(line.situation)):
        return matters.answerable(matters.reading(who, Matter.REMARK), who, line)
    raise NotUnderstood(say("parser.not_understood", line=excerpt(line.text)))


def _no_answer(line: TypedLine) -> Reading:
    raise Refusal(say("people.no_answer", who=line.unanswering), show_menu=True)


def _only_apologises(line: TypedLine) -> bool:
    """Whether it is one sentence of apology to them, and no deed of the adventure's is that."""
    deeds = (e.wording for e in line.situation.candidates if e.kind is ActionKind.DEED)
    written = any({"apologise", "sorry"} & (e.words | e.aka | e.said | e.leads) for e in deeds)
    more = line.said[1:] or line.departs or line.clues["has a request"]
    return line.said[0].to_you and len(line.said[0].parts) < 3 and not (written or more)


def _is_only_chat(who: Nameable, line: TypedLine) -> bool:
    """Whether it is one sentence to them, with nothing in the way and no bearing on a choice."""
    situation, said = line.situation, line.said
    heard = line.called is who or (listeners.in_a_talk(situation) and not line.called)
    whole = not said[1:] and (line.spoken or "and" not in line.words)
    busy = situation.fighting or situation.stage.challenge or line.clues["asks of the game"]
    whole &= line.spoken or not (line.object and line.main.found and not line.object.alive)
    stays = not line.clues.get("says farewell")
    return heard and whole and stays and not (busy or sayings.bears_on_a_choice(line))


def _opens_a_talk(who: Nameable, line: TypedLine) -> bool:
    """Whether it says something to one who is not yet talked to, and so does more than hail."""
    offers = (offer for each in line.situation.candidates if each.hails for offer in each.offers)
    put = line.said[-1].spoken or listeners.named_outright(line.said, line.situation) is who
    hails = any(offer.action.target == who.id for offer in offers)
    return hails and put and not line.departs and bool(sayings.telling(line.said[-1:], who))


def _has_a_choices_words(who: Nameable, line: TypedLine) -> bool:
    """Whether much of it is in the words of a listed choice that is more than talk."""
    alike = paraphrases.likeness(sayings.telling(line.said, who), line.situation)
    choices = (each for each in alike if each.listed and each.verb != "talk")
    return any(alike[each]["two words"] and alike[each]["covers"] >= SOME for each in choices)


def _is_plain(who: Nameable, line: TypedLine) -> bool:
    """Whether the line starts with what is said or done to them, and no choice has its words."""
    words = list(dropwhile(lambda word: word in ("i", "we", "will"), line.words))
    start = len(line.words) - len(words)
    leads = words[:1] == ["ask"] or any(at == start for _, at in line.intents)
    leads |= line.called is who and bool(line.intents)
    leads |= line.sense in ("talk", "charm", "intimidate", "bluff", "bribe") and not words[3:]
    told = set(meaningful(words)) - who.words - {"ask"}
    offered = any(
        told & (each.wording.words | each.wording.aka | each.wording.kindred | each.wording.said)
        or (each.hails and line.sense == "talk" and who.words.issuperset(line.main.content))
        for each in line.situation.candidates
        if each.offers
        and (words[:1] != ["ask"] or "talk" in each.wording.senses)
        and each.kind in (ActionKind.DEED, ActionKind.TALK, ActionKind.ORDER, ActionKind.LEAVE)
    )
    return leads and not offered and not who.words.isdisjoint(words)


def _is_a_deed(line: TypedLine) -> bool:
    """Whether one of the adventure's deeds has every word of the line. Its own comes first."""
    words = set(meaningful(line.words)) - PRONOUNS
    deeds = (e.wording for e in line.situation.candidates if e.kind is ActionKind.DEED)
    return len(words) > 1 and any(words <= each.words | each.aka | each.said for each in deeds)


def _listener(line: TypedLine) -> Nameable | None:
    """Whoever was last spoken to, or is spoken of, or else has most to say on it."""
    situation = line.situation
    able = listeners.speakers(situation)
    if situation.fighting:
        return next((each for each in situation.entities if each.id == situation.spoken_to), None)
    if line.object in able and line.main.found and not line.questions:
        return line.object
    return listeners.listening(situation) or max(able, key=partial(_fit, line), default=None)


def _fit(line: TypedLine, who: Nameable) -> float:
    saying = sayings.best(who, line)
    return saying.fit if saying else 0


def _clues(who: Nameable, line: TypedLine) -> Clues:
    stage = line.situation.stage
    return {
        "to an ally": who.kind is EntityKind.ALLY,
        "to a beast": Tag.SPEAKS not in who.traits,
        "to the obstacle": proposing.is_the_obstacle(stage, who),
        "to a prisoner": attitudes.is_a_prisoner(stage, who),
        "verb of saying": any(map(listeners.says_so, line.words[:3])),
    }
