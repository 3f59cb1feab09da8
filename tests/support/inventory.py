"""Everything that the rulebooks hold, and how to tell that it has turned up in a turn."""

from solo_gm.core.events import Event
from solo_gm.rulebooks.fable.combat.bestiary import BESTIARY
from solo_gm.rulebooks.fable.combat.foes import Hold, Trait
from solo_gm.rulebooks.fable.heroes.weapons import PRESTIGIOUS, name_of
from solo_gm.rulebooks.fable.magic.spells import SPELLS
from solo_gm.rulebooks.fable.town.wares import WARES
from solo_gm.rulebooks.querulents import dmcs
from solo_gm.rulebooks.querulents.classes import CLASSES, Ability
from solo_gm.rulebooks.querulents.combat.field import Order
from solo_gm.rulebooks.querulents.traits import Feature, Power, Special

BLOWS = "hero_attacked foe_attacked"
TESTS = f"{BLOWS} mettle_tested casting_tested aid_tried flight_tried stunt_tried bile_dodged"


def has(**wanted):
    return lambda event: all(event[fact] == value for fact, value in wanted.items())


def advantage(source):
    return lambda event: any(each.startswith(source) for each in event["advantages"])


# Each is the events that can show it, and what must be true of one.
FABLE_RULES = {
    "a Test passed": ("mettle_tested", has(passed=True)),
    "a Test failed": ("mettle_tested", has(passed=False)),
    "Advantage: the best two of three": (TESTS, lambda e: e["dropped"]),
    "two Advantages: no risk": (TESTS, lambda e: len(e["advantages"]) > 1),
    "too hard for Advantage": ("mettle_tested", has(hard=True)),
    "LUCK spent": (TESTS, advantage("LUCK")),
    "a Special Skill spent": (
        TESTS,
        lambda e: any(each.endswith(" left") and "LUCK" not in each for each in e["advantages"]),
    ),
    "higher SKILL": (BLOWS, advantage("higher SKILL")),
    "an ally's aid": (TESTS, advantage("aid")),
    "initiative to the fewer": ("initiative_taken", has(reason="fewer")),
    "initiative to those at home": ("initiative_taken", has(reason="at home")),
    "a foe's counterattack": ("hero_attacked", lambda e: e["damage"] and not e["passed"]),
    "a hero's counterattack": ("foe_attacked", lambda e: e["damage"] and not e["passed"]),
    "a hero knocked out": ("hero_fell", has(dead=False)),
    "a hero killed": ("hero_fell", has(dead=True)),
    "a foe knocked out": ("foe_fell", has(dead=False)),
    "a foe killed": ("foe_fell", has(dead=True)),
    "running away": ("flight_tried", has(passed=True)),
    "robbed while down": ("stake_changed", has(cause="robbed")),
    "a hasty Provision": ("provision_eaten", has(at_camp=False)),
    "a Provision by a fire": ("provision_eaten", has(at_camp=True)),
    "a perilous rest": ("watch_kept", has(found=True)),
    "a debt paid off": ("debt_changed", has(debt=0)),
    "a plan that comes off": ("plan_settled", has(passed=True)),
    **{f"xp for {m}": ("xp_awarded", has(method=m)) for m in ("foes", "contests", "quests")},
    **{
        f"Advancement: {choice}": ("hero_advanced", has(choice=choice))
        for choice in ("SKILL", "STAMINA", "LUCK", "item", "skill")
    },
    "a spell cast at once": ("casting_tested", has(passed=True)),
    "a spell delayed": ("casting_tested", has(passed=False, fighting=True)),
    "a component used up": ("spell_paid_for", lambda e: e["used"]),
    "Oops! for an interruption": ("oops_rolled", has(cause="interrupted")),
    "Oops! for a missing need": ("oops_rolled", lambda e: e["cause"].startswith("without")),
    "Frenzy": ("foe_attacked", advantage("Frenzy")),
    "Nimble: hurt by a counterattack": (
        "foe_attacked",
        has(kind="johnson-swift", passed=False, ranged=False),
    ),
    "Breath: 3d6 damage": ("bile_dodged", has(passed=False)),
    "Spectral: unharmed": (BLOWS, lambda e: e["resisted"] and not e["damage"]),
    "Spectral: destroyed": ("foe_fell", has(kind="blood-wraith")),
    "the dagger infects": ("wound_infected", has(by_hero=True)),
    "the scimitar's Advantage": ("hero_attacked", advantage("vorpal")),
    "the longbow's arrow hits": (
        "hero_attacked",
        has(hero_weapon="flamestrung longbow", passed=True),
    ),
    "the longbow relights the dark": ("lights_went_out", has(relit=True)),
    "the pick finds the way": ("mettle_tested", has(outright="the gnomad pick")),
    "the Tongue's Advantage": (TESTS, advantage("the Tongue")),
    "the buckle's Advantage": (TESTS, advantage("the buckle")),
}
QUERULENTS_RULES = {
    "a hit": ("clashed", has(result="hit")),
    "a successful defense": ("clashed", has(result="beaten")),
    "a tie": ("clashed", has(result="tied")),
    "a mob's shared bid": ("clashed", lambda e: e["times"] > 1),
    "a minion Taken Out": ("foe_taken_out", has(minion=True)),
    "Meat paid": ("foe_taken_out", has(minion=False)),
    "avoiding with Momentum alone": ("take_out_avoided", has(pool_spent=0)),
    "avoiding with Combat Pool": ("take_out_avoided", lambda e: e["pool_spent"]),
    "a downside that is felt": ("downside_felt", has()),
    "an Ability at 5": ("ability_raised", has(rating=5)),
    **{f"level {level}": ("level_gained", has(level=level)) for level in (2, 3, 6)},
}


def _events_of(system):
    """All but advice, which is never part of a turn."""
    home = f"solo_gm.rules.{system}."
    kinds = [kind for base in Event.__subclasses__() for kind in base.__subclasses__() or [base]]
    return [k.type for k in kinds if k.__module__.startswith(home) and k.type != "advised"]


INVENTORIES = {
    "fable": {
        "rule": list(FABLE_RULES),
        "foe": list(BESTIARY),
        "trait": list(Trait),
        "hold": list(Hold),
        "spell": list(SPELLS),
        "Oops!": list("123456"),
        "item": [name_of(key) for key in PRESTIGIOUS],
        "ware": list(WARES),
        "event": _events_of("fable"),
    },
    "querulents": {
        "rule": list(QUERULENTS_RULES),
        "class": list(CLASSES),
        "Ability": [ability.title() for ability in Ability],
        "feature": list(Feature),
        "special": list(Special),
        "DMC's power": list(Power),
        "hero's power": list(Power),
        "DMC": list(dmcs.SAMPLES),
        "role": list(dmcs.Role),
        "rank": list(dmcs.Rank),
        "order": list(Order),
        "event": _events_of("querulents"),
    },
}
# Events that name an entry: its kind, and the fact that holds its name.
_NAMING = {
    "foe_held": ("hold", "hold"),
    "spell_worked": ("spell", "spell"),
    "oops_rolled": ("Oops!", "die"),
    "prize_gained": ("item", "prize"),
    "ability_used": ("Ability", "ability"),
    "order_given": ("order", "order"),
}


def sightings(system, before, after, events):
    """A kind and a name for each thing that turned up between these two states of the party."""
    rules = FABLE_RULES if system == "fable" else QUERULENTS_RULES
    for facts in (event.facts() for event in events):
        event, kind = facts | facts.get("roll", {}), facts["type"]
        yield "event", kind
        if kind in _NAMING:
            yield _NAMING[kind][0], str(event[_NAMING[kind][1]])
        for name, (kinds, holds) in rules.items():
            if kind in kinds and kind in kinds.split() and holds(event):
                yield "rule", name
        yield from _fable(event) if system == "fable" else _querulents(event, before)
    if after.fight and any(event.type == "fight_began" for event in events):
        yield from _met(after.fight.foes) if system == "fable" else _mustered(after)


def _fable(event):
    if event["type"] == "traded" and event["amount"] < 0:
        yield "ware", event["ware"]
    if event["type"] == "stunt_tried" and event["passed"]:
        yield "hold", Hold.FOOLED


def _met(foes):
    yield from {("foe", foe.kind) for foe in foes}
    yield from {("trait", trait) for foe in foes for trait in foe.traits}


def _querulents(event, party):
    """Deadly and three of the features have no event, and show only in the sums."""
    fighters = {f.name: f for f in party.fight.field.fighters.values()} if party.fight else {}
    hero, foe = fighters.get(event.get("hero")), fighters.get(event.get("foe"))
    match event["type"]:
        case "trait_used":
            power = "hero's power" if event["by_hero"] else "DMC's power"
            yield from ((kind, event["trait"]) for kind in ("feature", "special", power))
        case "hero_made" if event["source"] == "Martial" and event["combat_pool"] == 12:
            yield "feature", Feature.MASTER_OF_ARMS
        case "clashed" if event["result"] == "beaten" and not event["by_hero"]:
            if event["source"] == "Primal" and event["momentum"] == event["margin"] > 1:
                yield "feature", Feature.BONES_OF_EARTH
        case "foe_taken_out" if hero and foe and foe.meat and event["cost"] < foe.meat:
            yield from [("feature", Feature.WRATH_OF_GODS)] * hero.has(Feature.WRATH_OF_GODS)
            yield from [("hero's power", Power.DEADLY)] * hero.has(Power.DEADLY)
        case "take_out_tried" if hero and foe and foe.has(Power.DEADLY):
            yield from [("DMC's power", Power.DEADLY)] * (event["cost"] < hero.pool)


def _mustered(party):
    yield from (("class", hero.class_name) for hero in party.heroes)
    yield from {("DMC", each.kind) for each in party.opponents}
    yield from {(fact, each.stats[fact]) for each in party.opponents for fact in ("role", "rank")}
