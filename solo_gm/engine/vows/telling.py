"""Drawing and filling the lines of a vow's trail."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TypeVar

from solo_gm.datafiles.messages import say
from solo_gm.engine.events import Told
from solo_gm.engine.stage import Stage
from solo_gm.engine.vows.model import Vow, VowKind, VowTrait
from solo_gm.engine.world.atlas import atlas
from solo_gm.scenario.generator.brief import Figure
from solo_gm.scenario.generator.filling import fill, slots_in
from solo_gm.scenario.generator.pieces import Trail

T = TypeVar("T")
SHORT = 24  # the longest name that goes into a command or a title


def trail_of(stage: Stage, vow: Vow) -> Trail | None:
    """The trail for this kind of vow. None if the rulebook has no adventures for vows."""
    pieces = stage.newest_pieces()
    return pieces.trail(vow.kind) if vow.kind in pieces.vows else None


def cast_of(stage: Stage, vow: Vow) -> dict[str, Figure]:
    """The vow's people, by role. Only somebody who is sought is there in person as its subject."""
    sought = vow.person if vow.kind is VowKind.FIND else ""
    roles = {"subject": sought, "adversary": vow.adversary}
    figures = {role: stage.game.world.people[who].figure() for role, who in roles.items() if who}
    return {role: replace(each, short=short_name(each)) for role, each in figures.items()}


def short_name(who: Figure) -> str:
    name = who.short or who.name
    return name if len(name) <= SHORT else name.split()[-1][:SHORT]


def token_of(vow: Vow) -> str:
    """What can be held in the hand, of whatever is to be recovered."""
    if VowTrait.UNPORTABLE in vow.traits:
        return say("vows.papers_to", subject=vow.subject)
    return vow.subject


def words_of(stage: Stage, vow: Vow) -> dict[str, str]:
    trail = trail_of(stage, vow)
    short = vow.subject if len(vow.subject) <= SHORT or not trail else trail.stand_in
    return {"subject": vow.subject, "subject:short": short, "token": token_of(vow)}


def slots_of(stage: Stage, vow: Vow) -> dict[str, str]:
    slots = words_of(stage, vow)
    for role, figure in cast_of(stage, vow).items():
        slots |= {role: figure.name, f"{role}:short": figure.short}
    if lead := stage.game.world.lead_of(vow):
        slots["country"] = atlas(stage.rules.system).name_of(lead.country)
    return slots


def draw(
    stage: Stage, vow: Vow, name: str, lines: Sequence[T], more: Mapping[str, str]
) -> T | None:
    """One of the least used lines whose slots are all known, filled."""
    slots = slots_of(stage, vow) | dict(more)
    fitting = [str(at) for at, line in enumerate(lines) if slots_in(line) <= slots.keys()]
    if not fitting:
        return None
    at = stage.game.world.draw(stage.turn.streams, f"{vow.kind}/{name}", fitting)
    line: T = fill({"text": lines[int(at)]}, slots)["text"]
    return line


def tell(stage: Stage, vow: Vow, name: str) -> None:
    """Tells a line from the trail's list of that name, if there is anybody alive to hear it."""
    trail = trail_of(stage, vow)
    alive = stage.rules.heroes.living(stage.game.party)
    if trail and alive and (line := draw(stage, vow, name, getattr(trail, name), {})):
        stage.turn.log(Told(stage.filled(line)))
