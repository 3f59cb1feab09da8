"""What can happen to Quarrel + Fable heroes in Tests and fights."""

from dataclasses import dataclass

from solo_gm.core.events import Event
from solo_gm.rulebooks.fable.mettle import Mettle


@dataclass
class ScoresRolled(Event):
    skill_die: int
    skill: int
    stamina_die: int
    stamina: int
    luck_die: int
    luck: int
    provisions: int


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
    casts: bool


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
    fells: bool = False
    helpless: bool = False  # the foe
    poison: int = 0  # how much of the damage
    resisted: int = 0  # rolled, and not dealt
    brief: bool = False  # one of a fight that was let run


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
class StuntTried(Event):
    hero: str
    foe: str
    manner: str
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
    cause: str = ""  # robbed, recovered or wages; empty if it is the story's doing


@dataclass
class GearChanged(Event):
    thing: str
    amount: int


@dataclass
class PrizeGained(Event):
    hero: str
    prize: str
    use: str


@dataclass
class SkillPlaced(Event):
    hero: str
    skill: str
    suits: str


@dataclass
class MantlePassed(Event):
    """The player's hero is dead, and this one is theirs now."""

    hero: str


@dataclass
class FoeMet(Event):
    """For a fight drawn from the bestiary, which no adventure describes."""

    kind: str
    count: int


@dataclass
class DeathSignalled(Event):
    foe: str
    kind: str
    count: int
    hopeless: bool


@dataclass
class BackedAway(Event):
    pass


@dataclass
class FoeHeld(Event):
    foe: str
    kind: str
    hold: str
    turns: int
    bait: str


@dataclass
class FoeFreed(Event):
    foe: str
    hold: str


@dataclass
class FoeWithdrew(Event):
    foe: str
    kind: str


@dataclass
class BileDrawn(Event):
    foe: str
    kind: str


@dataclass
class BileSpat(Event):
    foe: str
    targets: list[str]


@dataclass
class BileDodged(Event):
    hero: str
    roll: Mettle
    damage: int
    stamina: int


@dataclass
class WoundInfected(Event):
    hero: str
    foe: str
    by_hero: bool


@dataclass
class CoinStolen(Event):
    hero: str
    foe: str
    coins: int


@dataclass
class PoisonUsed(Event):
    hero: str


@dataclass
class FightRan(Event):
    rounds: int
    dealt: int
    taken: int
    over: bool


@dataclass
class LeaderYielded(Event):
    hero: str
    foe: str
