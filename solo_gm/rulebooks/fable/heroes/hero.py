"""Heroes, and what they can spend on a Test."""

from dataclasses import dataclass, field

from solo_gm.rulebooks.fable.heroes.weapons import Weapon

LUCK = "luck"
MAGIC = "magic"
STUNT = "the stunt"  # the edge that one gives, which ends with the fight

Spend = tuple[str, ...]  # LUCK, the name of a Special Skill, both or neither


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
        """Add to the current score, up to the Initial. Returns what was really gained."""
        gained = min(amount, self.missing)
        self.current += gained
        return gained

    def improve(self) -> None:
        self.initial += 1
        self.current += 1

    def __str__(self) -> str:
        return f"{self.current}/{self.initial}"


@dataclass
class SpecialSkill(Score):
    suits: str  # a kind of Test, of weapon or of foe


@dataclass
class Arrow:
    """The illusory arrow of the Oops! table."""

    days: int
    colour: str
    recoloured: bool = False  # today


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
        """Whether STAMINA is below 0. At exactly 0 the combatant is only knocked out."""
        return self.stamina.current < 0


@dataclass
class FableHero(Combatant):
    luck: Score
    weapons: list[str]
    debt: int = 0
    creditor: str = ""
    debt_reason: str = ""
    special_skills: dict[str, SpecialSkill] = field(default_factory=dict)
    relics: list[str] = field(default_factory=list)  # prestigious items that are not weapons
    found: list[Weapon] = field(default_factory=list)  # the present adventure's own
    xp: int = 0
    hired: int = 0  # a man-at-arms's sunrises left
    neglect: int = 0  # returns to town since the creditor last saw a coin
    pronoun: str = "they"
    # Conditions:
    aided: bool = False
    edge: str = ""  # what gives Advantage on the next Test
    blessed: int = 0  # scenes left, counting this one
    flying: int = 0  # rounds left
    doctored: bool = False  # since the last good night's sleep
    infected: int = 0  # days left
    envenomed: bool = False  # the weapon, for one hit
    arrow: Arrow | None = None

    @property
    def xp_threshold(self) -> int:
        skills = sum(score.initial for score in self.special_skills.values())
        return self.skill + self.luck.initial + skills

    @property
    def casts(self) -> bool:
        """Whether the hero has a Special Skill in magic. Casting does not spend it."""
        return any(skill.suits == MAGIC for skill in self.special_skills.values())

    def points(self, source: str) -> Score:
        return self.luck if source == LUCK else self.special_skills[source]

    def spends(self, suits: tuple[str, ...]) -> list[Spend]:
        """What the hero could spend on a Test: a point of LUCK, of one skill, or of both."""
        skills = [
            n for n, each in self.special_skills.items() if each.current and each.suits in suits
        ]
        alone: list[Spend] = [(name,) for name in skills]
        if not self.luck.current:
            return [(), *alone]
        return [(), *alone, (LUCK,), *((name, LUCK) for name in skills)]

    def spend(self, sources: Spend) -> tuple[str, ...]:
        """Pay a point from each source. Returns the Advantages bought."""
        for source in sources:
            self.points(source).current -= 1
        return tuple(f"{label(source)}, {self.points(source).current} left" for source in sources)


def label(source: str) -> str:
    return "LUCK" if source == LUCK else source.capitalize()
