"""What the rules ask of whoever bids for the DM or for a companion."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Generic, Protocol, TypeVar

from solo_gm.rulebooks.querulents.combat.field import Field, Fighter, Stance
from solo_gm.rulebooks.querulents.stakes.model import Knack
from solo_gm.rulebooks.querulents.traits import Trait

T = TypeVar("T")


class Move(StrEnum):
    TAKE_OUT = "Take Out"
    AVOID = "Avoid"


@dataclass(slots=True)
class Tactic(Generic[T]):
    """One thing to do, how likely it should be, and the rule that proposed it."""

    value: T
    weight: int
    rule: str


@dataclass(slots=True)
class Outlook:
    """How the round would end if nothing more were bought and every Take Out were tried."""

    momentum: dict[str, int]  # by hero
    dm_momentum: int
    hits: frozenset[tuple[str, str]]  # attacker and defender
    out: frozenset[str]
    spent: int  # by the heroes, on Take Outs
    pressed: frozenset[str]  # heroes who would have to pay to stay in
    pool_lost: dict[str, int]  # by each hero who would pay any
    progress: int  # for the aim: 1, 0 or -1


@dataclass(slots=True)
class Option:
    """Something that a fighter may do at one step of the round."""

    what: Trait | Move
    who: str
    target: str = ""
    other: str = ""
    attack: int = 0  # points added
    defense: int = 0
    amount: int = 0
    outlook: Outlook | None = None  # filled in once the bids are revealed


class Bidder(Protocol):
    """Proposes weighted plans for each decision. It draws nothing: the round draws one plan."""

    def targets(self, field: Field, fighter: Fighter) -> Sequence[Tactic[str]]: ...

    def second_look(self, field: Field, hero: Fighter) -> Sequence[Tactic[str]]:
        """Whom a companion attacks once the tells are shown. With no plans, the same foe."""

    def shares(self, field: Field) -> Sequence[Tactic[dict[str, int]]]:
        """Ways to share the Threat Pool out, by group."""

    def intents(self, field: Field, foe: Fighter, points: int) -> Sequence[Tactic[Stance]]:
        """The stances that a foe may take, before it knows whom the player will attack."""

    def tells(self, foe: Fighter, intent: Stance) -> Sequence[Tactic[Stance]]:
        """The stances that a foe with this intent may show the heroes."""

    def splits(
        self, field: Field, fighter: Fighter, points: int, intent: Stance | None = None
    ) -> Sequence[Tactic[int]]:
        """How many of the points go on attack."""

    def choices(
        self, field: Field, options: Sequence[Option], otherwise: Outlook | None
    ) -> Sequence[Tactic[Option | None]]:
        """One of the options, or none. `otherwise` is the outlook if none is taken."""


@dataclass(frozen=True)
class Bidders:
    dm: Bidder
    companions: Bidder
    adviser: Bidder  # gives hints, and makes the choices that are not worth asking the player

    def of(self, fighter: Fighter) -> Bidder:
        if fighter.player:
            return self.adviser
        return self.companions if fighter.is_hero else self.dm


def odds_of_tells(
    dm: Bidder, field: Field, foe: Fighter, points: int
) -> dict[Stance, dict[Stance, int]]:
    """For each tell that the foe may show, the weight of each intent that would show it."""
    odds: dict[Stance, dict[Stance, int]] = {}
    plain = Knack.SHARP_EYE in field.knacks
    for intent in dm.intents(field, foe, points):
        tells = [Tactic(intent.value, 1, "")] if plain else dm.tells(foe, intent.value)
        for tell in (each for each in tells if each.weight):
            behind = odds.setdefault(tell.value, {})
            behind[intent.value] = behind.get(intent.value, 0) + intent.weight * tell.weight
    return {tell: _in_thousandths(behind, odds) for tell, behind in odds.items()}


def _in_thousandths(
    behind: dict[Stance, int], odds: dict[Stance, dict[Stance, int]]
) -> dict[Stance, int]:
    """Scale the weights to thousandths, to keep them small in the saved state."""
    total = sum(weight for each in odds.values() for weight in each.values())
    return {intent: max(1, 1000 * weight // total) for intent, weight in behind.items()}


def urgency_to_the_dm(field: Field, option: Option) -> tuple[int, int]:
    """The DM strikes first at a hero who cannot pay to stay in, and then at the cheapest."""
    hero = field.fighters[option.target]
    return hero.momentum + hero.pool < hero.original_pool, -option.amount
