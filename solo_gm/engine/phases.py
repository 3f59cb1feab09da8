"""The state machine. It decides which phase follows, and which kinds of action are open in each.

Its model is the game, and each guard is given the stage that the game is on.
"""

from collections.abc import Callable
from enum import StrEnum, auto
from functools import cache
from typing import Protocol

from transitions import Machine

from solo_gm.core.actions import ActionKind as Do
from solo_gm.scenario.model import Setting


class Phase(StrEnum):
    CREATION = auto()
    TOWN = auto()
    TRAVEL = auto()
    EXPLORING = auto()
    CHALLENGE = auto()
    TALK = auto()
    FIGHT = auto()
    AFTERMATH = auto()
    CAMP = auto()
    EPILOGUE = auto()


class Trigger(StrEnum):
    """What can happen in the story to change the phase."""

    ROAM = auto()  # the heroes are free to look about, wherever they are
    CONFRONT = auto()
    HAIL = auto()
    JOIN_BATTLE = auto()
    END_BATTLE = auto()
    MAKE_CAMP = auto()
    CONCLUDE = auto()
    RESTART = auto()


class Phased(Protocol):
    phase: Phase


class Circumstances(Protocol):
    """What the guards may ask."""

    @property
    def setting(self) -> Setting: ...

    @property
    def between_adventures(self) -> bool: ...

    @property
    def between_jobs(self) -> bool: ...

    @property
    def awaits_dice(self) -> bool: ...


Guard = Callable[[Circumstances], bool]


def in_town(now: Circumstances) -> bool:
    return now.setting is Setting.TOWN


def on_the_road(now: Circumstances) -> bool:
    return now.setting is Setting.TRAVEL


def between_adventures(now: Circumstances) -> bool:
    return now.between_adventures


def between_jobs(now: Circumstances) -> bool:
    return now.between_jobs


def on_an_adventure(now: Circumstances) -> bool:
    return not now.between_adventures


def awaits_dice(now: Circumstances) -> bool:
    return now.awaits_dice


_OUTDOORS = (Phase.TRAVEL, Phase.EXPLORING, Phase.AFTERMATH)
_AT_EASE = (Phase.TOWN, *_OUTDOORS, Phase.CAMP, Phase.TALK)
AFOOT = (*_AT_EASE, Phase.CHALLENGE)
_PLAYING = (*AFOOT, Phase.FIGHT)
_READY = (*AFOOT, Phase.CREATION, Phase.EPILOGUE)
_ANY = tuple(Phase)

# From which phases each trigger leads where. Of a trigger's rows, the first whose guard holds wins.
TRANSITIONS: tuple[tuple[Trigger, tuple[Phase, ...], Phase, Guard | None], ...] = (
    (Trigger.ROAM, _READY, Phase.TOWN, in_town),
    (Trigger.ROAM, _READY, Phase.TRAVEL, on_the_road),
    (Trigger.ROAM, _READY, Phase.EXPLORING, None),
    (Trigger.CONFRONT, AFOOT, Phase.CHALLENGE, on_an_adventure),
    (Trigger.HAIL, _AT_EASE, Phase.TALK, None),
    (Trigger.JOIN_BATTLE, AFOOT, Phase.FIGHT, None),
    (Trigger.END_BATTLE, (Phase.FIGHT,), Phase.AFTERMATH, None),
    (Trigger.MAKE_CAMP, _OUTDOORS, Phase.CAMP, on_an_adventure),
    (Trigger.CONCLUDE, AFOOT, Phase.EPILOGUE, None),
    (Trigger.RESTART, (Phase.EPILOGUE,), Phase.CREATION, None),
)

_TOOLS = (
    *(Do.ORACLE, Do.ROLL, Do.ROLL_TABLE, Do.SHUFFLE, Do.SET_FEED, Do.SET_TITLE),
    *(Do.ADD, Do.EDIT, Do.FORGET, Do.TICK, Do.VOW, Do.CLOSE_VOW, Do.POST_JOB),
)
# These leave a ruling waiting for the player's word. Anything else answers it, or gives it up.
ASIDES = (Do.NOTE, Do.ORACLE, Do.ROLL, Do.ROLL_TABLE, Do.SHUFFLE, Do.SET_TITLE, Do.POST_JOB)
OUTINGS = (Do.TRAVEL, Do.VISIT, Do.FRAME, Do.ESTABLISH, Do.MEET, Do.JOIN_BATTLE, Do.END_SCENE)
OVERRIDES = (Do.SET_SCORE, Do.ADD_ITEM, Do.REMOVE_ITEM)
# In which phases each kind of action is open. While real dice are awaited, these are all shut.
OPEN: tuple[tuple[tuple[Do, ...], tuple[Phase, ...], Guard | None], ...] = (
    ((Do.CHOOSE, Do.ANSWER, Do.DECLINE, Do.SET_PRONOUN, *_TOOLS), _ANY, None),
    ((Do.COLOUR, *OVERRIDES), (*_PLAYING, Phase.EPILOGUE), None),
    ((Do.PLAN, Do.ASK), _PLAYING, None),
    ((Do.SPARE,), _PLAYING, None),
    ((Do.SURRENDER,), (Phase.FIGHT,), None),
    ((Do.HANDLE,), AFOOT, None),
    ((Do.ACCEPT, Do.ORDER, Do.CAST, Do.USE, Do.GIVE, Do.DROP, Do.EAT), _PLAYING, None),
    ((Do.ATTACK, Do.DEFEND, Do.FLEE, Do.AID, Do.AUTO, Do.WAIT), (Phase.FIGHT,), None),
    ((Do.OPEN, Do.LEAVE, Do.BUY, Do.SELL, Do.PAY, Do.BORROW), AFOOT, None),
    ((Do.GO, Do.DEED, Do.WAIT, Do.ABANDON), AFOOT, on_an_adventure),
    ((Do.TALK,), _AT_EASE, None),
    ((Do.REST,), _OUTDOORS, on_an_adventure),
    ((Do.LISTEN, Do.BEGIN), (Phase.TOWN,), between_adventures),
    ((Do.GO, Do.RESTART), (Phase.EPILOGUE,), None),
    (OUTINGS, (*AFOOT, Phase.EPILOGUE), between_jobs),
)


@cache
def machine() -> Machine:
    """The one machine. It holds no game, so every game can be driven by it."""
    built = Machine(
        model=None,
        states=Phase,
        initial=Phase.CREATION,
        model_attribute="phase",
        auto_transitions=False,
    )
    for trigger, sources, to, guard in TRANSITIONS:
        built.add_transition(trigger, list(sources), to, conditions=guard)
    # A kind of action is a transition that stays in its phase.
    for kinds, phases, guard in OPEN:
        for kind in kinds:
            built.add_transition(_name(kind), list(phases), None, guard, unless=awaits_dice)
    built.add_transition(_name(Do.DICE), list(_ANY), None, awaits_dice)
    for kind in (Do.NOTE, Do.SET_SWITCH):
        built.add_transition(_name(kind), list(_ANY), None)
    return built


def _name(kind: Do) -> str:
    return f"may_{kind}"


def fire(game: Phased, trigger: Trigger, now: Circumstances) -> bool:
    """Moves the game to the phase that follows. False if the trigger cannot happen now."""
    return _try(game, trigger, now)


def is_open(game: Phased, kind: Do, now: Circumstances) -> bool:
    return _try(game, _name(kind), now)


def _try(game: Phased, name: str, now: Circumstances) -> bool:
    event = machine().events[name]
    return game.phase.name in event.transitions and bool(event.trigger(game, now))
