"""The companions' tastes, pasts and troubles, in oracles/companions."""

from functools import cache

from solo_gm.datafiles.loading import Strict, parse, validate
from solo_gm.engine.companions.roster import Companion
from solo_gm.engine.events import Told
from solo_gm.rulebooks.data import common_files, rulebook_files
from solo_gm.scenario.generator.filling import fill
from solo_gm.scenario.tags import Tag


class Taste(Strict):
    likes: list[str]
    dislikes: list[str]


class Tastes(Strict):
    deeds: dict[str, str]  # the words for each approach or deed that is judged
    grave: list[str]  # those that never pass without a word, and count double
    natures: dict[Tag, Taste]


class Trouble(Strict):
    """The texts can use <who>, <who:him> and <who:his>, and `opening` its plot's slots too."""

    plot: str
    told: str
    posted: str
    opening: str
    settled: str


class Story(Strict):
    past: str
    trouble: Trouble | None = None


class Stories(Strict):
    stories: dict[str, Story] = {}  # by a member's `background`


@cache
def tastes() -> Tastes:
    name = "common-tastes.toml"
    return validate(Tastes, parse(common_files("companions")[name], name), name)


@cache
def stories(system: str) -> dict[str, Story]:
    files = rulebook_files(system, "companions").items()
    read = (validate(Stories, parse(text, name), name) for name, text in files)
    return {key: story for each in read for key, story in each.stories.items()}


def taste_of(who: Companion) -> Taste:
    return tastes().natures[who.persona.nature]


def story_of(who: Companion) -> Story | None:
    return stories(who.stage.rules.system).get(who.member.background)


def trouble_of(who: Companion) -> Trouble | None:
    story = story_of(who)
    return story.trouble if story else None


def told(who: Companion, text: str) -> Told:
    return Told(fill(text, who.figure.slots("who")))
