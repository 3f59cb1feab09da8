"""Simulated Quarrel + Fable: fights in which the heroes only attack, and players' own moves."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial

from solo_gm.core.actions import Action, ActionKind
from solo_gm.core.entities import place_id
from solo_gm.core.events import Turn
from solo_gm.core.fuzzy import did_you_mean
from solo_gm.core.offers import Offer
from solo_gm.core.questions import Question
from solo_gm.core.streams import Stream, Streams
from solo_gm.core.text import excerpt, slug
from solo_gm.engine.phases import Phase
from solo_gm.engine.stage import Stage
from solo_gm.rulebooks.fable.combat import attacks, moves, turn_order
from solo_gm.rulebooks.fable.combat.bestiary import BESTIARY, foes_of
from solo_gm.rulebooks.fable.combat.foes import LEADER
from solo_gm.rulebooks.fable.heroes.hero import LUCK, FableHero, Score
from solo_gm.rulebooks.fable.heroes.weapons import WEAPONS
from solo_gm.rulebooks.fable.magic.spells import SpellName
from solo_gm.rulebooks.fable.odds import danger
from solo_gm.rulebooks.fable.odds.danger import Danger
from solo_gm.rulebooks.fable.party import FableFight, FableParty
from solo_gm.rulebooks.options import Difficulty
from solo_gm.rulebooks.terms import Encounter, Opponent
from solo_gm.simulation import weighing
from solo_gm.simulation.interface import BadOption, FightOptions, Simulation, known_ids
from solo_gm.simulation.players import NOW_AND_THEN, first_with, merit
from solo_gm.simulation.tally import Bout
from solo_gm.simulation.weighing import Prices

MAX_SCORE = 9999
HUNGRY = 4  # STAMINA lost
# What the careful player reckons things at, in segments of the clock:
SPARE_POINT, FATAL = 0.1, 20.0
ALL_LUCK, ALL_STAMINA = 2.0, 3.5  # whatever is left, shared out over its points
# The STAMINA that it expects a fight to cost.
FIGHTS = {Danger.EASY: 4, Danger.FAIR: 7, Danger.RISKY: 12, Danger.DEADLY: 16}
BACKING_AWAY = 8  # in place of a deadly fight, where the job does not hang on it
KEPT = 6  # coins, for the road
_LAST_ERRANDS = (ActionKind.PAY, ActionKind.BORROW)
_USAGE = "Write it as skill=7,stamina=17, with weapon=bow if you like."


@dataclass(frozen=True)
class Scores:
    skill: int = 7
    stamina: int = 17
    luck: int = 7
    weapon: str = "sword"

    @classmethod
    def read(cls, text: str) -> "Scores":
        """Read a --hero. Raises ValueError, with the cause and the fix."""
        given: dict[str, str] = {}
        for part in filter(str.strip, re.split(r"[,;]| (?=\w+ ?=)", text.lower())):
            key, _, value = (each.strip() for each in part.partition("="))
            if key not in cls.__annotations__ or key in given or not value:
                raise ValueError(f"I can't use {excerpt(part)}. {_USAGE}")
            given[key] = value
        weapon = slug(given.pop("weapon", cls.weapon))
        if weapon not in WEAPONS:
            raise ValueError(
                f"there is no weapon {excerpt(weapon)}. {did_you_mean(weapon, WEAPONS)}"
            )
        for key, value in given.items():
            if not re.fullmatch("[0-9]{1,9}", value) or not 1 <= int(value) <= MAX_SCORE:
                raise ValueError(f"{key} must be a whole number from 1 to {MAX_SCORE:,}.")
        return cls(**{key: int(value) for key, value in given.items()}, weapon=weapon)

    def hero(self, name: str) -> FableHero:
        return FableHero(
            name, self.skill, Score.full(self.stamina), Score.full(self.luck), [self.weapon]
        )


def bouts(
    heroes: Sequence[Scores], foes: Sequence[str], heroes_first: bool | None, runs: int, seed: int
) -> Iterator[Bout]:
    """Fight many times. With no side named to go first, the rules decide."""
    streams, encounter = Streams(seed), Encounter([Opponent(kind) for kind in foes])
    if heroes_first is None:
        heroes_first = turn_order.initiative(len(heroes), len(foes), encounter).heroes_lead
    for _ in range(runs):
        party = FableParty([each.hero(f"hero {place}") for place, each in enumerate(heroes)], 0)
        fight = party.fight = FableFight(foes_of(encounter.opponents), heroes_first)
        turn = Turn(streams)
        turn_order.play_on(party, fight, turn)
        while not turn_order.is_over(party, fight):
            _attack(party, fight, turn)
        yield Bout(not fight.present_foes, fight.round)


def _attack(party: FableParty, fight: FableFight, turn: Turn) -> None:
    hero = turn_order.acting_hero(party, fight)
    in_reach = [foe for foe in fight.present_foes if attacks.weapon_against(party, hero, foe)]
    if fight.dodging:
        moves.dodge(party, fight, (), turn)
    elif in_reach:
        moves.attack(
            party, fight, attacks.easiest_target(party, fight, hero) or in_reach[0], (), turn
        )
    else:
        moves.wait(party, fight, turn)


def _fights(options: FightOptions, runs: int, seed: int) -> Iterator[Bout]:
    known_ids("--policy", [options.policy or "attack"], ["attack"])
    if not options.foe:
        raise BadOption("--foe", "name at least one, such as gnoll.")
    try:
        heroes = [Scores.read(hero) for hero in options.hero or [""] * (options.heroes or 1)]
    except ValueError as fault:
        raise BadOption("--hero", str(fault)) from None
    heroes_first = options.first == "heroes" if options.first else None
    return bouts(heroes, known_ids("--foe", options.foe, BESTIARY), heroes_first, runs, seed)


def _careful_move(stage: Stage, asked: Question) -> Offer | None:
    """Eat, shop and pay when it is wise, and in a fight buy Advantage or flee from bad odds."""
    party: FableParty = stage.game.party
    if stage.game.at_leisure:
        errands = [each for each in asked.offers if _is_an_errand(party, each)]
        return min(errands, key=lambda each: each.kind in _LAST_ERRANDS, default=None)
    if party.fight:
        return _fight_move(stage, party, party.fight, asked)
    hurt = any(hero.stamina.missing >= HUNGRY for hero in party.living)
    meal = first_with(asked, "eat", "feed") if hurt or stage.game.phase is Phase.CAMP else None
    if meal or not stage.game.script or stage.between_adventures:
        return meal
    if stage.obstacle and not stage.rules.heroes.pending_question(party):
        return weighing.best_move(stage, asked, _prices(stage, party))
    return _after_a_rout(stage, party, asked)


def _prices(stage: Stage, party: FableParty) -> Prices:
    """What each stake is worth to the careful player.

    STAMINA and LUCK grow dearer as they run out. At the finale there is nothing to save for.
    """
    stamina = min(hero.stamina.current for hero in party.living)
    luck = sum(hero.luck.current for hero in party.living)
    last = stage.challenge is not None and stage.challenge.hard
    point = SPARE_POINT if last else ALL_LUCK / max(1, luck)
    worth = {
        "stamina": ALL_STAMINA / stamina,
        "luck": point,
        "provisions": 0.3,
        "coins": min(0.15, 2 / max(1, party.coins)),
    }
    fights = FIGHTS | ({Danger.DEADLY: BACKING_AWAY} if stage.scene.wayside else {})

    def loss(stake: str, amount: float) -> float:
        fatal = stake == "stamina" and 2 * amount > stamina
        return FATAL if fatal else amount * (worth | {"debt": -0.12}).get(stake, 0)

    return Prices(
        loss,
        lambda source: point if source == LUCK else SPARE_POINT,
        lambda rating: fights[Danger(rating)] * worth["stamina"],
    )


def _after_a_rout(stage: Stage, party: FableParty, asked: Question) -> Offer | None:
    """Having fled from the plot's own foes, goes back if fit to, and otherwise gives the job up."""
    scenes = stage.scenario.scenes
    held = [place_id(key) for key in stage.adventure.lurking if not scenes[key].wayside]
    back = next((each for each in asked.menu if each.action.target in held), None)
    if back is None or all(
        2 * hero.stamina.current > hero.stamina.initial for hero in party.living
    ):
        return back
    return asked.offer_for(Action(ActionKind.ABANDON))


def _is_an_errand(party: FableParty, offer: Offer) -> bool:
    match offer.verb:
        case "eat":
            return offer.action.option == "fill"
        case "buy":
            return offer.action.option == "provisions" and party.provisions < 3
        case "pay":
            return party.coins - (offer.action.amount or 0) >= KEPT
        case "recover":
            lost = sum(hero.stamina.missing for hero in party.living)
            return lost >= HUNGRY or any(hero.luck.missing > 1 for hero in party.living)
    return offer.verb == "rest"


def _fight_move(
    stage: Stage, party: FableParty, fight: FableFight, asked: Question
) -> Offer | None:
    def best(verb: str, spend: bool = True) -> Offer | None:
        offers = [o for o in asked.choices if o.verb == verb and (spend or not o.manner)]
        return max(offers, key=merit, default=None)

    if stage.adventure.plan:
        return best("try")
    hero, odds = turn_order.acting_hero(party, fight), danger.rate(party, fight)
    # The job hangs on beating its villain, so that fight is pressed until death is near.
    pressing = any(foe.kind == LEADER for foe in fight.present_foes) and stage.game.script
    if fight.dodging or not fight.round:
        stands = pressing and hero.stamina.current > hero.stamina.missing
        return best("dodge") or best("attack" if stands else "flee")
    morale = stage.rules.fights.morale(party)
    if terms := first_with(asked, "spare", *(["parley"] if morale and morale.losing else [])):
        return terms
    weak = hero.stamina.current <= HUNGRY
    if (weak and odds is not Danger.EASY) or (
        odds is Danger.DEADLY and (asked.warning or not pressing)
    ):
        flight = best("flee")
        doomed = weak and flight and flight.risk.chance != 1 and stage.game.script
        return asked.offer_for(Action(ActionKind.SURRENDER)) if doomed else flight
    return best("attack", spend=weak or odds is not Danger.EASY) or best("wait")


def _improvised_move(stage: Stage, asked: Question, attack: Offer, whim: Streams) -> Offer | None:
    """Rob a helpless foe and tie it up. Now and then freeze one, or strike only to subdue."""
    party: FableParty = stage.game.party
    offers = {each.verb: each for each in asked.offers}
    if helpless := offers.get("rob") or offers.get("tie"):
        return helpless
    if not party.fight or whim.die(NOW_AND_THEN, Stream.PLAYER) > 1:
        return None
    hero = turn_order.acting_hero(party, party.fight)
    spell = next((each for each in asked.forms if each.kind is ActionKind.CAST), None)
    if spell and attack.action.target and hero.stamina.missing < HUNGRY:
        action = Action(ActionKind.CAST, attack.action.target, SpellName.FLZ.value)
        return Offer(action, partial(spell.act, action), "cast", f"FLZ on {attack.noun}")
    return asked.offer_for(replace(attack.action, option="subdue"))


def _browsing(stage: Stage) -> Fraction:
    """The share of the clock to spend looking about: less if a job's clock has been hastened."""
    return Fraction(1, 4 if stage.game.script and stage.difficulty is not Difficulty.EASY else 2)


SIMULATION = Simulation(
    _fights,
    ("hero", "heroes", "foe", "first", "policy"),
    _careful_move,
    _improvised_move,
    browsing=_browsing,
)
