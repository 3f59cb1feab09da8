"""Saying something to a person. It costs nothing, and they answer from what they know."""

from dataclasses import replace
from itertools import islice

from solo_gm.core.actions import Action, ActionKind
from solo_gm.core.entities import Entity, EntityKind
from solo_gm.core.errors import Refusal
from solo_gm.core.events import Event
from solo_gm.core.words import words_of
from solo_gm.datafiles.messages import say
from solo_gm.engine import entities
from solo_gm.engine.adventure import deeds
from solo_gm.engine.companions import answers, roster
from solo_gm.engine.events import Told
from solo_gm.engine.people import attitudes, company, knowledge, subjects, talk
from solo_gm.engine.people.events import Answered
from solo_gm.engine.people.model import Matter
from solo_gm.engine.people.persona import persona_of
from solo_gm.engine.stage import Stage
from solo_gm.scenario.model import Deed
from solo_gm.scenario.obstacles import moves_the_plot
from solo_gm.scenario.tags import Tag

_IN_PASSING = (Matter.THANKS, Matter.APOLOGY)  # these open no talk
_ONLY_A_REPLY = (*_IN_PASSING, Matter.GREETING, Matter.INSULT, Matter.REMARK, Matter.PERSONAL)
_OF_A_NAME = (Matter.ABOUT, Matter.LOOKS, Matter.WAY, Matter.DANGER, Matter.USE)


def ask(stage: Stage, action: Action) -> None:
    """The action's means may be a subject. Otherwise its text is a name that nobody knows."""
    who, matter = entities.to_hand(stage, action.target), Matter(action.option)
    subject = next((each for each in subjects.known(stage) if each.id in action.means), None)
    if not who.alive or (action.means and subject is None):
        raise Refusal(say("things.not_here"))
    greeted = matter not in _IN_PASSING and _open_the_talk(stage, who)
    persona, about = persona_of(stage, who), subject.name if subject else action.text

    def reply(how: str, knew: bool = False) -> None:
        manner, many = persona.manner, persona.many
        stage.turn.log(Answered(who.name, about, knew, manner, how, who.attitude, many))

    companion = roster.find(stage, who.id)
    if companion and not companion.member.can_speak:
        stage.turn.log(
            companion.says("condition", companion.member.condition, companion.member.scores)
        )
    elif Tag.SPEAKS not in who.traits:
        reply("mute")
    elif matter in _ONLY_A_REPLY:
        if not (greeted and matter is Matter.GREETING):
            reply(matter)
        if companion and matter is Matter.GREETING:
            stage.turn.log(companion.says("listens"))
        if matter is Matter.INSULT and stage.first_time(f"insulted/{who.person or who.id}"):
            attitudes.shift(stage, who, -1)
    elif matter in _OF_A_NAME and (topic := _topic_on(stage, who, about)):
        reply("topic", knew=True)
        deeds.carry_out(stage, topic, ())
    elif who.attitude <= -attitudes.WARMEST and not attitudes.is_cowed(stage, who):
        reply("refuses")
    elif companion and not action.text and (own := answers.answer(companion, matter)):
        reply("topic", knew=True)
        stage.turn.events += own
    else:
        frank = who.attitude > 0 or attitudes.is_cowed(stage, who) or who.kind is EntityKind.ALLY
        asked = knowledge.Asked(stage, who, persona, subject, frank)
        unheard_of = bool(action.text) and subject is None
        known = [] if unheard_of else knowledge.recall(asked, matter)
        again = [] if known else _said_before(stage, who, about)
        reply("tells" if known else "again" if again else "unknown", bool(known or again))
        stage.turn.events += known or again or _referral(asked, matter, about)


def _open_the_talk(stage: Stage, who: Entity) -> bool:
    """Turns to one of the scene's people. True if they have just been greeted."""
    place = talk.place_of(stage, who.id)
    if place is None or place == stage.adventure.talking or not stage.allows(ActionKind.TALK):
        return False
    talk.hail(stage, place, again=False)
    return bool(stage.turn.events)


def _mentions(text: str, about: str) -> bool:
    """Whether the text has the name's last word, which is what it is known by."""
    return bool(words_of(about)) and words_of(about)[-1] in words_of(text)


def _is_free(deed: Deed) -> bool:
    """Whether a topic is only talk, so that a question may lead to it unasked."""
    costs = deed.test or deed.price or deed.lose or deed.time or deed.take or deed.drop
    leads_on = moves_the_plot(deed.model_copy(update={"set": []}))
    return deed.command[0] == "talk" and not (costs or leads_on or deed.spell)


def _topic_on(stage: Stage, who: Entity, about: str) -> deeds.OpenDeed | None:
    """The open topic of theirs that is about the name, or else that has it in its answer."""
    free = [each for each in talk.topics_of(stage, who.id) if _is_free(each.deed)]
    named = [each for each in free if _mentions(f"{each.deed.do} {each.deed.aka}", about)]
    return next(iter(named + [each for each in free if _mentions(each.deed.text, about)]), None)


def _said_before(stage: Stage, who: Entity, about: str) -> list[Event]:
    """What they have already said of it, in the adventure's own words."""
    if (place := talk.place_of(stage, who.id)) is None:
        return []
    said = [
        topic
        for at, topic in enumerate(stage.scene.people[place].topics)
        if stage.is_done(stage.key("people", place, at)) and _is_free(topic)
    ]
    found = (each for each in said if _mentions(f"{each.do} {each.aka} {each.text}", about))
    return [Told(stage.filled(each.text.strip())) for each in islice(found, 1)]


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
