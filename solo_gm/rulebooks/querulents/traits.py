"""Class features, role specials and DMC powers: their names and what they do, in brief."""

from enum import StrEnum
from typing import get_args

from pydantic import GetPydanticSchema
from pydantic_core import core_schema

COST = 2  # Momentum, for a special or a power
STRIKER_POINTS = 4


class Feature(StrEnum):
    MASTER_OF_ARMS = "Master of Arms"
    DANCE_OF_BLADES = "Dance of Blades"
    SURGE_OF_POWER = "Surge of Power"
    WRATH_OF_GODS = "Wrath of Gods"
    BONES_OF_EARTH = "Bones of Earth"
    DISTRACTION = "Distraction"
    AURA = "Aura"


class Special(StrEnum):
    """One for each hero role. The book does not name the roles; these names are ours."""

    DEFENDER = "Defender"
    STRIKER = "Striker"
    CONTROLLER = "Controller"
    LEADER = "Leader"


class Power(StrEnum):
    AREA_ATTACK = "Area Attack"
    BURNING = "Burning"
    CULL_THE_WEAK = "Cull the Weak"
    DEADLY = "Deadly"
    FAST_REACTIONS = "Fast Reactions"
    HEFTY = "Hefty"
    PINNING_STRIKE = "Pinning Strike"
    RAGE = "Rage"
    SNEAKY = "Sneaky"
    TEAMWORK = "Teamwork"


Trait = Feature | Special | Power

# For a saved union of enums. Pydantic would try each enum in turn, and a miss is slow.
BY_VALUE = GetPydanticSchema(
    lambda union, _: core_schema.literal_schema(
        [member for each in get_args(union) for member in each],
        serialization=core_schema.simple_ser_schema("str"),
    )
)

EFFECTS: dict[Trait, str] = {
    Feature.MASTER_OF_ARMS: "2 more Combat Pool, already counted",
    Feature.DANCE_OF_BLADES: "beating an attack gives an opening on the attacker",
    Feature.SURGE_OF_POWER: "holds up to 2 points back, to place after the reveal",
    Feature.WRATH_OF_GODS: "Take Outs cost 2 less",
    Feature.BONES_OF_EARTH: "defense earns the whole margin, not half",
    Feature.DISTRACTION: "each hit lowers the foe's Threat by 2 for the fight",
    Feature.AURA: "one ally has 2 more points to bid each round",
    Special.DEFENDER: "cancel a foe's opening on an ally; the DM loses its Threat in Momentum",
    Special.STRIKER: "add 4 to attack or defense after the reveal",
    Special.CONTROLLER: "the DM loses Momentum equal to your attack total",
    Special.LEADER: "move any Momentum from one hero to another",
    Power.AREA_ATTACK: "attacks two targets with the same total",
    Power.BURNING: "beating an attack gives an opening on the attacker",
    Power.CULL_THE_WEAK: "a beaten attack moves on to a target with a lower defense",
    Power.DEADLY: "Take Outs cost 2 less, at no cost",
    Power.FAST_REACTIONS: "swaps the points on attack and defense after the reveal",
    Power.HEFTY: "defense earns the whole margin, not half",
    Power.PINNING_STRIKE: "a hit costs the target 2 Momentum",
    Power.RAGE: "after being hit, has 2 more points to bid",
    Power.SNEAKY: "beating its attack earns no Momentum",
    Power.TEAMWORK: "two who have it and share a target gain 2 Defense",
}
