"""One fighter's part in the round, and what each way of splitting its points is worth."""

from dataclasses import dataclass

from solo_gm.bidder.beliefs import Guess, guesses
from solo_gm.bidder.skill import Skill
from solo_gm.rules.querulents.field import Field, Fighter, momentum_from_defense, take_out_cost
from solo_gm.rules.querulents.traits import Feature

# In points of Momentum. Worth is kept in whole hundredths, so every machine agrees on it.
TAKE_OUT = 14
MINION = 5
HUNDREDTHS = 100

PATIENCE = 7  # rounds


@dataclass(frozen=True, slots=True)
class Opposite:
    """An enemy who attacks the fighter or is attacked by it."""

    fighter: Fighter
    guesses: list[Guess]
    attacked: int  # times, since every minion of a mob attacks
    attacking: int


def least_attack(points: int, rounds_overdue: int) -> int:
    """No stalling: the least that may go on attack grows until, five rounds on, it is all."""
    return points * min(5, max(0, rounds_overdue)) // 5


class Situation:
    def __init__(self, field: Field, fighter: Fighter, points: int, skill: Skill) -> None:
        self.field, self.fighter, self.points = field, fighter, points
        self.attack, self.defense = field.base_attack(fighter), field.base_defense(fighter)
        self.least = least_attack(points, field.round - PATIENCE)
        members = field.members(fighter)
        targets = [whom for each in members for whom in field.targets.get(each.id, ())]
        attackers = [enemy.id for each in members for enemy in field.attackers(each)]
        self.opposites = [
            Opposite(enemy, guesses(field, enemy, skill), targets.count(who), attackers.count(who))
            for who in dict.fromkeys(targets + attackers)
            for enemy in [field.fighters[who]]
        ]
        self.targets = [each for each in self.opposites if each.attacked]
        self.attackers = [each for each in self.opposites if each.attacking]

    def shortfall(self, attacker: Fighter, target: Fighter) -> int:
        """The margin that a hit needs in order to pay for a Take Out."""
        return max(1, take_out_cost(attacker, target) - self.field.momentum(attacker))

    def worth(self, attack: int) -> int:
        """The Momentum to be expected from putting so much on attack, Take Outs included."""
        mine = (self.attack + attack, self.defense + self.points - attack)
        total = 0
        for each in self.opposites:
            outcomes = sum(g.weight * self._exchange(each, *mine, g) for g in each.guesses)
            total += HUNDREDTHS * outcomes // sum(guess.weight for guess in each.guesses)
        return total

    def _exchange(self, opposite: Opposite, attack: int, defense: int, guess: Guess) -> int:
        me, enemy = self.fighter, opposite.fighter
        gained, lost, mine, theirs = 0, 0, False, False
        if opposite.attacked:
            gained, lost, mine, theirs = _clash(attack - guess.defense, enemy, opposite.attacked)
        if opposite.attacking:
            back = _clash(guess.attack - defense, me, opposite.attacking)
            lost, gained = lost + back[0], gained + back[1]
            theirs, mine = theirs or back[2], mine or back[3]
        fells = mine and self.field.momentum(me) + gained >= take_out_cost(me, enemy)
        falls = theirs and self.field.momentum(enemy) + lost >= take_out_cost(enemy, me)
        if fells and falls:
            # The heroes' Take Outs come first.
            fells, falls = me.is_hero, not me.is_hero
        return gained - lost + fells * _prize(enemy) - falls * _prize(me)


def _clash(margin: int, defender: Fighter, times: int) -> tuple[int, int, bool, bool]:
    """Momentum for the attacker and for the defender, and whether each has an opening."""
    if margin > 0:
        return margin * times, 0, True, False
    earned = momentum_from_defense(-margin, full=defender.has(Feature.BONES_OF_EARTH))
    return 0, earned * times, False, margin < 0 and defender.has(Feature.DANCE_OF_BLADES)


def _prize(fighter: Fighter) -> int:
    return MINION if fighter.mob else TAKE_OUT
