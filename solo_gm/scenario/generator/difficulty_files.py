"""The files in a rulebook's pieces/difficulty/. They are read as one."""

from typing import Any, Literal

from pydantic import Field

from solo_gm.datafiles.loading import Strict
from solo_gm.rulebooks.options import Difficulty

Part = dict[str, Any]  # of an adventure, checked once it has been put together
SnagKind = Literal["obstacle", "lair", "road", "sponsor", "last", "ambush", "downside"]


class Level(Strict):
    """What one difficulty adds to a job. Times are in segments of the clock."""

    level: int = Field(1, ge=1)  # of the campaign, from which it holds
    heroes: int = Field(1, ge=1)  # the size of party from which it holds
    thorough: int = Field(0, ge=0)  # the time taken by a sure way past a site, once it is prepared
    haste: int = Field(0, ge=0)  # how many fewer moves go to a segment
    late: int = Field(0, ge=0)  # the time left when the finale becomes too hard for Advantage
    fumble: int = Field(0, ge=0)  # the time lost by a failure in a key scene
    flight: int = Field(0, ge=0)  # the time lost by running back from a fight
    prowls: int = Field(0, ge=0, le=6)  # the chances in 6 that a perilous camp is found
    snags: dict[SnagKind, int] = {}  # the most of each kind
    prices: dict[str, int] = {}  # how many times dearer a snag's price in each stake is
    grades: dict[str, str] = {}  # what a fight of each grade becomes
    finale: dict[str, str] = {}  # in place of that, for the fights that the finale leads to


class FinaleWords(Strict):
    """The words for coming to the finale late or unprepared."""

    late: str
    unprepared: str
    terms: str
    warning: str
    too_late: str
    texts: list[str] = Field(min_length=1)


class Snag(Strict):
    """Something more that is wrong at a site. Its text must suit any site of its kind.

    `road` and `sponsor` go to a quiet site or a meeting, and `last` just before some finales, if
    the <villain> is known. A site gets at most one, and none if it is as the heroes left it. An
    `ambush` has only `meanwhile` and `fights`. A `downside` goes to any scene with a test, besides
    any other snag.
    """

    kind: SnagKind
    open_air: bool = False
    downsides: list[str] = []  # those that set it off, if that is its kind
    # Changes to the site's own challenge:
    omen: str = ""  # added to its text
    threat: str = ""  # added to each failure, for the menu
    preparing: Literal["usual", "slow", "barred"] = "usual"
    one_way: bool = False  # only one of its tests is left on the menu
    hardship: list[Part] = []  # its handicaps
    preparations: list[Part] = []
    approaches: list[Part] = []
    grade: str = ""  # of the site's fights
    # What follows it:
    problem: Part = {}  # a challenge after a failure; its `failed` serves any test with no failure
    trouble: Part = {}  # after a failure, which sets the flag `failed`
    reward: Part = {}  # after a success, which sets `passed`
    victory: Part = {}  # after a fight is won, which sets `won`
    # Added to the scene, and to the adventure:
    things: list[Part] = []
    deeds: list[Part] = []
    handicaps: list[Part] = []
    finale: list[Part] = []  # handicaps
    meanwhile: list[Part] = []
    fights: dict[str, Part] = {}
    reports: list[Part] = []


class FightStakes(Strict):
    """What is dealt to built fights. An empty aim or ground stands for none."""

    aims: list[str] = Field(min_length=1)
    grounds: list[str] = Field(min_length=1)
    prizes: dict[str, list[Part]] = {}  # by grade


class DifficultyFile(Strict):
    """One such file, or all of them together."""

    levels: dict[Difficulty, list[Level]] = {}
    finale: FinaleWords | None = None
    stakes: FightStakes | None = None
    prowlers: list[Part] = []  # fights, for a camp at a site that has none
    snags: dict[str, Snag] = {}

    def level_for(self, difficulty: Difficulty, level: int, heroes: int = 1) -> Level | None:
        """The entries that hold at a level, as one. None if there are none."""
        entries = self.levels.get(difficulty, [])
        held = [each for each in entries if each.level <= level and each.heroes <= heroes]
        keys = {k: v for each in held for k, v in each.model_dump(exclude_unset=True).items()}
        return Level(**keys) if held else None

    def joined(self, other: "DifficultyFile") -> "DifficultyFile":
        return DifficultyFile(
            levels=self.levels | other.levels,
            finale=other.finale or self.finale,
            stakes=other.stakes or self.stakes,
            prowlers=self.prowlers + other.prowlers,
            snags=self.snags | other.snags,
        )
