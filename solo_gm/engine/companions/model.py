"""The saved record of what has passed between the player's hero and a companion."""

from dataclasses import dataclass
from enum import StrEnum, auto

from solo_gm.core.entities import EntityId


class TroubleState(StrEnum):
    OPEN = auto()
    PURSUED = auto()  # it is the present job
    SETTLED = auto()


@dataclass
class Bond:
    """A companion's history with the player's hero. Their attitude is in their `PersonRecord`."""

    regard: int = 0  # approvals less disapprovals, since their attitude last moved
    jobs: int = 0  # that they have been along for
    warned: bool = False  # that they will leave
    trouble: TroubleState = TroubleState.OPEN
    villain: EntityId = ""  # who is behind it, once it has been posted
