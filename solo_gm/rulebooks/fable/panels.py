"""The panels on show: the fight's board, the sheets, the spells and the status line."""

from solo_gm.core.questions import Panel
from solo_gm.core.text import bare, capital, counted, percent
from solo_gm.rulebooks.company import with_object
from solo_gm.rulebooks.fable import mettle
from solo_gm.rulebooks.fable.combat import attacks
from solo_gm.rulebooks.fable.combat.foes import Bile, Foe, Trait
from solo_gm.rulebooks.fable.combat.turn_order import acting_hero
from solo_gm.rulebooks.fable.heroes.hero import FableHero, label
from solo_gm.rulebooks.fable.heroes.weapons import PRESTIGIOUS, WEAPONS, name_of
from solo_gm.rulebooks.fable.magic.spells import SPELLS
from solo_gm.rulebooks.fable.messages import say
from solo_gm.rulebooks.fable.party import FableFight, FableParty

# The rest are on the foe's sheet, or show in the menu.
_ON_THE_BOARD = (
    *(Trait.NIMBLE, Trait.SPECTRAL, Trait.FOETID),
    *(Trait.ARMOURED, Trait.SHRIEK, Trait.THIEF),
)


def board(party: FableParty, fight: FableFight) -> Panel:
    acting = acting_hero(party, fight)
    rows = [
        [capital(bare(foe.name)), *_scores(foe), _foe_note(party, fight, foe, acting)]
        for foe in fight.present_foes
    ]
    rows += [
        [hero.name, *_scores(hero), _hero_note(hero, fight)]
        for hero in party.heroes
        if not hero.dead
    ]
    return Panel(
        f"Round {fight.round}" if fight.round else say("panels.before_first_blow"), rows=rows
    )


def _scores(who: FableHero | Foe) -> list[str]:
    spectral = isinstance(who, Foe) and who.has(Trait.SPECTRAL)
    return [f"SKILL {who.skill}", "no STAMINA" if spectral else f"STAMINA {who.stamina}"]


def _foe_note(party: FableParty, fight: FableFight, foe: Foe, hero: FableHero) -> str:
    """A foe's note on the board: its hold, or its damage, chance to hit and traits."""
    if foe.holds:
        why, left = max(foe.holds.items(), key=lambda pair: pair[1])
        return (
            say("panels.held_for", hold=why, turns=counted(left, "more turn"))
            if left
            else say("panels.held_until_turn", hold=why)
        )
    if foe.bile is not Bile.BITE:
        return (
            say("panels.about_to_spit")
            if foe.bile is Bile.SPIT
            else say("panels.will_draw_bile", damage=foe.damage_dice)
        )
    chances = sorted(
        mettle.chance(len(attacks.foe_advantages(party, fight, foe, each)), each.skill)
        for each in party.fighting or [hero]
    )
    hits = "-".join(dict.fromkeys(percent(chance) for chance in (chances[0], chances[-1])))
    notes = [
        f"{foe.damage_dice} damage",
        say("panels.never_misses") if chances[0] == 1 else say("panels.hits", chance=hits),
    ]
    notes += [
        name for name in attacks.foe_advantages(party, fight, foe, hero) if name != "higher SKILL"
    ]
    return ", ".join(notes + [trait.capitalize() for trait in _ON_THE_BOARD if foe.has(trait)])


def _hero_note(hero: FableHero, fight: FableFight) -> str:
    """A hero's note on the board: damage, LUCK and conditions."""
    if hero.name in fight.fled:
        return say("panels.fled")
    if not hero.standing:
        return say("panels.knocked_out")
    damage = attacks.counter_weapon(hero, (fight.present_foes or fight.foes)[0]).damage
    notes = [f"{damage} damage", "hired" if hero.hired else f"LUCK {hero.luck.current}"]
    if any(each.caster == hero.name for each in fight.delayed):
        notes.append("casting")
    if hero.flying:
        notes.append("flying")
    if hero.envenomed:
        notes.append("poison")
    return ", ".join(notes)


def foe_sheet(foe: Foe) -> Panel:
    rows = [["Scores", ", ".join([*_scores(foe), f"{foe.weapon} ({foe.damage_dice})"])]]
    rows += [[trait.capitalize(), say(f"traits.{trait}")] for trait in foe.traits]
    return Panel(capital(bare(foe.name)), rows=rows)


def sheet(hero: FableHero) -> Panel:
    skills = [
        [
            label(name),
            str(skill),
            f"for {skill.suits.replace('-', ' ')}" if skill.suits not in (name, "") else "",
        ]
        for name, skill in hero.special_skills.items()
    ]
    basic = [
        f"{WEAPONS[k].name} ({WEAPONS[k].damage})" for k in hero.weapons if k not in PRESTIGIOUS
    ] + [f"{weapon.name} ({weapon.damage})" for weapon in hero.found]
    prized = [
        f"{name_of(k)}: {PRESTIGIOUS[k]}" for k in hero.weapons + hero.relics if k in PRESTIGIOUS
    ]
    debt = f"{counted(hero.debt, 'coin')} to {hero.creditor}, {hero.debt_reason}"
    rows = [
        ["SKILL", str(hero.skill)],
        ["STAMINA", str(hero.stamina)],
        ["LUCK", "" if hero.hired else str(hero.luck)],
        *(list(filter(None, skill)) for skill in skills),
        ["Weapons", ", ".join(basic) if hero.weapons or basic else say("panels.unarmed")],
        *(["Prestigious", each] for each in prized),
        ["Pronoun", with_object(hero.pronoun)],
        ["Conditions", "; ".join(_conditions(hero))],
    ]
    if not hero.hired:
        rows += [["Debt", debt if hero.debt else "paid"]]
        rows += [["xp", f"{hero.xp} (threshold {hero.xp_threshold})"]]
    aside = say("panels.hired", sunrises=counted(hero.hired, "sunrise")) if hero.hired else ""
    return Panel(hero.name, "dead" if hero.dead else aside, [row for row in rows if row[1]])


def _conditions(hero: FableHero) -> list[str]:
    arrow = hero.arrow
    conditions = {
        "blessed": hero.blessed,
        say("panels.edge", source=hero.edge): hero.edge,
        "flying": hero.flying,
        say("panels.poisoned"): hero.envenomed,
        say("panels.doctored"): hero.doctored,
        say("panels.infected", days=counted(hero.infected, "day")): hero.infected,
    }
    marked = (
        [say("panels.arrow", colour=arrow.colour, days=counted(arrow.days, "day"))] if arrow else []
    )
    return [name for name, holds in conditions.items() if holds] + marked


def spellbook(party: FableParty) -> Panel:
    rows = []
    for name, spell in SPELLS.items():
        needs = spell.needs and f"{spell.needs} ({party.pack.get(spell.needs) or 'none'})"
        rows.append([name, spell.cost, needs or "-", say(f"spells.{name}")])
    return Panel(
        "Spells",
        say("magic.learn_them") if party.settings["memory"] == "on" else "",
        rows,
        ["", "STAMINA", "Needs", "Does"],
    )


def purse(party: FableParty) -> Panel:
    supplies = f"{counted(party.coins, 'coin')}, {counted(party.provisions, 'Provision')}"
    rows = [[h.name, f"STAMINA {h.stamina}", f"LUCK {h.luck}", ""] for h in party.living]
    rows[0][-1] = supplies
    return Panel(rows=rows)


def status(party: FableParty) -> str:
    if len(party.living) > 1:
        return ", ".join(f"{hero.name} {hero.stamina}" for hero in party.living)
    hero = party.lead
    return f"STAMINA {hero.stamina}, LUCK {hero.luck.current}, {counted(party.coins, 'coin')}"
