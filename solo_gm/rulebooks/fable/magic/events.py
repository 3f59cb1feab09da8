"""What can happen when spells are cast."""

from solo_gm.core.events import Event, Who
from solo_gm.rulebooks.fable.mettle import Mettle


class CastingTested(Event, type="casting_tested"):
    hero: Who
    roll: Mettle
    fighting: bool


class SpellPaidFor(Event, type="spell_paid_for"):
    hero: Who
    spell: str
    cost: int
    stamina: int
    used: str


class SpellWorked(Event, type="spell_worked"):
    hero: Who
    spell: str
    ally: Who
    foe: Who
    on_self: bool
    fighting: bool
    opening: bool
    healed: int = 0


class SpellFizzled(Event, type="spell_fizzled"):
    """A spell's target had gone by the time that it went off."""

    hero: Who
    spell: str


class SpellForgotten(Event, type="spell_forgotten"):
    hero: Who
    said: str


class SpellForgone(Event, type="spell_forgone"):
    hero: Who


class OopsRolled(Event, type="oops_rolled"):
    hero: Who
    cause: str
    die: int


class CrabSummoned(Event, type="crab_summoned"):
    hero: Who


class StomachRumbled(Event, type="stomach_rumbled"):
    hero: Who
    lost: int
    stamina: int


class LightsWentOut(Event, type="lights_went_out"):
    relit: bool


class LightRestored(Event, type="light_restored"):
    hero: Who


class ThingsTeleported(Event, type="things_teleported"):
    hero: Who
    count: int
    miles: int
    lost: list[str]


class ArrowAppeared(Event, type="arrow_appeared"):
    hero: Who
    days: int
    colour: str


class ArrowRecoloured(Event, type="arrow_recoloured"):
    hero: Who
    colour: str


class ComponentsGrew(Event, type="components_grew"):
    hero: Who
    times: int
    grown: list[str]
