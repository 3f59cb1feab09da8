"""Levelling up. HOUSE: one level for each adventure that ends in success."""

from functools import partial

from solo_gm.core.errors import Refusal
from solo_gm.core.events import Turn
from solo_gm.core.offers import Offer, choice
from solo_gm.core.questions import FreeAnswer, Question
from solo_gm.core.streams import Stream
from solo_gm.rulebooks.querulents.classes import Ability
from solo_gm.rulebooks.querulents.events import (
    AbilityRaised,
    DescriptorAdded,
    LevelGained,
    PowerLearned,
)
from solo_gm.rulebooks.querulents.heroes import POWER_LEVELS, QuerulentsHero
from solo_gm.rulebooks.querulents.messages import say
from solo_gm.rulebooks.querulents.party import Gain, QuerulentsParty
from solo_gm.rulebooks.querulents.stakes import knacks
from solo_gm.rulebooks.querulents.stakes.model import Knack
from solo_gm.rulebooks.querulents.traits import EFFECTS, Feature, Power
from solo_gm.rulebooks.terms import MAX_NAME

MAX_RATING = 5


def raisable(hero: QuerulentsHero) -> list[Ability]:
    """The Abilities that can rise: the power source's up to 5, and the others up to that one."""
    source = hero.hero_class.ability
    return [
        ability
        for ability in sorted(Ability, key=lambda ability: hero.abilities.get(ability, 0))
        if hero.abilities.get(ability, 0)
        < (MAX_RATING if ability is source else hero.abilities[source])
    ]


def no_use(party: QuerulentsParty, hero: QuerulentsHero, power: Power) -> str:
    """Why the power would do nothing for this hero; empty if it would."""
    if power is Power.HEFTY and Feature.BONES_OF_EARTH in hero.traits:
        return say("heroes.has_bones_of_earth")
    if power is Power.BURNING and Feature.DANCE_OF_BLADES in hero.traits:
        return say("heroes.has_dance_of_blades")
    if power is Power.TEAMWORK and not any(power in each.powers for each in party.heroes):
        return say("heroes.needs_a_second")
    return ""


def advance(party: QuerulentsParty, hero: QuerulentsHero, turn: Turn) -> None:
    """The player is asked what their heroes gain, and companions choose for themselves."""
    hero.level += 1
    turn.log(LevelGained(hero, hero.level, hero.attack, hero.defense, hero.combat_pool))
    due = {
        Gain.ABILITY: bool(raisable(hero)),
        Gain.POWER: hero.level in POWER_LEVELS,
        Gain.DESCRIPTOR: hero.level % 2 == 0,
        Gain.KNACK: hero.level % 2 == 0 and _has_a_knack_to_learn(party, hero),
    }
    if due[Gain.DESCRIPTOR]:
        worn = [each for other in party.heroes for each in (*other.descriptors, other.offered)]
        table = turn.tables["querulents-descriptors"]
        fresh = [descriptor for descriptor in table if descriptor not in worn]
        hero.offered = turn.streams.pick(Stream.ORACLE, fresh or table)
    for gain in (gain for gain in Gain if due[gain]):
        if hero.player:
            party.gains.append((party.heroes.index(hero), gain))
        else:
            _choose_alone(party, hero, gain, turn)


def _has_a_knack_to_learn(party: QuerulentsParty, hero: QuerulentsHero) -> bool:
    return hero.player and hero is party.heroes[0] and bool(knacks.learnable(party))


def _choose_alone(party: QuerulentsParty, hero: QuerulentsHero, gain: Gain, turn: Turn) -> None:
    pick = partial(turn.streams.pick, Stream.COMPANIONS)
    match gain:
        case Gain.ABILITY:
            _raise(hero, pick(raisable(hero)), turn)
        case Gain.POWER:
            useful = [p for p in Power if p not in hero.powers and not no_use(party, hero, p)]
            _learn(hero, pick(useful), turn)
        case Gain.DESCRIPTOR:
            _describe(hero, hero.offered, turn)


def question(party: QuerulentsParty) -> Question:
    place, gain = party.gains[0]
    hero = party.heroes[place]

    def answer(gained: Ability | Power | str, turn: Turn) -> None:
        del party.gains[0]
        if isinstance(gained, Ability):
            _raise(hero, gained, turn)
        elif isinstance(gained, Knack):
            knacks.learn(party, gained, turn)
        elif isinstance(gained, Power):
            _learn(hero, gained, turn)
        else:
            _describe(hero, gained, turn)

    def offer(label: str, gained: Ability | Power | str, note: str = "") -> Offer:
        return choice(str(gained), partial(answer, gained), label, note=note)

    match gain:
        case Gain.ABILITY:
            offers = [
                offer(
                    a.title(),
                    a,
                    say(
                        "heroes.raise_note",
                        rating=hero.abilities.get(a, 0) + 1,
                        downside=say(f"downsides.{a}"),
                    ),
                )
                for a in raisable(hero)
            ]
            return Question(offers, say("heroes.which_ability", hero=hero.name), has_default=True)
        case Gain.POWER:
            powers = {p: no_use(party, hero, p) for p in Power if p not in hero.powers}
            offers = [
                offer(p, p, say("heroes.no_use", reason=powers[p]) if powers[p] else EFFECTS[p])
                for p in sorted(powers, key=lambda power: bool(powers[power]))
            ]
            prompt = say("heroes.which_power", hero=hero.name)
            return Question(offers, prompt, has_default=True)
        case Gain.KNACK:
            offers = [offer(each, each, knacks.effect(each)) for each in knacks.learnable(party)]
            return Question(offers, say("heroes.which_knack", hero=hero.name), has_default=True)
        case Gain.DESCRIPTOR:
            return Question(
                [offer(hero.offered, hero.offered)],
                say("heroes.ask_descriptor", hero=hero.full_name),
                free=FreeAnswer("choose", lambda own, turn: answer(own.text, turn)),
                has_default=True,
            )


def _raise(hero: QuerulentsHero, ability: Ability, turn: Turn) -> None:
    hero.abilities[ability] = hero.abilities.get(ability, 0) + 1
    turn.log(AbilityRaised(hero, ability.title(), hero.abilities[ability]))


def _learn(hero: QuerulentsHero, power: Power, turn: Turn) -> None:
    hero.powers.append(power)
    turn.log(PowerLearned(hero, power, EFFECTS[power]))


def _describe(hero: QuerulentsHero, descriptor: str, turn: Turn) -> None:
    if not 0 < len(descriptor) <= 2 * MAX_NAME:
        raise Refusal(say("heroes.descriptor_length", most=2 * MAX_NAME))
    hero.descriptors.append(descriptor)
    hero.offered = ""
    turn.log(DescriptorAdded(hero, hero.full_name))
