"""Events are facts about a turn. Narration, `why` and the journal all read them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar

from pydantic_core import to_jsonable_python

from solo_gm.core.streams import Streams

Facts = dict[str, Any]
Tables = Mapping[str, Sequence[str]]

EVENT_TYPES: dict[str, list[type["Event"]]] = {}  # the classes of each, of those imported so far


@dataclass
class Event:
    """In any event, the fields `hero` and `ally` hold heroes' names, and `foe` a foe's."""

    type: ClassVar[str]

    def __init_subclass__(cls, type: str | None) -> None:
        """`type` is stored in journals, so it outlives the class's name. A base has None."""
        if type is not None:
            cls.type = type
            EVENT_TYPES.setdefault(type, []).append(cls)

    def facts(self) -> Facts:
        return {"type": self.type, **to_jsonable_python(self)}


@dataclass
class Turn:
    """What a rule may use besides its own state: random streams, tables and the event log."""

    streams: Streams
    tables: Tables = field(default_factory=dict)
    events: list[Event] = field(default_factory=list)
    real_dice: bool = False  # the player rolls their own, and types what they show
    typed: list[list[int]] = field(default_factory=list)  # those throws, in order

    def log(self, event: Event) -> None:
        self.events.append(event)
