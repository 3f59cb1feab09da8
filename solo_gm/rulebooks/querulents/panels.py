"""The panels on show: the round's board, the sheets and the status line."""

from collections import Counter
from dataclasses import replace

from solo_gm.core.questions import Panel
from solo_gm.core.text import bare, capital
from solo_gm.rulebooks.company import with_object
from solo_gm.rulebooks.querulents.abilities import all_uses_left
from solo_gm.rulebooks.querulents.combat.clashes import all_clashes
from solo_gm.rulebooks.querulents.combat.field import Field, Fighter, Order, take_out_cost
from solo_gm.rulebooks.querulents.combat.fight import BidFight
from solo_gm.rulebooks.querulents.heroes import WORN, QuerulentsHero
from solo_gm.rulebooks.querulents.messages import say
from solo_gm.rulebooks.querulents.party import QuerulentsParty
from solo_gm.rulebooks.querulents.stakes import knacks
from solo_gm.rulebooks.querulents.stakes.model import NEEDED, AimKind
from solo_gm.rulebooks.querulents.traits import EFFECTS, Feature, Power, Special


def label(field: Field, fighter: Fighter) -> str:
    count = len(field.members(fighter))
    return f"{count} {bare(fighter.mob_name)}" if count > 1 else capital(bare(fighter.name))


def foe_names(field: Field) -> list[str]:
    """The names of the foes, with each mob as one."""
    return [label(field, foe) if foe.mob else foe.name for foe in field.leaders(False)]


def short(field: Field, fighter: Fighter) -> str:
    """The shortest name that tells a fighter from the rest, usually a foe's last word."""
    if fighter.is_hero:
        return fighter.name
    words = bare(fighter.name).split()
    others = [f.name.lower().split() for f in field.fighters.values() if f.group != fighter.group]
    for name in (words[-1:], [words[0], words[-1]]):
        said = {word.lower() for word in name}
        if len(name) <= len(words) and not any(map(said.issubset, others)):
            return " ".join(name)
    return " ".join(words)


def _aim(field: Field, fighter: Fighter) -> str:
    whom = [who for member in field.members(fighter) for who in field.targets.get(member.id, ())]
    names = [
        short(field, field.fighters[who]) + (f" x{count}" if count > 1 else "")
        for who, count in Counter(whom).items()
    ]
    return ", ".join(names)


def board(field: Field, hero: Fighter) -> Panel:
    rows = []
    for fighter in field.leaders(False) + field.side(True):
        if fighter.is_hero:
            stake = f"Momentum {fighter.momentum}"
        else:
            stake = "minion" if fighter.meat is None else f"Meat {fighter.meat}"
        ordered = fighter.is_hero and fighter.order is not Order.FREE
        numbers = (field.base_attack(fighter), field.base_defense(fighter), field.points(fighter))
        tell = fighter.order if ordered else _TELLS.get(field.tells.get(fighter.group, ""), "")
        rows.append([label(field, fighter), *map(str, numbers), stake, tell, _aim(field, fighter)])
    aside = f"DM Momentum {field.dm_momentum}"
    if sum(field.points(foe) for foe in field.leaders(False)) > field.threat_pool:
        aside = say("combat.shared_points", points=field.threat_pool, momentum=aside)
    columns = ["", "Att", "Def", "bids", "", "looks", "attacks"]
    return Panel(f"Round {field.round}", aside, rows, columns, _pools(field, hero))


def stakes(field: Field) -> list[str]:
    """A sentence each for the aim, while it is open, and for the ground."""
    said, aim, ground = [], field.aim, field.ground
    marked = [short(field, e) for e in field.side(False) if aim and e.group == aim.mark]
    if aim and field.open_aim:
        count, needed = aim.count, NEEDED[aim.kind]
        match aim.kind:
            case AimKind.HOLD:
                said.append(say("stakes.aim_hold", count=count, needed=needed))
            case AimKind.PROTECT:
                foe, ward = marked[0], aim.ward
                said.append(
                    say("stakes.aim_protect", foe=foe, ward=ward, count=count, needed=needed)
                )
            case AimKind.BREAK_THROUGH:
                said.append(say("stakes.aim_break_through", count=count, needed=needed))
            case AimKind.STOP_RITE:
                said.append(say("stakes.aim_stop_rite", foe=marked[0], needed=needed))
    if ground:
        holder = field.fighters.get(ground.holder)
        name = short(field, holder) if holder and holder.standing else say("stakes.nobody")
        said.append(capital(say(f"stakes.holds_{ground.kind}", holder=name)))
    return [f"{each}." for each in said]


def _pools(field: Field, hero: Fighter) -> list[str]:
    """The gauges of the hero's Combat Pool, and of Momentum towards the cheapest Take Out."""
    pools = [f"Combat Pool {hero.pool}/{hero.original_pool}"]
    if foes := [foe for foe in field.leaders(False) if not foe.mob]:
        foe = min(foes, key=lambda each: take_out_cost(hero, each))
        pools.append(f"Momentum for {short(field, foe)} {hero.momentum}/{take_out_cost(hero, foe)}")
    return pools


_TELLS = {"press": "eager", "balanced": "poised", "guard": "guarded"}


def totals(fight: BidFight, hero: Fighter) -> Panel:
    """The hero's own clashes as they stand, for a choice made before they are settled."""
    rows = [
        [
            f"{capital(short(fight.field, fight[each.attacker]))} attacks "
            f"{short(fight.field, fight[each.defender])}",
            f"{each.attack} against {each.defense}",
        ]
        for each in fight.clashes or all_clashes(fight)
        if hero.id in (each.attacker, each.defender)
    ]
    return Panel(rows=[list(row) for row in dict.fromkeys(map(tuple, rows))])


def sheet(hero: QuerulentsHero) -> Panel:
    rows = [
        ["Who", f"{hero.concept}; {hero.description}"],
        ["Pronoun", with_object(hero.pronoun)],
        ["Combat", f"Attack {hero.attack}, Defense {hero.defense}, Combat Pool {hero.combat_pool}"],
        *([a.title(), f"{hero.uses_left(a)}/{rating}"] for a, rating in hero.abilities.items()),
    ]
    for trait in hero.traits:
        free = isinstance(trait, Feature) or trait is Power.DEADLY
        name = f"{trait} special" if isinstance(trait, Special) else str(trait)
        rows.append([name, EFFECTS[trait] + ("" if free else " (2 Momentum)")])
    rows += [[str(knack), knacks.effect(knack)] for knack in hero.knacks]
    if earlier := hero.descriptors[:-WORN]:
        rows.append(["Also called", ", ".join(earlier)])
    if not hero.player:
        orders = "" if hero.order is Order.FREE else f", under orders to {hero.order}"
        rows.append(["Companion", hero.temperament + orders])
    return Panel(hero.full_name, f"level {hero.level} {hero.class_name}", rows)


def foe_sheet(field: Field, foe: Fighter) -> Panel:
    rows = [[str(power), EFFECTS[power]] for power in foe.traits]
    return Panel(label(field, foe), foe.temperament, rows)


def hero_sheets(party: QuerulentsParty) -> list[Panel]:
    sheets = [sheet(hero) for hero in party.heroes]
    rows = [[str(e), say("hall.for_a_job", effect=knacks.effect(e))] for e in party.lessons]
    rows += [["Glory", str(party.glory)]] if party.glory else []
    return [replace(first, rows=[*first.rows, *rows]) for first in sheets[:1]] + sheets[1:]


def foe_sheets(party: QuerulentsParty) -> list[Panel]:
    field = party.fight.field if party.fight else None
    return [foe_sheet(field, foe) for foe in field.leaders(False)] if field else []


def status(party: QuerulentsParty) -> str:
    if party.fight:
        field = party.fight.field
        heroes = [f"{hero.name} {hero.momentum}" for hero in field.side(True)]
        return f"Momentum: {', '.join(heroes)}, DM {field.dm_momentum}"
    return f"Ability uses: {all_uses_left(party)}"
