"""The state machine. Its table is the one place that says which phase follows which."""

from enum import StrEnum, auto
from functools import cache

from transitions import Machine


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
    """The first three are named for the settings that a scene can have."""

    TOWN = auto()
    TRAVEL = auto()
    EXPLORING = auto()
    CONFRONT = auto()
    HAIL = auto()
    JOIN_BATTLE = auto()
    END_BATTLE = auto()
    MAKE_CAMP = auto()
    CONCLUDE = auto()
    MUSTER = auto()


_FREE = (Phase.TOWN, Phase.TRAVEL, Phase.EXPLORING, Phase.AFTERMATH)
_AFOOT = (*_FREE, Phase.CAMP, Phase.TALK, Phase.CHALLENGE)
_READY = (*_AFOOT, Phase.CREATION, Phase.EPILOGUE)

TABLE: tuple[tuple[Trigger, tuple[Phase, ...], Phase], ...] = (
    (Trigger.TOWN, _READY, Phase.TOWN),
    (Trigger.TRAVEL, _READY, Phase.TRAVEL),
    (Trigger.EXPLORING, _READY, Phase.EXPLORING),
    (Trigger.CONFRONT, _AFOOT, Phase.CHALLENGE),
    (Trigger.HAIL, (*_FREE, Phase.CAMP, Phase.TALK), Phase.TALK),
    (Trigger.JOIN_BATTLE, _AFOOT, Phase.FIGHT),
    (Trigger.END_BATTLE, (Phase.FIGHT,), Phase.AFTERMATH),
    (Trigger.MAKE_CAMP, (Phase.TRAVEL, Phase.EXPLORING, Phase.AFTERMATH), Phase.CAMP),
    (Trigger.CONCLUDE, _AFOOT, Phase.EPILOGUE),
    (Trigger.MUSTER, (Phase.EPILOGUE,), Phase.CREATION),
)


def machine(phase: Phase) -> Machine:
    return Machine(
        states=Phase,
        transitions=[[str(name), list(sources), to] for name, sources, to in TABLE],
        initial=phase,
        auto_transitions=False,
    )


@cache
def follows(phase: Phase, trigger: Trigger) -> Phase | None:
    """The phase that the trigger leads to, or None where the table does not allow it."""
    now = machine(phase)
    return Phase(now.state) if now.may_trigger(trigger) and now.trigger(trigger) else None
