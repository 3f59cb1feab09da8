"""Whatever the player can point at: who and what is here, and what the heroes carry."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property

from solo_gm.core.text import ORDINALS
from solo_gm.core.words import words_of
from solo_gm.engine.stage import Stage
from solo_gm.parser.vocabulary import vocabulary

_WOUNDED = "wounded injured hurt bleeding weak weaker weakened damaged dying"


class EntityKind(Enum):
    FOE = auto()
    PERSON = auto()
    ALLY = auto()
    THING = auto()
    ITEM = auto()


@dataclass(frozen=True)
class Entity:
    name: str
    sort: EntityKind
    aka: str = ""
    look: str = ""

    @cached_property
    def own_words(self) -> frozenset[str]:
        """Of "Mrs Pell's letter", only the last."""
        words = words_of(self.name.rpartition("'s ")[2].partition(" (")[0])
        return frozenset(word for word in words if not word.isdecimal())

    @cached_property
    def head(self) -> frozenset[str]:
        """The word that it is known by: "pie" of "an eel pie", and any word of a proper name."""
        plain = words_of(self.name.partition(" (")[0].partition(" of ")[0])
        return self.own_words if self.sort is EntityKind.PERSON else frozenset(plain[-1:])

    @cached_property
    def words(self) -> frozenset[str]:
        return self.own_words | frozenset(words_of(self.aka))

    @property
    def alive(self) -> bool:
        return self.sort in (EntityKind.FOE, EntityKind.PERSON, EntityKind.ALLY)


def sights(stage: Stage) -> list[Entity]:
    """Those most likely to be meant come first."""
    adventure, party, rules = stage.adventure, stage.game.party, stage.rules
    foes = rules.foes(party)
    numbered = any(word in ORDINALS for name in foes for word in name.split())
    found = []
    for at, (name, aka) in enumerate(foes.items()):
        place = [*ORDINALS[at : at + 1] * (not numbered), "last" * (at + 1 == len(foes) > 1)]
        found.append(
            Entity(name, EntityKind.FOE, " ".join([aka, *place, _WOUNDED * ("weakest" in aka)]))
        )
    if adventure.scene and not adventure.ending:
        people = sorted(stage.present(stage.scene.people), key=lambda p: p[0] != adventure.talking)
        found += [Entity(p.name, EntityKind.PERSON, p.aka, stage.filled(p.look)) for _, p in people]
        hostile = _in_the_way(stage)
        for _, thing in stage.present(stage.scene.things):
            sort = (
                EntityKind.PERSON if set(words_of(thing.name)[-1:]) & hostile else EntityKind.THING
            )
            found.append(Entity(thing.name, sort, thing.aka, stage.filled(thing.look)))
    found += [Entity(name, EntityKind.ALLY) for name in rules.names(party)[1:]]
    items = (stage.scenario.items[key] for key in adventure.items)
    found += [Entity(item.name, EntityKind.ITEM, look=stage.filled(item.look)) for item in items]
    carried = [*stage.game.keepsakes, *rules.belongings(party)]
    return found + [Entity(name, EntityKind.ITEM) for name in carried if not name.startswith("0 ")]


def _in_the_way(stage: Stage) -> set[str]:
    """An adventure lists a creature as a thing to look at. A deed that attacks it says more."""
    scene = stage.scene
    deeds = [*scene.deeds, *(deed for each in scene.challenges for deed in each.approaches)]
    return {word for deed in deeds if deed.command[0] == "attack" for word in words_of(deed.do)}


def description(stage: Stage) -> str:
    """All that the player has been told of this place."""
    adventure = stage.adventure
    if not adventure.scene or adventure.ending:
        return ""
    scene, facing = stage.scene, adventure.facing
    in_the_way = "" if facing is None else scene.challenges[facing].text
    return f"{stage.described(scene.text, scene.details)} {stage.filled(in_the_way)}"


def named(words: Sequence[str], among: Sequence[Entity]) -> Entity | None:
    """The first that the words name, and of several the one that they name most fully."""
    forms = [set(vocabulary().forms(word)) for word in words]

    def places(names: Iterable[str]) -> list[int]:
        mine = {form for name in names for form in vocabulary().forms(name)}
        return [at for at, said in enumerate(forms) if said & mine]

    def fit(sight: Entity) -> tuple[int, int, int]:
        whole = places([*sight.words, *filter(str.isalpha, words_of(sight.name))])
        return -whole[0], len(whole), len(places(sight.own_words))

    return max((sight for sight in among if places(sight.words)), key=fit, default=None)
