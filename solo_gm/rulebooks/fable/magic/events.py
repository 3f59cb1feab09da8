"""What can happen when spells are cast."""

from dataclasses import dataclass

from solo_gm.core.events import Event
from solo_gm.rulebooks.fable.mettle import Mettle


@dataclass
class CastingTested(Event):
    hero: str
    roll: Mettle
    fighting: bool


@dataclass
class SpellPaidFor(Event):
    hero: str
    spell: str
    cost: int
    stamina: int
    used: str


@dataclass
class SpellWorked(Event):
    hero: str
    spell: str
    ally: str
    foe: str
    on_self: bool
    fighting: bool
    opening: bool
    healed: int = 0


@dataclass
class SpellFizzled(Event):
    """Its target had gone by the time that it went off."""

    hero: str
    spell: str


@dataclass
class SpellForgotten(Event):
    hero: str
    said: str


@dataclass
class SpellForgone(Event):
    hero: str


@dataclass
class OopsRolled(Event):
    hero: str
    cause: str
    die: int


@dataclass
class CrabSummoned(Event):
    hero: str


@dataclass
class StomachRumbled(Event):
    hero: str
    lost: int
    stamina: int


@dataclass
class LightsWentOut(Event):
    relit: bool


@dataclass
class LightRestored(Event):
    hero: str


@dataclass
class ThingsTeleported(Event):
    hero: str
    count: int
    miles: int
    lost: list[str]


@dataclass
class ArrowAppeared(Event):
    hero: str
    days: int
    colour: str


@dataclass
class ArrowRecoloured(Event):
    hero: str
    colour: str


@dataclass
class ComponentsGrew(Event):
    hero: str
    times: int
    grown: list[str]
