"""What can be done to a foe who cannot move: tie it up, rob it, or walk by. All HOUSE."""

from functools import partial

from solo_gm.core.actions import Action, ActionKind
from solo_gm.core.events import Turn
from solo_gm.core.offers import Offer, Shown
from solo_gm.core.questions import Blocked, Question
from solo_gm.core.text import bare, capital
from solo_gm.rulebooks.fable.combat.foes import LEADER, Foe, Hold, Trait
from solo_gm.rulebooks.fable.combat.turn_order import acting_hero, end_action
from solo_gm.rulebooks.fable.events import FoeOvercome, FoeRobbed
from solo_gm.rulebooks.fable.heroes.weapons import UNARMED
from solo_gm.rulebooks.fable.messages import say
from solo_gm.rulebooks.fable.party import FableFight, FableParty

STRONGEST = 12  # the STAMINA above which a foe breaks any bonds, and blocks any way
PURSE = 1
_HELPLESS = (Hold.FROZEN, Hold.ASLEEP, Hold.WEBBED)


def question(party: FableParty, fight: FableFight) -> Question:
    offers, blocked, foes = [], [], fight.present_foes
    for foe in foes:
        name, who = bare(foe.name), party.id_of(foe)
        if reason := _why_not_tie(foe):
            blocked.append(Blocked("tie", f"up {name}", reason))
        else:
            tie, note = partial(_tie, party, fight, foe), say("combat.tie_note")
            offers.append(
                Offer(Action(ActionKind.USE, who, "tie"), tie, "tie", f"up {name}", note=note)
            )
        if reason := _why_not_rob(foe):
            blocked.append(Blocked("rob", name, reason))
        else:
            action, rob = Action(ActionKind.USE, who, "rob"), partial(_rob, party, fight, foe)
            note = say("combat.rob_note")
            offers.append(
                Offer(action, rob, "rob", name, note=note, aka=foe.weapon, shown=Shown.CHOICES)
            )
    # The story needs a leader dealt with, and not left behind.
    if not any(_why_not_tie(foe) or foe.kind == LEADER for foe in foes):
        walk, aka = partial(_walk_by, party, fight), " ".join(["past on", *(f.name for f in foes)])
        note = say("combat.walk_note")
        offers.append(
            Offer(Action(ActionKind.USE, option="walk-by"), walk, "walk", "by", note=note, aka=aka)
        )
    return Question(offers, blocked=blocked)


def can_be_held(foe: Foe) -> bool:
    return not _why_not_tie(foe)


def _is_helpless(foe: Foe) -> bool:
    return any(hold in foe.holds for hold in _HELPLESS)


def _why_not_tie(foe: Foe) -> str:
    if not _is_helpless(foe):
        return say("combat.not_helpless", foe=capital(foe.name))
    strong = foe.has(Trait.SPECTRAL) or foe.stamina.current > STRONGEST
    return say("combat.no_holding", foe=foe.name) if strong else ""


def _why_not_rob(foe: Foe) -> str:
    if not _is_helpless(foe):
        return say("combat.not_helpless", foe=capital(foe.name))
    has_pockets = foe.has(Trait.HUMANOID) and not foe.has(Trait.SPECTRAL)
    bare_already = foe.robbed or not (has_pockets or foe.stolen)
    return say("combat.no_pockets", foe=capital(foe.name)) if bare_already else ""


def _tie(party: FableParty, fight: FableFight, foe: Foe, turn: Turn) -> None:
    foe.stamina.current, foe.spared = 0, True
    turn.log(FoeOvercome(acting_hero(party, fight), foe, "tied", foe.has(Trait.HUMANOID)))
    end_action(party, fight, turn)


def _rob(party: FableParty, fight: FableFight, foe: Foe, turn: Turn) -> None:
    armed = foe.has(Trait.HUMANOID)
    coins, weapon = foe.stolen + (PURSE if armed else 0), foe.weapon if armed else ""
    party.coins += coins
    foe.robbed, foe.stolen = True, 0
    if armed:
        foe.weapon, foe.damage = UNARMED.name, UNARMED.damage
    turn.log(FoeRobbed(acting_hero(party, fight), foe, weapon, coins))
    end_action(party, fight, turn)


def _walk_by(party: FableParty, fight: FableFight, turn: Turn) -> None:
    """Ends the fight as won. Nobody is bested, so it earns no xp."""
    hero = acting_hero(party, fight)
    for foe in fight.present_foes:
        foe.withdrawn = True
        turn.log(FoeOvercome(hero, foe, "passed", foe.has(Trait.HUMANOID)))
    end_action(party, fight, turn)
