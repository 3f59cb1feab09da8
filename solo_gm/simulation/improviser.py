"""A simulated player who gets past obstacles only by plans of its own, and meddles on the way."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction

from solo_gm.core.actions import Action, ActionKind, Playable
from solo_gm.core.entities import Entity, EntityKind
from solo_gm.core.errors import Refusal
from solo_gm.core.offers import Offer
from solo_gm.core.questions import Question
from solo_gm.core.streams import Stream, Streams
from solo_gm.engine import entities, step
from solo_gm.engine.adventure import deeds
from solo_gm.engine.improvise import obstacles, proposing, settling
from solo_gm.engine.improvise.model import Aim, Plan
from solo_gm.engine.stage import Stage
from solo_gm.engine.things import records
from solo_gm.engine.things.handling import Handling
from solo_gm.parser.plans.reading import Sketch
from solo_gm.parser.readings import Reading
from solo_gm.scenario.rulings import goods, rulings
from solo_gm.scenario.tags import SOCIAL, Approach, Tag
from solo_gm.simulation.interface import simulation_of
from solo_gm.simulation.players import NOW_AND_THEN, careful, merit

_TRIES = 4  # at a whim that the GM will allow


def improviser(stage: Stage, asked: Question, whim: Streams) -> Playable:
    """Plays as the careful player does, but never takes an obstacle's own approaches."""
    if stage.adventure.plan:
        return go_ahead(asked)
    usual = careful(stage, asked, whim)
    if stage.adventure.battle:
        trick = _in_a_fight(stage, asked, usual, whim) if usual.kind is ActionKind.ATTACK else None
        return trick or usual
    if stage.rules.heroes.pending_question(stage.game.party):
        return usual
    if move := _picking_up(stage) or _now_and_then(stage, whims(stage, whim), whim):
        return move
    if stage.obstacle and usual.action.option in {e.key for e in deeds.at_hand(stage) if e.settles}:
        # With every approach spent, it lets the clock run out.
        return best_plan(stage, whim) or next(o for o in asked.offers if o.verb == "wait")
    return usual


def go_ahead(asked: Question) -> Offer:
    """Accepts a ruling with the best odds for the least spent, or where no dice decide, as put."""
    ways = [each for each in asked.choices if each.kind is ActionKind.ACCEPT]
    return max(ways, key=merit) if ways[0].risk.chance is not None else ways[0]


def best_plan(stage: Stage, whim: Streams) -> Reading | None:
    """Of the approaches left, bare or with one thing to hand, the plan with the best ruling."""
    assert stage.obstacle is not None
    bar, left = entities.obstacle(stage), obstacles.approaches_left(stage)
    to_hand = [e for e in entities.here(stage) if not proposing.is_the_obstacle(stage, e)]
    ruled = []
    for approach in whim.sample(Stream.PLAYER, left, len(left)):
        useful = _useful_traits(approach) | {*stage.obstacle.weak}
        for means in [(), *((each,) for each in to_hand if each.traits & useful)]:
            reading = _plan(Aim.PASS, approach, bar, means)
            with suppress(Refusal):
                ruled.append((_promise(stage, proposing.rule(stage, reading.action)), reading))
    return max(ruled, key=lambda pair: pair[0])[1] if ruled else None


def _useful_traits(approach: Approach) -> set[str]:
    table = rulings()
    special = (trait for rule in table.rules if approach in rule.approaches for trait in rule.means)
    return {*table.approaches[approach].helped_by, *table.approaches[approach].needs, *special}


def _promise(stage: Stage, plan: Plan) -> tuple[bool | Fraction | int, ...]:
    """A key by which the best ruling is the greatest. It reads only what the ruling states."""
    ways = stage.rules.trials.options(stage.game.party, settling.trial(stage, plan))
    chances = [way.chance or Fraction() for way in ways]
    free = bool(plan.works) or not (ways[0].spend or ways[0].fails or ways[0].chance is not None)
    time = settling.time_for(stage, plan)
    return free, max(chances), -time, chances[0], len(plan.advantages), -len(plan.used_up)


def _plan(
    aim: Aim | None, approach: Approach, on: Entity | None, means: Sequence[Entity] = ()
) -> Reading:
    return Sketch({}, on, tuple(means), aim=aim).reading(approach)


def _handle(how: Handling, *things: Entity) -> Reading:
    first, *others = (each.id for each in things)
    names = " with ".join(each.name for each in things)
    return Reading(Action(ActionKind.HANDLE, first, how, tuple(others)), f"{how} {names}")


def _picking_up(stage: Stage) -> Reading | None:
    """Takes whatever is portable and nobody's, unless it has had it before."""
    handled = {each.id for each in stage.game.things}
    loose = (
        _handle(Handling.TAKE, each)
        for each in entities.here(stage)
        if each.kind is EntityKind.THING and each.id not in handled
        if Tag.PORTABLE in each.traits and Tag.OWNED not in each.traits
    )
    return next((each for each in loose if is_allowed(stage, each)), None)


def whims(stage: Stage, whim: Streams) -> Iterator[Reading]:
    """Endless ideas for what is here, outside a fight. The GM will refuse many."""
    here = [each for each in entities.here(stage) if not proposing.is_the_obstacle(stage, each)]
    things = [each for each in here if each.kind in (EntityKind.THING, EntityKind.ITEM)]
    small = [each for each in things if Tag.PORTABLE in each.traits and not records.is_gear(each)]
    people = [each for each in here if each.kind is EntityKind.PERSON]
    ruins, ordinary = list(proposing.RUINS), [records.good(key) for key in goods()]
    while True:
        good = whim.pick(Stream.PLAYER, ordinary)
        ideas = [_plan(Aim.GET, Approach.KNOW, good)]
        for thing in whim.sample(Stream.PLAYER, things, min(1, len(things))):
            ideas.append(_plan(Aim.PREPARE, whim.pick(Stream.PLAYER, ruins), thing))
        for thing in whim.sample(Stream.PLAYER, small, min(1, len(small))):
            how, other = whim.pick(Stream.PLAYER, list(Handling)), whim.pick(Stream.PLAYER, things)
            ideas.append(_handle(Handling.DROP, thing))
            ideas.append(_handle(how, thing, *([other] if how is Handling.COMBINE else [])))
        ideas += [
            _plan(Aim.GET, Approach.SNEAK, each) for each in small if Tag.OWNED in each.traits
        ]
        for person in whim.sample(Stream.PLAYER, people, min(1, len(people))):
            ideas.append(_plan(Aim.GET, Approach.CHARM, good, [person]))
            if not stage.challenge:  # where it would be taken for a way past
                ideas.append(_plan(Aim.SWAY, whim.pick(Stream.PLAYER, SOCIAL), person))
        yield whim.pick(Stream.PLAYER, ideas)


def stunts(stage: Stage, whim: Streams) -> Iterator[Reading]:
    """Endless ideas for a fight, most of them with something to hand."""
    here = entities.here(stage)
    foes = [each for each in here if each.kind is EntityKind.FOE]
    while True:
        approach = whim.pick(Stream.PLAYER, list(Approach))
        means = [e for e in here if not e.alive and e.traits & _useful_traits(approach)]
        chosen = whim.sample(Stream.PLAYER, means, min(1, len(means)))
        yield _plan(None, approach, whim.pick(Stream.PLAYER, foes), chosen)


def _in_a_fight(stage: Stage, asked: Question, attack: Offer, whim: Streams) -> Playable | None:
    own = simulation_of(stage.rules.system).improvised_move(stage, asked, attack, whim)
    return own or _now_and_then(stage, stunts(stage, whim), whim)


def _now_and_then(stage: Stage, ideas: Iterator[Reading], whim: Streams) -> Reading | None:
    if whim.die(NOW_AND_THEN, Stream.PLAYER) > 1:
        return None
    tried = (next(ideas) for _ in range(_TRIES))
    return next((each for each in tried if is_allowed(stage, each)), None)


def is_allowed(stage: Stage, move: Playable) -> bool:
    """Whether the GM would take the move. It is tried on a copy, and how it goes is not read."""
    try:
        step.step(stage.game, move.action, stage.content)
    except Refusal:
        return False
    return True
