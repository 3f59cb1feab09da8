"""Foes who were taken alive: holding them, parting with them, and what they remember. HOUSE."""

from collections.abc import Sequence
from functools import partial

from solo_gm.core.actions import Action, ActionKind
from solo_gm.core.entities import Entity
from solo_gm.core.events import Turn
from solo_gm.core.offers import Offer, Shown
from solo_gm.core.questions import Blocked, Question
from solo_gm.core.streams import Stream
from solo_gm.core.text import bare, capital, in_a_sentence
from solo_gm.core.words import words_of
from solo_gm.datafiles.messages import say
from solo_gm.engine import entities
from solo_gm.engine.people.events import PrisonerNamed, PrisonersParted, PrisonersTaken
from solo_gm.engine.people.model import Prisoner, Request
from solo_gm.engine.stage import Stage
from solo_gm.engine.world import jobs, memory
from solo_gm.scenario.model import Fight, Memory, Outcome
from solo_gm.scenario.tags import Tag

REMEMBERS = 3  # of a band's prisoners, one is remembered one time in so many


def is_named(stage: Stage, foe: Entity) -> bool:
    """Whether the adventure gives the foe a name of its own."""
    return foe.name in stage.scenario.person_ids or not foe.name.islower()


def speaks(foe: Entity) -> bool:
    return Tag.SPEAKS in foe.traits and Tag.MINDLESS not in foe.traits


def note_spared(stage: Stage, spared: Sequence[Entity]) -> list[Prisoner]:
    """Marks the foes as spared, and returns those of them who could be questioned."""
    found = []
    for foe in (entities.as_met(stage, each) for each in spared):
        who = stage.scenario.id_of(foe.name)
        traits = [each for each in Tag if each in foe.traits - {Tag.MANY}]
        stage.first_time(f"spared/{who}")
        if speaks(foe):
            found.append(Prisoner(who, foe.name, foe.aka, traits, is_named(stage, foe)))
    return found


def _was_spared(stage: Stage, name: str) -> bool:
    return stage.is_done(f"spared/{stage.scenario.id_of(name)}")


def _is_claimed(stage: Stage, name: str) -> bool:
    """Whether the story settles their fate: an ending remembers them, or they are the nemesis."""
    fated = (each.who for end in stage.scenario.endings.values() for each in end.remember)
    return name in fated or stage.scenario.id_of(name) == stage.game.world.nemesis


def victory(
    stage: Stage, fight: Fight, spared: list[Prisoner], killed: bool
) -> tuple[Outcome, list[Prisoner]]:
    """The fight's `won` as it applies after any mercy, and whom it leaves in the heroes' hands."""
    reprieved = [
        each
        for each in fight.won.remember
        if each.kind == "gone" and _was_spared(stage, each.who) and not _is_claimed(stage, each.who)
    ]
    merciful = _was_spared(stage, str(fight.leader.get("name"))) if fight.leader else not killed
    if merciful and fight.spared:
        text = fight.spared
    elif reprieved:
        text = ""  # it would tell of their end
    else:
        text = fight.won.text
        spared = [each for each in spared if not _is_disposed_of(each, text)]
    remember = [each for each in fight.won.remember if each not in reprieved]
    return fight.won.model_copy(update={"text": text, "remember": remember}), spared


def _is_disposed_of(who: Prisoner, text: str) -> bool:
    """Whether the text names them, and so has its own idea of what becomes of them."""
    return who.named and not set(words_of(who.name)).isdisjoint(words_of(text))


def hold(stage: Stage, taken: list[Prisoner], moving_on: bool) -> None:
    """Keeps them in the scene. If the story moves straight on, they are let go."""
    held = stage.adventure.dealings.prisoners
    taken = [each for each in taken if each.id not in {other.id for other in held}]
    held += taken
    if moving_on:
        _part(stage, taken, freed=True)
    elif taken:
        stage.turn.log(PrisonersTaken([each.name for each in taken], len(taken)))


def question(stage: Stage) -> Question:
    """The offers to let the prisoners go: together, or one by one."""
    held = stage.adventure.dealings.prisoners
    free = [each for each in held if not _is_claimed(stage, each.name)]
    blocked = [
        Blocked("free", bare(each.name), say("parley.claimed", who=capital(each.name)))
        for each in held
        if each not in free
    ]

    def offer(going: list[Prisoner], target: str, noun: str, shown: Shown) -> Offer:
        act = partial(_release, stage, going)
        aka = " ".join(["prisoner captive", *(bare(each.name) for each in going if going[1:])])
        action = Action(ActionKind.SPARE, target, "release")
        return Offer(action, act, "free", noun, note=say("parley.free_note"), aka=aka, shown=shown)

    one_by_one = Shown.NOWHERE if free[1:] else Shown.MENU
    offers = [offer([each], each.id, bare(each.name), one_by_one) for each in free]
    together = [offer(free, "", "the prisoners", Shown.MENU)] if free[1:] else []
    for noun in ("the prisoners", *(bare(each.name) for each in held)) if held else ():
        blocked.append(Blocked("tie", f"up {noun}", say("parley.held_already")))
        blocked.append(Blocked("leave", noun, say("parley.just_go")))
    return Question(together + offers, blocked=blocked)


def _release(stage: Stage, going: list[Prisoner], turn: Turn) -> None:
    _part(stage, going, freed=True)


def leave(stage: Stage) -> None:
    """Parts with any who are still held, as the heroes leave the scene or the adventure ends."""
    if stage.rules.heroes.living(stage.game.party):
        _part(stage, list(stage.adventure.dealings.prisoners), freed=False)
    stage.adventure.dealings.prisoners.clear()


def _part(stage: Stage, going: list[Prisoner], freed: bool) -> None:
    dealings, world = stage.adventure.dealings, stage.game.world
    dealings.prisoners = [each for each in dealings.prisoners if each not in going]
    if not (going := [each for each in going if not _is_claimed(stage, each.name)]):
        return
    stage.turn.log(PrisonersParted([each.name for each in going], len(going), freed))
    band = [each for each in going if not each.named]
    for who in going:
        wronged = stage.is_done(f"insulted/{who.id}") or stage.is_done(
            f"requests/{Request.ROB}/{who.id}"
        )
        if who.named:
            _remember(stage, who.name, freed and not wronged)
        elif who is band[0] and _stands_out(stage):
            name = jobs.new_person(stage).name
            stage.turn.log(PrisonerNamed(who.name, name, freed and not wronged))
            _remember(stage, name, freed and not wronged)
    for who in band:
        # The next of their kind is somebody else, and starts afresh.
        stage.adventure.done = [key for key in stage.adventure.done if who.id not in key.split("/")]
        if not world.memory_of(who.id):
            world.people.pop(who.id, None)


def _stands_out(stage: Stage) -> bool:
    """Whether one of a band is to be remembered. There is one chance of it in a scene."""
    if not (stage.first_time(stage.key("prisoners")) and stage.newest_pieces().lore.family):
        return False
    return stage.turn.streams.die(REMEMBERS, Stream.ORACLE) == 1


def _remember(stage: Stage, name: str, fondly: bool) -> None:
    place = in_a_sentence(stage.scene.name)
    if fondly:
        kept = Memory(kind="friend", who=name, text=say("parley.did_free", who=name, place=place))
    else:
        kept = Memory(kind="grudge", who=name, text=say("parley.did_leave", who=name, place=place))
    memory.remember(stage, [kept])
