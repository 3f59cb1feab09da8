"""Abilities: any of them beats any challenge, and each has its downside."""

from collections import Counter

from solo_gm.core.events import Turn
from solo_gm.rulebooks.querulents.classes import Ability
from solo_gm.rulebooks.querulents.events import AbilityUsed, AbilityWithheld, UsesChanged
from solo_gm.rulebooks.querulents.heroes import QuerulentsHero
from solo_gm.rulebooks.querulents.messages import say
from solo_gm.rulebooks.querulents.party import QuerulentsParty
from solo_gm.rulebooks.terms import Trial, TrialOption, TrialResult

DOWNSIDES = {
    Ability.POWER: "noise",
    Ability.SKILL: "delay",
    Ability.CANTRIPS: "glow",
    Ability.ORISONS: "commentary",
    Ability.NATURE: "overgrowth",
    Ability.KI: "weakness",
}
HARD_WAY = "the hard way"


def _user(party: QuerulentsParty, ability: Ability) -> QuerulentsHero:
    return max(party.heroes, key=lambda hero: hero.uses_left(ability))


def uses_left(party: QuerulentsParty, ability: Ability) -> int:
    return sum(hero.uses_left(ability) for hero in party.heroes)


def options(party: QuerulentsParty, trial: Trial) -> list[TrialOption]:
    ways = [
        TrialOption(
            (ability.value,),
            f"with {ability.title()}",
            say(
                "heroes.ability_note",
                hero=_user(party, ability).name,
                left=left,
                downside=say(f"downsides.{ability}"),
            ),
        )
        for ability in DOWNSIDES
        if (left := uses_left(party, ability))
    ]
    hard_way = TrialOption((), HARD_WAY, say("heroes.hard_way_note"))
    return ways if trial.optional else [*ways, hard_way]


def resolve(
    party: QuerulentsParty, trial: Trial, spend: tuple[str, ...], turn: Turn
) -> TrialResult:
    if not spend:
        turn.log(AbilityWithheld(trial.tag))
        return TrialResult(False, party.heroes[0].name, hero_id=party.id_of(party.heroes[0]))
    ability = Ability(spend[0])
    hero, downside = _user(party, ability), DOWNSIDES[ability]
    hero.used[ability] = hero.used.get(ability, 0) + 1
    turn.log(AbilityUsed(hero, ability.title(), downside, uses_left(party, ability)))
    slow = ability is Ability.SKILL
    return TrialResult(True, hero.name, ability.value, downside, slow, party.id_of(hero))


def change_uses(party: QuerulentsParty, amount: int, turn: Turn) -> None:
    """Give back uses of the most used Abilities, or take them from the most plentiful."""
    held = [(hero, ability) for hero in party.heroes for ability in hero.abilities]
    sign = 1 if amount > 0 else -1

    def room(pair: tuple[QuerulentsHero, Ability]) -> int:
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
