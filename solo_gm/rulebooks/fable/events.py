"""What can happen to Quarrel + Fable heroes in Tests and fights."""

from solo_gm.core.events import Event, Who
from solo_gm.rulebooks.fable.mettle import Mettle


class ScoresRolled(Event, type="scores_rolled"):
    skill_die: int
    skill: int
    stamina_die: int
    stamina: int
    luck_die: int
    luck: int
    provisions: int


class FableHeroMade(Event, type="hero_made"):
    hero: Who
    skill: int
    stamina: int
    luck: int
    special_skills: list[str]
    weapon: str
    debt: int
    creditor: str
    debt_reason: str
    casts: bool


class MettleTested(Event, type="mettle_tested"):
    hero: Who
    tag: str
    hard: bool
    roll: Mettle


class InitiativeTaken(Event, type="initiative_taken"):
    heroes_lead: bool
    reason: str


class Blow(Event, type=None):
    """An attack. `damage` falls on the target if it hits, and on the attacker if it misses."""

    hero: Who
    foe: Who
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


class HeroAttacked(Blow, type="hero_attacked"):
    pass


class FoeAttacked(Blow, type="foe_attacked"):
    pass


class FoeFrenzied(Event, type="foe_frenzied"):
    foe: Who
    kind: str


class FoeFell(Event, type="foe_fell"):
    hero: Who
    foe: Who
    kind: str
    hero_weapon: str
    ranged: bool
    countered: bool
    dead: bool


class HeroFaltered(Event, type="hero_faltered"):
    """STAMINA has just dropped to where two blows could finish the hero."""

    hero: Who
    stamina: int


class HeroFell(Event, type="hero_fell"):
    hero: Who
    dead: bool


class HeroWoke(Event, type="hero_woke"):
    hero: Who


class HeroWaited(Event, type="hero_waited"):
    hero: Who


class AidTried(Event, type="aid_tried"):
    hero: Who
    ally: Who
    roll: Mettle


class StuntTried(Event, type="stunt_tried"):
    hero: Who
    foe: Who
    manner: str  # its approach
    roll: Mettle
    damage: int = 0
    stamina: int = 0  # the foe's, after any damage


class FoeOvercome(Event, type="foe_overcome"):
    """A foe is out of the fight, and alive."""

    hero: Who
    foe: Who
    how: str  # stunned, tied or passed
    humanoid: bool


class FoeRobbed(Event, type="foe_robbed"):
    hero: Who
    foe: Who
    weapon: str
    coins: int


class FlightTried(Event, type="flight_tried"):
    hero: Who
    roll: Mettle


class ProvisionEaten(Event, type="provision_eaten"):
    hero: Who
    at_camp: bool
    fighting: bool
    die: int
    gained: int
    stamina: int
    provisions: int


class StakeChanged(Event, type="stake_changed"):
    stake: str
    hero: Who
    amount: int
    now: int
    cause: str = ""  # robbed, recovered or wages; empty if it is the story's doing

    def change(self) -> str:
        return f"{self.stake}: {self.amount:+}"


class GearChanged(Event, type="gear_changed"):
    thing: str
    amount: int

    def change(self) -> str:
        return f"{self.thing}: {self.amount:+}"


class PrizeGained(Event, type="prize_gained"):
    hero: Who
    prize: str
    use: str


class SkillPlaced(Event, type="skill_placed"):
    hero: Who
    skill: str
    suits: str


class MantlePassed(Event, type="mantle_passed"):
    """The player's hero is dead, and this one is theirs now."""

    hero: Who


class FoeMet(Event, type="foe_met"):
    """A kind of foe appears in a fight drawn from the bestiary, which no adventure describes."""

    kind: str
    count: int


class DeathSignalled(Event, type="death_signalled"):
    foe: Who
    kind: str
    count: int
    hopeless: bool


class BackedAway(Event, type="backed_away"):
    pass


class FoeHeld(Event, type="foe_held"):
    foe: Who
    kind: str
    hold: str
    turns: int
    bait: str


class FoeFreed(Event, type="foe_freed"):
    foe: Who
    hold: str


class FoeWithdrew(Event, type="foe_withdrew"):
    foe: Who
    kind: str


class BileDrawn(Event, type="bile_drawn"):
    foe: Who
    kind: str


class BileSpat(Event, type="bile_spat"):
    foe: Who
    targets: list[str]


class BileDodged(Event, type="bile_dodged"):
    hero: Who
    roll: Mettle
    damage: int
    stamina: int


class WoundInfected(Event, type="wound_infected"):
    hero: Who
    foe: Who
    by_hero: bool


class CoinStolen(Event, type="coin_stolen"):
    hero: Who
    foe: Who
    coins: int


class PoisonUsed(Event, type="poison_used"):
    hero: Who


class FightRan(Event, type="fight_ran"):
    rounds: int
    dealt: int
    taken: int
    over: bool


class LeaderYielded(Event, type="leader_yielded"):
    hero: Who
    foe: Who
