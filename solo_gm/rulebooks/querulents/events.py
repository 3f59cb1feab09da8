"""What can happen under Querulents and Questers."""

from dataclasses import dataclass

from solo_gm.core.events import Event


@dataclass
class HeroMade(Event):
    hero: str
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


@dataclass
class AbilityUsed(Event):
    hero: str
    ability: str
    downside: str
    left: int


@dataclass
class AbilityWithheld(Event):
    """The heroes met a challenge with no Ability, and take the setback."""

    tag: str


@dataclass
class UsesChanged(Event):
    changes: list[str]
    left: int


@dataclass
class FoesArrived(Event):
    foes: list[str]


@dataclass
class Escalated(Event):
    round: int
    bonus: int


@dataclass
class TellGiven(Event):
    foe: str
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


@dataclass
class BidsRevealed(Event):
    round: int
    dm: list[RevealedBid]
    heroes: list[RevealedBid]


@dataclass
class Clashed(Event):
    """One attack against one defense. A mob's attacks on one hero come as one, `times` over."""

    hero: str
    foe: str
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


@dataclass
class TraitUsed(Event):
    """A special, a power or a class feature. `hero` and `foe` are whoever it touched."""

    trait: str
    by_hero: bool
    hero: str = ""
    foe: str = ""
    ally: str = ""
    other: str = ""
    cost: int = 0
    amount: int = 0
    attack: int = 0
    defense: int = 0


@dataclass
class FoeTakenOut(Event):
    hero: str
    foe: str
    kind: str
    source: str
    minion: bool
    cost: int
    momentum: int


@dataclass
class TakeOutTried(Event):
    foe: str
    hero: str
    cost: int
    dm_momentum: int


@dataclass
class TakeOutAvoided(Event):
    hero: str
    momentum_spent: int
    pool_spent: int
    combat_pool: int


@dataclass
class HeroTakenOut(Event):
    hero: str
    foe: str


@dataclass
class ControlPassed(Event):
    ally: str


@dataclass
class HeroesWithdrew(Event):
    pass


@dataclass
class EdgePressed(Event):
    hero: str
    edge: str
    momentum: int


@dataclass
class HeroesRecovered(Event):
    fallen: list[str]


@dataclass
class FoesBroke(Event):
    foe: str
    mob: bool


@dataclass
class OrderGiven(Event):
    ally: str
    order: str
    fighting: bool


@dataclass
class ControlChanged(Event):
    ally: str
    player: bool
    fighting: bool


@dataclass
class HeroDied(Event):
    name: str
    heir: str


@dataclass
class LevelGained(Event):
    hero: str
    level: int
    attack: int
    defense: int
    combat_pool: int


@dataclass
class AbilityRaised(Event):
    hero: str
    ability: str
    rating: int


@dataclass
class PowerLearned(Event):
    hero: str
    power: str
    effect: str


@dataclass
class DescriptorAdded(Event):
    hero: str
    name: str


@dataclass
class Advised(Event):
    """What a companion would do in the player's place. It is shown, and never part of a turn."""

    command: str
    rule: str
    target_rule: str = ""
    targets: str = ""


@dataclass
class AuraPromised(Event):
    hero: str
    ally: str
