"""The spell listings."""

from dataclasses import dataclass
from enum import Enum, StrEnum, auto

from solo_gm.rulebooks.fable.heroes.hero import Spend


class SpellName(StrEnum):
    BLS = "BLS"
    EAT = "EAT"
    FLW = "FLW"
    FLZ = "FLZ"
    FOG = "FOG"
    DOC = "DOC"
    USH = "USH"
    NAP = "NAP"
    NET = "NET"
    ZIP = "ZIP"
    WET = "WET"


class SpellTarget(Enum):
    NOBODY = auto()
    HERO = auto()
    FOE = auto()
    FOE_OR_NOBODY = auto()


@dataclass(frozen=True)
class Spell:
    cost: str
    aim: SpellTarget = SpellTarget.NOBODY
    component: str = ""  # used up
    focus: str = ""  # kept

    @property
    def needs(self) -> str:
        return self.component or self.focus


# HOUSE: the foci of BLS and ZIP, a lock of hair and a cut on the hand, are always to be had.
SPELLS = {
    SpellName.BLS: Spell("d6", SpellTarget.HERO),
    SpellName.EAT: Spell("1", focus="crockery"),
    SpellName.FLW: Spell("d3", component="cocoon"),
    SpellName.FLZ: Spell("d6", SpellTarget.FOE),
    SpellName.FOG: Spell("d3", component="ice"),
    SpellName.DOC: Spell("d6", SpellTarget.HERO),
    SpellName.USH: Spell("1", focus="ear"),
    SpellName.NAP: Spell("d6", SpellTarget.FOE, component="eggshell"),
    SpellName.NET: Spell("d6", SpellTarget.FOE_OR_NOBODY, component="seaweed"),
    SpellName.ZIP: Spell("d3"),
    SpellName.WET: Spell("1", focus="jug"),
}
COMPONENTS = [spell.component for spell in SPELLS.values() if spell.component]


@dataclass
class Casting:
    """One casting of a spell: by whom, at what, and what is spent on its Test."""

    caster: str
    spell: SpellName
    target: str = ""
    spend: Spend = ()
    fraught: bool = False
    opening: bool = False  # the scene has a use for it
