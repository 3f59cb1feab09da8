"""The ways out of town, and what an outing adds to a scene's menu."""

from dataclasses import replace
from functools import partial

from solo_gm.core.actions import Action, ActionKind
from solo_gm.core.entities import place_id
from solo_gm.core.events import Turn
from solo_gm.core.offers import Offer
from solo_gm.core.questions import Form, Question, Submenu
from solo_gm.core.text import slug
from solo_gm.datafiles.messages import say
from solo_gm.engine.improvise import ruling_menu
from solo_gm.engine.open_table import scenes
from solo_gm.engine.outings import calls, ending, trips
from solo_gm.engine.stage import Stage
from solo_gm.engine.state import Outing


def in_town(stage: Stage) -> Question:
    if not (offers := trips.from_town(stage)):
        return Question([])
    name, note = say("world.signpost"), say("world.signpost_note")
    # Until the signpost is in view, "climb a tree" must not be taken for a trip to a wood.
    unseen = stage.adventure.browsing != slug(name)
    offers = [replace(each, irreversible=unseen) for each in offers + calls.from_town(stage)]
    signpost = Submenu(name, offers, None, note, "roam travel", "read")
    return Question([], submenus=[signpost], forms=[_frame(stage, say("table.scene_note"))])


def _frame(stage: Stage, note: str) -> Form:
    return Form(ActionKind.FRAME, "scene", lambda a, _: scenes.frame(stage, a), "scene TEXT", note)


def question(stage: Stage) -> Question:
    """The ways to go on from an outing, and to end it."""
    if stage.adventure.outing is Outing.SCENE:
        action = Action(ActionKind.END_SCENE)
        end = Offer(action, lambda _: scenes.end(stage, action), "end", "scene")
        form = _frame(stage, say("table.next_scene_note"))
        if stage.obstacle:
            propose, note = partial(_propose, stage), say("table.plan_note")
            form = Form(ActionKind.PLAN, "plan", propose, "plan", note)
        return Question([end], forms=[form], topic="table")
    action, noun = Action(ActionKind.GO, place_id("town")), f"home to {stage.rules.town}"
    home = Offer(action, partial(_go_home, stage), "go", noun, aka="town return")
    if stage.adventure.outing is Outing.VISIT:
        return Question([*calls.favour(stage), home])
    road = trips.along_the_road(stage)
    return Question([*road.offers, home], blocked=road.blocked)


def _go_home(stage: Stage, turn: Turn) -> None:
    ending.finish(stage, ending.HOME)


def _propose(stage: Stage, action: Action, turn: Turn) -> None:
    ruling_menu.propose(stage, action)
