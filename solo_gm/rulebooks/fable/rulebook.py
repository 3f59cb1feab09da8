"""Quarrel + Fable as the rest of the game sees it."""

from collections.abc import Mapping, Sequence

from pydantic_core import to_jsonable_python

from solo_gm.core.entities import EntityId
from solo_gm.core.errors import Refusal
from solo_gm.core.events import Facts, Named, Turn
from solo_gm.core.questions import Panel, Question
from solo_gm.rulebooks.fable import (
    downtime_menu,
    entities,
    overrides,
    panels,
    stakes,
    trials,
)
from solo_gm.rulebooks.fable.combat import encounters, fight_menu, morale, turn_order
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
from solo_gm.rulebooks.fable.heroes.company import FableCompany
from solo_gm.rulebooks.fable.heroes.weapons import RELICS, UNARMED, WEAPONS, name_of
from solo_gm.rulebooks.fable.magic import spell_menu
from solo_gm.rulebooks.fable.magic.spells import SpellName
from solo_gm.rulebooks.fable.messages import say
from solo_gm.rulebooks.fable.odds import fight_odds
from solo_gm.rulebooks.fable.party import SWITCHES, FableParty
from solo_gm.rulebooks.fable.plans import FablePlans
from solo_gm.rulebooks.fable.town import arrivals
from solo_gm.rulebooks.fable.town.wares import GEAR, WARES
from solo_gm.rulebooks.options import DIFFICULTY, Difficulty
from solo_gm.rulebooks.protocol import (
    DisplayRules,
    DowntimeRules,
    FightRules,
    HeroRules,
    OverrideRules,
    ResourceRules,
    Ruleset,
    TrialRules,
)
from solo_gm.rulebooks.terms import Lexicon, Page, SideEffects, Sponsor


class FableHeroes(HeroRules[FableParty]):
    entities = staticmethod(entities.entities)
    arrive = staticmethod(arrivals.arrive)

    def create(self, heroes: int, difficulty: Difficulty, turn: Turn) -> FableParty:
        party = FableParty([], provisions=0, size=heroes)
        party.settings[DIFFICULTY] = difficulty.value
        creation.recruit(party, turn)
        return party

    def pending_question(self, party: FableParty) -> Question | None:
        if party.warned:
            return spell_menu.warning(party, party.warned)
        if party.fight:
            return fight_menu.question(party, party.fight)
        if placing := creation.placing(party):
            return placing
        if hero := advancement.due(party):
            return advancement.question(party, hero)
        return creation.question(party) if party.unanswered else None

    def id_of(self, party: FableParty, fighter: Named) -> EntityId:
        return party.id_of(fighter)

    def player_id(self, party: FableParty) -> EntityId:
        return party.id_of(party.lead)

    def living(self, party: FableParty) -> list[str]:
        return [hero.name for hero in party.living]

    def text_values(self, party: FableParty) -> Facts:
        hero = party.lead
        weapon = (WEAPONS[hero.weapons[0]] if hero.weapons else UNARMED).name
        debt = {"creditor": hero.creditor, "reason": hero.debt_reason}
        return {"hero": hero.name, "weapon": weapon, **debt}

    def end_adventure(self, party: FableParty, success: bool, turn: Turn) -> None:
        party.stow("vessel", -1)
        adventure_weapons.arm(party, {})
        passing_time.sunrise(party, turn)

    def catch_up(self, party: FableParty, turn: Turn) -> None:
        for stake, amount in (("xp", 15), ("coins", 4), ("provisions", 1)):
            stakes.change(party, stake, amount, turn)

    def take_side_effects(self, party: FableParty) -> SideEffects | None:
        effects, party.upshot = party.upshot, None
        return effects

    def wounded(self, party: FableParty) -> list[EntityId]:
        foes = party.fight.present_foes if party.fight else []
        return [party.id_of(each) for each in (*party.heroes, *foes) if each.stamina.missing]

    def roster(self, party: FableParty) -> list[str]:
        return [hero.name for hero in party.heroes]


class FableTrials(TrialRules[FableParty]):
    options = staticmethod(trials.options)
    resolve = staticmethod(trials.resolve)


class FableFights(FightRules[FableParty]):
    start = staticmethod(turn_order.start)
    finish = staticmethod(turn_order.finish)
    stop = staticmethod(turn_order.stop)
    spare = staticmethod(morale.spare)
    end_action = staticmethod(morale.end_action)
    morale = staticmethod(morale.morale)
    rating = staticmethod(fight_odds.rate_encounter)


class FableResources(ResourceRules[FableParty]):
    goods = {
        **{key: name_of(key) for key in (*WEAPONS, *RELICS)},
        **{key: ware.name for key, ware in GEAR.items()},
    }
    amount = staticmethod(stakes.holds)
    change = staticmethod(stakes.change)
    allowances = staticmethod(stakes.allowances)
    set_weapons = staticmethod(adventure_weapons.arm)


class FableDowntime(DowntimeRules[FableParty]):
    menu = staticmethod(downtime_menu.question)
    camp_note = "a meal does twice the good"

    def camp_refusal(self, party: FableParty) -> str:
        reason = health.cannot_eat(party, party.at_hand)
        return reason and say("downtime.no_camp", reason=reason)

    def shift_prices(self, party: FableParty, amount: int) -> None:
        party.prices = {key: max(1, price + amount) for key, price in party.prices.items()}

    def sponsor(self, party: FableParty) -> Sponsor:
        hero = party.lead
        note = say("town.wages_to_debt", creditor=hero.creditor)
        return Sponsor("creditor", hero.creditor, note, has_work=hero.debt > 0)


class FableOverrides(OverrideRules[FableParty]):
    switches = SWITCHES
    scores = staticmethod(overrides.adjustable_scores)

    def settings(self, party: FableParty) -> dict[str, str]:
        return party.settings

    def is_mid_choice(self, party: FableParty) -> bool:
        return bool(party.unanswered or party.warned)


def _spellbook(party: FableParty, at_ease: bool) -> Panel | None:
    """The list of spells, or None if nobody casts. Refused where the player relies on memory."""
    if not any(hero.casts for hero in party.living):
        return None
    if not at_ease and party.settings["memory"] == "on":
        raise Refusal(say("magic.not_studying"))
    return panels.spellbook(party)


_SPELLS = Page(
    ("spells", "spellbook"),
    lambda: say("help.spells"),
    _spellbook,
    lambda: say("help.no_spells"),
)


class FableDisplay(DisplayRules[FableParty]):
    status = staticmethod(panels.status)
    belongings = staticmethod(entities.belongings)
    duel_odds = staticmethod(fight_odds.duels)
    pages = (_SPELLS,)
    usual_dice = ("2d6", "3d6kh2")

    @property
    def help(self) -> Mapping[str, Sequence[tuple[str, str]]]:
        return {
            "scene": (
                ("... with luck", say("help.with_luck")),
                ("eat, rest", say("help.eat")),
            ),
            "fight": (
                ("attack FOE", say("help.attack")),
                ("flee, wait, eat", say("help.flee")),
                ("try ...", say("help.stunt")),
                ("parley, surrender", say("help.parley")),
                ("spare FOE", say("help.spare")),
                ("cast SPELL", say("help.cast")),
                ("auto", say("help.auto")),
            ),
            "town": (
                ("buy, sell, pay", say("help.trade")),
                ("set dice manual", say("help.real_dice")),
            ),
        }

    def public(self, party: FableParty) -> Facts:
        foes = party.fight.foes if party.fight else []
        supplies = {"coins": party.coins, "provisions": party.provisions, "pack": party.pack}
        known = {"heroes": party.heroes, "foes": foes, **supplies, "settings": party.settings}
        return dict(to_jsonable_python(known))

    def who_died(self, event: Facts) -> str:
        return event["hero"] if event["type"] == "hero_fell" and event["dead"] else ""

    def hero_sheets(self, party: FableParty) -> list[Panel]:
        return [panels.sheet(hero) for hero in party.heroes]

    def foe_sheets(self, party: FableParty) -> list[Panel]:
        return [panels.foe_sheet(foe) for foe in party.fight.present_foes] if party.fight else []


RULES = Ruleset(
    system="fable",
    party_type=FableParty,
    town=arrivals.NAME,
    lexicon=Lexicon(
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
    ),
    heroes=FableHeroes(),
    trials=FableTrials(),
    fights=FableFights(),
    resources=FableResources(),
    downtime=FableDowntime(),
    company=FableCompany(),
    plans=FablePlans(),
    overrides=FableOverrides(),
    display=FableDisplay(),
)
