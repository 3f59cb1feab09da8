"""The creatures of Pollux: the book's six, and a dozen of our own that a new hero can face."""

from collections.abc import Sequence

from solo_gm.core.text import number_duplicates
from solo_gm.rulebooks.fable.combat.foes import Creature, Foe, Trait
from solo_gm.rulebooks.terms import Opponent

# Id (which campaigns store), name, SKILL, STAMINA, weapon, damage and traits.
_BOOK = (
    ("gobling", "gobling", 5, 5, "sharp thing", "d3", "humanoid greedy"),
    ("gnoll", "gnoll", 7, 8, "buckler", "d3", "frenzy humanoid"),
    ("johnson-swift", "johnson swift", 10, 3, "tongue", "d6", "nimble bird magpie"),
    ("heath-dragon", "heath dragon", 11, 25, "bite", "2d3", "breath reach"),
    ("blood-wraith", "blood wraith", 9, 1, "keening gore", "2d3", "spectral slow"),
    ("spellcrab", "spellcrab", 8, 8, "claw", "d6", "territorial"),
)
_OURS = (
    ("thatch-louse", "thatch louse", 4, 3, "jaw", "d3", "pack"),
    ("boot-snail", "boot snail", 4, 6, "rasp", "d3", "armoured slow"),
    ("widow-moth", "widow moth", 5, 3, "dust", "d3", "nimble magpie"),
    ("tallowman", "tallowman", 5, 7, "wick", "d3", "fiery humanoid slow"),
    ("peat-cousin", "peat cousin", 5, 8, "spade", "d3", "armoured humanoid territorial"),
    ("gutter-goose", "gutter goose", 6, 4, "beak", "d3", "bird greedy pack reach"),
    ("keening-hare", "keening hare", 6, 4, "hind foot", "d3", "shriek"),
    ("mommet", "mommet", 6, 5, "turnip", "d3", "shoots humanoid territorial"),
    ("footpad", "footpad", 6, 6, "cosh", "d3", "thief humanoid"),
    ("bog-bailiff", "bog bailiff", 7, 7, "tipstaff", "d3", "thief humanoid slow"),
    ("mire-hog", "mire hog", 6, 9, "tusk", "d3+1", "greedy frenzy"),
    ("leechwife", "leechwife", 7, 5, "foetid dagger", "2d3", "foetid humanoid"),
)

BESTIARY = {
    key: Creature(
        name=f"the {name}",
        skill=skill,
        stamina=stamina,
        weapon=weapon,
        damage=damage,
        traits=tuple(map(Trait, traits.split())),
    )
    for key, name, skill, stamina, weapon, damage, traits in _BOOK + _OURS
}


def foes_of(opponents: Sequence[Opponent]) -> list[Foe]:
    """Make the foes for a fight, numbering those that share a name."""
    foes = [
        Foe.of(o.kind, Creature.model_validate(o.stats) if o.stats else BESTIARY[o.kind], o.name)
        for o in opponents
    ]
    for foe, name in zip(foes, number_duplicates([foe.name for foe in foes]), strict=True):
        foe.name = name
    return foes


def as_opponent(foe: Foe) -> Opponent:
    """Describe a foe, fully rested, so that it can be met in another fight."""
    scores = {"skill": foe.skill, "stamina": foe.stamina.initial, "damage": foe.damage}
    traits = [trait.value for trait in foe.traits]
    return Opponent(
        foe.kind, stats={"name": foe.name, "weapon": foe.weapon, "traits": traits, **scores}
    )
