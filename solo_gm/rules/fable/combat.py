"""The course of a fight: initiative, whose turn it is, what a hero can do, and the end."""

from solo_gm.core.events import Turn
from solo_gm.core.streams import Stream
from solo_gm.core.text import told_apart
from solo_gm.rules.fable import attacks, health, stakes
from solo_gm.rules.fable.events import AidTried, FlightTried, HeroWaited, InitiativeTaken
from solo_gm.rules.fable.foes import BESTIARY, Creature, Foe
from solo_gm.rules.fable.heroes import Hero
from solo_gm.rules.fable.mettle import roll_mettle
from solo_gm.rules.fable.party import Fight, Party
from solo_gm.rules.fable.weapons import Weapon
from solo_gm.rules.ruleset import Encounter, Fate, FightResult

Spend = tuple[str, ...]


def initiative(heroes: int, encounter: Encounter) -> InitiativeTaken:
    """The side with fewest combatants, then the side at home. HOUSE: surprise beats both."""
    foes = len(encounter.opponents)
    if encounter.surprised:
        return InitiativeTaken(True, "surprise")
    if heroes != foes:
        return InitiativeTaken(heroes < foes, "fewer")
    if encounter.at_home:
        return InitiativeTaken(False, "at home")
    return InitiativeTaken(True, "even")


def start(party: Party, encounter: Encounter, turn: Turn) -> None:
    opponents = encounter.opponents
    creatures = [
        Creature.model_validate(each.stats) if each.stats else BESTIARY[each.kind]
        for each in opponents
    ]
    names = told_apart([o.name or c.name for o, c in zip(opponents, creatures, strict=True)])
    foes = [Foe.of(o.kind, c, n) for o, c, n in zip(opponents, creatures, names, strict=True)]
    lead = initiative(len(party.fighting), encounter)
    turn.log(lead)
    party.fight = Fight(foes, lead.heroes_lead, encounter.advantages)
    _play_on(party, party.fight, turn)


def acting_hero(party: Party, fight: Fight) -> Hero:
    return party.heroes[fight.to_act[0]]


def is_over(party: Party, fight: Fight) -> bool:
    return not party.fighting or not fight.standing_foes


def _play_on(party: Party, fight: Fight, turn: Turn) -> None:
    """Play the foes' turns until a hero is to act or the fight is over."""
    count = len(party.heroes)
    while not is_over(party, fight):
        if not fight.to_act:
            heroes, foes = list(range(count)), list(range(count, count + len(fight.foes)))
            fight.round += 1
            fight.to_act = heroes + foes if fight.heroes_lead else foes + heroes
        if fight.to_act[0] < count:
            if acting_hero(party, fight) in party.fighting:
                return
        elif (foe := fight.foes[fight.to_act[0] - count]).standing:
            attacks.foe_attacks(foe, turn.streams.pick(Stream.DM, party.fighting), turn)
        del fight.to_act[0]


def _end_action(party: Party, fight: Fight, turn: Turn) -> None:
    del fight.to_act[0]
    _play_on(party, fight, turn)


def aid_for(fight: Fight, hero: Hero) -> tuple[str, ...]:
    return ("aided",) if hero.name in fight.aided else ()


def attack_advantages(fight: Fight, hero: Hero, foe: Foe, weapon: Weapon) -> tuple[str, ...]:
    return attacks.hero_advantages(hero, foe, weapon) + fight.advantages + aid_for(fight, hero)


def _use_aid(fight: Fight, hero: Hero) -> tuple[str, ...]:
    aided = aid_for(fight, hero)
    if aided:
        fight.aided.remove(hero.name)
    return aided


def attack(party: Party, fight: Fight, foe: Foe, weapon: Weapon, spend: Spend, turn: Turn) -> None:
    hero = acting_hero(party, fight)
    advantages = attack_advantages(fight, hero, foe, weapon) + hero.spend(spend)
    _use_aid(fight, hero)
    attacks.hero_attacks(hero, foe, weapon, advantages, turn)
    _end_action(party, fight, turn)


def aid(party: Party, fight: Fight, ally: Hero, spend: Spend, turn: Turn) -> None:
    """HOUSE: pass a Test to give an ally Advantage on their next one."""
    hero = acting_hero(party, fight)
    roll = roll_mettle(turn.streams, _use_aid(fight, hero) + hero.spend(spend))
    turn.log(AidTried(hero.name, ally.name, roll))
    if roll.passed:
        fight.aided.append(ally.name)
    _end_action(party, fight, turn)


def flee(party: Party, fight: Fight, spend: Spend, turn: Turn) -> None:
    """HOUSE: pass a Test to get away; a failure only loses the action."""
    hero = acting_hero(party, fight)
    roll = roll_mettle(turn.streams, _use_aid(fight, hero) + hero.spend(spend))
    turn.log(FlightTried(hero.name, roll))
    if roll.passed:
        fight.fled.append(hero.name)
    _end_action(party, fight, turn)


def eat(party: Party, fight: Fight, turn: Turn) -> None:
    health.eat(party, acting_hero(party, fight), False, turn)
    _end_action(party, fight, turn)


def wait(party: Party, fight: Fight, turn: Turn) -> None:
    turn.log(HeroWaited(acting_hero(party, fight).name))
    _end_action(party, fight, turn)


def xp_for(foe: Foe, party: Party) -> int:
    """1 for a lesser foe and 2 for an equal or better, against the party's highest SKILL."""
    return 2 if foe.skill >= max(hero.skill for hero in party.living) else 1


def finish(party: Party, turn: Turn) -> FightResult | None:
    fight = party.fight
    if fight is None or not is_over(party, fight):
        return None
    party.fight = None
    fate = Fate.WON if not fight.standing_foes else Fate.FLED if fight.fled else Fate.LOST
    bested = [index for index, foe in enumerate(fight.foes) if not foe.standing]
    if party.living:
        health.wake(party, turn)
        stakes.change(party, "xp", sum(xp_for(fight.foes[i], party) for i in bested), turn)
        if fate is Fate.LOST:
            stakes.change(party, "coins", -party.coins, turn)
    return FightResult(fate, bested)
