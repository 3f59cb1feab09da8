"""Abilities: any of them beats any challenge, and each has its downside."""

from collections import Counter
from dataclasses import replace

from solo_gm.core.errors import Refusal
from solo_gm.core.events import Turn
from solo_gm.core.offers import Shown
from solo_gm.rulebooks.querulents.classes import Ability
from solo_gm.rulebooks.querulents.events import (
    AbilitySpared,
    AbilityUsed,
    AbilityWithheld,
    HeadStartEarned,
    UsesChanged,
)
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
HEAD_START = 4  # HOUSE: the Momentum that a good plan earns
# HOUSE: the Abilities that suit each approach, the best first. The book lets any of them do.
_SUITED = {
    "force": "power ki nature",
    "cut": "power skill",
    "burn": "cantrips orisons",
    "climb": "skill nature power",
    "swim": "nature power",
    "dash": "power skill",
    "sneak": "skill cantrips",
    "distract": "cantrips nature orisons",
    "disguise": "cantrips skill",
    "lie": "ki skill",
    "charm": "ki orisons nature",
    "threaten": "power orisons ki",
    "bribe": "skill nature",
    "tinker": "skill ki cantrips",
    "know": "orisons ki cantrips",
    "detour": "nature skill",
}


def user_of(party: QuerulentsParty, ability: Ability) -> QuerulentsHero:
    return max(party.heroes, key=lambda hero: hero.uses_left(ability))


def uses_left(party: QuerulentsParty, ability: Ability) -> int:
    return sum(hero.uses_left(ability) for hero in party.heroes)


def all_uses_left(party: QuerulentsParty) -> int:
    return sum(uses_left(party, ability) for ability in Ability)


def options(party: QuerulentsParty, trial: Trial) -> list[TrialOption]:
    if trial.approach and len(trial.advantages) > 1:
        return [TrialOption(odds=say("heroes.no_ability_needed", why=", ".join(trial.advantages)))]
    suited = list(
        dict.fromkeys([*map(Ability, _SUITED.get(trial.approach, "").split()), *DOWNSIDES])
    )
    suited.sort(key=lambda each: trial.asked_for not in (each.title(), user_of(party, each).name))
    ways = [
        TrialOption(
            (ability.value,),
            f"with {ability.title()}",
            say(
                "heroes.ability_note",
                hero=user_of(party, ability).name,
                left=left,
                downside=say(f"downsides.{ability}"),
            ),
            spender=user_of(party, ability).name,
        )
        for ability in suited
        if (left := uses_left(party, ability))
    ]
    if trial.optional and not ways:
        raise Refusal(say("heroes.no_abilities_left"))
    if not trial.optional:
        ways.append(TrialOption((), HARD_WAY, say("heroes.hard_way_note"), fails=True))
    if not trial.approach:
        return ways
    first, *others = ways
    if first.spend and _earns_a_head_start(party, trial, first.spend[0]):
        earns = say("heroes.head_start", momentum=HEAD_START, why=trial.advantages[0])
        first = replace(first, odds=f"{first.odds}; {earns}")
    return [first, *(replace(each, shown=Shown.CHOICES) for each in others)]


def _earns_a_head_start(party: QuerulentsParty, trial: Trial, ability: str) -> bool:
    suits = ability in _SUITED.get(trial.approach, "").split()
    return bool(suits and trial.advantages and not (party.edge or trial.optional))


def resolve(
    party: QuerulentsParty, trial: Trial, spend: tuple[str, ...], turn: Turn
) -> TrialResult:
    if trial.approach and len(trial.advantages) > 1:
        turn.log(AbilitySpared(list(trial.advantages)))
        return TrialResult(True, party.heroes[0].name, hero_id=party.id_of(party.heroes[0]))
    if not spend:
        turn.log(AbilityWithheld(trial.tag))
        return TrialResult(False, party.heroes[0].name, hero_id=party.id_of(party.heroes[0]))
    ability = Ability(spend[0])
    hero, downside = use(party, ability, turn), DOWNSIDES[ability]
    if _earns_a_head_start(party, trial, ability):
        party.edge = "the plan"
        turn.log(HeadStartEarned(party.heroes[0], party.edge, HEAD_START))
    return TrialResult(
        True, hero.name, ability.value, downside, ability is Ability.SKILL, party.id_of(hero)
    )


def use(party: QuerulentsParty, ability: Ability, turn: Turn) -> QuerulentsHero:
    """Spend one use, of whoever has most. Returns that hero."""
    hero = user_of(party, ability)
    hero.used[ability] = hero.used.get(ability, 0) + 1
    turn.log(AbilityUsed(hero, ability.title(), DOWNSIDES[ability], uses_left(party, ability)))
    return hero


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
        turn.log(UsesChanged(changes, all_uses_left(party)))
