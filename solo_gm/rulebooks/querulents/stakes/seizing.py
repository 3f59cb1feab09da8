"""Spending an Ability on the ground, before the first bid."""

from functools import partial

from solo_gm.core.actions import Action, ActionKind
from solo_gm.core.events import Turn
from solo_gm.core.offers import Offer, Shown
from solo_gm.rulebooks.querulents import abilities
from solo_gm.rulebooks.querulents.abilities import HEAD_START
from solo_gm.rulebooks.querulents.classes import Ability
from solo_gm.rulebooks.querulents.combat.field import Field
from solo_gm.rulebooks.querulents.combat.fight import BidFight
from solo_gm.rulebooks.querulents.events import EdgePressed
from solo_gm.rulebooks.querulents.messages import say
from solo_gm.rulebooks.querulents.party import QuerulentsParty
from solo_gm.rulebooks.querulents.stakes import ground
from solo_gm.rulebooks.querulents.stakes.events import DownsideHelpedFoes
from solo_gm.rulebooks.querulents.stakes.model import Knack

DOWNSIDE = 3  # the DM's Momentum for each downside in the scene of a fight
SLOW = 1  # the segments of the clock that Skill's downside costs instead


def downside_momentum(field: Field, downside: str) -> int:
    is_paid_in_time = downside == abilities.DOWNSIDES[Ability.SKILL]
    return 0 if is_paid_in_time or Knack.LIGHT_TOUCH in field.knacks else DOWNSIDE


def suffer(field: Field, downside: str, turn: Turn) -> None:
    if momentum := downside_momentum(field, downside):
        field.dm_momentum += momentum
        turn.log(DownsideHelpedFoes(downside, momentum))


def offers(party: QuerulentsParty, fight: BidFight) -> list[Offer]:
    """One for each Ability that is left. The menu shows the most plentiful that takes no time."""
    field = fight.field
    if field.ground is None or field.round > 1 or fight.seized or fight.bids:
        return []
    left = {each: uses for each in Ability if (uses := abilities.uses_left(party, each))}
    found = []
    for at, ability in enumerate(sorted(left, key=lambda e: (e is Ability.SKILL, -left[e]))):
        note = say("stakes.seize_note", left=left[ability], momentum=HEAD_START)
        if momentum := downside_momentum(field, abilities.DOWNSIDES[ability]):
            note += "; " + say("stakes.seize_downside", momentum=momentum)
        offer = Offer(
            Action(ActionKind.USE, option="ground", spend=(ability.value,)),
            partial(_seize, party, fight, ability),
            "seize",
            say(f"stakes.name_{field.ground.kind}"),
            manner=f"with {ability.title()}",
            spender=abilities.user_of(party, ability).name,
            time=SLOW if ability is Ability.SKILL else 0,
            note=note,
            variant=at > 0,
            shown=Shown.CHOICES if at else Shown.MENU,
            aka="ground position",
        )
        found.append(offer)
    return found


def _seize(party: QuerulentsParty, fight: BidFight, ability: Ability, turn: Turn) -> None:
    hero, fight.seized = fight[fight.agenda[0].who], True
    abilities.use(party, ability, turn)
    ground.give(fight.field, hero, "ability", turn)
    hero.momentum += HEAD_START
    turn.log(EdgePressed(hero, ability.title(), HEAD_START))
    suffer(fight.field, abilities.DOWNSIDES[ability], turn)
    fight.time += SLOW if ability is Ability.SKILL else 0
