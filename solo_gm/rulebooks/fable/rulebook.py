"""Quarrel + Fable as the scene driver sees it."""

from collections.abc import Mapping, Sequence

from pydantic_core import to_jsonable_python

from solo_gm.core.errors import Refusal
from solo_gm.core.events import Event, Facts, Turn
from solo_gm.core.offers import Offer
from solo_gm.core.questions import Panel, Question
from solo_gm.rulebooks.fable import (
    ABOUT,
    downtime_menu,
    entities,
    overrides,
    panels,
    stakes,
    trials,
)
from solo_gm.rulebooks.fable.combat import encounters, fight_menu, stunts, turn_order
from solo_gm.rulebooks.fable.combat.bestiary import BESTIARY
from solo_gm.rulebooks.fable.combat.foes import Creature
from solo_gm.rulebooks.fable.heroes import (
    advancement,
    adventure_weapons,
    creation,
    health,
    passing_time,
    skills,
)
from solo_gm.rulebooks.fable.heroes.weapons import RELICS, UNARMED, WEAPONS, name_of
from solo_gm.rulebooks.fable.magic import spell_menu
from solo_gm.rulebooks.fable.magic.spells import SpellName
from solo_gm.rulebooks.fable.odds import fight_odds
from solo_gm.rulebooks.fable.party import SWITCHES, FableParty
from solo_gm.rulebooks.fable.town import arrivals
from solo_gm.rulebooks.fable.town.wares import GEAR, WARES
from solo_gm.rulebooks.options import Difficulty
from solo_gm.rulebooks.protocol import Lexicon, Ruleset, SideEffects


class Fable(Ruleset[FableParty]):
    system = "fable"
    title = ABOUT.title
    help: Mapping[str, Sequence[tuple[str, str]]] = {
        "scene": (
            ("... with luck", "spend LUCK, or a fitting Special Skill, for Advantage: 2 with luck"),
            ("eat, rest", "a Provision restores d3 STAMINA, or d6 once you rest by a fire"),
        ),
        "fight": (
            ("attack FOE", "a miss lets it counter; add with luck for Advantage"),
            ("flee, wait, eat", "get away; only counter; regain d3 STAMINA"),
            ("try ...", "a stunt, such as tripping a foe; or aid an ally"),
            ("cast SPELL", "with a skill for magic: cast SPELL at FOE with luck"),
            ("auto", "let an easy fight run until it turns dangerous"),
        ),
        "town": (
            ("buy, sell, pay", "by name, or after you visit a shop"),
            ("set dice manual", "roll real dice, and type what they show"),
        ),
    }
    party_type = FableParty
    arrive = staticmethod(arrivals.arrive)
    town = arrivals.NAME
    switches = SWITCHES
    goods = {
        **{key: name_of(key) for key in (*WEAPONS, *RELICS)},
        **{key: ware.name for key, ware in GEAR.items()},
    }
    improvising = stunts.IMPROVISING
    lexicon = Lexicon(
        tags=skills.TAGS,
        stakes=stakes.STAKES,
        counts=stakes.COUNTS,
        foes=list(BESTIARY),
        foe_model=Creature,
        leader_model=encounters.BandLeader,
        bands=encounters.WANDERING,
        slots=("hero", "creditor", "reason", "weapon"),
        grades=list(encounters.GRADES),
        subjects=trials.SUBJECTS,
        spells=[name.lower() for name in SpellName],
        wares=list(WARES),
        helped=(*skills.TAGS, "attack"),
        weapon_model=adventure_weapons.AdventureWeapon,
    )

    means = staticmethod(trials.means)
    face = staticmethod(trials.face)
    stunt = staticmethod(stunts.question)
    dials = staticmethod(overrides.adjustable_scores)
    start_fight = staticmethod(turn_order.start)
    finish_fight = staticmethod(turn_order.finish)
    size_up = staticmethod(fight_odds.rate_encounter)
    prospects = staticmethod(fight_odds.duels)
    respite = staticmethod(downtime_menu.question)
    arm = staticmethod(adventure_weapons.arm)
    holds = staticmethod(stakes.holds)
    change = staticmethod(stakes.change)
    status = staticmethod(panels.status)
    belongings = staticmethod(entities.belongings)
    entities = staticmethod(entities.entities)

    def muster(self, heroes: int, difficulty: Difficulty, turn: Turn) -> FableParty:
        party = FableParty([], provisions=0, size=heroes)
        creation.recruit(party, turn)
        return party

    def question(self, party: FableParty) -> Question | None:
        if party.warned:
            return spell_menu.warning(party, party.warned)
        if party.fight:
            return fight_menu.question(party, party.fight)
        if placing := creation.placing(party):
            return placing
        if hero := advancement.due(party):
            return advancement.question(party, hero)
        return creation.question(party) if party.unanswered else None

    def give_edge(self, party: FableParty, hero: str, edge: str) -> None:
        party.named(hero).edge = edge

    def has_edge(self, party: FableParty) -> bool:
        return any(hero.edge for hero in party.living)

    def undecided(self, party: FableParty) -> bool:
        return bool(party.unanswered or party.warned)

    def no_camp(self, party: FableParty) -> str:
        reason = health.cannot_eat(party, party.at_hand)
        return reason and f"A camp is for eating by a fire. {reason}"

    def conclude(self, party: FableParty, success: bool, turn: Turn) -> None:
        party.stow("vessel", -1)
        adventure_weapons.arm(party, {})
        passing_time.sunrise(party, turn)

    def season(self, party: FableParty, turn: Turn) -> None:
        for stake, amount in (("xp", 15), ("coins", 4), ("provisions", 1)):
            stakes.change(party, stake, amount, turn)

    def upshot(self, party: FableParty) -> SideEffects | None:
        upshot, party.upshot = party.upshot, None
        return upshot

    def spellbook(self, party: FableParty, studying: bool) -> Panel | None:
        if not any(hero.casts for hero in party.living):
            return None
        if not studying and party.settings["memory"] == "on":
            raise Refusal(
                "Spells are studied in town and between sessions; out here you rely on memory. "
                "set memory off lifts that rule."
            )
        return panels.spellbook(party)

    def settings(self, party: FableParty) -> dict[str, str]:
        return party.settings

    def advice(self, party: FableParty) -> tuple[Offer, Event] | None:
        return None

    def who_died(self, event: Facts) -> str:
        return event["hero"] if event["type"] == "hero_fell" and event["dead"] else ""

    def names(self, party: FableParty) -> list[str]:
        return [hero.name for hero in party.living]

    def slots(self, party: FableParty) -> Facts:
        hero = party.lead
        weapon = (WEAPONS[hero.weapons[0]] if hero.weapons else UNARMED).name
        debt = {"creditor": hero.creditor, "reason": hero.debt_reason}
        return {"hero": hero.name, "weapon": weapon, **debt}

    def sheets(self, party: FableParty) -> list[Panel]:
        foes = party.fight.present_foes if party.fight else []
        return [*map(panels.sheet, party.heroes), *map(panels.foe_sheet, foes)]

    def public(self, party: FableParty) -> Facts:
        foes = party.fight.foes if party.fight else []
        supplies = {"coins": party.coins, "provisions": party.provisions, "pack": party.pack}
        known = {"heroes": party.heroes, "foes": foes, **supplies, "settings": party.settings}
        return dict(to_jsonable_python(known))


RULES = Fable()
