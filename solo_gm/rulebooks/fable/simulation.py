"""Simulated Quarrel + Fable: fights in which the heroes only attack, and players' own moves."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from solo_gm.core.actions import Action, ActionKind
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
from solo_gm.rulebooks.fable.heroes.hero import FableHero, Score
from solo_gm.rulebooks.fable.heroes.weapons import WEAPONS
from solo_gm.rulebooks.fable.magic.spells import SpellName
from solo_gm.rulebooks.fable.odds import danger
from solo_gm.rulebooks.fable.odds.danger import Danger
from solo_gm.rulebooks.fable.party import FableFight, FableParty
from solo_gm.rulebooks.terms import Encounter, Opponent
from solo_gm.simulation.interface import BadOption, FightOptions, Simulation, known_ids
from solo_gm.simulation.players import NOW_AND_THEN, first_with, merit
from solo_gm.simulation.tally import Bout

MAX_SCORE = 9999
HUNGRY = 4  # STAMINA lost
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
        return next((each for each in asked.offers if _is_an_errand(party, each)), None)
    if party.fight:
        return _fight_move(party, party.fight, asked)
    hurt = any(hero.stamina.missing >= HUNGRY for hero in party.living)
    return first_with(asked, "eat", "feed") if hurt or stage.game.phase is Phase.CAMP else None


def _is_an_errand(party: FableParty, offer: Offer) -> bool:
    match offer.verb:
        case "eat":
            return offer.action.option == "fill"
        case "buy":
            return offer.action.option == "provisions" and party.provisions < 3
        case "pay":
            return party.coins > 6
    return offer.verb == "rest"


def _fight_move(party: FableParty, fight: FableFight, asked: Question) -> Offer | None:
    def best(verb: str, spend: bool = True) -> Offer | None:
        offers = [o for o in asked.choices if o.verb == verb and (spend or not o.manner)]
        return max(offers, key=merit, default=None)

    if fight.dodging or not fight.round:
        return best("dodge") or best("flee")
    odds = danger.rate(party, fight)
    if odds is Danger.DEADLY or turn_order.acting_hero(party, fight).stamina.current <= HUNGRY:
        return best("flee")
    return best("attack", spend=odds is not Danger.EASY) or best("wait")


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


SIMULATION = Simulation(
    _fights, ("hero", "heroes", "foe", "first", "policy"), _careful_move, _improvised_move
)
