"""What can happen to an aim, the ground, glory and knacks."""

from dataclasses import dataclass

from solo_gm.core.events import Event, Who


@dataclass
class AimSet(Event, type="aim_set"):
    aim: str
    needed: int
    foe: Who  # the first of them, who works any rite
    ward: str
    lone: bool


@dataclass
class AimMoved(Event, type="aim_moved"):
    aim: str
    state: str
    count: int
    needed: int
    foe: Who
    ward: str
    dm_momentum: int  # gained


@dataclass
class GroundTaken(Event, type="ground_taken"):
    ground: str
    how: str  # start, hit or ability
    by_hero: bool
    hero: Who
    foe: Who


@dataclass
class GroundPaid(Event, type="ground_paid"):
    by_hero: bool
    momentum: int
    hero: Who
    foe: Who


@dataclass
class DownsideHelpedFoes(Event, type="downside_helped_foes"):
    downside: str
    momentum: int


@dataclass
class GloryChanged(Event, type="glory_changed"):
    amount: int
    glory: int

    def change(self) -> str:
        return f"glory: {self.amount:+}"


@dataclass
class KnackLearned(Event, type="knack_learned"):
    hero: Who
    knack: str
    effect: str
    for_good: bool


@dataclass
class HallVisited(Event, type="hall_visited"):
    glory: int
    lesson: int  # its price
    mastery: int


@dataclass
class BoastMade(Event, type="boast_made"):
    hero: Who
