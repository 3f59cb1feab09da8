"""One fighter's part in the round, and what each way of splitting its points is worth."""

from dataclasses import dataclass

from solo_gm.rulebooks.querulents.bidder.beliefs import BidGuess, guesses
from solo_gm.rulebooks.querulents.bidder.skill import Skill
from solo_gm.rulebooks.querulents.combat.field import (
    Field,
    Fighter,
    momentum_from_defense,
    take_out_cost,
)
from solo_gm.rulebooks.querulents.stakes.model import AimKind
from solo_gm.rulebooks.querulents.traits import Feature

# In points of Momentum. Worth is kept in whole hundredths, so every machine agrees on it.
TAKE_OUT = 14
MINION = 5
GROUND = 3
STEP = 3  # for each hit, towards breaking through
KNOCK = 10  # for keeping one from the ward
HUNDREDTHS = 100

PATIENCE = 7  # rounds


@dataclass(slots=True)
class _Side:
    """A fighter's figures against one enemy that do not depend on the bids."""

    lacking: int  # Momentum, for a Take Out
    prize: int  # for making one
    for_a_hit: int  # besides its Momentum
    is_hero: bool
    bones_of_earth: bool
    dance_of_blades: bool


@dataclass(slots=True)
class EngagedEnemy:
    """An enemy who attacks the fighter or is attacked by it."""

    fighter: Fighter
    guesses: list[BidGuess]
    attacked: int  # times, since every minion of a mob attacks
    attacking: int
    mine: _Side
    theirs: _Side


def least_attack(points: int, rounds_overdue: int) -> int:
    """The least that may go on attack. It rises to all the points five rounds overdue."""
    return points * min(5, max(0, rounds_overdue)) // 5


class BidContext:
    """What one fighter knows when it splits its points: its enemies and their likely bids."""

    def __init__(self, field: Field, fighter: Fighter, points: int, skill: Skill) -> None:
        self.field, self.fighter, self.points = field, fighter, points
        self.attack, self.defense = field.base_attack(fighter), field.base_defense(fighter)
        self.least = least_attack(points, field.round - PATIENCE)
        members = field.members(fighter)
        targets = [whom for each in members for whom in field.targets.get(each.id, ())]
        attackers = [enemy.id for each in members for enemy in field.attackers(each)]
        self.enemies = [
            EngagedEnemy(
                enemy,
                guesses(field, enemy, skill),
                targets.count(who),
                attackers.count(who),
                _side(field, fighter, enemy),
                _side(field, enemy, fighter),
            )
            for who in dict.fromkeys(targets + attackers)
            for enemy in [field.fighters[who]]
        ]
        self.targets = [each for each in self.enemies if each.attacked]
        self.attackers = [each for each in self.enemies if each.attacking]

    def shortfall(self, attacker: Fighter, target: Fighter) -> int:
        """The margin that a hit needs in order to pay for a Take Out."""
        return max(1, take_out_cost(attacker, target) - self.field.momentum(attacker))

    def worth(self, attack: int, without: Fighter | None = None) -> int:
        """The expected Momentum, in hundredths, from this attack bid, Take Outs included."""
        attack, defense = self.attack + attack, self.defense + self.points - attack
        return sum(
            [
                _expected(each, attack, defense)
                for each in self.enemies
                if each.fighter is not without
            ]
        )


def worth_of_take_out(field: Field, enemy: Fighter) -> int:
    if enemy.mob:
        return MINION
    decides = (
        field.open_aim is AimKind.HOLD
        if enemy.is_hero
        else field.is_marked(enemy, AimKind.STOP_RITE)
    )
    return 2 * TAKE_OUT if decides else TAKE_OUT


def worth_of_hit(field: Field, fighter: Fighter, enemy: Fighter) -> int:
    """What a hit does for the ground and the aim."""
    worth = GROUND if field.ground and field.ground.holder == enemy.id and not fighter.mob else 0
    if field.aim:
        worth += STEP if field.open_aim is AimKind.BREAK_THROUGH else 0
        worth += KNOCK if field.is_marked(enemy, AimKind.PROTECT) else 0
    return worth


def _side(field: Field, fighter: Fighter, enemy: Fighter) -> _Side:
    lacking = take_out_cost(fighter, enemy) - field.momentum(fighter)
    traits = fighter.has(Feature.BONES_OF_EARTH), fighter.has(Feature.DANCE_OF_BLADES)
    return _Side(
        lacking,
        worth_of_take_out(field, enemy),
        worth_of_hit(field, fighter, enemy),
        fighter.is_hero,
        *traits,
    )


def _expected(engaged: EngagedEnemy, attack: int, defense: int) -> int:
    me, enemy, total, weights = engaged.mine, engaged.theirs, 0, 0
    for their_attack, their_defense, weight in engaged.guesses:
        gained, lost, mine, theirs = 0, 0, False, False
        if engaged.attacked:
            gained, lost, mine, theirs = _clash(attack - their_defense, enemy, engaged.attacked)
        extra = me.for_a_hit if mine else 0
        if engaged.attacking:
            back = _clash(their_attack - defense, me, engaged.attacking)
            lost, gained = lost + back[0], gained + back[1]
            extra -= enemy.for_a_hit * engaged.attacking if back[2] else 0
            theirs, mine = theirs or back[2], mine or back[3]
        fells, falls = mine and gained >= me.lacking, theirs and lost >= enemy.lacking
        if fells and falls:
            # The heroes' Take Outs come first.
            fells, falls = me.is_hero, enemy.is_hero
        if fells:
            gained += me.prize
        if falls:
            lost += enemy.prize
        total += weight * (gained - lost + extra)
        weights += weight
    return HUNDREDTHS * total // weights


def _clash(margin: int, defender: _Side, times: int) -> tuple[int, int, bool, bool]:
    """Momentum for the attacker and for the defender, and whether each has an opening."""
    if margin > 0:
        return margin * times, 0, True, False
    earned = momentum_from_defense(-margin, full=defender.bones_of_earth)
    return 0, earned * times, False, margin < 0 and defender.dance_of_blades
