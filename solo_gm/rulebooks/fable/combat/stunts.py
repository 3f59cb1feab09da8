"""Actions of the player's own devising, in a fight and out of one. All of it is HOUSE."""

from functools import partial

from solo_gm.core.actions import Action, ActionKind
from solo_gm.core.entities import EntityId
from solo_gm.core.errors import Refusal
from solo_gm.core.events import Turn
from solo_gm.core.questions import Question
from solo_gm.core.text import capital
from solo_gm.rulebooks.fable import trials
from solo_gm.rulebooks.fable.advantage import MettleTerms
from solo_gm.rulebooks.fable.combat.fight_menu import tested
from solo_gm.rulebooks.fable.combat.foes import Foe, Hold, Trait
from solo_gm.rulebooks.fable.combat.turn_order import acting_hero, end_action
from solo_gm.rulebooks.fable.events import StuntTried
from solo_gm.rulebooks.fable.heroes.hero import STUNT, Spend
from solo_gm.rulebooks.fable.party import FableFight, FableParty
from solo_gm.rulebooks.terms import Improvising, Trial

IMPROVISING = Improvising(
    edge="Advantage on your next Test",
    stakes="That takes a Test. A pass earns {edge}, and a failure costs {cost}.",
    tests={
        **{tag: tag for tag in ("climb", "swim", "force", "tinker", "charm", "bluff")},
        **{"intimidate": "intimidate", "hide": "sneak", "pilfer": "sneak", "scout": "navigate"},
        **{"recall": "lore", "rig": "tinker", "distract": "bluff"},
    },
    health="stamina",
    money="coins",
    bribe="a coin",
)


def question(party: FableParty, manner: str, foe: EntityId) -> Question:
    fight = party.fight
    if fight is None or not fight.round or fight.dodging or party.warned:
        raise Refusal("There is no time for that. First answer the question.")
    if manner not in IMPROVISING.tests:
        raise Refusal("It has gone too far for that.")
    mark = min(fight.present_foes, key=lambda f: (party.id_of(f) != foe, f.tricked, bool(f.holds)))
    # Or each stunt's Advantage would buy the next, and no foe need ever act.
    if mark.tricked:
        raise Refusal(f"{capital(mark.name)} has fallen for one stunt, and will not for another.")
    about = ("birds",) if mark.has(Trait.BIRD) else ()
    trial = Trial(IMPROVISING.tests[manner], about=about, optional=True)
    footing = trials.trial_terms(party, acting_hero(party, fight), trial)
    return Question(
        tested(
            Action(ActionKind.ACCEPT),
            "try",
            "it",
            partial(_try, party, fight, footing, manner, mark),
            footing,
        ),
        f"That takes a Test, and your action. On a pass {mark.name} loses a turn, and you "
        "have Advantage on your next Test.",
    )


def _try(
    party: FableParty,
    fight: FableFight,
    footing: MettleTerms,
    manner: str,
    foe: Foe,
    spend: Spend,
    turn: Turn,
) -> None:
    roll = footing.test(spend, "for the stunt", turn)
    turn.log(StuntTried(footing.hero, foe, manner, roll))
    if roll.passed:
        footing.hero.edge, foe.tricked = STUNT, True
        foe.hold(Hold.FOOLED, 1)
    end_action(party, fight, turn)
