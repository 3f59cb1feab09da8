"""Warning the player whenever the next thing to go wrong could kill a hero."""

from solo_gm.core import dice
from solo_gm.rulebooks.fable.combat.foe_turns import BILE
from solo_gm.rulebooks.fable.combat.foes import Bile
from solo_gm.rulebooks.fable.heroes.health import LOW_STAMINA
from solo_gm.rulebooks.fable.heroes.hero import FableHero
from solo_gm.rulebooks.fable.messages import say
from solo_gm.rulebooks.fable.party import FableFight, FableParty

SHARED = 3  # the most blows in a round that are counted against one hero of several


def _weakest(heroes: list[FableHero]) -> FableHero | None:
    own = (hero for hero in heroes if not hero.hired)
    return min(own, key=lambda hero: hero.stamina.current, default=None)


def _worst_blows(party: FableParty, fight: FableFight) -> list[int]:
    """The most that each foe could do to one hero on its next turn, the greatest first."""
    able = (foe for foe in fight.present_foes if not any(foe.holds.values()))
    blows = [max(dice.chances(BILE if f.bile is Bile.SPIT else f.damage_dice)) for f in able]
    return sorted(blows, reverse=True)[: SHARED if len(party.fighting) > 1 else None]


def before_a_move(party: FableParty, fight: FableFight) -> bool:
    """Whether foes with the initiative could kill a hero before the player has had a say."""
    hero = _weakest(party.fighting)
    worst = 0 if fight.heroes_lead else sum(_worst_blows(party, fight))
    return hero is not None and worst > hero.stamina.current


def warning_in_a_fight(party: FableParty, fight: FableFight) -> str:
    """The warning if a counterattack and the foes' next blows could kill a hero, or else ""."""
    hero = _weakest(party.fighting)
    free = (foe for foe in fight.present_foes if not foe.holds)
    counter = max((max(dice.chances(foe.damage_dice)) for foe in free), default=0)
    first = max(dice.chances(BILE)) if fight.dodging else counter
    worst = first + sum(_worst_blows(party, fight))
    if hero is None or worst <= hero.stamina.current:
        return ""
    return say("combat.could_die", hero=hero.name, damage=worst, stamina=hero.stamina.current)


def warning_in_a_scene(party: FableParty) -> str:
    """The warning if d6 damage could kill a hero, or else ""."""
    hero = _weakest(party.living)
    if hero is None or hero.stamina.current > LOW_STAMINA:
        return ""
    return say("downtime.could_die", hero=hero.name, stamina=hero.stamina.current)
