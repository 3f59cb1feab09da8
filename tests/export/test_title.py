"""The book's title, and the heroes named under it."""

import json

import pytest

from solo_gm.commands.replies import answer
from solo_gm.export.formats import Format
from support.exports import READABLE, Page, exported, inline_text, markdown_tokens, play
from support.games import WELL, campaign, run
from support.journals import said, verdict

ODD = "<i>Wet</i> *Year* [[x]] {hero} #1"


@pytest.fixture
def well(tmp_path):
    with campaign(tmp_path / "well.sqlite", text=WELL) as played:
        yield played


def first_page(text, kind):
    """The title, and the line under it."""
    if kind is Format.HTML:
        page = Page(text)
        return page.all("h1")[0].text, page.all("p", "starring")[0].text
    return tuple(inline_text(each) for each in markdown_tokens(text) if each.type == "inline")[:2]


def title_of(played):
    return json.loads(exported(played, Format.JSONL).splitlines()[0])["title"]


@pytest.mark.parametrize("kind", READABLE)
def test_the_first_page_has_the_title_and_names_the_hero(well, kind):
    byline = f"The story of {well.now.game.party.lead.name}"
    assert first_page(exported(well, kind, sums=False), kind) == ("tale", byline)
    assert ODD in said(well, f"set title {ODD}")
    text = exported(well, kind)
    assert first_page(text, kind) == (ODD, byline)
    assert "set title" not in text.lower() and "Set: title" not in text


@pytest.mark.parametrize(
    ("words", "title"),
    [
        ('to "The Wet Year"', "The Wet Year"),
        ("To Catch a Gobling", "To Catch a Gobling"),
        ("Coins 50", "Coins 50"),
        ('"off"', "off"),
        ("off", "tale"),
    ],
)
def test_set_title(well, words, title):
    assert title_of(play(well, "set title First", f"set title {words}")) == title
    assert title_of(play(well, "undo")) == "First"


@pytest.mark.parametrize(
    ("line", "advice"),
    [("set title", 'called "First"'), ('set title ""', "as in"), ("set title " + "a" * 121, "120")],
)
def test_a_bad_title_changes_nothing(well, line, advice):
    reply = answer(play(well, "set title First"), line)
    assert not reply.ok and advice in reply.lines[0].text
    assert well.head.number == 1


def test_export_takes_a_title_in_place_of_the_campaigns(tmp_path):
    with campaign(path := tmp_path / "c.sqlite", text=WELL) as played:
        play(played, "set title First")
    assert verdict(path).difference is None
    assert "\n# Second\n" in run("export", path, "--title", "Second").stdout
    for bad, advice in ((" ", "--title is empty"), ("a" * 121, "120 characters")):
        refused = run("export", path, "--title", bad)
        assert refused.returncode and advice in refused.stderr and not refused.stdout


def test_the_first_hero_is_still_named_when_another_has_taken_over(tmp_path):
    easy = WELL.replace('fight = "gobling"', 'end = "wet"')
    start = easy.index("[fights")
    easy = easy[:start] + easy[easy.index("\n\n", start) :]
    with campaign(tmp_path / "c.sqlite", text=easy) as played:
        first = played.now.game.party.lead.name
        play(played, "set title Ours", "go down", "frighten it off", "begin again")
        later = played.now.game.party.lead.name
        text = exported(played, Format.MARKDOWN, sums=False)
    assert first != later
    byline = f"The story of {first}, and later of {later}"
    assert first_page(text, Format.MARKDOWN) == ("Ours", byline)
    assert f"## New heroes\n\nHere the story takes up {later}.\n" in text
