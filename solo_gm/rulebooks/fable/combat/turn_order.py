"""The course of a fight: initiative, whose turn it is, and the end."""

from solo_gm.core.events import Turn
from solo_gm.rulebooks.fable import entities, stakes
from solo_gm.rulebooks.fable.combat import attacks, blows, encounters, foe_turns
from solo_gm.rulebooks.fable.combat.bestiary import as_opponent, foes_of
from solo_gm.rulebooks.fable.combat.foes import LEADER
from solo_gm.rulebooks.fable.events import DeathSignalled, FoeMet, InitiativeTaken
from solo_gm.rulebooks.fable.heroes import advancement, health
from solo_gm.rulebooks.fable.heroes.hero import STUNT, FableHero
from solo_gm.rulebooks.fable.magic import effects
from solo_gm.rulebooks.fable.odds import danger, death
from solo_gm.rulebooks.fable.party import FableFight, FableParty
from solo_gm.rulebooks.terms import Encounter, Fate, FightResult


def initiative(heroes: int, foes: int, encounter: Encounter) -> InitiativeTaken:
    """Decide which side acts first: the smaller, or else the one at home.

    HOUSE: surprise beats both.
    """
    if encounter.surprised:
        return InitiativeTaken(True, "surprise")
    if heroes != foes:
        return InitiativeTaken(heroes < foes, "fewer")
    if encounter.at_home:
        return InitiativeTaken(False, "at home")
    return InitiativeTaken(True, "even")


def start(party: FableParty, encounter: Encounter, turn: Turn) -> None:
    """Start a fight.

    HOUSE: a deadly one is signalled, and waits until the heroes choose to stand.
    """
    foes = foes_of(encounter.opponents)
    if encounter.grade:
        foes = encounters.build(party, encounter, turn)
        kinds = [foe.kind for foe in foes if foe.kind != LEADER]
        for kind in dict.fromkeys(kinds):
            turn.log(FoeMet(kind, kinds.count(kind)))
    for foe in foes:
        # What can be summoned or met again has an empty purse, or robbery would be a living.
        foe.summoned, foe.robbed = encounter.summoned, encounter.summoned or encounter.again
    lead = initiative(len(party.fighting), len(foes), encounter)
    turn.log(lead)
    fight = party.fight = FableFight(foes, lead.heroes_lead, encounter.advantages)
    if party.fighting and (danger.is_deadly(party, fight) or death.before_a_move(party, fight)):
        worst = max(foes, key=lambda foe: (foe.skill, foe.stamina.initial))
        hopeless = not any(attacks.can_hurt(hero, worst) for hero in party.fighting)
        turn.log(DeathSignalled(worst, worst.kind, len(foes), hopeless))
    else:
        play_on(party, fight, turn)


def acting_hero(party: FableParty, fight: FableFight) -> FableHero:
    if fight.dodging:
        return party.named(fight.dodging[0])
    return party.heroes[fight.to_act[0]] if fight.round else party.lead


def is_over(party: FableParty, fight: FableFight) -> bool:
    return not party.fighting or not fight.present_foes


def end_action(party: FableParty, fight: FableFight, turn: Turn) -> None:
    if not fight.dodging:
        del fight.to_act[0]
    play_on(party, fight, turn)


def play_on(party: FableParty, fight: FableFight, turn: Turn) -> None:
    """Play every turn that is not the player's, until one is or the fight is over."""
    count = len(party.heroes)
    while not is_over(party, fight):
        if not fight.to_act:
            _next_round(party, fight)
        if fight.dodging:
            if not acting_hero(party, fight).hired:
                return
            foe_turns.dodge(party, fight, (), turn)
        elif fight.to_act[0] >= count:
            if (foe := fight.foes[fight.to_act[0] - count]).present:
                foe_turns.take_turn(party, fight, foe, turn)
        elif (hero := acting_hero(party, fight)).hired:
            _hireling_attacks(party, fight, hero, turn)
        else:
            # By now everyone else has acted once since the casting.
            effects.release(party, fight, hero, turn)
            if hero in party.fighting:
                return
        if not fight.dodging:
            del fight.to_act[0]


def _next_round(party: FableParty, fight: FableFight) -> None:
    count = len(party.heroes)
    heroes, foes = list(range(count)), list(range(count, count + len(fight.foes)))
    fight.round += 1
    fight.to_act = heroes + foes if fight.heroes_lead else foes + heroes
    for hero in party.heroes:
        hero.flying = max(0, hero.flying - 1)


def _hireling_attacks(party: FableParty, fight: FableFight, hero: FableHero, turn: Turn) -> None:
    """Play a man-at-arms's turn: he attacks the foe that he is set on, or else the easiest."""
    foe = fight.foes[fight.quarries[hero.name]] if hero.name in fight.quarries else None
    if not (foe and foe.present and attacks.weapon_against(party, hero, foe)):
        foe = attacks.easiest_target(party, fight, hero)
    if hero in party.fighting and foe:
        blows.hero_attacks(party, fight, hero, foe, (), turn)


def finish(party: FableParty, turn: Turn) -> FightResult | None:
    """If the fight is over, settle its aftermath and return its result."""
    fight = party.fight
    if fight is None or not is_over(party, fight):
        return None
    return _settle(party, fight, None, turn)


def stop(party: FableParty, fate: Fate, turn: Turn) -> FightResult:
    """End the fight by agreement. HOUSE: heroes who surrender are robbed, like any who lose."""
    assert party.fight is not None
    return _settle(party, party.fight, fate, turn)


def _settle(party: FableParty, fight: FableFight, agreed: Fate | None, turn: Turn) -> FightResult:
    spared = [entities.of_foe(party, foe) for foe in fight.foes if foe.spared and not foe.standing]
    for hero in party.heroes:
        effects.release(party, fight, hero, turn)
        hero.aided, hero.edge = False, "" if hero.edge == STUNT else hero.edge
    party.fight = None
    fate = Fate.WON if not fight.present_foes else Fate.FLED if fight.fled else Fate.LOST
    fate = agreed or fate
    bested = [index for index, foe in enumerate(fight.foes) if not foe.standing]
    # HOUSE: each who flees can carry one of the fallen. Any left behind are robbed.
    fallen = sum(not hero.standing for hero in party.living)
    if party.living:
        health.wake(party, turn)
        stolen = sum(fight.foes[at].stolen for at in bested)
        stakes.change_score(party, "coins", stolen, turn, "recovered")
        advancement.best(party, [fight.foes[at] for at in bested], "foes", turn)
        left_behind = not agreed and fate is not Fate.WON and fallen > len(fight.fled)
        if left_behind or agreed is Fate.LOST:
            stakes.change_score(party, "coins", -party.coins, turn, "robbed")
    left = [as_opponent(f) for f in fight.present_foes if not f.summoned and fate is not Fate.WON]
    return FightResult(fate, bested, left, any(foe.dead for foe in fight.foes), spared)
