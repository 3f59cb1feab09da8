"""What is known of a rulebook before its rules are loaded."""

from typing import NamedTuple


class About(NamedTuple):
    """A rulebook's `ABOUT`, in its `__init__.py`. Every start reads it, so keep it light."""

    title: str
    blurb: str  # follows the title on the welcome screen
    first_adventure: str
    usual_heroes: int = 1
    difficulty: str = ""  # what `--difficulty` sets, if anything
    hero_option: str = ""  # what `simulate fight --hero` takes, if anything
    top_level_data: bool = False  # its data is in oracles/ and scenarios/, and not in its folder
    order: int = 100  # its place in lists; the first is the default
