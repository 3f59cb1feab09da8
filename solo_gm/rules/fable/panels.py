"""The figures on show: the fight's board, the sheets and the status line."""

from solo_gm.core.questions import Panel
from solo_gm.core.text import bare, capital, counted
from solo_gm.rules.fable.attacks import best_weapon, foe_advantages
from solo_gm.rules.fable.combat import acting_hero
from solo_gm.rules.fable.foes import Foe, Trait
from solo_gm.rules.fable.heroes import Hero, label
from solo_gm.rules.fable.mettle import odds
from solo_gm.rules.fable.party import Fight, Party
from solo_gm.rules.fable.weapons import WEAPONS


def board(party: Party, fight: Fight) -> Panel:
    acting = acting_hero(party, fight)
    rows = [
        [
            capital(bare(foe.name)),
            f"SKILL {foe.skill}",
            f"STAMINA {foe.stamina}",
            _menace(foe, acting),
        ]
        for foe in fight.standing_foes
    ]
    rows += [
        [hero.name, f"SKILL {hero.skill}", f"STAMINA {hero.stamina}", _readiness(hero, fight)]
        for hero in party.living
    ]
    return Panel(f"Round {fight.round}", rows=rows)


def _menace(foe: Foe, hero: Hero) -> str:
    chance = odds(len(foe_advantages(foe, hero)), hero.skill)
    notes = [f"{foe.damage} damage", "never misses" if chance == "sure" else f"hits {chance}"]
    if foe.frenzied:
        notes.append("Frenzy")
    if Trait.NIMBLE in foe.traits:
        notes.append("Nimble")
    return ", ".join(notes)


def _readiness(hero: Hero, fight: Fight) -> str:
    if hero.name in fight.fled:
        return "got away"
    if not hero.standing:
        return "knocked out"
    return f"{best_weapon(hero).damage} damage, LUCK {hero.luck.current}"


def sheet(hero: Hero) -> Panel:
    skills = [f"{label(tag)} {score}" for tag, score in hero.special_skills.items()]
    weapons = [f"{WEAPONS[key].name} ({WEAPONS[key].damage})" for key in hero.weapons]
    debt = f"{counted(hero.debt, 'coin')} to {hero.creditor}, {hero.debt_reason}"
    return Panel(
        hero.name,
        "dead" if hero.dead else "",
        [
            ["Scores", f"SKILL {hero.skill}, STAMINA {hero.stamina}, LUCK {hero.luck}"],
            ["Special Skills", ", ".join(skills)],
            ["Weapons", ", ".join(weapons)],
            ["Debt", debt if hero.debt else "paid"],
            ["xp", f"{hero.xp} (threshold {hero.xp_threshold})"],
        ],
    )


def supplies(party: Party) -> list[str]:
    return [counted(party.provisions, "Provision"), counted(party.coins, "coin")]


def status(party: Party) -> str:
    if len(party.heroes) > 1:
        return ", ".join(f"{hero.name} {hero.stamina}" for hero in party.living)
    hero = party.heroes[0]
    return f"STAMINA {hero.stamina}, LUCK {hero.luck.current}, {counted(party.coins, 'coin')}"
