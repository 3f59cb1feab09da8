"""The Oops! table."""

from solo_gm.core.events import Turn
from solo_gm.core.streams import Stream
from solo_gm.core.text import counted, number_duplicates
from solo_gm.core.throws import throw
from solo_gm.rulebooks.fable.combat.bestiary import BESTIARY
from solo_gm.rulebooks.fable.combat.foes import Foe
from solo_gm.rulebooks.fable.heroes.hero import Arrow, FableHero
from solo_gm.rulebooks.fable.heroes.weapons import BUCKLE, FLAMESTRUNG, name_of
from solo_gm.rulebooks.fable.magic import events
from solo_gm.rulebooks.fable.magic.spells import COMPONENTS
from solo_gm.rulebooks.fable.party import FableParty
from solo_gm.rulebooks.fable.town.wares import GEAR
from solo_gm.rulebooks.terms import SideEffects

CRAB = "spellcrab"


def interrupt(party: FableParty, hero: FableHero, turn: Turn) -> None:
    """Cancel the hero's delayed spell, if any, and roll on the Oops! table for it."""
    delayed = party.fight.delayed if party.fight else []
    for casting in [each for each in delayed if each.caster == hero.name]:
        delayed.remove(casting)
        backfire(party, hero, "interrupted", turn)


def backfire(party: FableParty, hero: FableHero, cause: str, turn: Turn) -> None:
    """Roll on the Oops! table, and apply the result."""
    die = throw("d6", "on the Oops! table", turn).total
    turn.log(events.OopsRolled(hero, cause, die))
    (_spellcrab, _stomach, _lights, _teleport, _arrow, _growth)[die - 1](party, hero, turn)


def _spellcrab(party: FableParty, hero: FableHero, turn: Turn) -> None:
    turn.log(events.CrabSummoned(hero))
    fight = party.fight
    if fight is None:
        party.upshot = SideEffects(summoned=CRAB)
        return
    crab = Foe.of(CRAB, BESTIARY[CRAB])
    crab.summoned = True
    crab.name = number_duplicates([crab.name] * (1 + sum(foe.kind == CRAB for foe in fight.foes)))[
        -1
    ]
    # It acts in its side's next phase, which may be in this round.
    if fight.heroes_lead and fight.to_act[0] < len(party.heroes):
        fight.to_act.append(len(party.heroes) + len(fight.foes))
    fight.foes.append(crab)


def _stomach(party: FableParty, hero: FableHero, turn: Turn) -> None:
    """Halve the hero's STAMINA. HOUSE: the loss is rounded down, so it never kills."""
    lost = max(0, hero.stamina.current) // 2
    hero.stamina.current -= lost
    turn.log(events.StomachRumbled(hero, lost, hero.stamina.current))


def _lights(party: FableParty, hero: FableHero, turn: Turn) -> None:
    relit = any(FLAMESTRUNG in each.weapons for each in party.fighting)
    party.dark = not relit
    turn.log(events.LightsWentOut(relit))


def _teleport(party: FableParty, hero: FableHero, turn: Turn) -> None:
    """Send d6 of the hero's things away.

    HOUSE: the purse is one object. The Tongue stays put, and so do the adventure's items.
    """
    objects = [*hero.weapons, *(key for key in hero.relics if key == BUCKLE)]
    objects += [key for key, count in party.pack.items() for _ in range(count)]
    objects = [key for key in objects if key not in ("horse", "vessel")]
    objects += ["provision"] * party.provisions
    if party.coins:
        objects.append("purse")
    count = throw("d6", "for how many things vanish", turn).total
    miles = throw("d6", "for how many miles they go", turn).total
    gone = turn.streams.sample(Stream.DM, objects, min(count, len(objects)))
    meals = gone.count("provision")
    party.provisions -= meals
    lost = [_lose(party, hero, key) for key in gone if key != "provision"]
    if meals:
        lost.append(counted(meals, "Provision"))
    turn.log(events.ThingsTeleported(hero, count, miles, lost))


def _lose(party: FableParty, hero: FableHero, key: str) -> str:
    if key == "purse":
        coins, party.coins = party.coins, 0
        return counted(coins, "coin")
    if key in GEAR:
        party.stow(key, -1)
        return GEAR[key].name
    (hero.relics if key == BUCKLE else hero.weapons).remove(key)
    return f"the {name_of(key)}"


def _arrow(party: FableParty, hero: FableHero, turn: Turn) -> None:
    days = throw("d3", "for how many days it lasts", turn).total
    colour = turn.streams.pick(Stream.ORACLE, turn.tables["fable-colours"])
    hero.arrow = Arrow(max(days, hero.arrow.days if hero.arrow else 0), colour)
    turn.log(events.ArrowAppeared(hero, hero.arrow.days, colour))


def _growth(party: FableParty, hero: FableHero, turn: Turn) -> None:
    grown = [key for key in party.pack if key in COMPONENTS]
    times = throw("2d3", "for how much they grow", turn).total if grown else 1
    party.swollen |= {key: party.swollen.get(key, 1) * times for key in grown}
    turn.log(events.ComponentsGrew(hero, times, [GEAR[key].name for key in grown]))
