"""What an assistant's adventure must keep to, besides being sound, so that it cannot cheat."""

from collections.abc import Collection, Iterator

from pydantic import BaseModel

from solo_gm.core import dice
from solo_gm.core.entities import EntityId
from solo_gm.core.text import listing
from solo_gm.datafiles.problems import Problem
from solo_gm.rulebooks.terms import Allowance
from solo_gm.scenario.check.walk import children, parts
from solo_gm.scenario.model import Deed, Ending, Memory, Scenario, Scene

MOST_FIGHTS, MOST_FOES = 6, 16  # since a foe who is beaten is a reward too
# These belong to the generator or the town, and `wording` could make the arithmetic lie.
_NOT_FOR_GUESTS = ("repeatable", "when", "country", "meanwhile", "beats", "wording")
_RECURRING = ("fled", "lost", "defeat", "troubles", "failed")


def unfair(scenario: Scenario, allowances: Collection[Allowance], level: int) -> Iterator[Problem]:
    """Every way in which it gives more than the level allows, or reaches outside its story."""
    for key in _NOT_FOR_GUESTS:
        if getattr(scenario, key):
            yield Problem(key, "an adventure that is added in play cannot have this. Remove it.")
    for place, part in parts(scenario):
        if isinstance(part, Scene) and part.wayside:
            yield Problem(f"{place}.wayside", "only the generator uses this. Remove it.")
    foes = sum(each.count for fight in scenario.fights.values() for each in fight.foes)
    if len(scenario.fights) > MOST_FIGHTS or foes > MOST_FOES:
        most = f"{MOST_FIGHTS} fights, with {MOST_FOES} foes listed in all"
        yield Problem("fights", f"there can be at most {most}. Take some out.")
    yield from _repeated_rewards(scenario, allowances)
    at_stake = scenario.fights or any(isinstance(p, Deed) and p.test for _, p in parts(scenario))
    for allowance in allowances:
        yield from _too_much(scenario, allowance, level, bool(at_stake))
    allowed = {stake for each in allowances for stake in each.gained}
    burdens = {stake for each in allowances for stake in each.lost}
    for place, part in parts(scenario):
        for stake in vars(part).get("gain", {}).keys() - allowed - burdens:
            yield Problem(f"{place}.gain", f"{stake} cannot be given. Remove it.")


def miscast(
    scenario: Scenario, living: Collection[EntityId], gone: Collection[EntityId]
) -> Iterator[Problem]:
    """Report any use of the dead, and any finishing off of somebody whom the heroes know."""
    for name in (name for name, who in scenario.person_ids.items() if who in gone):
        yield Problem("", f"{name} is dead or finished in this world. Cast somebody else.")
    for place, part in parts(scenario):
        if isinstance(part, Memory) and part.who:
            who = scenario.id_of(part.who)
            if who in gone:
                yield Problem(place, f"{part.who} is dead or finished in this world. Remove this.")
            elif part.kind == "gone" and who in living:
                fix = "Make it a foe or a grudge."
                yield Problem(place, f"the world still has a use for {part.who}. {fix}")


def _given(part: BaseModel, allowance: Allowance) -> int:
    """The most that the part itself can give, with dice at their highest."""
    fields = vars(part)
    counted = {"gain": allowance.gained, "lose": allowance.lost, "price": allowance.lost}
    return sum(
        dice.bounds(str(amount))[1]
        for key, stakes in counted.items()
        for stake, amount in fields.get(key, {}).items()
        if stake in stakes
    )


def _most(part: BaseModel, allowance: Allowance) -> int:
    """The most that one play can get from it. There is one ending, and a test has one result."""
    total, rivals = _given(part, allowance), [0]
    for key, child in children(part):
        if isinstance(child, Ending) or key in ("success", "failure"):
            rivals.append(_most(child, allowance))
        else:
            total += _most(child, allowance)
    return total + max(rivals)


def _too_much(
    scenario: Scenario, allowance: Allowance, level: int, at_stake: bool
) -> Iterator[Problem]:
    if (most := _most(scenario, allowance)) <= (allowance.most if at_stake else 0):
        return
    _, place = max((_given(part, allowance), place) for place, part in parts(scenario))
    gained = [each for each in allowance.gained if _most(scenario, Allowance(0, [each]))]
    lost = [each for each in allowance.lost if _most(scenario, Allowance(0, [], [each]))]
    what = listing([*gained, *(f"{each} paid off" for each in lost)])
    if at_stake:
        limit = f"At level {level} the most is {allowance.most}, with dice at their highest"
        yield Problem(place, f"in all, it can give {most} ({what}). {limit}. Give less.")
    else:
        yield Problem(place, "a reward must be earned. Add a test or a fight, or give nothing.")


def _repeated_rewards(
    part: BaseModel, allowances: Collection[Allowance], at: str = "", recurs: bool = False
) -> Iterator[Problem]:
    for key, child in children(part):
        fields = vars(child)
        again = recurs or key.partition(".")[0] in _RECURRING or fields.get("repeatable")
        if again and (fields.get("rival") or any(_given(child, each) for each in allowances)):
            yield Problem(at + key, "this can happen again and again. Move its reward elsewhere.")
        yield from _repeated_rewards(child, allowances, f"{at}{key}.", bool(again))
