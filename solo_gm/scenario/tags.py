"""The closed lists of words with which an adventure is tagged, for the GM's rulings."""

from enum import StrEnum, auto


class Approach(StrEnum):
    """How a plan or a deed goes about it."""

    FORCE = auto()
    CUT = auto()
    BURN = auto()
    CLIMB = auto()
    SWIM = auto()
    DASH = auto()
    SNEAK = auto()
    DISTRACT = auto()
    DISGUISE = auto()
    LIE = auto()
    CHARM = auto()
    THREATEN = auto()
    BRIBE = auto()
    TINKER = auto()
    KNOW = auto()
    DETOUR = auto()


SOCIAL = (Approach.LIE, Approach.CHARM, Approach.THREATEN, Approach.BRIBE, Approach.DISGUISE)


class ObstacleKind(StrEnum):
    GAP = auto()
    BARRIER = auto()
    HAZARD = auto()
    BEAST = auto()
    GUARD = auto()
    PUZZLE = auto()
    CHOICE = auto()  # a decision, which nothing but deciding gets past


class Tag(StrEnum):
    """A trait of a thing, a creature or an obstacle."""

    PORTABLE = auto()
    OWNED = auto()
    LONG = auto()
    BROAD = auto()
    HEAVY = auto()
    SHARP = auto()
    ROPE = auto()
    TOOL = auto()
    FLOATS = auto()
    STICKY = auto()
    SLIPPERY = auto()
    LIQUID = auto()
    WET = auto()
    EDIBLE = auto()
    HEADY = auto()
    SMELLY = auto()
    SHINY = auto()
    LOUD = auto()
    BURNING = auto()
    FLAMMABLE = auto()
    FRAGILE = auto()
    CUTTABLE = auto()
    WEARABLE = auto()
    OFFICIAL = auto()
    WRITTEN = auto()
    # Of creatures:
    ALIVE = auto()
    SPEAKS = auto()
    MANY = auto()
    GREEDY = auto()
    HUNGRY = auto()
    VAIN = auto()
    TIMID = auto()
    DUTIFUL = auto()
    SLEEPY = auto()
    MINDLESS = auto()
    # Of obstacles:
    WIDE = auto()
    SEALED = auto()


# What moves a person. Where they have several, the first counts.
NATURES = (Tag.GREEDY, Tag.HUNGRY, Tag.VAIN, Tag.TIMID, Tag.DUTIFUL, Tag.SLEEPY)


class Manner(StrEnum):
    """A way of speaking, with its own stock of lines."""

    CURT = auto()
    GOSSIPY = auto()
    GLOOMY = auto()
    POMPOUS = auto()
    NERVOUS = auto()
    HEARTY = auto()
    PIOUS = auto()
    SLY = auto()
    VAGUE = auto()
    PEDANTIC = auto()
    WEARY = auto()
    RUSTIC = auto()
