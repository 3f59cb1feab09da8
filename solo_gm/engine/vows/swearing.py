"""Swearing a vow, naming who stands in its way, and closing it on the player's word."""

from functools import partial

from solo_gm.core.actions import Action, ActionKind, VowTerms
from solo_gm.core.entities import EntityId, EntityKind
from solo_gm.core.errors import Refusal
from solo_gm.core.events import Turn
from solo_gm.core.offers import Offer, decline
from solo_gm.core.questions import FreeAnswer, Question
from solo_gm.core.streams import Stream, draw
from solo_gm.core.text import capital
from solo_gm.datafiles.messages import say
from solo_gm.engine import entities
from solo_gm.engine.adventure import outcomes
from solo_gm.engine.events import NoteWritten, ThreadAdded
from solo_gm.engine.phases import Phase
from solo_gm.engine.player_tools import additions
from solo_gm.engine.stage import Stage
from solo_gm.engine.vows import leads, progress, telling
from solo_gm.engine.vows.events import AdversaryNamed, VowClosed, VowSworn
from solo_gm.engine.vows.model import MOST_CLOSED, MOST_OPEN, Vow, VowKind, VowStatus, VowTrait
from solo_gm.engine.world.atlas import Wish, atlas
from solo_gm.engine.world.model import StoryRole

STEPS = (4, 5)
SUGGESTED = 3  # wishes, to a new hero


def swear(stage: Stage, action: Action) -> None:
    """Swears a vow. With one as its target, the action only names that vow's adversary."""
    world, terms = stage.game.world, action.details
    assert isinstance(terms, VowTerms)
    if action.target:
        _oppose(stage, _open_vow(stage, action.target), terms.adversary)
        return
    kind, sworn = VowKind(action.option), world.open_vows
    if len(sworn) >= MOST_OPEN:
        raise Refusal(say("vows.too_many", most=MOST_OPEN))
    if any(
        (each.kind, each.subject.casefold()) == (kind, terms.subject.casefold()) for each in sworn
    ):
        raise Refusal(say("vows.sworn_already"))
    world.memories_made += 1
    steps, traits = stage.turn.streams.pick(Stream.ORACLE, STEPS), [*map(VowTrait, terms.traits)]
    vow = Vow(f"vow:{world.memories_made}", action.text, kind, terms.subject, steps, traits)
    if kind is VowKind.FIND:
        _check_is_absent(stage, terms.subject)
        vow.person = additions.give_role(stage, terms.subject, terms.pronoun, StoryRole.MISSING)
    elif kind is VowKind.AVENGE and (known := world.memory_called(terms.subject)):
        vow.person = known.person
        if known.kind == "own-person" and known.role is not StoryRole.MISSING:
            # It is the likeliest reason, and the worst to be wrong about. The player is told.
            additions.give_role(stage, world.name_of(known), "", StoryRole.DEAD)
            stage.turn.log(ThreadAdded("person", world.name_of(known), StoryRole.DEAD))
    world.vows.append(vow)
    world.wish_asked = True
    stage.turn.log(VowSworn(vow.text, kind))
    _oppose(stage, vow, terms.adversary)
    telling.tell(stage, vow, "sworn")
    if not (stage.between_jobs or stage.adventure.about):
        stage.adventure.about = vow.id


def _check_is_absent(stage: Stage, name: str) -> None:
    present = [each for each in entities.here(stage) if each.kind is not EntityKind.ITEM]
    afoot = [] if stage.between_adventures else present
    party = stage.rules.heroes.living(stage.game.party)
    if name.casefold() in (each.casefold() for each in (*party, *(e.name for e in afoot))):
        raise Refusal(say("vows.not_missing", who=capital(name)))


def _oppose(stage: Stage, vow: Vow, name: str) -> None:
    if stage.adventure.about == vow.id and stage.adventure.part and not stage.between_adventures:
        raise Refusal(say("vows.under_way"))
    party = stage.rules.heroes.living(stage.game.party)
    if name.casefold() in (each.casefold() for each in (vow.subject, *party)):
        raise Refusal(say("vows.not_an_adversary", who=capital(name)))
    if name:
        role = StoryRole.RIVAL if vow.kind in (VowKind.WIN, VowKind.BUILD) else StoryRole.ENEMY
        vow.adversary = additions.give_role(stage, name, "", role)
        leads.drop(stage, vow)
    stage.turn.log(AdversaryNamed(vow.text, name))


def _open_vow(stage: Stage, wanted: EntityId) -> Vow:
    vow = stage.game.world.vow(wanted)
    if vow is None or not vow.is_open:
        raise Refusal(say("vows.none_open"))
    return vow


def close(stage: Stage, action: Action) -> None:
    """Closes a vow, at any stage. It brings a reward only if its finale was won."""
    world, vow = stage.game.world, _open_vow(stage, action.target)
    vow.status, vow.last_word = VowStatus(action.option), action.text
    if vow.status is VowStatus.KEPT:
        progress.set_free(stage, vow)
    telling.tell(stage, vow, vow.status)
    if action.text:
        stage.turn.log(NoteWritten(action.text))
    stage.turn.log(VowClosed(vow.text, vow.status))
    if vow.status is VowStatus.KEPT and vow.achieved:
        outcomes.apply(stage, atlas(stage.rules.system).vow_kept)
    elif vow.status is VowStatus.FORSAKEN and vow.opened and not stage.adventure.battle:
        outcomes.apply(stage, atlas(stage.rules.system).vow_forsaken)
    closed = sorted((each for each in world.vows if not each.is_open), key=lambda v: v.achieved)
    if len(closed) > MOST_CLOSED:
        world.vows.remove(closed[0])


def closings(stage: Stage) -> list[Offer]:
    """The offers to close each vow whose finale has been played."""
    offers = []
    for vow in (each for each in stage.game.world.open_vows if each.finales):
        status = VowStatus.KEPT if vow.achieved else VowStatus.FAILED
        action = Action(ActionKind.CLOSE_VOW, vow.id, status)
        verb = "fulfil" if vow.achieved else "fail"
        note = say("vows.fulfil_note") if vow.achieved else say("vows.fail_note")
        act = partial(_play, stage, action)
        noun = say("vows.your_vow", vow=vow.text)
        offers.append(
            Offer(action, act, verb, noun, note=note, irreversible=True, aka="oath close")
        )
    return offers


def _play(stage: Stage, action: Action, turn: Turn) -> None:
    (swear if action.kind is ActionKind.VOW else close)(stage, action)


def wish_is_due(stage: Stage) -> bool:
    """Whether a new hero is still to be asked what they want."""
    asks = atlas(stage.rules.system).wishes and not stage.content.setup.quick
    return stage.game.phase is Phase.CREATION and bool(asks) and not stage.game.world.wish_asked


def wish_question(stage: Stage) -> Question:
    seed, wishes = stage.game.streams.seed, atlas(stage.rules.system).wishes
    drawn = sorted(wishes, key=lambda wish: draw(seed, wish.text, stage.game.adventures_ended))
    offers = [_suggest(stage, wish) for wish in drawn[:SUGGESTED]]

    def pass_over(turn: Turn) -> None:
        stage.game.world.wish_asked = True

    offers.append(decline(pass_over, say("vows.nothing_yet")))
    free = FreeAnswer("vow", partial(_play, stage), kind=ActionKind.VOW)
    return Question(offers, say("vows.ask_wish"), free=free, has_default=True)


def _suggest(stage: Stage, wish: Wish) -> Offer:
    terms = VowTerms(wish.subject, "", wish.pronoun, tuple(wish.traits))
    action = Action(ActionKind.VOW, option=wish.kind, text=wish.text, details=terms)
    return Offer(action, partial(_play, stage, action), "vow", f"to {wish.text}")
