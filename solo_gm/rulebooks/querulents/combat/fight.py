"""The saved state of a fight: the field, the sealed bids, and what is left of the round."""

from dataclasses import dataclass, fields
from dataclasses import field as default
from enum import StrEnum, auto
from operator import attrgetter
from typing import Annotated

from solo_gm.rulebooks.querulents.combat.field import Field, Fighter, Stance
from solo_gm.rulebooks.querulents.combat.tactics import Move
from solo_gm.rulebooks.querulents.traits import BY_VALUE, COST, Trait


class RoundStage(StrEnum):
    """The steps of a round that are nobody's special or power."""

    DECLARE = auto()
    TELL = auto()
    SECOND_LOOK = auto()
    BID = auto()
    REVEAL = auto()
    COMPARE = auto()
    AWARD = auto()
    MINIONS = auto()
    END = auto()


@dataclass(slots=True)
class Step:
    what: Annotated[RoundStage | Move | Trait, BY_VALUE]
    who: str = ""


@dataclass(slots=True)
class Bid:
    attack: int
    defense: int
    held: int = 0
    rule: str = ""  # the bidder's; empty for the player's own


@dataclass(slots=True)
class Clash:
    """One attack total against one defense total."""

    attacker: str
    defender: str
    attack: int
    defense: int

    @property
    def hit(self) -> bool:
        return self.attack > self.defense

    @property
    def beaten(self) -> bool:
        """Whether the defense won. A tie is neither a hit nor a successful defense."""
        return self.attack < self.defense


@dataclass(slots=True)
class BidFight:
    field: Field
    agenda: list[Step] = default(default_factory=list)
    # By group: the odds of each stance, given its tell. None is drawn until the reveal.
    intents: dict[str, dict[Stance, int]] = default(default_factory=dict)
    target_rules: dict[str, str] = default(default_factory=dict)
    bids: dict[str, Bid] = default(default_factory=dict)  # by group; secret until revealed
    revealed: bool = False
    clashes: list[Clash] = default(default_factory=list)
    bought: list[tuple[str, Annotated[Trait, BY_VALUE]]] = default(default_factory=list)
    openings: list[tuple[str, str]] = default(default_factory=list)  # holder and target
    pool_changes: dict[str, int] = default(default_factory=dict)  # due next round
    struck_by: str = ""  # the DMC whose Take Out is being answered
    morale: bool = False  # whether foes can break
    favoured: dict[str, str] = default(default_factory=dict)  # by a Paladin, for the aura
    withdrawn: bool = False
    spared: list[str] = default(default_factory=list)  # the foes who were taken alive
    seized: bool = False  # an Ability has been spent on the ground
    time: int = 0  # the segments of the clock that it has cost

    def __getitem__(self, who: str) -> Fighter:
        return self.field.fighters[who]

    @property
    def over(self) -> bool:
        return self.withdrawn or not self.field.side(True) or not self.field.side(False)

    def attack_total(self, fighter: Fighter) -> int:
        return self.field.base_attack(fighter) + self.bids[fighter.group].attack

    def defense_total(self, fighter: Fighter) -> int:
        return self.field.base_defense(fighter) + self.bids[fighter.group].defense

    def attacks_by(self, fighter: Fighter) -> list[Clash]:
        return [clash for clash in self.clashes if self[clash.attacker].group == fighter.group]

    def attacks_on(self, fighter: Fighter) -> list[Clash]:
        return [clash for clash in self.clashes if self[clash.defender].group == fighter.group]

    def can_pay(self, fighter: Fighter) -> bool:
        return self.field.momentum(fighter) >= COST

    def pay(self, fighter: Fighter, trait: Trait) -> None:
        self.field.add_momentum(fighter, -COST)
        self.bought.append((fighter.group, trait))

    def used(self, fighter: Fighter, trait: Trait) -> bool:
        return (fighter.group, trait) in self.bought

    def open(self, holder: str, target: str) -> None:
        """Give `holder` an opening on `target`."""
        if (holder, target) not in self.openings:
            self.openings.append((holder, target))

    def change_pool(self, fighter: Fighter, amount: int) -> None:
        for member in self.field.members(fighter):
            self.pool_changes[member.id] = self.pool_changes.get(member.id, 0) + amount

    def sketch(self) -> "BidFight":
        """A copy on which the rest of a revealed round can be tried out."""
        sketch = BidFight(*_OF_FIGHT(self))
        sketch.field = Field(*_OF_FIELD(self.field))
        fighters = self.field.fighters.items()
        sketch.field.fighters = {who: Fighter(*_OF_FIGHTER(each)) for who, each in fighters}
        sketch.agenda, sketch.clashes = self.agenda[:], self.clashes[:]
        sketch.bought, sketch.openings = self.bought[:], self.openings[:]
        sketch.bids, sketch.pool_changes = dict(self.bids), dict(self.pool_changes)
        return sketch


# Several times quicker than copy.copy, in the innermost loop of a fight.
_OF_FIGHT, _OF_FIELD, _OF_FIGHTER = (
    attrgetter(*(each.name for each in fields(record))) for record in (BidFight, Field, Fighter)
)
