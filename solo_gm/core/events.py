"""Events are facts about a turn. Narration, `why` and the journal all read them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from typing import Annotated, Any, ClassVar, Literal, Protocol, dataclass_transform

from pydantic import GetPydanticSchema
from pydantic_core import core_schema, to_jsonable_python

from solo_gm.core.entities import EntityId
from solo_gm.core.streams import Streams

Facts = dict[str, Any]
Tables = Mapping[str, Sequence[str]]

EVENT_TYPES: dict[str, list[type["Event"]]] = {}  # the classes of each, of those imported so far


class Named(Protocol):
    """A hero or a foe, of any rulebook."""

    @property
    def name(self) -> str: ...


@dataclass(frozen=True)
class FighterRef:
    """Stands for a fighter in an event, where there is no record to hand or another name is due."""

    name: str
    id: EntityId | None


def own_id(fighter: Named) -> EntityId | None:
    """The id of a fighter who carries one."""
    return getattr(fighter, "id", None)


# A field of an event that is given a fighter, or "" for nobody. Once logged it holds the name.
Who = Annotated[Named | Literal[""], GetPydanticSchema(lambda *_: core_schema.str_schema())]


@dataclass_transform()
@dataclass(repr=False, eq=False)
class Event:
    """Each subclass is a dataclass. The fields `hero` and `ally` name heroes, and `foe` a foe.

    Each field of type `Who` gains a twin, such as `hero_id`, which `Turn.log` fills in.
    """

    type: ClassVar[str]
    fighter_fields: ClassVar[tuple[str, ...]] = ()

    def __init_subclass__(cls, type: str | None) -> None:
        """`type` is stored in journals, so it outlives the class's name. A base has None."""
        cls.__doc__ = cls.__doc__ or type  # or `dataclass` spends longer making one than the rest
        if type is not None:
            cls.type = type
            EVENT_TYPES.setdefault(type, []).append(cls)
        for name in [name for name, hint in cls.__annotations__.items() if hint is Who]:
            cls.fighter_fields += (name,)
            cls.__annotations__ |= {f"{name}_id": EntityId | None}
            setattr(cls, f"{name}_id", field(default=None, kw_only=True, compare=False))
        # There are hundreds, and making `==` and `repr` for each would slow every start.
        dataclass(cls, repr=False, eq=False)

    def __eq__(self, other: object) -> bool:
        return other.__class__ is self.__class__ and all(
            getattr(self, each.name) == getattr(other, each.name)
            for each in fields(self)
            if each.compare
        )

    def __repr__(self) -> str:
        return f"{self.__class__.__name__}({vars(self)})"

    def facts(self) -> Facts:
        return {"type": self.type, **to_jsonable_python(self)}

    def change(self) -> str:
        """What it changed, for the `changes` of a plan that led to it. Empty if nothing."""
        return ""


@dataclass
class Turn:
    """What a rule may use besides its own state: random streams, tables and the event log."""

    streams: Streams
    tables: Tables = field(default_factory=dict)
    events: list[Event] = field(default_factory=list)
    real_dice: bool = False  # the player rolls their own, and types what they show
    typed: list[list[int]] = field(default_factory=list)  # those throws, in order
    id_of: Callable[[Named], EntityId | None] = own_id  # for a fighter who carries no id

    def log(self, event: Event) -> None:
        """Adds the event, with each of its fighters turned into a name and an id."""
        for name in event.fighter_fields:
            if fighter := getattr(event, name):
                setattr(event, name, fighter.name)
                setattr(event, f"{name}_id", own_id(fighter) or self.id_of(fighter) or None)
        self.events.append(event)
