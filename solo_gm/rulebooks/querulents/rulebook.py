"""Querulents and Questers as the rest of the game sees it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from pydantic_core import to_jsonable_python

from solo_gm.core.entities import Entity, EntityId, EntityKind, hero_id
from solo_gm.core.events import Facts, Named, Turn
from solo_gm.core.questions import Question
from solo_gm.rulebooks.options import DIFFICULTY_SWITCH
from solo_gm.rulebooks.protocol import (
    DisplayRules,
    DowntimeRules,
    HeroRules,
    OverrideRules,
    ResourceRules,
    Ruleset,
    TrialRules,
)
from solo_gm.rulebooks.querulents import (
    abilities,
    creation,
    dmcs,
    fights,
    levelling,
    orders,
    overrides,
    panels,
)
from solo_gm.rulebooks.querulents.classes import Ability
from solo_gm.rulebooks.querulents.combat import encounters
from solo_gm.rulebooks.querulents.company import QuerulentsCompany
from solo_gm.rulebooks.querulents.fights import QuerulentsFights, as_entity
from solo_gm.rulebooks.querulents.messages import say
from solo_gm.rulebooks.querulents.party import QuerulentsParty
from solo_gm.rulebooks.querulents.plans import QuerulentsPlans
from solo_gm.rulebooks.querulents.stakes import hall
from solo_gm.rulebooks.querulents.stakes.model import AimKind, GroundKind
from solo_gm.rulebooks.terms import (
    Allowance,
    Arrival,
    Lexicon,
    Page,
    Surroundings,
)


class QuerulentsHeroes(HeroRules[QuerulentsParty]):
    create = staticmethod(creation.create)

    def pending_question(self, party: QuerulentsParty) -> Question | None:
        if party.unanswered:
            return creation.question(party)
        if party.gains:
            return levelling.question(party)
        return fights.question(party, party.fight) if party.fight else None

    def living(self, party: QuerulentsParty) -> list[str]:
        return [hero.name for hero in party.heroes]

    def text_values(self, party: QuerulentsParty) -> Facts:
        return {"hero": (party.heroes or party.dead[::-1])[0].name}

    def id_of(self, party: QuerulentsParty, fighter: Named) -> EntityId:
        return party.id_of(fighter)

    def entities(self, party: QuerulentsParty) -> list[Entity]:
        leaders = party.fight.field.leaders(False) if party.fight else []
        foes = [as_entity(foe) for foe in leaders]
        heroes = enumerate(party.heroes)
        return foes + [Entity(hero_id(at), h.name, EntityKind.ALLY) for at, h in heroes if at]

    def wounded(self, party: QuerulentsParty) -> list[EntityId]:
        return [hero_id(at) for at, hero in enumerate(party.heroes) if hero.taken_out]

    def arrive(self, party: QuerulentsParty, arrival: Arrival, turn: Turn) -> None:
        if not party.heroes:
            creation.succeed(party, turn)

    def end_adventure(self, party: QuerulentsParty, success: bool, turn: Turn) -> None:
        party.lessons, party.boasted = [], False
        for hero in party.heroes:
            hero.used.clear()
            hero.taken_out = False
            if success:
                levelling.advance(party, hero, turn)
        if party.heroes:
            creation.fill_the_ranks(party, turn)

    def catch_up(self, party: QuerulentsParty, turn: Turn) -> None:
        self.end_adventure(party, True, turn)


class QuerulentsTrials(TrialRules[QuerulentsParty]):
    options = staticmethod(abilities.options)
    resolve = staticmethod(abilities.resolve)


class QuerulentsResources(ResourceRules[QuerulentsParty]):
    def amount(self, party: QuerulentsParty, stake: str) -> int:
        return party.glory if stake == hall.GLORY else abilities.all_uses_left(party)

    def change(self, party: QuerulentsParty, stake: str, amount: int, turn: Turn) -> None:
        change = hall.change_glory if stake == hall.GLORY else abilities.change_uses
        change(party, amount, turn)

    def allowances(self, level: int) -> list[Allowance]:
        """HOUSE: rising to the uses that the written adventures give back."""
        return [Allowance(min(3 + level // 3, 5), ("uses",)), Allowance(2, (hall.GLORY,))]


class QuerulentsDowntime(DowntimeRules[QuerulentsParty]):
    def menu(self, party: QuerulentsParty, place: Surroundings) -> Question:
        asked = hall.menu(party) if place.at_leisure else Question([])
        return replace(asked, offers=orders.offers(party))

    def camp_refusal(self, party: QuerulentsParty) -> str:
        return say("heroes.no_camp")


class QuerulentsOverrides(OverrideRules[QuerulentsParty]):
    scores = staticmethod(overrides.adjustable_scores)
    switches = DIFFICULTY_SWITCH

    def settings(self, party: QuerulentsParty) -> dict[str, str]:
        return party.settings

    def is_mid_choice(self, party: QuerulentsParty) -> bool:
        return bool(party.unanswered)


# A wizard's player may well ask, though magic here is an Ability.
_SPELLS = Page(
    ("spells", "spellbook"),
    lambda: say("help.spells"),
    lambda party, at_ease: None,
    lambda: say("help.no_spells"),
)


class QuerulentsDisplay(DisplayRules[QuerulentsParty]):
    secret_events = ("bids_revealed",)
    status = staticmethod(panels.status)
    pages = (_SPELLS,)
    hero_sheets = staticmethod(panels.hero_sheets)
    foe_sheets = staticmethod(panels.foe_sheets)

    @property
    def help(self) -> Mapping[str, Sequence[tuple[str, str]]]:
        return {
            "scene": (("... with Power", say("help.with_ability")),),
            "fight": (
                ("attack FOE N", say("help.attack")),
                ("all in, half, defend", say("help.all_in")),
                ("seize the ground", say("help.seize")),
                ("flee", say("help.flee")),
                ("parley, surrender", say("help.parley")),
                ("spare FOE", say("help.spare")),
                ("order NAME ...", say("help.order")),
                ("control NAME", say("help.control")),
            ),
        }

    def public(self, party: QuerulentsParty) -> Facts:
        field = party.fight.field if party.fight else None
        known: Facts = {"heroes": party.heroes, "field": field, "settings": party.settings}
        known |= {"glory": party.glory, "knacks": party.knacks if party.heroes else []}
        return dict(to_jsonable_python(known))

    def who_died(self, event: Facts) -> str:
        return event["name"] if event["type"] == "hero_died" else ""


RULES: Ruleset[QuerulentsParty] = Ruleset(
    system="querulents",
    party_type=QuerulentsParty,
    town="Highgallant",
    lexicon=Lexicon(
        tags=("barrier", "gap", "guard", "hazard", "person", "puzzle"),
        stakes=("uses", hall.GLORY),
        aims=list(AimKind),
        grounds=list(GroundKind),
        foes=list(dmcs.SAMPLES),
        foe_model=dmcs.Dmc,
        leader_model=encounters.LeadingDmc,
        grades=list(encounters.Grade),
        ways=[ability.value for ability in Ability],
        downsides=list(abilities.DOWNSIDES.values()),
    ),
    heroes=QuerulentsHeroes(),
    trials=QuerulentsTrials(),
    fights=QuerulentsFights(),
    resources=QuerulentsResources(),
    downtime=QuerulentsDowntime(),
    company=QuerulentsCompany(),
    plans=QuerulentsPlans(),
    overrides=QuerulentsOverrides(),
    display=QuerulentsDisplay(),
)
