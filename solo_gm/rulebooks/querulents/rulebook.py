"""Querulents and Questers as the rest of the game sees it."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from pydantic_core import to_jsonable_python

from solo_gm.core.entities import Entity, EntityId, EntityKind, hero_id
from solo_gm.core.events import Event, Facts, Named, Turn
from solo_gm.core.offers import Act, Offer
from solo_gm.core.questions import Question
from solo_gm.core.streams import Stream
from solo_gm.rulebooks.options import DIFFICULTY_SWITCH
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
from solo_gm.rulebooks.querulents import (
    abilities,
    creation,
    dmcs,
    levelling,
    orders,
    overrides,
    panels,
)
from solo_gm.rulebooks.querulents.abilities import HEAD_START
from solo_gm.rulebooks.querulents.bidder.bidder import bidders
from solo_gm.rulebooks.querulents.classes import Ability
from solo_gm.rulebooks.querulents.combat import encounters, morale, rounds
from solo_gm.rulebooks.querulents.combat.advice import advice
from solo_gm.rulebooks.querulents.combat.bid_menu import bid_question
from solo_gm.rulebooks.querulents.combat.field import Fighter
from solo_gm.rulebooks.querulents.combat.fight import RoundStage
from solo_gm.rulebooks.querulents.combat.option_menu import option_question
from solo_gm.rulebooks.querulents.company import QuerulentsCompany
from solo_gm.rulebooks.querulents.events import (
    EdgePressed,
    FoesArrived,
    FoesRallied,
    HeroesRecovered,
)
from solo_gm.rulebooks.querulents.messages import say
from solo_gm.rulebooks.querulents.party import QuerulentsParty
from solo_gm.rulebooks.querulents.plans import QuerulentsPlans
from solo_gm.rulebooks.terms import (
    Arrival,
    Encounter,
    Fate,
    FightResult,
    Lexicon,
    Morale,
    Opponent,
    Page,
    Surroundings,
)

FLIGHT = 1  # HOUSE: the segments of the clock that fleeing costs
RALLY = 5  # HOUSE: the DM's Momentum when the heroes come back to a fight


def _as_entity(foe: Fighter) -> Entity:
    aka = f"{foe.mob_name} minion mob" if foe.mob else "boss leader"
    return Entity(foe.id, foe.name, EntityKind.FOE, aka, traits=frozenset({"speaks"}))


class QuerulentsHeroes(HeroRules[QuerulentsParty]):
    create = staticmethod(creation.create)

    def pending_question(self, party: QuerulentsParty) -> Question | None:
        if party.unanswered:
            return creation.question(party)
        if party.gains:
            return levelling.question(party)
        fight = party.fight
        if fight is None:
            return None

        def then_play_on(answer: Act) -> Act:
            def act(turn: Turn) -> None:
                answer(turn)
                rounds.play_on(fight, bidders(party.difficulty), turn)

            return act

        step = fight.agenda[0]
        if step.what is RoundStage.BID:
            asked = bid_question(fight, fight[step.who], then_play_on)
            # Releasing the last hero to bid for lets the round go on.
            standing = [replace(o, act=then_play_on(o.act)) for o in orders.offers(party)]
            standing += orders.aura_offers(fight, fight[step.who])
            return replace(asked, offers=asked.offers + standing + orders.target_offers(fight))
        return option_question(fight, then_play_on)

    def living(self, party: QuerulentsParty) -> list[str]:
        return [hero.name for hero in party.heroes]

    def text_values(self, party: QuerulentsParty) -> Facts:
        return {"hero": (party.heroes or party.dead[::-1])[0].name}

    def id_of(self, party: QuerulentsParty, fighter: Named) -> EntityId:
        return party.id_of(fighter)

    def entities(self, party: QuerulentsParty) -> list[Entity]:
        leaders = party.fight.field.leaders(False) if party.fight else []
        foes = [_as_entity(foe) for foe in leaders]
        heroes = enumerate(party.heroes)
        return foes + [Entity(hero_id(at), h.name, EntityKind.ALLY) for at, h in heroes if at]

    def wounded(self, party: QuerulentsParty) -> list[EntityId]:
        return [hero_id(at) for at, hero in enumerate(party.heroes) if hero.taken_out]

    def arrive(self, party: QuerulentsParty, arrival: Arrival, turn: Turn) -> None:
        if not party.heroes:
            creation.succeed(party, turn)

    def end_adventure(self, party: QuerulentsParty, success: bool, turn: Turn) -> None:
        party.edge = ""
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


class QuerulentsFights(FightRules[QuerulentsParty]):
    secret_streams = (Stream.DM, Stream.COMPANIONS)

    def start(self, party: QuerulentsParty, encounter: Encounter, turn: Turn) -> None:
        grade = encounter.grade
        foes = encounters.build(party.heroes, encounters.Grade(grade), turn) if grade else []
        leader = encounter.leader["name"] if encounter.leader else ""
        foes = encounters.with_names(foes, leader, encounter.band, turn)
        for each in encounter.opponents:
            dmc = dmcs.Dmc.model_validate(each.stats) if each.stats else dmcs.SAMPLES[each.kind]
            foes.append((each.kind, dmc.model_copy(update={"name": each.name or dmc.name})))
        heroes = [hero.fighter(place) for place, hero in enumerate(party.heroes)]
        if party.edge:
            turn.log(EdgePressed(heroes[0], party.edge, HEAD_START))
            heroes[0].momentum, party.edge = HEAD_START, ""
        party.opponents = [Opponent(kind, stats=dmc.model_dump(mode="json")) for kind, dmc in foes]
        party.fight = rounds.start(heroes, dmcs.make_fighters(foes))
        if grade:
            turn.log(FoesArrived(panels.foe_names(party.fight.field)))
        if encounter.left_unbeaten:
            party.fight.field.dm_momentum = RALLY
            turn.log(FoesRallied(RALLY))
        party.fight.morale = True
        rounds.play_on(party.fight, bidders(party.difficulty), turn)

    def finish(self, party: QuerulentsParty, turn: Turn) -> FightResult | None:
        fight = party.fight
        if fight is None or fight.agenda:
            return None
        fate = Fate.FLED if fight.withdrawn else Fate.WON if fight.field.side(True) else Fate.LOST
        return self.stop(party, fate, turn)

    def stop(self, party: QuerulentsParty, fate: Fate, turn: Turn) -> FightResult:
        fight, party.fight = party.fight, None
        assert fight is not None
        fighters = list(fight.field.fighters.values())
        heroes, foes = fighters[: len(party.heroes)], fighters[len(party.heroes) :]
        for hero, fighter in zip(party.heroes, heroes, strict=True):
            hero.habits, hero.taken_out = fighter.habits, not fighter.standing
        fallen = [hero.name for hero in heroes if not hero.standing]
        if fallen and fate is not Fate.LOST:
            turn.log(HeroesRecovered(fallen))
        # HOUSE: foes who are left on the field pick up their fallen, as the heroes do.
        alive = {fight[each].group for each in fight.spared}
        bested = [
            place
            for place, foe in enumerate(foes)
            if not foe.standing and (fate is Fate.WON or foe.group in alive)
        ]
        met, party.opponents = party.opponents, []
        left = [each for at, each in enumerate(met) if at not in bested and fate is not Fate.WON]
        # Taken Out need not be dead, so the story goes by what became of the first foe.
        killed, spared = foes[0].group not in alive, [_as_entity(fight[e]) for e in fight.spared]
        return FightResult(fate, bested, left, killed, spared, FLIGHT if fight.withdrawn else 0)

    def morale(self, party: QuerulentsParty) -> Morale | None:
        return morale.morale(party.fight, party.opponents) if party.fight else None

    def spare(self, party: QuerulentsParty, foes: Collection[EntityId], turn: Turn) -> None:
        assert party.fight is not None
        morale.spare(party.fight, foes, turn)

    def end_action(self, party: QuerulentsParty, turn: Turn) -> None:
        assert party.fight is not None
        rounds.play_on(party.fight, bidders(party.difficulty), turn)

    def advice(self, party: QuerulentsParty) -> tuple[Offer, Event] | None:
        asked = RULES.heroes.pending_question(party)
        if party.fight is None or asked is None:
            return None
        return advice(party.fight, asked, bidders(party.difficulty).adviser)


class QuerulentsResources(ResourceRules[QuerulentsParty]):
    def amount(self, party: QuerulentsParty, stake: str) -> int:
        return sum(abilities.uses_left(party, ability) for ability in Ability)

    def change(self, party: QuerulentsParty, stake: str, amount: int, turn: Turn) -> None:
        abilities.change_uses(party, amount, turn)


class QuerulentsDowntime(DowntimeRules[QuerulentsParty]):
    def menu(self, party: QuerulentsParty, place: Surroundings) -> Question:
        return Question(orders.offers(party))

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
                ("flee", say("help.flee")),
                ("parley, surrender", say("help.parley")),
                ("spare FOE", say("help.spare")),
                ("order NAME ...", say("help.order")),
                ("control NAME", say("help.control")),
            ),
        }

    def public(self, party: QuerulentsParty) -> Facts:
        field = party.fight.field if party.fight else None
        known = {"heroes": party.heroes, "field": field, "settings": party.settings}
        return dict(to_jsonable_python(known))

    def who_died(self, event: Facts) -> str:
        return event["name"] if event["type"] == "hero_died" else ""


RULES: Ruleset[QuerulentsParty] = Ruleset(
    system="querulents",
    party_type=QuerulentsParty,
    town="Highgallant",
    lexicon=Lexicon(
        tags=("barrier", "gap", "guard", "hazard", "person", "puzzle"),
        stakes=("uses",),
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
