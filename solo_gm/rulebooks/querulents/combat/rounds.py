"""Runs a fight until the player has something to decide."""

from solo_gm.core.events import FighterRef, Turn
from solo_gm.rulebooks.querulents.combat import bidding, clashes, outlook, round_steps
from solo_gm.rulebooks.querulents.combat.field import Field, Fighter
from solo_gm.rulebooks.querulents.combat.fight import BidFight, RoundStage, Step
from solo_gm.rulebooks.querulents.combat.tactics import Bidders, Move, Option
from solo_gm.rulebooks.querulents.events import ControlPassed, Escalated, FoesBroke, HeroesWithdrew
from solo_gm.rulebooks.querulents.stakes import aims, ground
from solo_gm.rulebooks.querulents.traits import Feature, Power, Special

THREAT_PER_HERO = 10


def start(heroes: list[Fighter], foes: list[Fighter]) -> BidFight:
    fighters = {fighter.id: fighter for fighter in heroes + foes}
    return BidFight(Field(fighters, THREAT_PER_HERO * len(heroes)))


def play_on(fight: BidFight, bidders: Bidders, turn: Turn) -> None:
    """Play until the fight is over, or the player's decision is first on the agenda."""
    while fight.agenda or not fight.over:
        if not fight.agenda:
            _begin_round(fight, turn)
        step = fight.agenda[0]
        if step.what is RoundStage.BID:
            return
        if step.what not in round_steps.OPTIONAL:
            _carry_out(fight, fight.agenda.pop(0), bidders, turn)
        elif not _decide(fight, step, bidders, turn):
            return


def bid(fight: BidFight, targets: list[str], attack: int, turn: Turn) -> None:
    """Declare the player's targets and seal their bid. A second target is an Area Attack."""
    hero = fight[fight.agenda.pop(0).who]
    fight.field.targets[hero.id] = targets[:1]
    for second in targets[1:]:
        round_steps.use(fight, Option(Power.AREA_ATTACK, hero.id, second), turn)
    bidding.seal(fight, hero, attack, fight.field.points(hero))


def withdraw(fight: BidFight, turn: Turn) -> None:
    """Give up the fight in place of a bid. HOUSE."""
    fight.withdrawn = True
    fight.agenda.clear()
    turn.log(HeroesWithdrew())


def rout(fight: BidFight, turn: Turn) -> None:
    """Make the minions run if all the other foes are out. HOUSE."""
    foes = [each for each in fight.field.fighters.values() if not each.is_hero]
    betters = [foe for foe in foes if not foe.mob]
    if betters and not any(foe.standing for foe in betters):
        for foe in fight.field.leaders(False):
            members = fight.field.members(foe)
            who = FighterRef(foe.mob_name if members[1:] else foe.name, foe.id)
            turn.log(FoesBroke(who, mob=bool(members[1:])))
            for member in members:
                member.standing = False


def _begin_round(fight: BidFight, turn: Turn) -> None:
    field = fight.field
    field.round += 1
    if field.escalation:
        turn.log(Escalated(field.round, field.escalation))
    heroes = field.side(True)
    had_player = any(fighter.player for fighter in field.fighters.values())
    if had_player and not any(hero.player for hero in heroes):
        heroes[0].player = True
        turn.log(ControlPassed(heroes[0]))
    aims.begin_round(field, turn)
    fight.agenda = round_steps.agenda(field)


def _carry_out(fight: BidFight, step: Step, bidders: Bidders, turn: Turn) -> None:
    match step.what:
        case RoundStage.DECLARE:
            bidding.declare(fight, fight[step.who], bidders, turn)
        case RoundStage.TELL:
            bidding.give_tells(fight, bidders, turn)
        case RoundStage.SECOND_LOOK:
            bidding.second_look(fight, fight[step.who], bidders, turn)
        case RoundStage.REVEAL:
            bidding.reveal(fight, bidders, turn)
        case RoundStage.AWARD:
            clashes.report(fight, turn)
            clashes.award(fight)
        case RoundStage.END:
            aims.end_round(fight, turn)
            ground.end_round(fight, turn)
            _end_round(fight)
            if fight.morale and not fight.over:
                rout(fight, turn)
        case _:
            round_steps.carry_out(fight, step, turn)


def _decide(fight: BidFight, step: Step, bidders: Bidders, turn: Turn) -> bool:
    """Settle an optional step. Returns False if it is for the player to answer."""
    fighter, options = fight[step.who], round_steps.options(fight, step)
    otherwise = outlook.weigh(fight, options) if options else None
    if step.what is Feature.AURA:
        # Asked every round it would double a Paladin's typing, so `aid NAME` is a standing choice.
        options = [o for o in options if o.target == fight.favoured.get(fighter.id)] or options
    elif options and fighter.player:
        if outlook.worth_asking(fight, options, otherwise):
            return False
        if step.what is not Move.TAKE_OUT and round_steps.OPTIONAL[step.what].costs:
            options = [option for option in options if outlook.costs_nothing(option, otherwise)]
    chosen = None
    if options:
        plans = bidders.of(fighter).choices(fight.field, options, otherwise)
        chosen = bidding.draw(plans, fighter, turn).value
    if chosen and chosen.what is Special.LEADER and fight[chosen.other].player:
        if outlook.worth_asking(fight, [chosen], otherwise):
            return False  # a companion does not spend the player's Momentum unasked
        chosen = None
    round_steps.choose(fight, chosen, turn)
    return True


def _end_round(fight: BidFight) -> None:
    field = fight.field
    for fighter in field.fighters.values():
        change = fight.pool_changes.get(fighter.id, 0)
        if fighter.is_hero:
            fighter.rage = change  # HOUSE: a hero's Rage lasts one round
        else:
            fighter.pool = max(0, fighter.pool + change)
    field.targets, field.tells, field.auras, field.teamwork = {}, {}, {}, []
    fight.intents, fight.target_rules, fight.bids, fight.pool_changes = {}, {}, {}, {}
    fight.clashes, fight.bought, fight.openings = [], [], []
    fight.revealed = False
