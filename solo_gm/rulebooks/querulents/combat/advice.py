"""A hint: what the companions' bidder would do in the player's place, seeing what they see."""

from collections import Counter
from dataclasses import replace

from solo_gm.core.actions import Action, ActionKind
from solo_gm.core.offers import Offer
from solo_gm.core.questions import Question
from solo_gm.core.streams import Stream, Streams
from solo_gm.rulebooks.querulents.combat import outlook, round_steps
from solo_gm.rulebooks.querulents.combat.field import held_back
from solo_gm.rulebooks.querulents.combat.fight import BidFight, RoundStage
from solo_gm.rulebooks.querulents.combat.option_menu import action_for
from solo_gm.rulebooks.querulents.combat.tactics import Bidder
from solo_gm.rulebooks.querulents.events import Advised


def advice(fight: BidFight, asked: Question, bidder: Bidder) -> tuple[Offer, Advised]:
    """Nothing is drawn from the game's streams, so asking changes nothing."""
    step, field = fight.agenda[0], fight.field
    hero = fight[step.who]
    if step.what is not RoundStage.BID:
        options = round_steps.options(fight, step)
        plans = bidder.choices(field, options, outlook.weigh(fight, options))
        choice = max(plans, key=lambda plan: plan.weight)
        action = action_for(choice.value) if choice.value else Action(ActionKind.DECLINE)
        offer = next(each for each in asked.offers if each.action == action)
        return offer, Advised(offer.command, choice.rule)
    aims = bidder.targets(field, hero)
    weights: Counter[str] = Counter()
    for plan in aims:
        weights[plan.value] += plan.weight
    aim = max(aims, key=lambda plan: (weights[plan.value], plan.weight))
    declared = replace(field, targets={**field.targets, hero.id: [aim.value]})
    points = field.points(hero)
    splits = bidder.splits(declared, hero, points - held_back(hero, points))
    # Always the likeliest split would be a pattern for the DM to punish, so the table picks one.
    table = Streams(field.round + 100 * hero.momentum + 10_000 * field.dm_momentum)
    split = table.weighted(Stream.PLAYER, splits, [plan.weight for plan in splits])
    foe = fight[aim.value]
    # A mob is offered as one target, whichever of its minions the bidder had in mind.
    bids = (
        each for each in asked.offers if each.kind is ActionKind.ATTACK and not each.action.means
    )
    aimed = [each for each in bids if fight[each.action.target].group == foe.group]
    offer = next(each for each in aimed if each.action.amount == split.value)
    return offer, Advised(offer.command, split.rule, aim.rule, foe.name)
