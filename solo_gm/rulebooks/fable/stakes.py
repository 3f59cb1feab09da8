"""What an adventure can give the heroes or take from them."""

from solo_gm.core.events import Turn
from solo_gm.rulebooks.fable.events import GearChanged, StakeChanged
from solo_gm.rulebooks.fable.heroes import advancement, health, passing_time
from solo_gm.rulebooks.fable.heroes.hero import FableHero
from solo_gm.rulebooks.fable.heroes.prizes import carried, give, take_away
from solo_gm.rulebooks.fable.heroes.weapons import PRESTIGIOUS, RELICS, WEAPONS
from solo_gm.rulebooks.fable.party import FableParty
from solo_gm.rulebooks.fable.town import debts
from solo_gm.rulebooks.fable.town.wares import GEAR, Tier
from solo_gm.rulebooks.terms import Allowance

STAKES = (
    *("coins", "provisions", "stamina", "luck", "xp", "debt", "wages", "creditor-xp", "bed"),
    *(*WEAPONS, *RELICS, *GEAR),
)
COUNTS = ("magic", "man-at-arms")
PRIZE_LEVEL = 3


def allowances(level: int) -> list[Allowance]:
    """HOUSE: a little over a generated job at first, and rising to the richest written ones."""
    common = [key for key, ware in GEAR.items() if ware.tier is Tier.COMMON]
    coveted = [key for key, ware in GEAR.items() if ware.tier is Tier.COVETED]
    rarer = [key for key in (*GEAR, *WEAPONS) if key not in (*common, *coveted, *PRESTIGIOUS)]
    return [
        Allowance(min(15 + 5 * level, 50), ("coins", "wages"), lost=("debt",)),
        Allowance(min(12 + 3 * level, 30), ("xp", "creditor-xp")),
        Allowance(12, ("stamina",)),
        Allowance(4, ("provisions",)),
        Allowance(3, ("luck",)),
        Allowance(1, ("bed",)),
        Allowance(3, common),
        Allowance(1, rarer),
        Allowance(int(level >= PRIZE_LEVEL), (*coveted, *PRESTIGIOUS)),
    ]


def hero_in_front(party: FableParty) -> FableHero:
    """The hero who took the last Test, and so bears what comes of it."""
    hero = party.heroes[party.in_front]
    return party.lead if hero.dead else hero


def holds(party: FableParty, stake: str) -> int:
    """How much of a stake the party has."""
    hero = hero_in_front(party)
    if stake in WEAPONS or stake in RELICS:
        return sum(stake in carried(each, stake) for each in party.living)
    return {
        **party.pack,
        "coins": party.coins,
        "provisions": party.provisions,
        "stamina": hero.stamina.current,
        "luck": hero.luck.current,
        "xp": hero.xp,
        "debt": party.lead.debt,
        "magic": sum(each.casts for each in party.living),
        "man-at-arms": sum(bool(each.hired) for each in party.at_hand),
    }.get(stake, 0)


def change(party: FableParty, stake: str, amount: int, turn: Turn) -> None:
    """Give the party some of a stake, or with a negative amount take it away."""
    if not amount:
        return
    if stake in WEAPONS or stake in RELICS:
        (give if amount > 0 else take_away)(party.living, stake, turn)
    elif stake in GEAR:
        if amount := max(amount, -holds(party, stake)):
            party.stow(stake, amount)
            turn.log(GearChanged(GEAR[stake].name, amount))
        if stake == "water" and amount:
            party.stow("jug", -amount)
    elif stake in ("xp", "creditor-xp"):
        # Quests pay xp only from folk who are owed nothing.
        if stake == "xp" or not party.lead.debt:
            advancement.award(party, amount, "quests", turn)
    elif stake == "debt":
        # The debt is the lead's. Only relief that is left over reaches the next hero.
        for hero in party.living:
            owed = hero.debt
            debts.change(hero, amount, turn)
            amount -= hero.debt - owed
    elif stake == "wages":
        spare = max(0, amount - party.lead.debt)
        for hero in party.living:
            debts.change(hero, -amount, turn)
        change_score(party, "coins", spare, turn, "wages")
    elif stake == "bed":
        passing_time.sleep(party, turn)
    else:
        change_score(party, stake, amount, turn)


def change_score(party: FableParty, stake: str, amount: int, turn: Turn, cause: str = "") -> None:
    hero, before = hero_in_front(party), holds(party, stake)
    match stake:
        case "coins":
            party.coins = now = max(0, before + amount)
        case "provisions":
            party.provisions = now = max(0, before + amount)
        case "luck":
            now = before + hero.luck.restore(max(amount, -before))
        case _:
            now = before + hero.stamina.restore(amount)
    if now != before:
        turn.log(StakeChanged(stake, hero, now - before, now, cause))
    if stake == "stamina" and amount < 0:
        health.note_wound(party, hero, -amount, turn)
        health.wake(party, turn)
