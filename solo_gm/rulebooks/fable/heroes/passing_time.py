"""What wears off as scenes and days go by. HOUSE: an adventure takes a day, and so does a bed."""

from solo_gm.core.events import Turn
from solo_gm.rulebooks.fable.party import FableParty
from solo_gm.rulebooks.fable.town.events import NightSlept, WoreOff


def end_scene(party: FableParty) -> None:
    party.in_force = []
    for hero in party.heroes:
        hero.flying, hero.blessed = 0, max(0, hero.blessed - 1)


def sunrise(party: FableParty, turn: Turn) -> None:
    """Start a new day, counting down wounds, the arrow and a man-at-arms's hire."""
    end_scene(party)
    party.dark, party.in_front = False, 0
    for hero in [each for each in party.heroes if not each.dead]:
        hero.edge = ""
        if hero.infected == 1:
            turn.log(WoreOff(hero, "infection"))
        hero.infected = max(0, hero.infected - 1)
        if hero.arrow:
            hero.arrow.days, hero.arrow.recoloured = hero.arrow.days - 1, False
            if not hero.arrow.days:
                hero.arrow = None
                turn.log(WoreOff(hero, "arrow"))
        if hero.hired == 1:
            turn.log(WoreOff(hero, "hire"))
            party.heroes.remove(hero)
        hero.hired = max(0, hero.hired - 1)


def needs_sleep(party: FableParty) -> bool:
    return any(
        hero.doctored
        or hero.infected
        or hero.arrow
        or any(score.missing for score in (hero.luck, *hero.special_skills.values()))
        for hero in party.living
    )


def sleep(party: FableParty, turn: Turn) -> None:
    """Spend a night in a good bed, which restores LUCK and Special Skills but no STAMINA."""
    for hero in party.heroes:
        hero.doctored = False
        for score in (hero.luck, *hero.special_skills.values()):
            score.current = score.initial
    turn.log(NightSlept(party.lead))
    sunrise(party, turn)
