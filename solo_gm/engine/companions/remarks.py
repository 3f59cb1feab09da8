"""What companions make of a turn. All of it is HOUSE, and none of it draws a die."""

from collections.abc import Iterator

from solo_gm.core.actions import ActionKind
from solo_gm.engine.companions import answers, roster, stories
from solo_gm.engine.companions.roster import Companion
from solo_gm.engine.events import CampMade, EdgeEarned, FightEnded, PlanSettled, SceneEntered
from solo_gm.engine.people import attitudes
from solo_gm.engine.people.events import DealStruck
from solo_gm.engine.people.persona import settled_pick
from solo_gm.engine.phases import Phase
from solo_gm.engine.stage import Stage

QUIET = 5  # moves that must pass after a remark, before one on a deed or a choice
LONG_QUIET = 8  # and before one on a place, which matters less
SWAYED = 2  # the regard, either way, that moves an attitude
_MOVES = (
    *(ActionKind.GO, ActionKind.DEED, ActionKind.TALK, ActionKind.ACCEPT, ActionKind.WAIT),
    *(ActionKind.REST, ActionKind.BEGIN, ActionKind.BUY, ActionKind.PAY, ActionKind.LISTEN),
)


def react(stage: Stage, kind: ActionKind) -> None:
    """Ends a turn with at most one remark, and with whatever an attitude has come to."""
    world = stage.game.world
    present = [each for each in roster.update_records(stage) if each.member.can_speak]
    if not present or stage.game.phase in (Phase.CREATION, Phase.EPILOGUE):
        return
    # What is grave enough to start a fight is spoken of before the first blow.
    if _judge(stage, present) or (kind in _MOVES and _pass_the_time(stage, present)):
        world.quiet = 0
    elif kind in _MOVES and not stage.adventure.battle:
        world.quiet = min(LONG_QUIET, world.quiet + 1)
    for each in () if stage.adventure.battle else present:
        _act_on_attitude(stage, each)


def _done(stage: Stage) -> Iterator[str]:
    """What the heroes have done in this turn, by the names that tastes have for it."""
    yield from stage.approaches_taken
    for event in stage.turn.events:
        match event:
            case PlanSettled(authored=False, fighting=False):
                # A present to a companion is its own reward.
                if event.target not in stage.rules.heroes.roster(stage.game.party):
                    yield event.request or event.approach
            case DealStruck(kind="kept" | "broken"):
                yield event.kind
            case FightEnded():
                yield event.fate
            case CampMade():
                yield "camp"


def _judge(stage: Stage, present: list[Companion]) -> bool:
    """Has one companion approve or disapprove of the turn, and says whether any did.

    Only what they say aloud changes their attitude.
    """
    tastes, done = stories.tastes(), list(_done(stage))
    grave = [each for each in done if each in tastes.grave]
    if not grave and (stage.game.world.quiet < QUIET or stage.adventure.battle):
        return False
    views = [
        (who, deed, 1 if deed in taste.likes else -1)
        for deed in grave or done
        for who in present
        for taste in [stories.taste_of(who)]
        if deed in (*taste.likes, *taste.dislikes)
    ]
    if not views:
        return False
    objections = [view for view in views if view[2] < 0] if grave else []
    who, deed, sign = settled_pick(objections or views, stage.adventure.scene, *done)
    word = who.says("approves" if sign > 0 else "disapproves", deed, tastes.deeds[deed])
    if stage.adventure.battle:
        stage.turn.events.insert(0, word)
    else:
        stage.turn.log(word)
    who.bond.regard += 2 * sign if grave and sign < 0 else sign
    if abs(who.bond.regard) >= SWAYED:
        who.bond.regard = 0
        attitudes.shift(stage, who.entity, sign)
    return True


def _pass_the_time(stage: Stage, present: list[Companion]) -> bool:
    """On reaching a new place: an opinion of the choice that it puts, or a word about the place."""
    quiet, adventure = stage.game.world.quiet, stage.adventure
    arrived = any(isinstance(each, SceneEntered) and each.first for each in stage.turn.events)
    if not arrived or adventure.battle or adventure.talking is not None or quiet < QUIET:
        return False
    who = settled_pick(present, adventure.scenario, adventure.scene)
    if stage.challenge and not stage.obstacle:
        said = answers.opinion(who)[:1]
    else:
        is_time = quiet >= LONG_QUIET and not stage.challenge
        said = [who.says("arrives", stage.setting)] if is_time else []
    stage.turn.events += said
    return bool(said)


def _act_on_attitude(stage: Stage, who: Companion) -> None:
    bond, plans = who.bond, stage.rules.plans
    fed_up = who.attitude <= -attitudes.WARMEST
    if fed_up != bond.warned:
        bond.warned = fed_up
        stage.turn.log(who.says("warns" if fed_up else "relents"))
    if who.attitude < attitudes.WARMEST or stage.between_adventures or not plans.terms.edge:
        return
    if not plans.has_edge(stage.game.party) and stage.first_time(f"devoted/{who.person}"):
        plans.give_edge(stage.game.party, stage.player.name, who.name)
        stage.turn.log(who.says("helps"))
        stage.turn.log(EdgeEarned(stage.player, plans.terms.edge))
