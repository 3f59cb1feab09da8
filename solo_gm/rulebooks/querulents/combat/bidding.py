"""The blind half of a round: targets, tells, sealed bids and the reveal."""

from collections.abc import Sequence
from typing import TypeVar

from solo_gm.core.events import FighterRef, Turn
from solo_gm.core.streams import Stream
from solo_gm.rulebooks.querulents.combat.field import Fighter, Habit, Stance, held_back
from solo_gm.rulebooks.querulents.combat.fight import Bid, BidFight
from solo_gm.rulebooks.querulents.combat.tactics import Bidders, Tactic, odds_of_tells
from solo_gm.rulebooks.querulents.events import BidsRevealed, RevealedBid, TellGiven
from solo_gm.rulebooks.querulents.stakes.model import Knack

T = TypeVar("T")

HABITS_KEPT = 12


def draw(plans: Sequence[Tactic[T]], fighter: Fighter, turn: Turn) -> Tactic[T]:
    """Draw a plan by weight, from the side's own stream so that heroes never move the DM's."""
    if len(plans) == 1:
        return plans[0]
    stream = Stream.COMPANIONS if fighter.is_hero else Stream.DM
    return turn.streams.weighted(stream, plans, [plan.weight for plan in plans])


def declare(fight: BidFight, fighter: Fighter, bidders: Bidders, turn: Turn) -> None:
    plan = draw(bidders.of(fighter).targets(fight.field, fighter), fighter, turn)
    fight.field.targets[fighter.id] = [plan.value]
    fight.target_rules[fighter.id] = plan.rule


def _shares(fight: BidFight, bidders: Bidders, turn: Turn) -> dict[str, int]:
    field = fight.field
    return draw(bidders.dm.shares(field), field.side(False)[0], turn).value


def give_tells(fight: BidFight, bidders: Bidders, turn: Turn) -> None:
    """Have each foe show a tell, before the player declares a target."""
    shares = _shares(fight, bidders, turn)
    foes = fight.field.leaders(False)
    players = [hero for hero in fight.field.side(True) if hero.player]
    hunters = [foe.group for hero in players for foe in fight.field.attackers(hero)]
    notable = hunters[0] if hunters else foes[0].group
    for foe in foes:
        odds = odds_of_tells(bidders.dm, fight.field, foe, shares[foe.group])
        tells = [Tactic(tell, sum(intents.values()), "") for tell, intents in odds.items()]
        tell = fight.field.tells[foe.group] = draw(tells, foe, turn).value
        fight.intents[foe.group] = odds[tell]
        mob = len(fight.field.members(foe)) > 1
        who = FighterRef(foe.mob_name if mob else foe.name, foe.id)
        turn.log(TellGiven(who, foe.kind, foe.temperament, tell, mob, foe.group == notable))


def second_look(fight: BidFight, hero: Fighter, bidders: Bidders, turn: Turn) -> None:
    """Let a companion change targets, now that the tells can be seen."""
    if plans := bidders.of(hero).second_look(fight.field, hero):
        plan = draw(plans, hero, turn)
        if [plan.value] != fight.field.targets[hero.id]:
            fight.field.targets[hero.id], fight.target_rules[hero.id] = [plan.value], plan.rule


def seal(fight: BidFight, fighter: Fighter, attack: int, points: int, rule: str = "") -> None:
    """Record a fighter's secret bid."""
    held = held_back(fighter, points - attack)
    fight.bids[fighter.group] = Bid(attack, points - attack - held, held, rule)


def reveal(fight: BidFight, bidders: Bidders, turn: Turn) -> None:
    """Make every bid still to be made, and show them all."""
    field = fight.field
    shares = _shares(fight, bidders, turn)
    for fighter in field.leaders(False) + field.side(True):
        if fighter.group in fight.bids:
            continue
        points = field.points(fighter) if fighter.is_hero else shares[fighter.group]
        free = points - held_back(fighter, points)
        odds = [Tactic(*each, "") for each in fight.intents.get(fighter.group, {}).items()]
        intent = draw(odds, fighter, turn).value if odds else None
        plan = draw(bidders.of(fighter).splits(field, fighter, free, intent), fighter, turn)
        seal(fight, fighter, plan.value, points, plan.rule)
    fight.revealed = True
    dm, heroes = ([_shown(fight, f) for f in field.leaders(side)] for side in (False, True))
    turn.log(BidsRevealed(field.round, dm, heroes))
    for fighter in field.fighters.values():
        if fighter.standing and not field.has_knack(fighter, Knack.STRAIGHT_FACE):
            _note_habit(fight, fighter)


def _shown(fight: BidFight, fighter: Fighter) -> RevealedBid:
    field, bid = fight.field, fight.bids[fighter.group]
    members = field.members(fighter)
    targets = [fight[whom].name for member in members for whom in field.targets[member.id]]
    tell = field.tells.get(fighter.group)
    return RevealedBid(
        fighter.mob_name if len(members) > 1 else fighter.name,
        list(dict.fromkeys(targets)),
        bid.attack,
        bid.defense,
        bid.held,
        bid.rule,
        fight.target_rules.get(fighter.id, ""),
        tell or "",
        bluffed=tell not in (None, Stance.of(bid.attack, bid.attack + bid.defense)),
        id=fighter.id,
    )


def _note_habit(fight: BidFight, fighter: Fighter) -> None:
    bid = fight.bids[fighter.group]
    if points := bid.attack + bid.defense:
        attackers = sum(len(fight.field.attackers(each)) for each in fight.field.members(fighter))
        habit = Habit(min(2, attackers), round(10 * bid.attack / points))
        fighter.habits = [*fighter.habits, habit][-HABITS_KEPT:]
