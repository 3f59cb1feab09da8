"""An old campaign gets the installed adventures, pieces and tables from its next job on."""

import shutil
from importlib import resources

import pytest

from solo_gm.campaign import documents
from solo_gm.campaign.campaign import Campaign
from solo_gm.core.streams import Streams
from solo_gm.scenario.generator.pieces import built_in_pieces
from solo_gm.simulation.players import careful
from solo_gm.tables.table import built_in_tables
from support.games import ROOT, WELL, campaign
from support.journals import said, sql, verdict

SAINT = "oracles/pieces/fable/plots/heist-the-late-saint.toml"  # on the board in the recording
CACHES = (documents.release_digest, documents.installed_pieces, built_in_pieces, built_in_tables)


class Release:
    """A copy of the built-in content, which stands in for the installed one."""

    def __init__(self, folder):
        self.folder = folder
        for name in ("oracles/pieces", "oracles/tables", "scenarios"):
            shutil.copytree(ROOT / name, folder / name)

    def write(self, name, text):
        (self.folder / name).unlink() if text is None else (self.folder / name).write_text(text)
        for each in CACHES:
            each.cache_clear()

    def edit(self, name, old, new):
        text = (self.folder / name).read_text()
        assert old in text
        self.write(name, text.replace(old, new, 1))

    def add_the_well(self):
        self.write(
            "scenarios/the-well.toml", WELL.replace(f'id = "{well().id}"', 'id = "the-well"')
        )

    def rename_the_clock(self, key):
        self.edit(f"scenarios/{key}.toml", '[clock]\nname = "', '[clock]\nname = "New ')


def well():
    return documents.read_scenario(WELL, "well")


@pytest.fixture
def release(tmp_path, monkeypatch):
    installed, files = Release(tmp_path / "release"), resources.files

    def from_the_copy(package):
        copy = installed.folder.joinpath(*str(package).split(".")[1:])
        return copy if (copy / "__init__.py").exists() else files(package)

    monkeypatch.setattr(resources, "files", from_the_copy)
    yield installed
    for each in CACHES:
        each.cache_clear()


def recorded(name, folder):
    return shutil.copy(ROOT / f"tests/journals/{name}-0.1.0.sqlite", folder / "c.sqlite")


def play(game, *lines):
    for line in lines:
        before = game.head.number
        assert said(game, line) and game.head.number == before + 1, line


def to_town(game):
    """Gives up the adventure under way."""
    whim = Streams(1)
    while not game.now.game.at_leisure:
        now = game.now
        waits = [
            each for each in now.question.offers if each.command in ("wait", "abandon the job")
        ]
        game.play((waits or [careful(now.stage, now.question, whim)])[0])


def board(game):
    return [each.noun for each in game.now.question.offers if each.verb == "begin"]


def added(path):
    query = "SELECT name FROM document WHERE name LIKE 'revised/%' OR name LIKE 'editions/%'"
    return sorted(
        name.split("/", 2)[2] if "revised" in name else "" for (name,) in sql(path, query)
    )


def test_the_adventure_under_way_stays_and_the_next_board_is_new(release, tmp_path):
    with campaign(path := tmp_path / "c.sqlite") as game:
        clock, colours = game.now.clock, game.now.stage.turn.tables["fable-colours"]
    release.rename_the_clock("the-salt-stair")
    release.add_the_well()
    release.edit("oracles/tables/fable.toml", f'"{colours[0]}"', '"octarine"')
    with Campaign.open(path) as game:
        play(game, "note still the old one")
        assert (game.now.clock, added(path)) == (clock, [])
        assert game.now.stage.turn.tables["fable-colours"] == colours
        to_town(game)
        assert well().title in board(game)
        assert not game.now.stage.scenario.clock.name.startswith("New")
        play(game, f"begin {well().title}")
        assert "octarine" in game.now.stage.turn.tables["fable-colours"]
        head = game.head.number
        game.undo(head)
        assert game.now.clock == clock
        game.redo(head)
        assert game.now.stage.scenario.id == "the-well"
        # Another branch makes the same switch, and stores nothing again.
        game.undo(head)
        to_town(game)
    assert added(path) == ["", "scenarios/the-salt-stair", "scenarios/the-well", "tables"]
    # The file holds each edition whole, whatever is installed later.
    release.write("scenarios/the-well.toml", None)
    assert verdict(path).difference is None and verdict(path).turns > head
    with Campaign.open(path) as game:
        play(game, f"begin {well().title}")  # it was on the board
        assert game.now.stage.scenario.id == "the-well"
        to_town(game)
    assert added(path) == ["", "", "scenarios/the-salt-stair", "scenarios/the-well", "tables"]
    assert verdict(path).difference is None


def test_the_installed_files_are_not_read_before_a_job_is_due(tmp_path, monkeypatch):
    campaign(path := tmp_path / "c.sqlite").journal.close()
    with monkeypatch.context() as patch, Campaign.open(path) as game:
        patch.delattr(documents, "release_digest")
        play(game, "accept the job", "ask is it raining?")
    with Campaign.open(path) as game:
        to_town(game)
    assert added(path) == []


def test_a_job_already_on_the_board_is_made_from_the_new_pieces(release, tmp_path):
    release.edit(SAINT, "\nstart =", '\nwords.omen = ["a green owl"]\nstart =')
    release.edit(SAINT, "\n[[goals]]", '\n[[goals]]\ntext = "Show <third> <omen>."\n[[goals]]')
    path = recorded("fable-town", tmp_path)
    # The present generator could make nothing of the old pieces.
    sql(path, "UPDATE document SET body = x'789c030000000001' WHERE name LIKE 'pieces/%'")
    with Campaign.open(path) as game:
        [job] = [each for each in game.now.game.world.jobs if each.title == "The Late Saint"]
        offered = board(game)
        play(game, "begin The Late Saint")
        scenario = game.now.stage.scenario
        assert "a green owl." in said(game, "quests") and scenario.title == job.title
        assert job.cast["patron"] in map(scenario.id_of, scenario.cast)
        game.undo()
        assert board(game) == offered
    assert (verdict(path).difference, verdict(path).turns) == (None, 1)


def test_an_adventure_already_on_the_board_is_the_new_one(release, tmp_path):
    release.rename_the_clock("the-underwriter")
    with Campaign.open(path := recorded("fable-town", tmp_path)) as game:
        play(game, "begin The Underwriter")
        assert game.now.clock.startswith("New ")
    assert verdict(path).difference is None


def test_a_job_whose_plot_has_gone_gives_way_to_a_new_board(release, tmp_path):
    release.write(SAINT, None)
    with Campaign.open(path := recorded("fable-town", tmp_path)) as game:
        assert "The Late Saint is not in this version" in said(game, "begin The Late Saint")
        assert len(board(game)) == 3 and "The Late Saint" not in board(game)
        play(game, f"begin {board(game)[-1]}")
    assert verdict(path).difference is None


@pytest.mark.parametrize("made_by", ["0.1.0", "this release"])
def test_the_players_own_adventure_stays_though_it_has_a_built_in_id(release, tmp_path, made_by):
    if made_by == "0.1.0":
        path, key = recorded("querulents-talk", tmp_path), "the-proving-pit"
    else:
        path, key = tmp_path / "c.sqlite", "the-salt-stair"
        campaign(path, text=WELL.replace(f'id = "{well().id}"', f'id = "{key}"')).journal.close()
    release.rename_the_clock(key)
    with Campaign.open(path) as game:
        own, tables = game.now.stage.scenario, game.content.own_tables("folk")
        to_town(game)
        assert added(path) and game.now.stage.scenarios[key] == own
        assert game.content.own_tables("folk") == tables


def test_a_built_in_first_adventure_of_the_first_release_is_not_taken_for_the_players(tmp_path):
    for name in ("fable", "querulents"):
        with Campaign.read(recorded(name, tmp_path)) as game:
            assert game.content.setup.own == ()


def test_a_table_that_the_old_edition_lacks_comes_from_the_new(release, tmp_path):
    """As when new rules roll on a new table, in the middle of an old adventure."""
    sparks = (release.folder / "oracles/tables/sparks.toml").read_text()
    release.write("oracles/tables/sparks.toml", None)
    campaign(path := tmp_path / "c.sqlite").journal.close()
    release.write("oracles/tables/sparks.toml", sparks)
    with Campaign.open(path) as game:
        play(game, "ask who lives across the marsh?")
    assert added(path) == ["", "tables"] and verdict(path).difference is None
