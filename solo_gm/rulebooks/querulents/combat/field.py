"""The field: all that both sides can see before the reveal.

This is what a bidder is given. It has no place for a bid of the current round.
"""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Annotated

from solo_gm.rulebooks.querulents.stakes.model import (
    GROUND_BONUS,
    AimKind,
    AimState,
    FightAim,
    Ground,
    GroundKind,
    Knack,
)
from solo_gm.rulebooks.querulents.traits import BY_VALUE, Feature, Power, Trait

ESCALATION_STARTS = 6
DISCOUNT = 2  # from each of these
_DISCOUNTS = frozenset({Feature.WRATH_OF_GODS, Power.DEADLY})
SURGE = 2


class Stance(StrEnum):
    """Roughly how a bid is split."""

    PRESS = "press"
    BALANCED = "balanced"
    GUARD = "guard"

    @classmethod
    def of(cls, attack: int, points: int) -> "Stance":
        if 3 * attack > 2 * points:
            return cls.PRESS
        return cls.GUARD if 3 * attack < points else cls.BALANCED


class Order(StrEnum):
    """A companion's standing order."""

    FREE = "free"
    PRESS = "press"
    GUARD = "guard"
    FOLLOW = "follow"


@dataclass(frozen=True, slots=True)
class Habit:
    """One revealed bid: how many were attacking the bidder, and the tenths put on attack."""

    attackers: int
    tenths: int


@dataclass(slots=True)
class Fighter:
    """A hero or a DMC, for the length of one fight."""

    id: str
    name: str
    is_hero: bool
    kind: str  # a hero's class, or a DMC's id
    temperament: str
    attack: int
    defense: int
    pool: int  # a hero's current Combat Pool, or a DMC's current Threat
    original_pool: int
    meat: int | None = None  # heroes and minions have none
    traits: list[Annotated[Trait, BY_VALUE]] = field(default_factory=list)
    mob: str = ""  # minions of one type share this, and a bid
    mob_name: str = ""
    momentum: int = 0  # a hero's own; DMCs share the DM's
    rage: int = 0  # a hero's extra points for this round
    standing: bool = True
    player: bool = False
    order: Order = Order.FREE
    quarry: str = ""  # the group of the foe whom a companion has been told to attack
    habits: list[Habit] = field(default_factory=list)

    @property
    def group(self) -> str:
        return self.mob or self.id

    def has(self, trait: Trait) -> bool:
        return trait in self.traits


@dataclass(slots=True)
class Field:
    fighters: dict[str, Fighter]
    threat_pool: int
    dm_momentum: int = 0
    round: int = 0
    targets: dict[str, list[str]] = field(default_factory=dict)
    tells: dict[str, Stance] = field(default_factory=dict)  # by group
    auras: dict[str, str] = field(default_factory=dict)  # from a Paladin to an ally
    teamwork: list[str] = field(default_factory=list)
    aim: FightAim | None = None
    ground: Ground | None = None
    knacks: list[Knack] = field(default_factory=list)  # those of the player's own hero

    def side(self, heroes: bool) -> list[Fighter]:
        """The standing fighters of one side."""
        return [f for f in self.fighters.values() if f.standing and f.is_hero is heroes]

    def enemies(self, fighter: Fighter) -> list[Fighter]:
        return self.side(not fighter.is_hero)

    def allies(self, fighter: Fighter) -> list[Fighter]:
        return [other for other in self.side(fighter.is_hero) if other is not fighter]

    def members(self, fighter: Fighter) -> list[Fighter]:
        """The fighter's whole mob, or the fighter alone."""
        if not fighter.mob:
            return [fighter]
        return [other for other in self.side(False) if other.mob == fighter.mob]

    def leaders(self, heroes: bool) -> list[Fighter]:
        """One fighter for each bid that the side makes."""
        groups: dict[str, Fighter] = {}
        for fighter in self.side(heroes):
            groups.setdefault(fighter.group, fighter)
        return list(groups.values())

    def attackers(self, fighter: Fighter) -> list[Fighter]:
        return [self.fighters[who] for who, whom in self.targets.items() if fighter.id in whom]

    def in_line(self, hero: Fighter, leader: Fighter) -> list[Fighter]:
        """A mob's minions, best target first: one that no ally has, and that attacks the hero."""
        return sorted(
            self.members(leader),
            key=lambda foe: (len(self.attackers(foe)), hero.id not in self.targets[foe.id]),
        )

    @property
    def escalation(self) -> int:
        return escalation(self.round)

    def base_attack(self, fighter: Fighter) -> int:
        return fighter.attack + self.escalation + self.ground_bonus(fighter, GroundKind.HEIGHT)

    def base_defense(self, fighter: Fighter) -> int:
        together = 2 if fighter.id in self.teamwork else 0
        return fighter.defense + together + self.ground_bonus(fighter, GroundKind.COVER)

    def ground_bonus(self, fighter: Fighter, kind: GroundKind) -> int:
        ground = self.ground
        return GROUND_BONUS if ground and ground.holder == fighter.id and ground.kind is kind else 0

    @property
    def open_aim(self) -> AimKind | None:
        return self.aim.kind if self.aim and self.aim.state is AimState.OPEN else None

    def is_marked(self, foe: Fighter, kind: AimKind) -> bool:
        """Whether this is the foe who matters to such an aim, while it is open."""
        return self.aim is not None and self.aim.mark == foe.group and self.open_aim is kind

    def has_knack(self, fighter: Fighter, knack: Knack) -> bool:
        return knack in self.knacks and fighter.id == next(iter(self.fighters))

    def points(self, fighter: Fighter) -> int:
        """The most that the fighter can bid. DMCs are also bound by the Threat Pool together."""
        if not fighter.is_hero:
            return min(fighter.pool, self.threat_pool)
        return fighter.pool + fighter.rage + (2 if fighter.id in self.auras.values() else 0)

    def momentum(self, fighter: Fighter) -> int:
        return fighter.momentum if fighter.is_hero else self.dm_momentum

    def add_momentum(self, fighter: Fighter, amount: int) -> None:
        if fighter.is_hero:
            fighter.momentum = max(0, fighter.momentum + amount)
        else:
            self.dm_momentum = max(0, self.dm_momentum + amount)


def escalation(round_: int) -> int:
    """The bonus to every attack total in a late round, so that no fight stalls. HOUSE."""
    return max(0, round_ - ESCALATION_STARTS + 1)


def take_out_cost(attacker: Fighter, target: Fighter) -> int:
    """The Momentum for a Take Out: a hero's Combat Pool, a DMC's Meat, or 0 for a minion."""
    cost = target.pool if target.is_hero else target.meat or 0
    return max(0, cost - DISCOUNT * len(_DISCOUNTS.intersection(attacker.traits)))


def momentum_from_defense(margin: int, *, full: bool, sneaky: bool = False) -> int:
    """The Momentum for beating an attack: half the margin, rounded up, or all.

    Sneaky takes either down a step.
    """
    half = (margin + 1) // 2
    if sneaky:
        return half if full else 0
    return margin if full else half


def held_back(fighter: Fighter, points: int) -> int:
    """The points held for Surge of Power. Holding the most is never worse, so nobody is asked."""
    return min(SURGE, points) if fighter.has(Feature.SURGE_OF_POWER) else 0
