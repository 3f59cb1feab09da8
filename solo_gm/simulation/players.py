"""Simulated players of whole adventures. They pick from what is on offer, as a person would."""

from collections import deque
from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction

from solo_gm.core.actions import Action, ActionKind, Playable
from solo_gm.core.offers import Heading, Offer
from solo_gm.core.questions import Question
from solo_gm.core.streams import Stream, Streams
from solo_gm.engine.adventure.deeds import OpenDeed, at_hand
from solo_gm.engine.people import talk
from solo_gm.engine.stage import Stage
from solo_gm.simulation.interface import simulation_of

Player = Callable[[Stage, Question, Streams], Playable]

_NOT_DEEDS = ("go", "leave", "wait", "rest", "eat", "begin", "drop", "cast")
_NOT_DEED_KINDS = (ActionKind.OPEN, ActionKind.EAT, ActionKind.ASK, ActionKind.SPARE)
GOOD_ODDS = Fraction(1, 2)
NOW_AND_THEN = 6  # one in so many of the improviser's moves is a whim


def at_random(stage: Stage, asked: Question, whim: Streams) -> Offer:
    """Takes any choice, short of throwing the campaign away."""
    return whim.pick(Stream.PLAYER, [o for o in asked.choices if o.kind is not ActionKind.RESTART])


def careful(stage: Stage, asked: Question, whim: Streams) -> Offer:
    """Prepares, takes the best odds and the rulebook's advice, and looks after the heroes."""
    party = stage.game.party
    if advice := stage.rules.fights.advice(party):
        return next(each for each in asked.offers if each.action == advice[0].action)
    if offer := simulation_of(stage.rules.system).careful_move(stage, asked):
        return offer
    if stage.rules.heroes.pending_question(party) or stage.adventure.ending:
        advancing = not asked.has_default and any(o.kind is ActionKind.CHOOSE for o in asked.menu)
        usual = whim.pick(Stream.PLAYER, asked.menu) if advancing else asked.menu[0]
        return first_with(asked, "listen") or _a_job(asked, whim) or usual
    if not stage.adventure.scene:  # a hero made by hand is asked for a vow
        return asked.menu[0]
    deeds = _deeds(stage, asked.choices)
    safe = [
        each for each in deeds if not _is_a_fight(each) and (each.action.spend or not each.manner)
    ]
    free = [each for each in safe if each.risk.chance is None and not each.time]
    tests = sorted((each for each in deeds if each.risk.chance), key=merit, reverse=True)
    likely = [each for each in tests if (each.risk.chance or 0) >= GOOD_ODDS]
    if free or likely:
        return (free or likely)[0]
    if stage.adventure.facing is not None:
        return (tests or safe or deeds or asked.menu)[0]
    way = first_with(asked, "leave") or _way_on(stage, asked)
    return way or whim.pick(Stream.PLAYER, (safe or deeds) + _ways(asked) or asked.menu)


def reckless(stage: Stage, asked: Question, whim: Streams) -> Offer:
    """Attacks everything, never flees or eats, and spends nothing."""
    for offer in asked.menu:
        if offer.verb == "attack" or (offer.kind is ActionKind.DEFEND and offer.risk.chance):
            return offer
    if stage.adventure.battle:
        return first_with(asked, "wait") or asked.menu[0]
    if stage.rules.heroes.pending_question(stage.game.party) or stage.adventure.ending:
        return _a_job(asked, whim) or asked.menu[0]
    if deeds := _deeds(stage, [o for o in asked.choices if o.risk.chance is None or not o.manner]):
        return deeds[0]
    return (
        first_with(asked, "leave") or _way_on(stage, asked) or whim.pick(Stream.PLAYER, asked.menu)
    )


# Those that keep to the menu, with which `check` plays an adventure.
PLAYERS: dict[str, Player] = {"careful": careful, "reckless": reckless, "random": at_random}


def first_with(asked: Question, *verbs: str) -> Offer | None:
    """The first offer on the menu that has one of these verbs."""
    return next((each for each in asked.menu if each.verb in verbs), None)


def _a_job(asked: Question, whim: Streams) -> Offer | None:
    jobs = [each for each in asked.menu if each.kind is ActionKind.BEGIN]
    return whim.pick(Stream.PLAYER, jobs) if jobs else None


def _ways(asked: Question) -> list[Offer]:
    return [
        each for each in asked.menu if each.verb == "go" and each.heading is not Heading.JOURNEY
    ]


def _deeds(stage: Stage, offers: list[Offer]) -> list[Offer]:
    """The offers that may move the story on. Nobody is hailed again with nothing new to say."""
    met = [
        Action(ActionKind.TALK, stage.scenario.id_of(person.name))
        for at, person in enumerate(stage.scene.people)
        if stage.is_done(stage.key("people", at)) and not any(map(_is_new, talk.topics(stage, at)))
    ]
    deeds = [
        o
        for o in offers
        if o.verb not in _NOT_DEEDS and o.action not in met and o.kind not in _NOT_DEED_KINDS
    ]
    return sorted(deeds, key=lambda offer: bool(offer.manner))


def _is_new(chance: OpenDeed) -> bool:
    """Whether a deed is free, and was opened by something that has happened."""
    deed = chance.deed
    opened = any(not each.startswith("not ") for each in deed.when)
    return opened and not (
        deed.test or deed.price or deed.time or deed.fight or deed.spell or deed.repeatable
    )


def _is_a_fight(offer: Offer) -> bool:
    return offer.verb == "attack" or (
        not offer.time and bool(offer.risk.fight or offer.risk.fight_on_failure)
    )


def merit(offer: Offer) -> tuple[Fraction, int]:
    """A key by which the best test is the greatest: the best odds, then the least spent."""
    return offer.risk.chance or Fraction(), -len(offer.action.spend)


def _way_on(stage: Stage, asked: Question) -> Offer | None:
    """The first step to the nearest place with something to do. When late, only the plot's own."""
    scenario, adventure = stage.scenario, stage.adventure
    late = (
        adventure.clock >= simulation_of(stage.rules.system).browsing(stage) * scenario.clock.size
    )
    ways = {each.action.option: each for each in _ways(asked) if each.kind is ActionKind.GO}
    exits = sorted(
        stage.present(stage.scene.exits), key=lambda p: not scenario.scenes[p[1].to].wayside
    )
    frontier = deque((way.to, ways[str(at)]) for at, way in exits if str(at) in ways)
    visited, fallback = {adventure.scene, *adventure.lurking}, None
    while frontier:
        key, step = frontier.popleft()
        if key in visited:
            continue
        visited.add(key)
        scene = scenario.scenes[key]
        if key not in adventure.seen or _has_news(stage, key):
            if not (late and scene.wayside):
                return step
            fallback = fallback or step
        frontier += [(onward.to, step) for _, onward in stage.present(scene.exits)]
    return fallback


def _has_news(stage: Stage, key: str) -> bool:
    """Whether a scene that has been seen has something new to do."""
    game = replace(stage.game, adventure=replace(stage.adventure, scene=key, facing=None))
    there = Stage(game, stage.content)
    happenings = there.present(there.scene.happenings)
    topics = [
        each for at, _ in there.present(there.scene.people) for each in talk.topics(there, at)
    ]
    return (
        any(not there.is_done(there.key("happenings", at)) for at, _ in happenings)
        or (bool(there.challenges()) and not there.scene.wayside)
        or any(map(_is_new, topics + at_hand(there)))
    )
