"""Special Skills. HOUSE: the player names each, and it suits one narrow thing."""

from collections.abc import Iterable, Sequence

from solo_gm.core.actions import Action, Share
from solo_gm.core.errors import Refusal
from solo_gm.rulebooks.fable.combat.bestiary import BESTIARY
from solo_gm.rulebooks.fable.heroes.hero import MAGIC, SpecialSkill
from solo_gm.rulebooks.fable.messages import say

# The kinds of Test.
TAGS = (
    *("bluff", "charm", "climb", "disengage", "force", "intimidate", "lore", "navigate"),
    *("notice", "sneak", "stonecunning", "swim", "tinker"),
)
ARMS = ("sword", "axe", "spear", "bow", "dagger")
SUITS = (MAGIC, *TAGS, *ARMS, *BESTIARY)
# What an answer in the player's own words is read for.
ALL_SKILLS, ONE_SKILL = "skills", "new-skill"


def dealt(names: Sequence[str], points: int) -> dict[str, int]:
    """The points shared evenly among the names, with any left over going to the first."""
    return {n: points // len(names) + (at < points % len(names)) for at, n in enumerate(names)}


def of_trade(tags: Sequence[str], points: int) -> dict[str, SpecialSkill]:
    return learned(Share(tag, count, tag) for tag, count in dealt(tags, points).items())


def learned(shares: Iterable[Share]) -> dict[str, SpecialSkill]:
    return {each.name: SpecialSkill(each.points, each.points, each.option) for each in shares}


def shares_in(action: Action, points: int) -> tuple[Share, ...]:
    """The skills that an answer names, which must add up to the points."""
    shares = action.details if isinstance(action.details, tuple) else ()
    if sum(each.points for each in shares) != points:
        raise Refusal(say("heroes.wrong_points", points=points))
    return shares
