"""DMCs: the formula, the roles, and the book's eleven samples."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field, field_validator, model_validator

from solo_gm.core.english import plural
from solo_gm.core.text import bare, counted, number_duplicates
from solo_gm.datafiles.validation import AlsoCalled
from solo_gm.rulebooks.querulents.combat.field import Fighter
from solo_gm.rulebooks.querulents.traits import Power

MAX_LEVEL = 99


class Role(StrEnum):
    SKIRMISHER = "skirmisher"
    SOLDIER = "soldier"
    BRUTE = "brute"
    ARTILLERY = "artillery"
    CONTROLLER = "controller"


class Rank(StrEnum):
    MINION = "minion"
    REGULAR = "regular"
    ELITE = "elite"


@dataclass(frozen=True)
class Stats:
    attack: int = 0
    defense: int = 0
    threat: int = 0
    meat: int = 0


MODIFIERS = {
    Role.SKIRMISHER: Stats(attack=2, threat=1),
    Role.SOLDIER: Stats(defense=2, threat=1),
    Role.BRUTE: Stats(attack=2, defense=-1, meat=2),
    Role.ARTILLERY: Stats(attack=1, threat=2),
    Role.CONTROLLER: Stats(attack=2, defense=1),
}
SUGGESTED = {
    Role.SKIRMISHER: (Power.FAST_REACTIONS, Power.SNEAKY),
    Role.SOLDIER: (Power.HEFTY, Power.TEAMWORK),
    Role.BRUTE: (Power.CULL_THE_WEAK, Power.RAGE),
    Role.ARTILLERY: (Power.BURNING, Power.DEADLY),
    Role.CONTROLLER: (Power.AREA_ATTACK, Power.PINNING_STRIKE),
}


def by_formula(level: int, role: Role, rank: Rank) -> Stats:
    """A DMC's stats by the book's formula. A minion has no Meat, and no Threat from its role."""
    modifiers = MODIFIERS[role]
    grown = 8 + (level + 1) // 2 + (2 if rank is Rank.ELITE else 0)
    attack, defense = 2 + level + modifiers.attack, 2 + level + modifiers.defense
    if rank is Rank.MINION:
        return Stats(attack, defense, grown)
    return Stats(attack, defense, grown + modifiers.threat, grown + modifiers.meat)


def power_count(level: int, rank: Rank) -> int:
    return 1 + (level >= 3) + (level >= 6) + (rank is Rank.ELITE)


class Dmc(BaseModel):
    """A kind of DMC, from the rulebook or from an adventure."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    name: str = Field(min_length=1)
    plural: str = ""
    level: int = Field(ge=0, le=MAX_LEVEL)
    role: Role
    rank: Rank = Rank.REGULAR
    powers: Annotated[tuple[Power, ...], AlsoCalled("traits")]

    @field_validator("powers", mode="before")
    @classmethod
    def _any_case(cls, powers: object) -> object:
        known = {power.lower(): power for power in Power}
        if not isinstance(powers, list):
            return powers
        return [known.get(str(name).lower().replace("-", " "), name) for name in powers]

    @model_validator(mode="after")
    def _has_its_powers(self) -> "Dmc":
        count = power_count(self.level, self.rank)
        if len(self.powers) != count or len(set(self.powers)) != count:
            wanted = counted(count, "different power") if count > 1 else "1 power"
            raise ValueError(f"a level {self.level} {self.rank} has {wanted}. List just so many.")
        return self


def _sample(name: str, level: int, role: Role, rank: Rank, *powers: Power) -> Dmc:
    return Dmc(name=f"the {name}", level=level, role=role, rank=rank, powers=powers)


_AREA, _FAST, _PIN = Power.AREA_ATTACK, Power.FAST_REACTIONS, Power.PINNING_STRIKE
_MINION, _REGULAR, _ELITE = Rank
SAMPLES = {
    "goblin-raider": _sample("goblin raider", 0, Role.SOLDIER, _MINION, Power.SNEAKY),
    "goblin-shaman": _sample("goblin shaman", 0, Role.CONTROLLER, _ELITE, _AREA, _PIN),
    "goblin-archer": _sample("goblin archer", 0, Role.ARTILLERY, _REGULAR, Power.SNEAKY),
    "goblin-prodder": _sample("goblin prodder", 0, Role.SKIRMISHER, _REGULAR, _PIN),
    "shadowborn-skirmisher": _sample("shadowborn skirmisher", 2, Role.SKIRMISHER, _MINION, _FAST),
    "shadowborn-chainfighter": _sample("shadowborn chainfighter", 2, Role.BRUTE, _REGULAR, _AREA),
    "shadowborn-assassin": _sample(
        "shadowborn assassin", 2, Role.SKIRMISHER, _ELITE, Power.CULL_THE_WEAK, _FAST
    ),
    "ice-wyrm": _sample("ice wyrm", 4, Role.ARTILLERY, _MINION, _AREA, Power.TEAMWORK),
    # The book calls it a minion and gives it Meat; its numbers are a regular soldier's.
    "steel-drake": _sample("steel drake", 4, Role.SOLDIER, _REGULAR, Power.TEAMWORK, Power.RAGE),
    "young-red-dragon": _sample(
        "young red dragon", 4, Role.BRUTE, _ELITE, _AREA, Power.BURNING, Power.RAGE
    ),
    "red-dragon": _sample(
        "red dragon", 6, Role.BRUTE, _ELITE, _AREA, Power.BURNING, Power.DEADLY, Power.RAGE
    ),
}
_AS_PRINTED = {"shadowborn-assassin": {"meat": 12}, "ice-wyrm": {"attack": 8}}


def stats(kind: str, dmc: Dmc) -> Stats:
    """A DMC's stats: by the formula, except where the book prints others for a sample."""
    sample = SAMPLES.get(kind)
    as_printed = sample and (sample.level, sample.role, sample.rank) == (
        dmc.level,
        dmc.role,
        dmc.rank,
    )
    printed = _AS_PRINTED.get(kind, {}) if as_printed else {}
    return replace(by_formula(dmc.level, dmc.role, dmc.rank), **printed)


def make_fighters(foes: Sequence[tuple[str, Dmc]]) -> list[Fighter]:
    """Make the fighters for these DMCs. Minions of a kind form a mob; the rest are told apart."""
    mobs = [dmc.name for _, dmc in foes if dmc.rank is Rank.MINION]
    others = [dmc.name for _, dmc in foes if dmc.rank is not Rank.MINION]
    distinct = iter(number_duplicates([f"the chief {bare(n)}" if n in mobs else n for n in others]))
    fighters = []
    for place, (kind, dmc) in enumerate(foes):
        numbers, minion = stats(kind, dmc), dmc.rank is Rank.MINION
        fighters.append(
            Fighter(
                id=f"foe-{place}",
                name=dmc.name if minion else next(distinct),
                is_hero=False,
                kind=kind,
                temperament=dmc.role.value,
                attack=numbers.attack,
                defense=numbers.defense,
                pool=numbers.threat,
                original_pool=numbers.threat,
                meat=None if minion else numbers.meat,
                traits=list(dmc.powers),
                mob=f"mob-{kind}" if minion else "",
                mob_name=(dmc.plural or plural(dmc.name)) if minion else "",
            )
        )
    return fighters
