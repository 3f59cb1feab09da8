"""What can happen under Quarrel + Fable."""

from dataclasses import dataclass

from solo_gm.core.events import Event
from solo_gm.rules.fable.mettle import Mettle


@dataclass
class ScoresRolled(Event):
    skill_die: int
    skill: int
    stamina_die: int
    stamina: int
    luck_die: int
    luck: int


@dataclass
class HeroMade(Event):
    hero: str
    skill: int
    stamina: int
    luck: int
    special_skills: list[str]
    weapon: str
    debt: int
    creditor: str
    debt_reason: str


@dataclass
class MettleTested(Event):
    hero: str
    tag: str
    hard: bool
    roll: Mettle


@dataclass
class InitiativeTaken(Event):
    heroes_lead: bool
    reason: str


@dataclass
class Blow(Event):
    """An attack. `damage` falls on the target if it hits, and on the attacker if it misses."""

    hero: str
    foe: str
    kind: str
    hero_weapon: str
    ranged: bool
    foe_weapon: str
    roll: Mettle
    damage: int
    stamina: int  # what the one who was hurt has left
    fells: bool


@dataclass
class HeroAttacked(Blow):
    pass


@dataclass
class FoeAttacked(Blow):
    pass


@dataclass
class FoeFrenzied(Event):
    foe: str
    kind: str


@dataclass
class FoeFell(Event):
    hero: str
    foe: str
    kind: str
    hero_weapon: str
    ranged: bool
    countered: bool
    dead: bool


@dataclass
class HeroFaltered(Event):
    """STAMINA has just dropped to where two blows could finish the hero."""

    hero: str
    stamina: int


@dataclass
class HeroFell(Event):
    hero: str
    dead: bool


@dataclass
class HeroWoke(Event):
    hero: str


@dataclass
class HeroWaited(Event):
    hero: str


@dataclass
class AidTried(Event):
    hero: str
    ally: str
    roll: Mettle


@dataclass
class FlightTried(Event):
    hero: str
    roll: Mettle


@dataclass
class ProvisionEaten(Event):
    hero: str
    at_camp: bool
    fighting: bool
    die: int
    gained: int
    stamina: int
    provisions: int


@dataclass
class StakeChanged(Event):
    stake: str
    hero: str
    amount: int
    now: int


@dataclass
class WeaponGained(Event):
    hero: str
    weapon: str
    damage: str
