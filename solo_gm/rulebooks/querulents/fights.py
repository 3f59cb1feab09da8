"""A fight as the rest of the game sees it: its start, its questions and its end."""

from collections.abc import Collection
from dataclasses import replace

from solo_gm.core.entities import Entity, EntityId, EntityKind
from solo_gm.core.events import Event, Turn
from solo_gm.core.offers import Act, Offer
from solo_gm.core.questions import Question
from solo_gm.core.streams import Stream
from solo_gm.rulebooks.protocol import (
    FightRules,
)
from solo_gm.rulebooks.querulents import (
    abilities,
    dmcs,
    orders,
    panels,
)
from solo_gm.rulebooks.querulents.abilities import HEAD_START
from solo_gm.rulebooks.querulents.advice import advice
from solo_gm.rulebooks.querulents.bidder.bidder import adviser, bidders
from solo_gm.rulebooks.querulents.combat import encounters, morale, rounds
from solo_gm.rulebooks.querulents.combat.bid_menu import bid_question
from solo_gm.rulebooks.querulents.combat.field import Fighter
from solo_gm.rulebooks.querulents.combat.fight import BidFight, RoundStage
from solo_gm.rulebooks.querulents.combat.option_menu import option_question
from solo_gm.rulebooks.querulents.events import (
    EdgePressed,
    FoesArrived,
    FoesRallied,
    HeroesRecovered,
)
from solo_gm.rulebooks.querulents.messages import say
from solo_gm.rulebooks.querulents.party import QuerulentsParty
from solo_gm.rulebooks.querulents.stakes import aims, ground, hall, knacks, seizing
from solo_gm.rulebooks.querulents.stakes.model import AimKind, AimState, GroundKind, Knack
from solo_gm.rulebooks.terms import (
    Encounter,
    Fate,
    FightResult,
    Morale,
    Opponent,
)

RESERVE = 3  # the Ability uses that a hint keeps back
FLIGHT = 1  # HOUSE: the segments of the clock that fleeing costs
RALLY = 5  # HOUSE: the DM's Momentum when the heroes come back to a fight


def as_entity(foe: Fighter) -> Entity:
    aka = f"{foe.mob_name} minion mob" if foe.mob else "boss leader"
    return Entity(foe.id, foe.name, EntityKind.FOE, aka, traits=frozenset({"speaks"}))


def _foes(
    party: QuerulentsParty, encounter: Encounter, turn: Turn, shift: int
) -> list[tuple[str, dmcs.Dmc]]:
    foes = []
    if encounter.grade:
        shift += hall.BOAST_LEVELS if party.boasted else 0
        grade, aim = encounters.Grade(encounter.grade), encounter.aim or ""
        foes = encounters.build(party.heroes, grade, turn, aim, bool(encounter.ground), shift)
    leader = encounter.leader["name"] if encounter.leader else ""
    foes = encounters.with_names(foes, leader, encounter.band, turn)
    for each in encounter.opponents:
        dmc = dmcs.Dmc.model_validate(each.stats) if each.stats else dmcs.SAMPLES[each.kind]
        foes.append((each.kind, dmc.model_copy(update={"name": each.name or dmc.name})))
    return foes


def muster(party: QuerulentsParty, encounter: Encounter, turn: Turn, shift: int = 0) -> BidFight:
    """The fight as it stands before its first round. `shift` is as for `encounters.build`."""
    foes = _foes(party, encounter, turn, shift)
    heroes = [hero.fighter(place) for place, hero in enumerate(party.heroes)]
    party.opponents = [Opponent(kind, stats=dmc.model_dump(mode="json")) for kind, dmc in foes]
    fight = rounds.start(heroes, dmcs.make_fighters(foes))
    field, fight.morale = fight.field, True
    field.knacks = party.knacks
    if encounter.grade:
        turn.log(FoesArrived(panels.foe_names(field)))
    if encounter.left_unbeaten:
        field.dm_momentum = 0 if Knack.CLEAN_HEELS in field.knacks else RALLY
        turn.log(FoesRallied(field.dm_momentum))
    if encounter.aim:
        aims.begin(field, AimKind(encounter.aim), encounter.ward or say("stakes.ward"), turn)
    if encounter.ground:
        ground.begin(field, GroundKind(encounter.ground), turn)
    if party.edge:
        turn.log(EdgePressed(heroes[0], party.edge, HEAD_START))
        heroes[0].momentum, party.edge = HEAD_START, ""
    knacks.begin_fight(party, heroes, turn)
    for downside in encounter.downsides:
        seizing.suffer(field, downside, turn)
    return fight


def question(party: QuerulentsParty, fight: BidFight) -> Question:
    def then_play_on(answer: Act) -> Act:
        def act(turn: Turn) -> None:
            answer(turn)
            rounds.play_on(fight, bidders(party.difficulty), turn)

        return act

    step = fight.agenda[0]
    if step.what is not RoundStage.BID:
        return option_question(fight, then_play_on)
    asked = bid_question(fight, fight[step.who], then_play_on)
    *bids, flee = asked.offers
    # Releasing the last hero to bid for lets the round go on.
    standing = [replace(o, act=then_play_on(o.act)) for o in orders.offers(party)]
    standing += orders.aura_offers(fight, fight[step.who]) + orders.target_offers(fight)
    return replace(asked, offers=[*bids, *seizing.offers(party, fight), flee, *standing])


class QuerulentsFights(FightRules[QuerulentsParty]):
    secret_streams = (Stream.DM, Stream.COMPANIONS)

    def start(self, party: QuerulentsParty, encounter: Encounter, turn: Turn) -> None:
        party.fight = muster(party, encounter, turn)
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
        killed, spared = foes[0].group not in alive, [as_entity(fight[e]) for e in fight.spared]
        slow = fight.withdrawn and Knack.CLEAN_HEELS not in party.knacks
        forfeit = fight.field.aim is not None and fight.field.aim.state is AimState.FAILED
        if fate is Fate.WON and Knack.SECOND_WIND in party.knacks:
            abilities.change_uses(party, 1, turn)
        time = fight.time + (FLIGHT if slow else 0)
        return FightResult(fate, bested, left, killed, spared, time, forfeit)

    def morale(self, party: QuerulentsParty) -> Morale | None:
        return morale.morale(party.fight, party.opponents) if party.fight else None

    def spare(self, party: QuerulentsParty, foes: Collection[EntityId], turn: Turn) -> None:
        assert party.fight is not None
        morale.spare(party.fight, foes, turn)

    def end_action(self, party: QuerulentsParty, turn: Turn) -> None:
        assert party.fight is not None
        rounds.play_on(party.fight, bidders(party.difficulty), turn)

    def advice(self, party: QuerulentsParty) -> tuple[Offer, Event] | None:
        if party.fight is None or party.unanswered or party.gains:
            return None
        # A named foe is worth the last use. Otherwise some are kept for what lies ahead.
        climax = any(foe.kind == encounters.LEADER for foe in party.fight.field.side(False))
        spare = climax or abilities.all_uses_left(party) > RESERVE
        return advice(party.fight, question(party, party.fight), adviser(party.difficulty), spare)
