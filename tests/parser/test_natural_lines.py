"""Lines as a role-player types them: with names, courtesies, and whole sentences for answers."""

import pytest

from solo_gm.commands.replies import answer
from solo_gm.export.formats import Format
from solo_gm.parser.answering import answers, free_answers
from solo_gm.parser.syntax.sentences import plain_words
from solo_gm.repl.welcome import party_size
from support.exports import exported
from support.games import campaign


@pytest.fixture
def button(tmp_path):
    with campaign(tmp_path / "c.sqlite", "querulents", heroes=2, scenario="the-goblin-toll") as c:
        yield c


@pytest.mark.parametrize(
    "line",
    [
        "I thank the Mayor and we set off for the bridge.",
        "Much obliged. To the bridge!",
        "Come along, {ally}, we go north.",
        "North to the bridge, {ally}.",
        "I bow, and head for the bridge.",
    ],
)
def test_a_move_is_played_whatever_is_said_beside_it(button, line):
    line = line.format(ally=button.now.game.party.heroes[1].name)
    answer(button, line)
    assert button.head.command == "go north to the bridge"
    assert (
        exported(button, Format.MARKDOWN).count(line.split()[-1].strip(".!") + line[-1] + "*") == 1
    )


def test_a_job_cannot_be_abandoned_in_a_fight(button):
    answer(button, "go north to the bridge")
    assert "in a fight" in answer(button, "abandon the job").lines[0].text


def test_a_campaign_named_for_its_rulebook_is_titled_for_its_hero(button):
    hero = button.now.game.party.heroes[0].name
    assert f"# The Adventures of {hero}" in exported(button, Format.MARKDOWN, "querulents-2")


@pytest.mark.parametrize(
    ("line", "yes"),
    [
        *((each, True) for each in ("So be it.", "Yes, let's do it.", "Yes, I do.", "Here goes!")),
        *((each, False) for each in ("No, never!", "Better not.", "I'd rather not, thanks")),
        *((each, None) for each in ("I do a dance", "Yes, but with the rope", "never go back")),
    ],
)
def test_a_natural_yes_or_no(line, yes):
    assert answers.agrees(plain_words(line), awaited=True) is yes


@pytest.mark.parametrize(
    ("line", "heroes"),
    [
        ("There will be two of us.", 2),
        ("Just me and one companion.", 2),
        ("me and a friend", 2),
        ("I want two companions", 3),
        ("I travel alone", 1),
        ("no companions", 1),
        ("me and some friends", 0),
        ("two or three", 0),
    ],
)
def test_the_party_is_counted_from_a_sentence(line, heroes):
    assert party_size(line) == heroes


@pytest.mark.parametrize(
    ("find", "line", "found"),
    [
        (free_answers.name, "They call me Maren.", "Maren"),
        (free_answers.name, "The name's Jo Smith, at your service.", "Jo Smith"),
        (free_answers.name, "I go by Wren", "Wren"),
        (free_answers.name, "I owe it to Mother Lamprey.", "Mother Lamprey"),
        (free_answers.name, "Ian the Unready", "Ian the Unready"),
        (free_answers.title, "Let them call me the Bellbreaker.", "the Bellbreaker"),
        (free_answers.title, "I shall be known as the Bold!", "the Bold"),
        (free_answers.description, "A dented helmet", "a dented helmet"),
        (free_answers.description, "She is a thief", "a thief"),
        (free_answers.description, "Brack's last knight", "Brack's last knight"),
    ],
)
def test_an_answer_is_found_in_its_sentence(find, line, found):
    assert find(line) == found


def test_a_hero_is_made_in_sentences(tmp_path):
    with campaign(tmp_path / "f.sqlite", "fable", heroes=1, quick=False) as made:
        for line in (
            "They call me Maren.",
            "spear",
            "I used to be a hedge lawyer, before the debts.",
        ):
            answer(made, line)
        assert (made.now.game.party.lead.name, made.head.command) == (
            "Maren",
            "choose hedge lawyer",
        )
        assert answer(made, "I owe it to Mother Lamprey.").ok
        assert answer(made, "I buried my father.").ok
        assert made.now.game.party.lead.creditor == "Mother Lamprey"
    with campaign(tmp_path / "q.sqlite", "querulents", heroes=1, quick=False) as made:
        for line in ("Maren", "paladin", "Power", "A guard", "A helmet she never takes off."):
            answer(made, line)
        hero = made.now.game.party.heroes[0]
        assert (hero.concept, hero.pronoun) == ("a guard", "she")
