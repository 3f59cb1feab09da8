"""The player's own plans under Querulents and Questers. All of it is HOUSE."""

from functools import partial

from solo_gm.core.actions import Action, ActionKind
from solo_gm.core.errors import Refusal
from solo_gm.core.events import Turn
from solo_gm.core.offers import Cost, Offer
from solo_gm.core.questions import Question
from solo_gm.rulebooks.protocol import PlanRules
from solo_gm.rulebooks.querulents.abilities import HEAD_START
from solo_gm.rulebooks.querulents.combat.fight import BidFight, RoundStage
from solo_gm.rulebooks.querulents.events import EdgePressed
from solo_gm.rulebooks.querulents.messages import say
from solo_gm.rulebooks.querulents.party import QuerulentsParty
from solo_gm.rulebooks.terms import PlanTerms, Stunt


class QuerulentsPlans(PlanRules[QuerulentsParty]):
    terms = PlanTerms(
        edge=f"{HEAD_START} Momentum at the start of your next fight",
        kinds={
            **{kind: kind for kind in ("barrier", "gap", "guard", "hazard", "puzzle")},
            "person": "guard",
        },
        promise=Cost("uses", 1),
        has_store=True,
        one_stunt=True,
    )

    def give_edge(self, party: QuerulentsParty, hero: str, edge: str) -> None:
        party.edge = edge

    def has_edge(self, party: QuerulentsParty) -> bool:
        return bool(party.edge)

    def loss(self, stake: str, amount: str) -> str:
        if stake != "uses":
            return super().loss(stake, amount)
        return f"{amount} Ability {'use' if amount == '1' else 'uses'}"

    def stunt(self, party: QuerulentsParty, stunt: Stunt) -> Question:
        """Offer Momentum for using something in the scene. Any other trick is refused as a bid."""
        fight = party.fight
        if fight is None or fight.agenda[0].what is not RoundStage.BID:
            raise Refusal(say("combat.answer_first"))
        if not stunt.with_means:
            raise Refusal(say("combat.every_trick_a_bid"))
        act = partial(_use_scenery, fight, stunt)
        offer = Offer(Action(ActionKind.ACCEPT), act, "try", "it", odds=say("combat.no_ability"))
        return Question([offer], say("combat.stunt_momentum", momentum=HEAD_START))


def _use_scenery(fight: BidFight, stunt: Stunt, turn: Turn) -> None:
    hero, foes = fight[fight.agenda[0].who], fight.field.leaders(False)
    foe = next((each for each in foes if each.id == stunt.foe), foes[0])
    hero.momentum += HEAD_START
    stunt.settled(hero, foe.name, True, [f"Momentum: +{HEAD_START}"])
    turn.log(EdgePressed(hero, "the stunt", HEAD_START))
