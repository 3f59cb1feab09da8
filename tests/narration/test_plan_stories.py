"""Every way that a plan can turn out has story lines to tell it."""

from itertools import product

import pytest

from solo_gm.narration.wording import built_in_wording
from solo_gm.rulebooks.querulents.classes import Ability
from solo_gm.scenario.tags import SOCIAL, Approach

FEWEST = 3
EITHER = (True, False)
AIMS = {
    "pass": list(Approach),
    "prepare": list(Approach),
    "get": [Approach.SNEAK, Approach.CHARM, Approach.KNOW],
    "sway": SOCIAL,
    "learn": [Approach.CLIMB, Approach.SNEAK, Approach.DETOUR, Approach.KNOW, Approach.DASH],
}


def plans():
    for aim, approaches in AIMS.items():
        for approach, means, alive, passed in product(approaches, EITHER, EITHER, EITHER):
            plan = {"aim": aim, "approach": approach, "means": means, "alive": alive}
            plan |= {"passed": passed, "way": ""}
            if aim == "pass":
                yield plan | {"closed": True}
                yield from (plan | {"barred": barred} for barred in EITHER)
            else:
                yield plan
            if aim == "prepare" and alive:
                yield plan | {"fighting": True}


def fable_plans():
    """A cut or a bribe needs means, and foraging cannot fail."""
    for plan in plans():
        lacking = plan["approach"] in (Approach.CUT, Approach.BRIBE) and not plan["means"]
        foraging = (plan["aim"], plan["approach"]) == ("get", Approach.KNOW)
        if not lacking and (plan["passed"] or not foraging):
            yield plan


def querulents_plans():
    """Any Ability passes. Only a plan at an obstacle can be tried without one, and fail."""
    for plan in plans():
        if plan["passed"]:
            yield from (plan | {"way": way} for way in ("", *Ability))
        elif plan["aim"] == "pass":
            yield plan


@pytest.mark.parametrize(
    ("system", "outcomes"), [("fable", fable_plans), ("querulents", querulents_plans)]
)
def test_every_outcome_of_a_plan_has_lines_that_are_never_rested(system, outcomes):
    passages = [each for each in built_in_wording(system)["plan_settled"] if each.needed]
    for facts in outcomes():
        lines = [line for each in passages if each.fits(facts) for line in each.story]
        assert len(lines) >= FEWEST, facts
