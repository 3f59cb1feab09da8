"""Paying a call on somebody whom the heroes know."""

from functools import partial

from solo_gm.core.actions import Action, ActionKind
from solo_gm.core.errors import Refusal
from solo_gm.core.events import Turn
from solo_gm.core.offers import Offer
from solo_gm.core.text import capital
from solo_gm.datafiles.messages import say
from solo_gm.engine.adventure import flow
from solo_gm.engine.improvise import ruling_menu
from solo_gm.engine.open_table import script
from solo_gm.engine.open_table.stock import Tie, stock_for
from solo_gm.engine.outings import ending, starting
from solo_gm.engine.people import requests
from solo_gm.engine.people.model import Request
from solo_gm.engine.stage import Stage
from solo_gm.engine.state import Outing
from solo_gm.engine.world.model import PersonRecord, StoryRole
from solo_gm.scenario.tags import Approach

LISTED = 4  # people, on the menu
PATIENCE = 3  # adventures, before a host has anything more to give


def known(stage: Stage) -> list[PersonRecord]:
    """Those whom the heroes know, who are not of the party, the latest first."""
    world = stage.game.world
    remembered = [each.person for each in reversed(world.memories) if each.person]
    at_sites = [site.person for sites in world.visits.values() for site in sites.values()]
    moved = [each.id for each in world.people.values() if each.attitude]
    ids = dict.fromkeys(filter(None, [*remembered, *at_sites, *moved]))
    return [world.people[who] for who in ids if who not in world.companions]


def why_not(stage: Stage, who: PersonRecord) -> str:
    """Why somebody cannot be brought into a scene. Empty if they can."""
    memory = stage.game.world.memory_of(who.id)
    if who.gone or (memory and memory.role is StoryRole.DEAD):
        return say("world.is_gone", who=capital(who.name))
    return (
        say("world.is_missing", who=who.name) if memory and memory.role is StoryRole.MISSING else ""
    )


def visit(stage: Stage, action: Action) -> None:
    world, now = stage.game.world, stage.game.adventures_ended
    if (who := world.people.get(action.target)) is None:
        raise Refusal(say("things.not_here"))
    if reason := why_not(stage, who):
        raise Refusal(reason)
    if who.id in (world.nemesis, *(vow.adversary for vow in world.open_vows if not vow.achieved)):
        raise Refusal(say("world.out_of_reach", who=capital(who.name)))
    if (
        starting.current_outing(stage) is Outing.VISIT
        and who.id in stage.scenario.person_ids.values()
    ):
        raise Refusal(say("world.here_already"))
    stock, tie, memory = stock_for(stage), script.tie_of(stage, who), world.memory_of(who.id)
    memory = memory or world.add_memory("met", say("world.called_on"), now, who.id)
    starting.make_ready(stage, Outing.VISIT)
    world.people.setdefault(who.id, who)
    slots, call = script.slots_for(stage, who), stock.visits[tie]
    door = script.drawn(stage, f"doors/{tie}", call.doors, slots)
    raw = script.blank(stage, say("world.calling_on", who=who.name), door)
    script.add_person(stage, raw, who, tie, hails=True, more=call)
    starting.begin(stage, script.built(raw), Outing.VISIT)
    stage.adventure.about = memory.id
    if memory.called is not None and now - memory.called < PATIENCE:
        stage.adventure.flags, stage.adventure.foregone = [ending.ASKED], [ending.ASKED]
    flow.enter(stage, script.SCENE)


def _call(stage: Stage, action: Action, turn: Turn) -> None:
    (visit if action.kind is ActionKind.VISIT else ruling_menu.propose)(stage, action)


def from_town(stage: Stage) -> list[Offer]:
    """The offers to call on the heroes' latest friends."""
    friends = [who for who in known(stage) if who.attitude > 0 and not why_not(stage, who)]
    offers = []
    for who in friends[:LISTED]:
        action, note = Action(ActionKind.VISIT, who.id), say("world.friend_note")
        offers.append(Offer(action, partial(_call, stage, action), "visit", who.name, note=note))
    return offers


def favour(stage: Stage) -> list[Offer]:
    """The offer to call in a favour of a host who would grant one."""
    person = stage.scene.people[0]
    who = stage.game.world.people[stage.scenario.id_of(person.name)]
    edge, party = stage.rules.plans.terms.edge, stage.game.party
    asked = stage.is_done(requests.key_of_request(Request.FAVOUR, who.id))
    if script.tie_of(stage, who) is not Tie.FRIEND or who.attitude < 1 or asked:
        return []
    action = Action(ActionKind.PLAN, who.id, Request.FAVOUR, approach=Approach.CHARM)
    offer = Offer(action, partial(_call, stage, action), "call", "in a favour", note=edge)
    return [] if stage.rules.plans.has_edge(party) or not edge else [offer]
