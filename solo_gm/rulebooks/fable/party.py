"""The saved state of a Quarrel + Fable game."""

from dataclasses import dataclass, field
from enum import StrEnum, auto

from solo_gm.core.entities import EntityId, hero_id
from solo_gm.core.events import Named
from solo_gm.rulebooks.fable.combat.foes import Foe
from solo_gm.rulebooks.fable.heroes.hero import FableHero
from solo_gm.rulebooks.fable.magic.spells import Casting, SpellName
from solo_gm.rulebooks.options import DIFFICULTY, Difficulty
from solo_gm.rulebooks.terms import SideEffects

# The first value of each is how it starts.
SWITCHES = {
    "dice": ("auto", "manual"),
    "memory": ("on", "off"),
    "xp foes": ("on", "off"),
    "xp contests": ("on", "off"),
    "xp quests": ("on", "off"),
    DIFFICULTY: ("fair", "easy", "hard"),
}


class HeroQuestion(StrEnum):
    """What the player can be asked about a hero, in creation or Advancement."""

    NAME = auto()
    WEAPON = auto()
    SPECIAL_SKILLS = auto()
    CREDITOR = auto()
    DEBT_REASON = auto()
    PRESTIGIOUS_ITEM = auto()
    NEW_SKILL = auto()


@dataclass
class FableFight:
    foes: list[Foe]
    heroes_lead: bool
    advantages: tuple[str, ...] = ()  # the heroes', from preparation
    round: int = 0  # 0 while the heroes are looking at a deadly foe, and may yet back away
    to_act: list[int] = field(default_factory=list)  # indexes into heroes, then foes
    fled: list[str] = field(default_factory=list)
    delayed: list[Casting] = field(default_factory=list)
    dodging: list[str] = field(default_factory=list)  # in the line of the acting foe's bile
    quarries: dict[str, int] = field(default_factory=dict)  # the foe each man-at-arms is set on

    @property
    def present_foes(self) -> list[Foe]:
        return [foe for foe in self.foes if foe.present]


@dataclass
class FableParty:
    heroes: list[FableHero]  # a man-at-arms comes last
    provisions: int
    size: int = 1  # recruits bring it back up to this
    coins: int = 0
    pack: dict[str, int] = field(default_factory=dict)
    swollen: dict[str, int] = field(default_factory=dict)  # components, and by how many times
    prices: dict[str, int] = field(default_factory=dict)  # for this visit
    borrowed: bool = False  # on this visit
    graves: list[str] = field(default_factory=list)
    settings: dict[str, str] = field(default_factory=lambda: {k: v[0] for k, v in SWITCHES.items()})
    in_front: int = 0  # who took the last Test, and so bears what comes of it
    in_force: list[SpellName] = field(default_factory=list)  # spells that last the scene
    dark: bool = False
    fight: FableFight | None = None
    upshot: SideEffects | None = None
    # What the player is being asked:
    unanswered: list[HeroQuestion] = field(default_factory=list)
    warned: Casting | None = None

    @property
    def difficulty(self) -> Difficulty:
        return Difficulty(self.settings[DIFFICULTY])

    @property
    def living(self) -> list[FableHero]:
        """The living heroes, not counting a man-at-arms."""
        return [hero for hero in self.heroes if not hero.dead and not hero.hired]

    @property
    def company(self) -> list[FableHero]:
        """The living heroes, and then any man-at-arms who has one of them to follow."""
        living = self.living
        return living and living + [hero for hero in self.heroes if hero.hired and not hero.dead]

    @property
    def lead(self) -> FableHero:
        """The player's own hero."""
        return (self.living or self.heroes)[0]

    @property
    def at_hand(self) -> list[FableHero]:
        """The heroes who are alive and have not fled. A man-at-arms does not stay alone."""
        fled = self.fight.fled if self.fight else []
        here = [hero for hero in self.heroes if not hero.dead and hero.name not in fled]
        return here if any(not hero.hired for hero in here) else []

    @property
    def fighting(self) -> list[FableHero]:
        return [hero for hero in self.at_hand if hero.standing]

    def named(self, name: str) -> FableHero:
        return next(hero for hero in self.heroes if hero.name == name)

    def id_of(self, who: Named) -> EntityId:
        """The id of a hero, or of a foe in the present fight. Empty for anybody else."""
        foes = self.fight.foes if self.fight else []
        ids = [(hero, hero_id(at)) for at, hero in enumerate(self.heroes)]
        both = [*ids, *((foe, f"foe-{at}") for at, foe in enumerate(foes))]
        return next((found for each, found in both if each is who), "")

    def stow(self, thing: str, count: int) -> None:
        """Put things in the pack, or with a negative count take them out."""
        self.pack[thing] = self.pack.get(thing, 0) + count
        if self.pack[thing] <= 0:
            del self.pack[thing]
            self.swollen.pop(thing, None)
