"""Saying something to a person. It costs nothing, and they answer from what they know."""

import re
from dataclasses import replace

from solo_gm.core.actions import Action, ActionKind
from solo_gm.core.english import stem
from solo_gm.core.entities import Entity, EntityKind
from solo_gm.core.errors import Refusal
from solo_gm.core.events import Event
from solo_gm.core.text import one_line
from solo_gm.core.words import words_of
from solo_gm.datafiles.messages import say
from solo_gm.engine import entities
from solo_gm.engine.adventure import deeds
from solo_gm.engine.companions import answers, roster, stories
from solo_gm.engine.events import Told
from solo_gm.engine.people import attitudes, company, knowledge, subjects, talk
from solo_gm.engine.people.events import Answered, FactTold
from solo_gm.engine.people.model import IN_PASSING, OF_A_NAME, SMALL_TALK, TITLES, Matter
from solo_gm.engine.people.persona import persona_of
from solo_gm.engine.stage import Stage
from solo_gm.engine.world.atlas import atlas
from solo_gm.scenario.model import Deed
from solo_gm.scenario.tags import Tag

_ONLY_A_REPLY = (*SMALL_TALK, Matter.REMARK, Matter.PERSONAL)
_SENTENCE_END = re.compile(r"(?<=[.!?]) (?=[A-Z])")
_FEW_WORDS = 5


def ask(stage: Stage, action: Action) -> None:
    """Has somebody answer what is said to them.

    The action's means may be a subject. Otherwise its text is a name that nobody knows. Its amount
    is the place of the topic that is likeliest to be meant, and its approach a remark's tone.
    """
    who, matter = entities.to_hand(stage, action.target), Matter(action.option)
    subject = next((each for each in subjects.known(stage) if each.id in action.means), None)
    if not who.alive or (action.means and subject is None):
        raise Refusal(say("things.not_here"))
    if matter is Matter.WAY and not subject:
        subject = next(
            (e for e in subjects.heard_of(stage) if _mentions(e.name, action.text)), None
        )
    greeted = matter not in IN_PASSING and _open_the_talk(stage, who)
    persona, about = persona_of(stage, who), subject.name if subject else action.text

    def reply(how: str, knew: bool = False) -> None:
        manner, many = persona.manner, persona.many
        stage.turn.log(Answered(who.name, about, knew, manner, how, who.attitude, many))

    frank = who.attitude > 0 or attitudes.is_cowed(stage, who) or who.kind is EntityKind.ALLY
    asked = knowledge.Asked(stage, who, persona, subject, frank)
    likely = None if action.amount is None else talk.sayable(stage, who.id).get(action.amount)
    companion = roster.find(stage, who.id)
    if companion and not companion.member.can_speak:
        stage.turn.log(
            companion.says("condition", companion.member.condition, companion.member.scores)
        )
    elif Tag.SPEAKS not in who.traits:
        reply("mute")
    elif topic := _topic_for(stage, who, matter, about, likely):
        reply("topic", knew=True)
        deeds.carry_out(stage, topic, ())
    elif matter is Matter.REMARK and not action.approach and (said := _comment(asked)):
        reply("topic", knew=True)
        stage.turn.events += said
    elif matter in _ONLY_A_REPLY and not (matter is Matter.PERSONAL and (likely or about)):
        if not (greeted and matter is Matter.GREETING):
            reply(action.approach or matter)
        if companion and matter is Matter.GREETING:
            stage.turn.log(companion.says("listens"))
        if matter is Matter.INSULT and stage.first_time(f"insulted/{who.person or who.id}"):
            attitudes.shift(stage, who, -1)
    elif who.attitude <= -attitudes.WARMEST and not attitudes.is_cowed(stage, who):
        defiance = knowledge.defiance(asked)
        reply("topic" if defiance else "refuses", bool(defiance))
        stage.turn.events += defiance
    elif companion and (own := _companions_answer(companion, matter, about)):
        reply("topic", knew=True)
        stage.turn.events += own
    else:
        unheard_of = (bool(action.text) and subject is None) or matter is Matter.PERSONAL
        known = [] if unheard_of else knowledge.recall(asked, matter)
        known = known or _on_the_board(asked, about)
        stock = knowledge.is_only_an_opinion(known)
        if stock and (topic := _open_topic(stage, who, likely)):
            reply("topic", knew=True)
            deeds.carry_out(stage, topic, ())
        elif stock and (again := _said_before(stage, who, about, likely)):
            reply("again", knew=True)
            stage.turn.events += again
        elif told := (stock and _kept_back(asked, about)) or known:
            reply("tells", knew=True)
            stage.turn.events += told
        elif matter is Matter.PERSONAL or about.startswith("my "):
            reply(Matter.PERSONAL)  # they can hardly not know
        elif goal := _goal_on(stage, about):
            reply("topic", knew=True)
            stage.turn.events += _of(asked, "no_more", about) + asked.fact("next_step", goal)
        else:
            reply("unknown")
            stage.turn.events += _referral(asked, matter, about)


def _goal_on(stage: Stage, about: str) -> str:
    """The goal that has the name, or the first goal if the job's notice has it."""
    goals = knowledge.goals(stage)
    first = goals[:1] if goals and _mentions(stage.scenario.blurb, about) else []
    return next(iter([each for each in goals if _mentions(each, about)] + first), "")


def _of(asked: knowledge.Asked, kind: str, about: str) -> list[Event]:
    """A fact about a name, which need not be one that the heroes know."""
    return [FactTold(asked.who.name, kind, about, many=asked.persona.many)]


def _kept_back(asked: knowledge.Asked, about: str) -> list[Event]:
    """That they have more to say of the name, if it is in a topic that takes a test."""
    topics = (each.deed for each in talk.topics_of(asked.stage, asked.who.id))
    texts = (f"{e.do} {e.aka} {e.success.text}" for e in topics if e.success)
    return _of(asked, "coy", about) if any(_mentions(each, about) for each in texts) else []


def tell_all(stage: Stage, who: Entity) -> None:
    """Has somebody who is cowed give up each topic that costs nothing, and what lies ahead."""
    if Tag.SPEAKS not in who.traits or who.kind is EntityKind.ALLY:
        return
    for topic in talk.topics_of(stage, who.id):
        if talk.is_free(topic.deed) and topic in talk.topics_of(stage, who.id):
            deeds.carry_out(stage, topic, ())
    asked = knowledge.Asked(stage, who, persona_of(stage, who), None, frank=True)
    stage.turn.events += knowledge.recall(asked, Matter.DANGER)


def _open_topic(stage: Stage, who: Entity, deed: Deed | None) -> deeds.OpenDeed | None:
    return next((each for each in talk.topics_of(stage, who.id) if each.deed is deed), None)


def _topic_for(
    stage: Stage, who: Entity, matter: Matter, about: str, likely: Deed | None
) -> deeds.OpenDeed | None:
    """The open topic that comes before anything that they could work out."""
    if matter in (Matter.REMARK, Matter.PERSONAL):
        return _open_topic(stage, who, likely)
    named = _topic_on(stage, who, about) if matter in OF_A_NAME else None
    return named and (_open_topic(stage, who, likely) or named)


def _comment(asked: knowledge.Asked) -> list[Event]:
    """What they know of the name in a remark, unless they would sooner not say."""
    willing = asked.subject and asked.who.attitude >= 0
    return knowledge.recall(asked, Matter.ABOUT) if willing else []


def own_story(stage: Stage, who: Entity) -> dict[Matter, str]:
    """The words of what they would say of themselves, and of what a companion wants."""
    persona, companion = persona_of(stage, who), roster.find(stage, who.id)
    if not (companion and (story := stories.story_of(companion))):
        return {Matter.SELF: _spoken(persona.intro)}
    past = f"{companion.member.background} {_spoken(story.past)}"
    return {Matter.SELF: past, Matter.WANT: story.trouble.told if story.trouble else persona.want}


def _companions_answer(who: roster.Companion, matter: Matter, about: str) -> list[Event]:
    return _of_their_own(who, about) if about else answers.answer(who, matter)


def _open_the_talk(stage: Stage, who: Entity) -> bool:
    """Turns to one of the scene's people. True if they have just been greeted."""
    place = talk.place_of(stage, who.id)
    if place is None or place == stage.adventure.talking or not stage.allows(ActionKind.TALK):
        return False
    talk.hail(stage, place, again=False)
    return bool(stage.turn.events)


def _mentions(text: str, about: str) -> bool:
    """Whether the text has what the name is known by: its last word, or a person's first name."""
    words, found = words_of(about), {stem(word) for word in words_of(text)}
    first = [word for word in words[:1] if about.istitle() and word not in (*TITLES, "old")]
    capitals = {word.casefold() for word in re.findall(r"\b[A-Z]\w+", text)}
    return bool(words) and (stem(words[-1]) in found or not capitals.isdisjoint(first))


def _topic_on(stage: Stage, who: Entity, about: str) -> deeds.OpenDeed | None:
    """The open topic of theirs that is about the name, or else that has it in its answer."""
    free = [each for each in talk.topics_of(stage, who.id) if talk.is_free(each.deed)]
    named = [each for each in free if _mentions(f"{each.deed.do} {each.deed.aka}", about)]
    return next(iter(named + [each for each in free if _mentions(each.deed.text, about)]), None)


def _said_before(stage: Stage, who: Entity, about: str, likely: Deed | None) -> list[Event]:
    """What they have already said of it, in the adventure's own words."""
    if (place := talk.place_of(stage, who.id)) is None:
        return []
    told = [e for at, e in talk.sayable(stage, who.id).items() if talk.has_told(stage, who.id, at)]
    topics = [each for each in told if _mentions(f"{each.do} {each.aka}", about)]
    if topic := next(iter(topics), likely):
        return [Told(stage.filled(_spoken(topic.text)))]
    speeches = [each.text for each in told]
    if stage.is_done(stage.key("people", place)) and not stage.turn.events:
        speeches.append(stage.scene.people[place].greeting)
    parts = (_part_on(_spoken(stage.filled(each)), about) for each in speeches)
    return [Told(part)] if (part := next(filter(None, parts), "")) else []


def _part_on(speech: str, about: str) -> str:
    """The sentence of a speech that has the name, and the next too if it is very short."""
    quote = '"' if speech.startswith('"') else ""
    sentences = _SENTENCE_END.split(one_line(speech).strip('"'))
    for at, each in enumerate(sentences):
        if _mentions(each, about):
            short = len(each.split()) < _FEW_WORDS
            return quote + " ".join(sentences[at : at + 1 + short]) + quote
    return ""


def _spoken(text: str) -> str:
    """A passage's speech alone, since what was done beside it is not done twice."""
    speech = " ".join(re.findall(r'"([^"]+)"', re.sub(r',("[^"]*\. +")', r".\1", text))).strip()
    return '"' + re.sub(",$", ".", speech) + '"' if speech else text.strip()


def _on_the_board(asked: knowledge.Asked, about: str) -> list[Event]:
    """The posted job whose notice has the name."""
    stage, world = asked.stage, asked.stage.game.world
    lands, leads = atlas(stage.rules.system), filter(None, map(world.lead_of, world.open_vows))
    for job in (*leads, *world.jobs) if stage.between_adventures else ():
        if _mentions(f"{job.title} {job.blurb} {lands.name_of(job.country)}", about):
            return asked.fact("work", job.title, job.blurb)
    return []


def _of_their_own(who: roster.Companion, about: str) -> list[Event]:
    """A companion's past or trouble, if the name is part of it."""
    story, world = stories.story_of(who), who.stage.game.world
    villain = world.people.get(who.bond.villain)
    trouble = (
        f"{story.trouble.told} {villain.name if villain else ''}" if story and story.trouble else ""
    )
    if _mentions(trouble, about):
        return answers.answer(who, Matter.WANT)
    return answers.answer(who, Matter.SELF) if story and _mentions(story.past, about) else []


def _referral(asked: knowledge.Asked, matter: Matter, about: str) -> list[Event]:
    """Who might know better: somebody here who does, or the patron, or else the town."""
    stage, who, patron = asked.stage, asked.who, company.patron(asked.stage)
    for other in entities.here(stage):
        if other.kind is EntityKind.PERSON and Tag.SPEAKS in other.traits and other.id != who.id:
            named = asked.subject or not about
            knows = named and knowledge.recall(replace(asked, who=other, frank=True), matter)
            if knows or _topic_on(stage, other, about):
                return asked.fact("referral", other=other.name)
    gone = any(each.name == patron for each in stage.game.world.gone)
    if matter in (Matter.JOB, Matter.PAY) and patron not in ("", who.name) and not gone:
        return asked.fact("referral", other=patron)
    elsewhere = about and not stage.between_adventures
    return asked.fact("try_town", other=stage.rules.town) if elsewhere else []
