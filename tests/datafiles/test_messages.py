"""The GM's own sentences, and the code that asks for them."""

import ast
import tomllib

import pytest

from solo_gm.campaign.checking import check_file
from solo_gm.commands import guidance, meta_commands, recap
from solo_gm.core.text import slug
from solo_gm.datafiles.messages import SLOT, Catalogue, say
from solo_gm.datafiles.problems import FileProblems
from solo_gm.engine.improvise.proposing import RUINS
from solo_gm.engine.people import parley
from solo_gm.engine.people.model import Request, Terms
from solo_gm.rulebooks import data
from solo_gm.rulebooks.about import About
from solo_gm.rulebooks.data import messages
from solo_gm.rulebooks.fable.combat.foes import Trait
from solo_gm.rulebooks.fable.magic.spells import SpellName
from solo_gm.rulebooks.fable.town.market import STALLS
from solo_gm.rulebooks.fable.town.wares import WARES
from solo_gm.rulebooks.querulents.classes import CLASSES, Ability
from solo_gm.rulebooks.querulents.stakes.model import AimKind, GroundKind, Knack
from solo_gm.scenario.rulings import rulings
from support.games import ROOT, SYSTEMS

CATALOGUES = {
    "solo_gm.datafiles.messages": say,
    **{f"solo_gm.rulebooks.{system}.messages": messages(system) for system in SYSTEMS},
}


def computed_endings(start):
    """What the code can put after the start of a key that it computes."""
    commands = [each for each in meta_commands.by_name(SYSTEMS[0]).values() if not each.page]
    traits = [trait for each in CLASSES.values() for trait in (each.role, each.feature)]
    return {
        "help.about_": [*guidance._ASIDES, *(each.names[0] for each in commands)],
        "help.during_": guidance._MOMENTS,
        "commands.open_": recap._LOOSE_ENDS,
        "traits.": Trait,
        "spells.": SpellName,
        "wares.": WARES,
        "stalls.": [name.removeprefix("the ") for name in STALLS],
        "classes.": [trait.name.lower() for trait in traits],
        "downsides.": Ability,
        "knacks.": map(slug, Knack),
        "stakes.moves_": AimKind,
        "stakes.name_": GroundKind,
        "stakes.holds_": GroundKind,
        "terminal.heroes_": ("one", "two", "three", "four"),
        "terminal.difficulty_": ("easy", "fair", "hard"),
        "plans.lacks_": [key for key, rules in rulings().approaches.items() if rules.needs],
        "plans.deed_": rulings().approaches,
        "plans.way_": rulings().approaches,
        "plans.by_": rulings().approaches,
        "people.aim_": [*Request, *parley.REQUESTS],
        "parley.brings_": Terms,
        "people.did_": ("attack", "break", "keep", "lie", "recruit", "rob"),
        "things.resists_": RUINS,
    }[start]


def asked_for(module):
    """Each key that the code asks of this module's `say`, with the slots that it gives."""
    for path in (ROOT / "solo_gm").rglob("*.py"):
        source = path.read_text("utf-8")
        if f"from {module} import say" not in source:
            continue
        for call in ast.walk(ast.parse(source)):
            if isinstance(call, ast.Call) and getattr(call.func, "id", "") == "say":
                key, slots = call.args[0], frozenset(each.arg for each in call.keywords)
                if isinstance(key, ast.Constant):
                    yield key.value, slots
                else:
                    start = key.values[0].value
                    yield from ((f"{start}{end}", slots) for end in computed_endings(start))


@pytest.mark.parametrize("module", CATALOGUES)
def test_the_code_asks_for_just_the_messages_that_there_are_with_just_their_slots(module):
    written = {
        (f"{file.stem}.{name}", frozenset(SLOT.findall(text)))
        for file in CATALOGUES[module].folder().glob("*.toml")
        for name, text in tomllib.loads(file.read_text("utf-8")).items()
    }
    assert written
    assert set(asked_for(module)) == written


def test_a_players_braces_stay_text(tmp_path):
    (tmp_path / "town.toml").write_text('owed = "{hero} owes {key}."')
    said = Catalogue(lambda: tmp_path)("town.owed", hero=r"{key} \1", key="{hero}")
    assert said == r"{key} \1 owes {hero}."


def test_a_file_is_read_only_when_it_is_first_needed(tmp_path):
    (tmp_path / "broken.toml").write_text("=")
    catalogue = Catalogue(lambda: tmp_path)
    (tmp_path / "town.toml").write_text('shut = "Shut."')
    assert catalogue("town.shut") == "Shut."
    (tmp_path / "town.toml").unlink()
    assert catalogue("town.shut") == "Shut."


@pytest.mark.parametrize("folder", ["messages", "messages/fable"])
def test_check_knows_a_file_of_messages(tmp_path, folder):
    file = tmp_path / folder / "town.toml"
    file.parent.mkdir(parents=True)
    file.write_text('shut = "Shut."\nsites = "You owe {debt}."')
    assert check_file(file).summary == "2 messages, sound."
    file.write_text('shut = 3\nowed = "You owe {debt."')
    with pytest.raises(FileProblems, match=r"(?s)shut.*should be text.*owed.*stray brace"):
        check_file(file)


def test_a_rulebook_in_one_folder_brings_its_own_messages(tmp_path, monkeypatch):
    (tmp_path / "messages").mkdir()
    (tmp_path / "messages/combat.toml").write_text('busy = "{foe} is upon you."')
    monkeypatch.setattr(data, "ABOUT", {"lone": About("Lone", "", "first")})
    monkeypatch.setattr(data, "own_folder", {"lone": tmp_path}.get)
    assert messages("lone")("combat.busy", foe="A goose") == "A goose is upon you."
