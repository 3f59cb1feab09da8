"""What an adventure can give the heroes or take from them."""

from solo_gm.core.events import Turn
from solo_gm.rules.fable import health
from solo_gm.rules.fable.events import StakeChanged, WeaponGained
from solo_gm.rules.fable.heroes import Hero
from solo_gm.rules.fable.party import Party
from solo_gm.rules.fable.weapons import WEAPONS

STAKES = ("coins", "provisions", "stamina", "luck", "xp", "debt", *WEAPONS)


def hero_in_front(party: Party) -> Hero:
    hero = party.heroes[party.in_front]
    return party.living[0] if hero.dead and party.living else hero


def holds(party: Party, stake: str) -> int:
    hero = hero_in_front(party)
    if stake in WEAPONS:
        return sum(stake in each.weapons for each in party.living)
    return {
        "coins": party.coins,
        "provisions": party.provisions,
        "stamina": hero.stamina.current,
        "luck": hero.luck.current,
        "xp": hero.xp,
        "debt": sum(each.debt for each in party.living),
    }[stake]


def change(party: Party, stake: str, amount: int, turn: Turn) -> None:
    hero = hero_in_front(party)
    if stake in WEAPONS:
        _change_weapon(party, stake, amount, turn)
        return
    before = holds(party, stake)
    match stake:
        case "coins":
            party.coins = max(0, party.coins + amount)
        case "provisions":
            party.provisions = max(0, party.provisions + amount)
        case "stamina":
            hero.stamina.restore(amount)
        case "luck":
            hero.luck.restore(max(amount, -hero.luck.current))
        case "xp":
            for each in party.living:
                each.xp = max(0, each.xp + amount)
        case "debt":
            for each in party.living:
                each.debt = max(0, each.debt + amount)
    now = hero.stamina.current if stake == "stamina" else holds(party, stake)
    if now != before:
        turn.log(StakeChanged(stake, hero.name, now - before, now))
    if stake == "stamina" and amount < 0:
        health.note_wound(hero, -amount, turn)
        health.wake(party, turn)


def _change_weapon(party: Party, key: str, amount: int, turn: Turn) -> None:
    for hero in party.living:
        if amount > 0 and key not in hero.weapons:
            hero.weapons.append(key)
            turn.log(WeaponGained(hero.name, WEAPONS[key].name, WEAPONS[key].damage))
            return
        # Nobody is left with no weapon at all.
        if amount < 0 and key in hero.weapons and len(hero.weapons) > 1:
            hero.weapons.remove(key)
            turn.log(StakeChanged(WEAPONS[key].name, hero.name, -1, 0))
            return
