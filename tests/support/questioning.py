"""Asking every person about every name, and looking for what no answer may do."""

from dataclasses import replace

from solo_gm.campaign.position import Position
from solo_gm.commands import views
from solo_gm.core.actions import Action, ActionKind
from solo_gm.core.entities import EntityKind
from solo_gm.core.streams import Streams
from solo_gm.engine import entities
from solo_gm.engine.people import subjects
from solo_gm.engine.people.model import Matter
from solo_gm.narration.lines import Kind
from solo_gm.narration.menus import question_lines
from solo_gm.parser.readings import Reading
from solo_gm.simulation.players import careful

MOST_TURNS = 400


def questions(now, who):
    for subject in subjects.known(now.stage):
        yield Action(ActionKind.ASK, who.id, Matter.ABOUT, (subject.id,))
    yield from (Action(ActionKind.ASK, who.id, matter) for matter in Matter)


def faults(before, entry, seen):
    """How an answer names what has not been released, or contradicts the state."""
    stage, world = before.stage, before.game.world
    scenario, adventure = stage.scenario, stage.adventure
    told = [each for each in entry.events if each["type"] == "fact_told"]
    said = " ".join(f"{each['about']} {each['detail']} {each['other']}" for each in told)
    names = [*scenario.cast, *(each.name for each in scenario.items.values())]
    names += [scene.name for key, scene in scenario.scenes.items() if key not in adventure.seen]
    for name in names:
        if name in said and name.casefold().removeprefix("the ") not in seen.casefold():
            yield f"names {name}, in {told}"
    gone = {each.name for each in world.gone}
    for each in (each for each in entry.events if each["type"] == "answered"):
        if each["who"] in gone:
            yield f"{each['who']} is dead"
    for each in told:
        if (each["kind"] == "gone") != (each["about"] in gone) and each["kind"] != "try_town":
            yield f"{each['kind']} of {each['about']}"
        if each["kind"] == "referral" and each["other"] in gone:
            yield f"refers to the dead {each['other']}"
        if each["kind"] in ("way", "safe", "danger"):
            yield from (
                [] if each["detail"] in [w.way for w in stage.scene.exits] else ["no such way"]
            )
    if not any(line.kind is Kind.STORY for line in entry.lines):
        yield "no answer"


def questioned(base, seed):
    """Plays one adventure, and yields each answer of each person met, with its faults."""
    now, entry = Position.opening(replace(base, setup=replace(base.setup, seed=seed)))
    whim, asked, seen = Streams(seed), set(), ""
    for _ in range(MOST_TURNS):
        if now.game.adventure.ending:
            return
        here = entities.here(now.stage)
        shown = [
            line.text for line in (*entry.lines, *question_lines(now.question), *views.quests(now))
        ]
        seen += " ".join([*shown, *(f"{each.name} {each.look}" for each in here)])
        people = [each for each in here if each.kind is EntityKind.PERSON and each.id not in asked]
        for who in [] if now.game.adventure.battle else people:
            asked.add(who.id)
            for action in questions(now, who):
                after, reply = now.after(Reading(action, "ask"))
                now = Position(now.content, now.game, after.decks, now.chronicle)
                text = " ".join(line.text for line in reply.lines if line.kind is Kind.STORY)
                yield text, list(faults(now, reply, seen))
        now, entry = now.after(careful(now.stage, now.question, whim))
