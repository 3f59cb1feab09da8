"""A hint: what the adviser would do in the player's place, seeing what they see."""

from solo_gm.core.actions import Action, ActionKind
from solo_gm.core.offers import Offer
from solo_gm.core.questions import Question
from solo_gm.rulebooks.querulents.bidder.adviser import RULE, Adviser
from solo_gm.rulebooks.querulents.combat import bid_menu, outlook, round_steps
from solo_gm.rulebooks.querulents.combat.field import Field, Fighter, Stance
from solo_gm.rulebooks.querulents.combat.fight import BidFight, RoundStage
from solo_gm.rulebooks.querulents.combat.option_menu import action_for
from solo_gm.rulebooks.querulents.events import Advised
from solo_gm.rulebooks.querulents.stakes.model import AimKind


def advice(
    fight: BidFight, asked: Question, adviser: Adviser, can_spare_a_use: bool
) -> tuple[Offer, Advised]:
    """The offer that the adviser would take, and why. It draws nothing from the game's streams."""
    step, field = fight.agenda[0], fight.field
    if step.what is not RoundStage.BID:
        options = round_steps.options(fight, step)
        plans = adviser.choices(field, options, outlook.weigh(fight, options))
        choice = max(plans, key=lambda plan: plan.weight)
        action = action_for(choice.value) if choice.value else Action(ActionKind.DECLINE)
        offer = next(each for each in asked.offers if each.action == action)
        return offer, Advised(offer.command, choice.rule)
    for offer in asked.menu if can_spare_a_use else ():
        if offer.kind is ActionKind.USE and not offer.time:
            return offer, Advised(offer.command, "seize_the_ground")
    hero = fight[step.who]
    best = adviser.best_reply(field, hero)
    foe, action = fight[best.target], bid_menu.bid([best.target], best.attack)
    offer = next(each for each in asked.offers if each.action == action)
    rule = RULE if field.attackers(hero) else "unwatched"
    chances = (5 * round(each / 5) for each in (best.hits, best.fells, best.struck))
    return offer, Advised(offer.command, rule, _why_that_foe(field, foe), foe.name, *chances)


def _why_that_foe(field: Field, foe: Fighter) -> str:
    """The plainest thing that can be said for the target, as the name of a rule."""
    reasons = {
        "only_one": len(field.side(False)) == 1,
        "the_aim": any(field.is_marked(foe, kind) for kind in AimKind),
        "guard_down": field.tells.get(foe.group) is Stance.PRESS,
        "take_the_ground": field.ground is not None and field.ground.holder == foe.id,
        "spread_out": len(field.side(True)) > 1 and not field.attackers(foe),
    }
    return next((rule for rule, holds in reasons.items() if holds), RULE)
