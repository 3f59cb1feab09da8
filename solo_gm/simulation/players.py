"""Simulated players of whole adventures. They pick from what is on offer, as a person would."""

from collections import deque
from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction

from solo_gm.core.actions import Action, ActionKind
from solo_gm.core.offers import Heading, Offer
from solo_gm.core.questions import Question
from solo_gm.core.streams import Stream, Streams
from solo_gm.engine.adventure.deeds import OpenDeed, at_hand
from solo_gm.engine.people import talk
from solo_gm.engine.phases import Phase
from solo_gm.engine.stage import Stage
from solo_gm.rulebooks.fable.combat import turn_order
from solo_gm.rulebooks.fable.odds import danger
from solo_gm.rulebooks.fable.odds.danger import Danger
from solo_gm.rulebooks.fable.party import FableParty

Player = Callable[[Stage, Question, Streams], Offer]

_NOT_DEEDS = ("go", "leave", "wait", "rest", "eat", "feed", "visit", "begin", "drop", "cast")
GOOD_ODDS = Fraction(1, 2)
HUNGRY = 4  # STAMINA lost


def at_random(stage: Stage, asked: Question, whim: Streams) -> Offer:
    """Short of throwing the campaign away."""
    return whim.pick(Stream.PLAYER, [o for o in asked.choices if o.kind is not ActionKind.RESTART])


def careful(stage: Stage, asked: Question, whim: Streams) -> Offer:
    """Prepares, buys Advantage, eats, and flees from bad odds."""
    party = stage.game.party
    if advice := stage.rules.fights.advice(party):
        return next(each for each in asked.offers if each.action == advice[0].action)
    if isinstance(party, FableParty) and (offer := _looking_after_oneself(stage, party, asked)):
        return offer
    if stage.rules.heroes.pending_question(party) or stage.adventure.ending:
        advancing = _first(asked, "raise", "choose") and not asked.has_default
        usual = whim.pick(Stream.PLAYER, asked.menu) if advancing else asked.menu[0]
        return _first(asked, "listen") or _a_job(asked, whim) or usual
    deeds = _deeds(stage, asked.choices)
    safe = [
        each for each in deeds if not _is_a_fight(each) and (each.action.spend or not each.manner)
    ]
    free = [each for each in safe if each.risk.chance is None and not each.time]
    tests = sorted((each for each in deeds if each.risk.chance), key=_merit, reverse=True)
    likely = [each for each in tests if (each.risk.chance or 0) >= GOOD_ODDS]
    if free or likely:
        return (free or likely)[0]
    if stage.adventure.facing is not None:
        return (tests or safe or deeds)[0]
    way = _first(asked, "leave") or _way_on(stage, asked)
    return way or whim.pick(Stream.PLAYER, (safe or deeds) + _ways(asked) or asked.menu)


def reckless(stage: Stage, asked: Question, whim: Streams) -> Offer:
    """Attacks everything, never flees or eats, and spends nothing."""
    if offer := _first(asked, "attack", "dodge"):
        return offer
    if stage.adventure.battle:
        return _first(asked, "wait") or asked.menu[0]
    if stage.rules.heroes.pending_question(stage.game.party) or stage.adventure.ending:
        return _a_job(asked, whim) or asked.menu[0]
    if deeds := _deeds(stage, [o for o in asked.choices if o.risk.chance is None or not o.manner]):
        return deeds[0]
    return _first(asked, "leave") or _way_on(stage, asked) or whim.pick(Stream.PLAYER, asked.menu)


PLAYERS: dict[str, Player] = {"careful": careful, "reckless": reckless, "random": at_random}


def _first(asked: Question, *verbs: str) -> Offer | None:
    return next((each for each in asked.menu if each.verb in verbs), None)


def _a_job(asked: Question, whim: Streams) -> Offer | None:
    jobs = [each for each in asked.menu if each.kind is ActionKind.BEGIN]
    return whim.pick(Stream.PLAYER, jobs) if jobs else None


def _ways(asked: Question) -> list[Offer]:
    return [
        each for each in asked.menu if each.verb == "go" and each.heading is not Heading.JOURNEY
    ]


def _deeds(stage: Stage, offers: list[Offer]) -> list[Offer]:
    """Nobody is hailed again over a topic that was open all along, or it would loop for ever."""
    met = [
        Action(ActionKind.TALK, stage.scenario.id_of(person.name))
        for at, person in enumerate(stage.scene.people)
        if stage.is_done(stage.key("people", at)) and not any(map(_is_new, talk.topics(stage, at)))
    ]
    deeds = [
        o
        for o in offers
        if o.verb not in _NOT_DEEDS and o.action not in met and o.kind is not ActionKind.OPEN
    ]
    return sorted(deeds, key=lambda offer: bool(offer.manner))


def _is_new(chance: OpenDeed) -> bool:
    """Opened by something that has happened, and free."""
    deed = chance.deed
    opened = any(not each.startswith("not ") for each in deed.when)
    return opened and not (
        deed.test or deed.price or deed.time or deed.fight or deed.spell or deed.repeatable
    )


def _is_a_fight(offer: Offer) -> bool:
    return offer.verb == "attack" or (
        not offer.time and bool(offer.risk.fight or offer.risk.fight_on_failure)
    )


def _merit(offer: Offer) -> tuple[Fraction, int]:
    return offer.risk.chance or Fraction(), -len(offer.action.spend)


def _looking_after_oneself(stage: Stage, party: FableParty, asked: Question) -> Offer | None:
    if stage.game.at_leisure:
        due = {"eat": True, "rest": True, "buy": party.provisions < 3, "pay": party.coins > 6}
        wanted = [verb for verb, needed in due.items() if needed]
        needs = [
            o
            for o in asked.offers
            if o.verb in wanted and (o.verb != "eat" or o.action.option == "fill")
        ]
        shopping = [o for o in needs if o.verb != "buy" or o.action.option == "provisions"]
        return next(iter(shopping), None)
    fight = party.fight
    if fight is None:
        hurt = any(hero.stamina.missing >= HUNGRY for hero in party.living)
        return _first(asked, "eat", "feed") if hurt or stage.game.phase is Phase.CAMP else None

    def best(verb: str, spend: bool = True) -> Offer | None:
        offers = [o for o in asked.choices if o.verb == verb and (spend or not o.manner)]
        return max(offers, key=_merit, default=None)

    if fight.dodging or not fight.round:
        return best("dodge") or best("flee")
    odds = danger.rate(party, fight)
    if odds is Danger.DEADLY or turn_order.acting_hero(party, fight).stamina.current <= HUNGRY:
        return best("flee")
    return best("attack", spend=odds is not Danger.EASY) or best("wait")


def _way_on(stage: Stage, asked: Question) -> Offer | None:
    """The first step to the nearest place with something to do. When late, only the plot's own."""
    scenario, adventure = stage.scenario, stage.adventure
    late = 2 * adventure.clock >= scenario.clock.size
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
