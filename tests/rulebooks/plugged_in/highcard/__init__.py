"""High Card: a toy rulebook, which shows that one folder is all that a rulebook needs."""

from solo_gm.rulebooks.about import About

ABOUT = About(
    title="High Card",
    blurb="a hand of three cards, and nothing up your sleeve",
    first_adventure="the-lost-ladle",
)
