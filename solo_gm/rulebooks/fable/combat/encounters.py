"""Drawing a fight from the bestiary to suit the party."""

from itertools import combinations
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from solo_gm.core.events import Turn
from solo_gm.core.streams import Stream
from solo_gm.datafiles.validation import AlsoCalled
from solo_gm.rulebooks.fable.combat.bestiary import BESTIARY, foes_of
from solo_gm.rulebooks.fable.combat.foes import LEADER, Foe, Trait
from solo_gm.rulebooks.fable.mettle import HIGHEST_TARGET
from solo_gm.rulebooks.fable.odds import danger
from solo_gm.rulebooks.fable.odds.danger import Danger
from solo_gm.rulebooks.fable.party import FableFight, FableParty
from solo_gm.rulebooks.terms import Encounter, Opponent

# What winning should cost, as a share of the heroes' Initial STAMINA, and what to call that.
GRADES = {
    "skirmish": (0.2, Danger.EASY),
    "ordinary": (0.35, Danger.FAIR),
    "boss": (0.6, Danger.RISKY),
    "desperate": (1.0, Danger.RISKY),
    "dire": (1.35, Danger.DEADLY),
}
# In the worst fights the leader hits harder, so that they need not be long ones.
LEADER_DAMAGE = {"desperate": "d6", "dire": "d6"}
# The great monsters appear only where an adventure has prepared for them.
MOST_WANDERING_SKILL = 7
WANDERING = [kind for kind, each in BESTIARY.items() if each.skill <= MOST_WANDERING_SKILL]
LONE = 0.15  # how much nearer the grade one foe must be, since the story speaks of a band
MOST = 6
KINDS_TRIED = 3


class BandLeader(BaseModel):
    """A named foe, whose scores are made to match the heroes'."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    name: str = Field(min_length=1)
    weapon: str = Field(min_length=1)
    traits: Annotated[tuple[Trait, ...], AlsoCalled("powers")] = (Trait.HUMANOID,)


def build(party: FableParty, encounter: Encounter, turn: Turn) -> list[Foe]:
    """Draw a few kinds of foe, and return the band of them that is nearest to the grade."""
    known = list(dict.fromkeys(encounter.band or WANDERING))
    kinds = turn.streams.sample(Stream.ORACLE, known, min(KINDS_TRIED, len(known)))
    heroes = FableParty(party.living, 0)  # a man-at-arms is hired to make fights easier, not bigger
    if encounter.leader:
        leader = BandLeader.model_validate(encounter.leader)
        damage = LEADER_DAMAGE.get(encounter.grade or "", "d3")
        bands = _bands_with_leader(heroes, leader, damage, kinds[0])
    else:
        sizes = range(1, min(MOST, len(party.living) + 2) + 1)
        plain = [[kind] * size for kind in kinds for size in sizes]
        mixed = [[a] + [b] * (size - 1) for a, b in combinations(kinds, 2) for size in sizes[1:]]
        bands = [[Opponent(kind) for kind in band] for band in plain + mixed]
    share, _ = GRADES[encounter.grade or "ordinary"]
    stamina = sum(hero.stamina.initial for hero in party.living)

    def misfit(fight: FableFight) -> float:
        alone = LONE if len(fight.foes) == 1 else 0
        return abs(danger.expected_loss(heroes, fight) / stamina - share) + alone

    fights = [FableFight(foes_of(band), True) for band in bands]
    return min(fights, key=misfit).foes


def _bands_with_leader(
    party: FableParty, leader: BandLeader, damage: str, kind: str
) -> list[list[Opponent]]:
    """The possible bands around a leader, who has the heroes' SKILL and can reach a flier."""
    count = len(party.heroes)
    skill = min(HIGHEST_TARGET, sum(hero.skill for hero in party.heroes) // count)
    stats = {
        **leader.model_dump(),
        "skill": skill,
        "damage": damage,
        "traits": (*leader.traits, Trait.REACH),
    }
    return [
        [Opponent(LEADER, stats={**stats, "stamina": stamina}), *[Opponent(kind)] * followers]
        for stamina in (4, 5, 6, 8, 10, 13, 16, 20, 25)
        for followers in range(count // 2, count + 1)
    ]
