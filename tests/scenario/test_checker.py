import pytest

from solo_gm.campaign.checking import check_file
from solo_gm.campaign.rulebooks import LEXICONS
from solo_gm.core.errors import SoloGmError
from solo_gm.scenario.reader import built_in_scenarios, read_checked, read_file
from support.games import WELL


@pytest.mark.parametrize("key", built_in_scenarios())
def test_the_built_in_adventures_are_sound(key):
    assert read_checked(built_in_scenarios()[key], key, LEXICONS).id == key


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("blurb =", "blurp =", 'blurp: no such key. Did you mean "blurb"?'),
        ('kind = "gobling"', 'kind = "goblin"', 'no foe "goblin". Did you mean "gobling"?'),
        ('to = "well"', 'to = "wel"', 'scenes.green.exits[1]: there is no scene "wel"'),
        ('"has lantern"', '"lit"', 'nothing sets the flag "lit"'),
        ('"has lantern"', '"has a lantern"', "is not a condition"),
        ('test = "intimidate"', 'test = "scare"', 'there is no test "scare"'),
        ('way = "down the rope"', 'way = "down", when = "seen well"', "scenes.well: nothing leads"),
        ('do = "frighten it off"', 'do = "shoo"\nstay = true', "heroes could be stuck"),
        ("at = 4", "at = 3", "clock: add a mark with at = 4"),
        ('coins = "d6"', 'coins = "lots"', 'can\'t read "lots" as dice'),
        ('coins = "d6"', "gold = 1", 'there is no stake "gold"'),
        ('death = "dry"', "", "death: this key is needed"),
        ("Nobody objects.", "{heroe} takes it.", 'no slot "heroe". Did you mean "hero"?'),
        ('system = "fable"', 'system = "fabel"', 'Did you mean "fable"?'),
        ("[clock]", "[clock", "not valid TOML"),
        ("[items.lantern]", "[foes.rat]\nskil = 1\n[items.lantern]", "foes.rat.skil: no such key"),
        ("format = 1", "x = " + "[" * 5000, "nested too deep"),
    ],
)
def test_a_fault_is_named_with_its_place_and_a_mend(old, new, message):
    assert old in WELL
    with pytest.raises(SoloGmError) as caught:
        read_checked(WELL.replace(old, new), "well.toml", LEXICONS)
    assert message in str(caught.value)


def test_a_file_saved_by_notepad_reads_the_same(tmp_path):
    path = tmp_path / "well.toml"
    path.write_bytes(b"\xef\xbb\xbf" + WELL.replace("\n", "\r\n").encode())
    assert read_checked(read_file(path), "", LEXICONS) == read_checked(WELL, "", LEXICONS)


@pytest.mark.parametrize(
    ("data", "message"),
    [(WELL.encode("utf-16"), "not UTF-8"), (b"#" * 2_000_001, "over 2,000,000 bytes")],
    ids=["utf-16", "huge"],
)
def test_an_unreadable_file_is_named_as_such(tmp_path, data, message):
    (tmp_path / "a.toml").write_bytes(data)
    with pytest.raises(SoloGmError, match=message):
        check_file(tmp_path / "a.toml")
