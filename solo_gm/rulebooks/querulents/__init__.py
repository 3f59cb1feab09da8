"""Querulents and Questers, from the Zero Point Information blog (2013)."""

from solo_gm.rulebooks.about import About

ABOUT = About(
    title="Querulents and Questers",
    blurb="no dice, only blind bids; a brash hero and two companions",
    first_adventure="the-goblin-toll",
    usual_heroes=3,
    difficulty="How well the DM bids, and how much a generated job asks",
    hero_option="a class",
    top_level_data=True,
    order=2,
)
