"""What can happen when spells are cast."""

from dataclasses import dataclass

from solo_gm.core.events import Event
from solo_gm.rulebooks.fable.mettle import Mettle


@dataclass
class CastingTested(Event, type="casting_tested"):
    hero: str
    roll: Mettle
    fighting: bool


@dataclass
class SpellPaidFor(Event, type="spell_paid_for"):
    hero: str
    spell: str
    cost: int
    stamina: int
    used: str


@dataclass
class SpellWorked(Event, type="spell_worked"):
    hero: str
    spell: str
    ally: str
    foe: str
    on_self: bool
    fighting: bool
    opening: bool
    healed: int = 0


@dataclass
class SpellFizzled(Event, type="spell_fizzled"):
    """A spell's target had gone by the time that it went off."""

    hero: str
    spell: str


@dataclass
class SpellForgotten(Event, type="spell_forgotten"):
    hero: str
    said: str


@dataclass
class SpellForgone(Event, type="spell_forgone"):
    hero: str


@dataclass
class OopsRolled(Event, type="oops_rolled"):
    hero: str
    cause: str
    die: int


@dataclass
class CrabSummoned(Event, type="crab_summoned"):
    hero: str


@dataclass
class StomachRumbled(Event, type="stomach_rumbled"):
    hero: str
    lost: int
    stamina: int


@dataclass
class LightsWentOut(Event, type="lights_went_out"):
    relit: bool


@dataclass
class LightRestored(Event, type="light_restored"):
    hero: str


@dataclass
class ThingsTeleported(Event, type="things_teleported"):
    hero: str
    count: int
    miles: int
    lost: list[str]


@dataclass
class ArrowAppeared(Event, type="arrow_appeared"):
    hero: str
    days: int
    colour: str


@dataclass
class ArrowRecoloured(Event, type="arrow_recoloured"):
    hero: str
    colour: str


@dataclass
class ComponentsGrew(Event, type="components_grew"):
    hero: str
    times: int
    grown: list[str]
