"""Quarrel + Fable, adapted from the game by Sean F. Smith (CC BY 4.0)."""

from solo_gm.rulebooks.about import About

ABOUT = About(
    title="Quarrel + Fable",
    blurb="dice; one indebted hero in a grimy, odd land",
    first_adventure="the-salt-stair",
    difficulty="How much goes wrong in a generated job",
    hero_option="scores such as skill=7,stamina=17",
    top_level_data=True,
    order=1,
)
