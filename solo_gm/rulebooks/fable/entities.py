"""The foes, companions and gear of a Quarrel + Fable party, as entities."""

from collections import Counter
from functools import lru_cache

from solo_gm.core.entities import WEAKEST, Entity, EntityId, EntityKind, gear_id, key_of
from solo_gm.core.text import counted
from solo_gm.rulebooks.fable.combat.foes import Foe, Trait
from solo_gm.rulebooks.fable.heroes.weapons import RELICS, WEAPONS, name_of
from solo_gm.rulebooks.fable.messages import say
from solo_gm.rulebooks.fable.party import FableParty
from solo_gm.rulebooks.fable.town.wares import GEAR

# What gear and foes are like, in the words of the rulings.
_GEAR_TRAITS = {
    **dict.fromkeys(("sword", "axe", "dagger"), "sharp"),
    "spear": "sharp long",
    "bow": "",
    "coins": "portable shiny",
    "provisions": "portable edible",
    "tools": "tool",
    "instrument": "loud",
    "vessel": "floats",
    "poison": "portable heady",
    "jewelry": "shiny wearable",
    "map": "written",
    "crockery": "sharp",
    "ice": "portable slippery",
    "water": "portable liquid wet",
}
_NATURES = {
    Trait.HUMANOID: "speaks",
    Trait.GREEDY: "hungry",
    Trait.MAGPIE: "greedy",
    Trait.THIEF: "greedy",
    Trait.SPECTRAL: "mindless",
    Trait.FIERY: "burning",
}
_AKA = {"coins": "money purse gold silver copper", "provisions": "food rations ration bread meat"}


def entities(party: FableParty) -> list[Entity]:
    allies = [Entity(party.id_of(hero), hero.name, EntityKind.ALLY) for hero in party.company[1:]]
    gear = [
        _as_entity(key, f"your {name}" if key_of(key) in (*WEAPONS, *RELICS) else name)
        for key, name in _equipment(party)
    ]
    for key, count, noun in (
        ("provisions", party.provisions, "Provision"),
        ("coins", party.coins, "coin"),
    ):
        look = say("heroes.supply", supply=counted(count, noun))
        gear += [_as_entity(gear_id(key), f"your {noun}s", look)] if count else []
    return _foes(party) + allies + gear


@lru_cache(maxsize=256)
def _as_entity(gear: EntityId, name: str, look: str = "") -> Entity:
    key = key_of(gear)
    traits = _GEAR_TRAITS.get(WEAPONS[key].kind if key in WEAPONS else key, "")
    aka = "weapon blade" if key in WEAPONS and traits else _AKA.get(key, "")
    return Entity(gear, name, EntityKind.ITEM, aka, look, frozenset(traits.split()))


def _foes(party: FableParty) -> list[Entity]:
    foes = party.fight.present_foes if party.fight else []
    weakest = min(foes, key=lambda f: (not f.stamina.missing, f.stamina.current), default=None)
    return [of_foe(party, foe, foe is weakest) for foe in foes]


def of_foe(party: FableParty, foe: Foe, weakest: bool = False) -> Entity:
    return Entity(
        party.id_of(foe),
        foe.name,
        EntityKind.FOE,
        aka=f"{foe.kind} {foe.weapon}",
        traits=frozenset(_NATURES[each] for each in foe.traits if each in _NATURES),
        state=frozenset([*foe.holds, WEAKEST] if weakest else foe.holds),
    )


def belongings(party: FableParty) -> list[str]:
    """What `inventory` lists. An empty purse and an empty larder are worth knowing about."""
    alike = Counter(name for _, name in _equipment(party))
    supplies = {"Provision": party.provisions, "coin": party.coins}
    return [name if count == 1 else f"{name} (x{count})" for name, count in alike.items()] + [
        counted(count, noun) for noun, count in supplies.items()
    ]


def _equipment(party: FableParty) -> list[tuple[EntityId, str]]:
    things = [(gear_id(k), name_of(k)) for hero in party.living for k in hero.weapons + hero.relics]
    for key, count in party.pack.items():
        notes = [f"x{count}"] if count > 1 else []
        notes += [f"{party.swollen[key]} times the usual size"] if key in party.swollen else []
        things.append((gear_id(key), GEAR[key].name + (f" ({', '.join(notes)})" if notes else "")))
    return things
