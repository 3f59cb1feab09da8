"""Rewording changes no guard and no replay: nothing reads a hint or a synonym back as data."""

import re

import pytest

from solo_gm.campaign.campaign import Campaign
from solo_gm.campaign.context import Context
from solo_gm.campaign.verifying import verify
from solo_gm.commands.replies import answer, reading_of
from solo_gm.core.actions import ActionKind
from solo_gm.datafiles.messages import Catalogue, say
from solo_gm.narration.menus import hint_for
from solo_gm.parser import vocabulary
from solo_gm.parser.match import candidates
from solo_gm.parser.readings import AskBack
from solo_gm.scenario.model import Deed, Exit
from support.games import Table, campaign


def scrambled(text):
    """Each word backwards, with a letter added. Slots and the classes of phrases are kept."""
    return re.sub(r"(?<![{\w])[a-z]+(?![\w}])", lambda word: f"{word[0][::-1]}q", text)


def forget_the_vocabulary():
    vocabulary.vocabulary.cache_clear()
    candidates._wording.cache_clear()


@pytest.fixture
def scramble(monkeypatch):
    """Call it to scramble every message, synonym and verb phrase, and to put in a false hint."""
    template, real = Catalogue.template, vocabulary.Vocabulary

    def scrambled_vocabulary(senses, grammar, synonyms):
        return real(
            {k: s.model_copy(update={"words": scrambled(s.words)}) for k, s in senses.items()},
            grammar,
            {word: scrambled(others) for word, others in synonyms.items()},
        )

    def apply(hint):
        monkeypatch.setattr(Catalogue, "template", lambda *key: scrambled(template(*key)))
        monkeypatch.setattr(vocabulary, "Vocabulary", scrambled_vocabulary)
        for model in (Deed, Exit):
            monkeypatch.setattr(model, "hint", property(lambda _: hint), raising=False)
        forget_the_vocabulary()

    yield apply
    forget_the_vocabulary()


QUAY = ("accept the job", "leave Mrs Pell")
TOLL = ("accept the job", "go along the causeway")
TOWN = ("set coins 40", "abandon the job", "go to Nether Scrape")
# The toll is 2 coins. Each row has the question that must come first, if any, and the move.
GUARDS = [
    (TOLL, "should I pay the toll?", "parser.confirm", "try to pay the toll"),
    (TOLL, "should I attack the gnoll?", "parser.confirm", "attack the gnoll"),
    (TOLL, "pay the toll 1 coin", "parser.confirm_price", "try to pay the toll"),
    (TOLL, "pay the toll 2 coins", "", "try to pay the toll"),
    (TOLL, "I pay the toll", "", "try to pay the toll"),
    (TOLL, "abandon", "parser.confirm", "abandon the job"),
    (QUAY, "should I talk to Gannet?", "", "talk to Gannet"),
    (QUAY, "should I go along the causeway?", "", "go along the causeway"),
    (TOWN, "should I buy a horse?", "parser.confirm", "buy a horse"),
    (TOWN, "buy a horse for 4 coins", "parser.confirm_price", "buy a horse"),  # d6 x 5
    (TOWN, "buy a horse for 30 coins", "", "buy a horse"),
]


def at(route):
    return Table(scenario="the-salt-stair").play(*route).now


def outcome(now, line):
    """The question that is asked first, if any, and the move."""
    try:
        return "", reading_of(line, Context().situation(now)).command
    except AskBack as doubt:
        return str(doubt), doubt.readings[0].command


@pytest.mark.parametrize("hint", [None, "", "free; 1 coin", "9 coins; a deadly fight; no way back"])
def test_no_guard_depends_on_a_hint_or_a_synonym(scramble, hint):
    routes = {route: at(route).game for route in (QUAY, TOLL, TOWN)}
    if hint is not None:
        scramble(hint)
    places = {route: at(route) for route in routes}
    assert {route: now.game for route, now in places.items()} == routes
    for route, line, question, move in GUARDS:
        assert outcome(places[route], line) == (question and say(question), move), line


def test_the_scrambling_reaches_the_game(scramble):
    scramble("a false hint")
    toll, town = at(TOLL), at(TOWN)
    hints = {o.command: hint_for(o, None) for now in (toll, town) for o in now.question.offers}
    assert "a false hint" in hints["try to pay the toll"]
    assert "otq reknitq" in hints["buy a roll of tools"]
    assert outcome(toll, "should I batsq the gnoll?") == ("Shall I yalpq tiq?", "attack the gnoll")
    assert vocabulary.vocabulary().find(["stab"]) is None


PLAYED = {
    "fable": (
        {"scenario": "the-salt-stair", "quick": False},
        [
            *("Call me Wren", "a spear", "hedge wizard", "", "", "pass"),
            *("I'll do it", "hug Mrs Pell"),
            *("note to self: {kippers}", "Is it going to rain?", "*does a little dance*"),
            *("I'll slip Gannet a coin", "I cast fog", "head along the causeway"),
            *("ask likely is the gnoll hungry?", "*draws her sword and lunges*"),
        ],
        {ActionKind.PLAN, ActionKind.CAST, ActionKind.NOTE, ActionKind.ORACLE, ActionKind.DEED},
    ),
    "querulents": (
        {"scenario": "the-goblin-toll"},
        [
            *("*does a little dance*", "jot down goblins", "head north", "tell Lark to guard"),
            *("Is anybody watching?", "prodder, seven attack five defense"),
        ],
        {ActionKind.COLOUR, ActionKind.ATTACK, ActionKind.ORDER, ActionKind.ORACLE},
    ),
}


@pytest.mark.parametrize("system", PLAYED)
def test_a_journal_played_in_plain_words_verifies_under_other_words(tmp_path, scramble, system):
    options, lines, kinds = PLAYED[system]
    path = tmp_path / "played.sqlite"
    with campaign(path, system, **options) as played:
        for line in lines:
            assert (reply := answer(played, line)).ok, (line, reply.lines)
        turns = list(played.journal.turns(played.head))[1:]
    assert len(turns) == len(lines)
    assert kinds <= {turn.action.kind for turn in turns}
    scramble("9 coins; a deadly fight")
    with Campaign.read(path) as again:
        verdict = verify(again)
    assert (verdict.difference, verdict.turns) == (None, len(lines))
