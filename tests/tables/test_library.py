import json
import re

import pytest

from solo_gm.core.errors import Refusal
from solo_gm.tables import library as library_module
from solo_gm.tables import table_files
from solo_gm.tables.importers import ledger
from solo_gm.tables.library import Library
from solo_gm.tables.table import built_in_tables

SKY = "1,Rain\n2,Sun\n"


def own(shelf):
    return sorted(set(shelf.library.ids()) - set(built_in_tables()))


def test_importing_again_updates_and_never_duplicates(shelf):
    outcomes = []
    for name, text in [("sky.csv", SKY), ("sky.csv", SKY), ("copy/sky.csv", SKY)]:
        shelf.take(name, text)
        outcomes += shelf.report.outcomes.values()
    shelf.take("sky.csv", f"Weather\n{SKY}3,Fog")
    assert [*outcomes, *shelf.report.outcomes.values()] == ["new", *["unchanged"] * 2, "updated"]
    assert (own(shelf), shelf.table("sky").dice) == (["sky"], "d3")
    shelf.take("sky.csv", f"Weather\n{SKY}Mood\n1,Sad\n2,Glad")
    assert own(shelf) == ["sky", "sky-mood"]


def test_two_files_of_one_name_are_two_tables(shelf):
    assert shelf.take("a/sky.csv", SKY) + shelf.take("b/SKY.csv", "1,Fog\n2,Hail") == [
        "sky",
        "sky-2",
    ]
    assert (shelf.text("sky", 1), shelf.text("sky-2", 1)) == ("Rain", "Fog")


@pytest.mark.parametrize(
    ("edit", "lose_records"), [('"Sleet"', False), ('"Sleet', False), ('"Sleet"', True)]
)
def test_edits_are_overwritten_only_by_force_and_even_then_kept(shelf, lose_records, edit):
    shelf.take("sky.csv", SKY)
    path = shelf.library.folder / "sky.toml"
    path.write_text(edited := path.read_text().replace('"Rain"', edit))
    if lose_records:
        for record in shelf.library.folder.glob(".*"):
            record.write_text("[[")
    assert shelf.take("sky.csv", SKY) == ["sky"]
    assert path.read_text() == edited and "--force" in shelf.problems[0]
    shelf.take("sky.csv", SKY, force=True)
    assert shelf.text("sky", 1) == "Rain"
    assert path.with_name("sky.toml.1.bak").read_text() == edited


def test_files_written_by_hand_are_picked_up_and_a_broken_one_is_named(shelf):
    shelf.take("sky.csv", SKY)
    assert own(shelf) == ["sky"]
    folder = shelf.library.folder
    mine = '[Omens]\nname = "Omens"\nrows = ["{sky}, {twists}"]\n[bad]\nname = "Bad"\nrows = []'
    (folder / "Mine.TOML").write_text(mine, encoding="utf-16")
    (folder / "broken.toml").write_text("[x")
    (folder / "sky copy.toml").write_text('[sky]\nname = "Other"\nrows = ["x"]')
    assert own(shelf) == ["omens", "sky"] and shelf.table("sky").name == "sky"
    assert set(shelf.library.closure("omens")) == {"omens", "sky", "twists"}
    named = [re.search(r"tables.(.*?):", problem)[1] for problem in shelf.library.problems()]
    assert named == ["Mine.TOML", "broken.toml", "sky copy.toml"]
    with pytest.raises(Refusal, match="not valid TOML"):
        shelf.library.find("broken")
    assert shelf.take("omens.csv", SKY) == ["omens-2"]


def test_listing_and_searching_parse_no_file(shelf, monkeypatch):
    shelf.take("Île Notes.md", "# Sea Names\n- a\n- b\n# Hill Names\n- c\n- d\n# Sea\n- e\n- f")
    monkeypatch.delattr(library_module, "load_tables")
    library = Library(shelf.library.folder)
    assert [each.name for each in library.search("ile NAM")] == ["Hill Names", "Sea Names"]
    assert library.find("hill") == "île-notes-hill-names"
    assert library.find("Sea") == "île-notes-sea"
    with pytest.raises(Refusal, match='could be "île-notes-hill-names" or "île-notes-sea-names"'):
        library.find("ile names")
    with pytest.raises(Refusal, match='Did you mean "twists"'):
        library.find("twsits")


def test_no_name_reaches_outside_the_library(shelf, tmp_path):
    names = ["../../out", "/tmp/out", "C:\\out", "CON", "nul.txt", "com1", "Sky", "SKY", "é" * 900]
    names += ["天気", "..", "\x1b[2J\ud800", "d6", "twists", ".index"]
    tables = [{"name": name, "results": [f"row {at}"]} for at, name in enumerate(names)]
    ids = shelf.take("t.json", json.dumps(tables))
    assert [shelf.text(shelf.library.find(key), 1) for key in ids] == [
        t["results"][0] for t in tables
    ]
    assert {path.name for path in tmp_path.iterdir()} == {"files", "tables"}
    for path in shelf.library.folder.glob("*.toml"):
        assert re.fullmatch(r"(?!con\.|com1\.)[a-z0-9_-]{1,100}\.toml", path.name)
    assert Library(shelf.library.folder).problems() == []


def test_a_folder_is_walked_without_following_links_or_stopping_at_a_bad_file(shelf):
    outside = shelf.write("outside/diary.txt", "a\nb")
    for name in ("v/deep/sky.csv", "v/.trash/old.csv", "v/README.md"):
        shelf.write(name, SKY)
    shelf.write("v/bad.json", "{")
    (shelf.files / "v/file.txt").symlink_to(outside)
    (shelf.files / "v/folder").symlink_to(outside.parent)
    assert shelf.take_paths(shelf.files / "v") == ["sky"] and not shelf.report.failures
    assert [each.split(":")[0] for each in shelf.problems] == [
        "v/file.txt",
        "v/folder",
        "v/bad.json",
    ]
    assert shelf.table("sky").source == "v/deep/sky.csv"


def test_our_own_files_are_imported_with_their_links_retied(shelf):
    shelf.take("sky.csv", SKY)
    day = '[day]\nname = "Day"\nrows = [{ text = "{sky|upper} {{x}}", then = [{ table = "sky" }] }]'
    assert shelf.take("t.toml", f'{day}\n[sky]\nname = "S"\nrows = ["fog"]') == ["day", "sky-2"]
    assert shelf.text("day", 1, [1, 1]) == "FOG {x} → fog"


def test_removing_loses_none_of_the_players_work(shelf):
    shelf.take("sky.csv", SKY)
    folder = shelf.library.folder
    (folder / "mine.toml").write_text(
        '[a]\nname = "A"\nrows = ["x"]\n[b]\nname = "B"\nrows = ["y"]'
    )
    for ids, cause in [
        (["sky", "a"], "shares"),
        (["sky", "twists"], "built in"),
        (["z"], "no table"),
    ]:
        with pytest.raises(Refusal, match=cause):
            ledger.remove(shelf.library, ids)
    assert own(shelf) == ["a", "b", "sky"]
    assert ledger.remove(shelf.library, ["sky", "a", "b"]) == [folder / "mine.toml.1.bak"]
    assert own(shelf) == [] and shelf.take("sky.csv", SKY) == ["sky"]


def test_an_import_that_was_cut_off_is_not_later_taken_for_the_players_edits(shelf):
    def tables(word):
        return f"Sky\n1,{word}\n2,b\nMood\n1,{word}\n2,d"

    shelf.take("t.csv", tables("first"))
    records = {path: path.read_bytes() for path in shelf.library.folder.glob(".*.json")}
    shelf.take("t.csv", tables("second"))
    for path, before in records.items():  # as if it had been killed with only its tables written
        path.write_bytes(before)
    shelf.take("t.csv", tables("third"))
    assert (shelf.problems, shelf.text("t-sky", 1), shelf.text("t-mood", 1)) == ([], *["third"] * 2)
    assert ledger.remove(shelf.library, ["t-sky"]) == []


def test_a_table_written_by_an_earlier_release_is_updated_if_unedited(shelf):
    shelf.take("sky.csv", SKY)
    path, records = shelf.library.folder / "sky.toml", ledger.load(shelf.library)
    path.write_text(unstamped := path.read_text().partition("\n")[2])
    [[record]] = (origin.tables.values() for origin in records.values())
    record.written = table_files.digest(unstamped)
    ledger.save(shelf.library, records)
    shelf.take("sky.csv", "1,Fog\n2,Sun")
    assert (shelf.problems, shelf.text("sky", 1)) == ([], "Fog")


def test_a_long_table_is_rolled_without_parsing_its_file_until_that_changes(shelf, monkeypatch):
    shelf.take("long.txt", "\n".join(f"The name {{d1}} of number {n}" for n in range(1, 1001)))
    with monkeypatch.context() as patch:
        patch.delattr(library_module, "load_tables")
        assert shelf.text("long", faces=[1000, 1]) == "The name 1 of number 1000"
    path = shelf.library.folder / "long.toml"
    path.write_text(path.read_text().replace("name {d1}", "word"))
    assert shelf.text("long", 7) == "The word of number 7"
    assert len(list(shelf.library.folder.glob(".packed/*"))) == 1
