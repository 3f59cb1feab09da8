"""Leaving a scene: by one exit, or all the way to a place that is known."""

from collections import deque
from functools import partial

from solo_gm.core.actions import Action, ActionKind
from solo_gm.core.entities import place_id
from solo_gm.core.events import Turn
from solo_gm.core.offers import Heading, Offer, Shown
from solo_gm.core.questions import Blocked, Question
from solo_gm.core.text import counted, in_a_sentence
from solo_gm.datafiles.messages import say
from solo_gm.engine.adventure import outcomes
from solo_gm.engine.stage import Stage
from solo_gm.engine.state import Next
from solo_gm.scenario.model import Exit


def question(stage: Stage, only_back: bool = False) -> Question:
    adventure = stage.adventure
    offers: list[Offer] = []
    shut = [way for way in stage.scene.exits if way.refusal and not stage.holds(way.when)]
    blocked = [Blocked("go", f"{way.way} {way.aka}", stage.filled(way.refusal)) for way in shut]
    for at, way in sorted(
        stage.present(stage.scene.exits), key=lambda p: p[1].to in adventure.seen
    ):
        back, name = way.to == adventure.came_from, stage.scenario.scenes[way.to].name
        if only_back and not back:
            blocked.append(Blocked("go", f"{way.way} {way.aka} {name}", say("engine.in_the_way")))
            continue
        notes = [
            "" if way.to in adventure.seen else way.hint,
            way.sign,
            say("engine.foes_wait") if way.to in adventure.lurking else "",
        ]
        seen = Heading.BACK if back else Heading.KNOWN
        offers.append(
            Offer(
                Action(ActionKind.GO, place_id(way.to), str(at)),
                partial(_go, stage, way),
                "go",
                way.way,
                time=_time_for(stage, [way]),
                heading=seen if way.to in adventure.seen else Heading.NEW,
                note="; ".join(filter(None, notes)),
                aka=f"{way.aka} {name}",
            )
        )
    return Question(offers + _journeys(stage, only_back), blocked=blocked)


def _journeys(stage: Stage, only_back: bool) -> list[Offer]:
    """The offers to go several moves to a known place.

    From the wayside, the key scenes are on the menu. Any other can be typed.
    """
    offers = []
    scenes = stage.scenario.scenes
    for key, path in [pair for pair in _paths(stage).items() if len(pair[1]) > 1]:
        if only_back and path[0].to != stage.adventure.came_from:
            continue
        listed = scenes[path[0].to].wayside and not scenes[key].wayside and not only_back
        offers.append(
            Offer(
                Action(ActionKind.GO, place_id(key)),
                partial(_set_off, stage, path),
                "go",
                f"all the way to {in_a_sentence(scenes[key].name)}",
                time=_time_for(stage, path),
                heading=Heading.JOURNEY,
                note=counted(len(path), "move"),
                shown=Shown.MENU if listed else Shown.NOWHERE,
                aka=f"{path[-1].way.partition('the ')[2]} {path[-1].aka}",
            )
        )
    return offers


def _paths(stage: Stage) -> dict[str, list[Exit]]:
    """The fewest moves to each place seen, through places seen and clear of foes."""
    adventure, scenes = stage.adventure, stage.scenario.scenes
    paths: dict[str, list[Exit]] = {adventure.scene: []}
    frontier = deque([adventure.scene])
    while frontier:
        here = frontier.popleft()
        for _, way in stage.present(scenes[here].exits):
            if way.to in adventure.seen and way.to not in {*paths, *adventure.lurking}:
                paths[way.to] = [*paths[here], way]
                frontier.append(way.to)
    return paths


def _time_for(stage: Stage, path: list[Exit]) -> int:
    moves = stage.adventure.moves + len(path)
    return sum(way.time for way in path) + moves // stage.scenario.clock.pace


def _go(stage: Stage, way: Exit, turn: Turn) -> None:
    adventure = stage.adventure
    stage.tell(way.text)
    outcomes.advance_clock(stage, _time_for(stage, [way]), "moving")
    adventure.moves = (adventure.moves + 1) % stage.scenario.clock.pace
    adventure.agenda.append((Next.GO, way.to))


def _set_off(stage: Stage, path: list[Exit], turn: Turn) -> None:
    stage.adventure.bound_for = path[-1].to
    _go(stage, path[0], turn)


def walk_on(stage: Stage) -> bool:
    """Takes the next step of a journey, unless a challenge or a talk has ended it."""
    adventure = stage.adventure
    free = adventure.bound_for and adventure.facing is None and adventure.talking is None
    path = _paths(stage).get(adventure.bound_for) if free else None
    if path:
        _go(stage, path[0], stage.turn)
    else:
        adventure.bound_for = ""
    return bool(path)
