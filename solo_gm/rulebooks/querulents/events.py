"""What can happen under Querulents and Questers."""

from dataclasses import dataclass

from solo_gm.core.entities import EntityId
from solo_gm.core.events import Event, Who


class QuerulentsHeroMade(Event, type="hero_made"):
    hero: Who
    hero_class: str
    source: str
    role: str
    concept: str
    description: str
    temperament: str
    companion: bool
    attack: int
    defense: int
    combat_pool: int
    abilities: list[str]
    traits: list[str]


class AbilityUsed(Event, type="ability_used"):
    hero: Who
    ability: str
    downside: str
    left: int

    def change(self) -> str:
        return f"{self.ability}: -1"


class AbilityWithheld(Event, type="ability_withheld"):
    """The heroes met a challenge with no Ability, and take the setback."""

    tag: str


class AbilitySpared(Event, type="ability_spared"):
    """A plan was good enough to need no Ability."""

    advantages: list[str]


class HeadStartEarned(Event, type="head_start_earned"):
    hero: Who
    edge: str
    momentum: int


class UsesChanged(Event, type="uses_changed"):
    changes: list[str]
    left: int

    def change(self) -> str:
        return ", ".join(self.changes)


class FoesArrived(Event, type="foes_arrived"):
    foes: list[str]


class FoesRallied(Event, type="foes_rallied"):
    momentum: int


class Escalated(Event, type="escalated"):
    round: int
    bonus: int


class TellGiven(Event, type="tell_given"):
    foe: Who
    kind: str
    temperament: str
    stance: str
    mob: bool
    notable: bool  # one a round: the first foe that comes for the player, if any does


@dataclass
class RevealedBid:
    name: str
    targets: list[str]
    attack: int
    defense: int
    held: int
    rule: str
    target_rule: str
    tell: str = ""
    bluffed: bool = False
    id: EntityId | None = None


class BidsRevealed(Event, type="bids_revealed"):
    round: int
    dm: list[RevealedBid]
    heroes: list[RevealedBid]


class Clashed(Event, type="clashed"):
    """One attack against one defense. A mob's attacks on one hero come as one, `times` over."""

    hero: Who
    foe: Who
    kind: str
    source: str
    by_hero: bool
    player: bool
    times: int
    attack_base: int
    attack_bid: int
    attack: int
    defense_base: int
    defense_bid: int
    defense: int
    result: str  # hit, beaten or tied
    margin: int
    momentum: int
    minion: bool


class TraitUsed(Event, type="trait_used"):
    """A special, a power or a class feature. `hero` and `foe` are whoever it touched."""

    trait: str
    by_hero: bool
    hero: Who = ""
    foe: Who = ""
    ally: Who = ""
    other: Who = ""
    cost: int = 0
    amount: int = 0
    attack: int = 0
    defense: int = 0


class FoeTakenOut(Event, type="foe_taken_out"):
    hero: Who
    foe: Who
    kind: str
    source: str
    minion: bool
    cost: int
    momentum: int


class TakeOutTried(Event, type="take_out_tried"):
    foe: Who
    hero: Who
    cost: int
    dm_momentum: int


class TakeOutAvoided(Event, type="take_out_avoided"):
    hero: Who
    momentum_spent: int
    pool_spent: int
    combat_pool: int


class HeroTakenOut(Event, type="hero_taken_out"):
    hero: Who
    foe: Who


class ControlPassed(Event, type="control_passed"):
    ally: Who


class HeroesWithdrew(Event, type="heroes_withdrew"):
    pass


class EdgePressed(Event, type="edge_pressed"):
    hero: Who
    edge: str
    momentum: int


class HeroesRecovered(Event, type="heroes_recovered"):
    fallen: list[str]


class FoesBroke(Event, type="foes_broke"):
    foe: Who
    mob: bool


class OrderGiven(Event, type="order_given"):
    ally: Who
    order: str
    fighting: bool


class ControlChanged(Event, type="control_changed"):
    ally: Who
    player: bool
    fighting: bool


class HeroDied(Event, type="hero_died"):
    name: str
    heir: Who
    hero_id: EntityId | None  # until now: those behind them in the party move up


class LevelGained(Event, type="level_gained"):
    hero: Who
    level: int
    attack: int
    defense: int
    combat_pool: int


class AbilityRaised(Event, type="ability_raised"):
    hero: Who
    ability: str
    rating: int


class PowerLearned(Event, type="power_learned"):
    hero: Who
    power: str
    effect: str


class DescriptorAdded(Event, type="descriptor_added"):
    hero: Who
    name: str


class Advised(Event, type="advised"):
    """What a companion would do in the player's place. It is shown, and never part of a turn."""

    command: str
    rule: str
    target_rule: str = ""
    targets: str = ""
    # The chances of a bid, in 100:
    hits: int = 0
    fells: int = 0
    struck: int = 0


class AuraPromised(Event, type="aura_promised"):
    hero: Who
    ally: Who
