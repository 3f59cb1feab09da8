"""Abilities: any of them beats any challenge, and each has its downside."""

from collections import Counter

from solo_gm.core.events import Turn
from solo_gm.rulebooks.protocol import Means, Trial, Verdict
from solo_gm.rulebooks.querulents.classes import Ability
from solo_gm.rulebooks.querulents.events import AbilityUsed, AbilityWithheld, UsesChanged
from solo_gm.rulebooks.querulents.heroes import Hero
from solo_gm.rulebooks.querulents.party import Party

DOWNSIDES = {
    Ability.POWER: ("noise", "loud"),
    Ability.SKILL: ("delay", "slow"),
    Ability.CANTRIPS: ("glow", "leaves a glow"),
    Ability.ORISONS: ("commentary", "its servant stays to talk"),
    Ability.NATURE: ("overgrowth", "vines and bugs everywhere"),
    Ability.KI: ("weakness", "tires the mind"),
}
HARD_WAY = "the hard way"


def _user(party: Party, ability: Ability) -> Hero:
    return max(party.heroes, key=lambda hero: hero.uses_left(ability))


def uses_left(party: Party, ability: Ability) -> int:
    return sum(hero.uses_left(ability) for hero in party.heroes)


def means(party: Party, trial: Trial) -> list[Means]:
    ways = [
        Means(f"with {ability.title()}", f"{_user(party, ability).name}, {left} left; {hint}")
        for ability, (_, hint) in DOWNSIDES.items()
        if (left := uses_left(party, ability))
    ]
    return ways + [Means(HARD_WAY, "no Ability spent; a setback")] * (not trial.optional)


def face(party: Party, trial: Trial, words: str, turn: Turn) -> Verdict:
    if words == HARD_WAY:
        turn.log(AbilityWithheld(trial.tag))
        return Verdict(False, party.heroes[0].name)
    ability = Ability(words.removeprefix("with ").lower())
    hero, (downside, _) = _user(party, ability), DOWNSIDES[ability]
    hero.used[ability] = hero.used.get(ability, 0) + 1
    turn.log(AbilityUsed(hero.name, ability.title(), downside, uses_left(party, ability)))
    return Verdict(True, hero.name, ability.value, downside, slow=ability is Ability.SKILL)


def change_uses(party: Party, amount: int, turn: Turn) -> None:
    """Give back the most used, or take from the most plentiful."""
    held = [(hero, ability) for hero in party.heroes for ability in hero.abilities]
    sign = 1 if amount > 0 else -1

    def room(pair: tuple[Hero, Ability]) -> int:
        hero, ability = pair
        return hero.used.get(ability, 0) if sign > 0 else hero.uses_left(ability)

    moved: Counter[Ability] = Counter()
    for _ in range(abs(amount)):
        hero, ability = max(held, key=room)
        if not room((hero, ability)):
            break
        hero.used[ability] = hero.used.get(ability, 0) - sign
        moved[ability] += sign
    if moved:
        changes = [f"{ability.title()} {count:+}" for ability, count in moved.items()]
        turn.log(UsesChanged(changes, sum(uses_left(party, each) for each in Ability)))
