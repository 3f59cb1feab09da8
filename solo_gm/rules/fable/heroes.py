"""Heroes, and what they can spend on a Test."""

from dataclasses import dataclass, field

LUCK = "luck"

# HOUSE: each Special Skill suits one narrow kind of Test.
SKILL_TAGS = (
    *("bluff", "charm", "climb", "disengage", "force", "intimidate"),
    *("lore", "notice", "sneak", "stonecunning", "swim", "tinker"),
)


@dataclass
class Score:
    initial: int
    current: int

    @classmethod
    def full(cls, value: int) -> "Score":
        return cls(value, value)

    @property
    def missing(self) -> int:
        return self.initial - self.current

    def restore(self, amount: int) -> int:
        """Never past the Initial score. Returns what was really gained."""
        gained = min(amount, self.missing)
        self.current += gained
        return gained

    def __str__(self) -> str:
        return f"{self.current}/{self.initial}"


@dataclass
class Combatant:
    name: str
    skill: int
    stamina: Score

    @property
    def standing(self) -> bool:
        return self.stamina.current > 0

    @property
    def dead(self) -> bool:
        """Exactly 0 STAMINA is only knocked out."""
        return self.stamina.current < 0


@dataclass
class Hero(Combatant):
    luck: Score
    weapons: list[str]
    debt: int
    creditor: str = ""
    debt_reason: str = ""
    special_skills: dict[str, Score] = field(default_factory=dict)
    xp: int = 0

    @property
    def xp_threshold(self) -> int:
        skills = sum(score.initial for score in self.special_skills.values())
        return self.skill + self.luck.initial + skills

    def points(self, source: str) -> Score:
        """The score behind LUCK or a Special Skill; an empty one if the hero lacks it."""
        return self.luck if source == LUCK else self.special_skills.get(source, Score(0, 0))

    def spends(self, tag: str, advantages: int) -> list[tuple[str, ...]]:
        """What can be spent on a Test: a point of each at most, and none that adds nothing."""
        sources = [source for source in (tag, LUCK) if self.points(source).current > 0]
        spends = [(), *((source,) for source in sources)]
        if len(sources) == 2:
            spends.append(tuple(sources))
        return [spend for spend in spends if not spend or advantages + len(spend) <= 2]

    def spend(self, sources: tuple[str, ...]) -> tuple[str, ...]:
        """Pay a point of each. Returns the Advantages bought."""
        for source in sources:
            self.points(source).current -= 1
        return tuple(f"{label(source)}, {self.points(source).current} left" for source in sources)


def label(source: str) -> str:
    return "LUCK" if source == LUCK else source.capitalize()
