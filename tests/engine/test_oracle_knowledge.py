"""The oracle never contradicts the game. The questions are model-written and model-labelled."""

from functools import cache

import pytest

from solo_gm.commands.replies import answer
from support.games import Table, after, campaign

SALT_STAIR = {"scenario": "the-salt-stair"}
TO_THE_TOLL = ("accept the job", "go along the causeway")
PLACES = {
    "quay": (SALT_STAIR, ()),
    "hired": (SALT_STAIR, ("accept the job",)),
    "toll": (SALT_STAIR, TO_THE_TOLL),
    "fight": (SALT_STAIR, (*TO_THE_TOLL, "attack the gnoll", "set gnoll stamina 1")),
    "late": (SALT_STAIR, ("accept the job", "set clock 9")),
    "town": (SALT_STAIR, ("abandon the job", "go to Nether Scrape")),
    "button": ({"system": "querulents"}, ()),
    "trivet": ({"system": "querulents", "scenario": "the-dragons-heir"}, ()),
    "ilse": (SALT_STAIR, ("add thread Find my sister Ilse", "add person Captain Rook, a slaver")),
}


@cache
def at(place):
    options, lines = PLACES[place]
    return Table(**options).play(*lines).now


def ask(place, question):
    return after(at(place), f"oracle {question}")[1].events[0]


def rows(text):
    return [tuple(cell.strip() for cell in row.split("|")) for row in text.strip().splitlines()]


KNOWN = """
quay   | does Mrs Pell have a husband?   | yes | shown
quay   | is the tide out?                | yes | shown
toll   | is the tide out?                | yes | shown
quay   | is the tide in?                 | no  | shown
quay   | is the tide in or out?          | out | shown
button | are the cobbles cold?           | no  | shown
button | is Lark a bard?                 | yes | shown
quay   | do I owe money?                 | yes | score
quay   | am I not in debt?               | no  | score
quay   | do I have any money?            | no  | score
hired  | have I got three coins?         | yes | score
hired  | do I have more than 3 coins?    | no  | score
quay   | how many Provisions do I have?  |     | score
button | has Lark got any Cantrips left? | yes | score
hired  | do I have the letter?           | yes | carried
quay   | do I have the letter?           | no  | lacking
quay   | Do we have a rope?              | no  | lacking
quay   | am I armed?                     | yes | carried
trivet | do I have the will?             | yes | carried
quay   | is my bow broken?               | no  | unchanged
quay   | am I hurt?                      | no  | unhurt
fight  | is the gnoll wounded?           | yes | hurt
fight  | are we in a fight?              | yes | battle
fight  | is the gnoll friendly?          | no  | fighting
quay   | Is Gannet here?                 | yes | here
quay   | isn't Gannet here?              | yes | here
quay   | are there spoons here           | yes | here
toll   | is Gannet here?                 | no  | last seen
quay   | am I alone?                     | no  | here
quay   | is Mrs Pell dead?               | no  | alive
quay   | is she alive                    | yes | alive
quay   | are we in Brack?                | yes | place
quay   | is there time left?             |     | clock
late   | is the tide out?                |     | clock
town   | is there a chandler in town?    | yes | here
ilse   | is Captain Rook a slaver?       | yes | shown
ilse   | Is Ilse still alive?            | yes | alive
"""


@pytest.mark.parametrize(("place", "question", "said", "basis"), rows(KNOWN))
def test_it_agrees_with_the_game_whatever_the_odds(place, question, said, basis):
    for odds in ("sure", "remote"):
        event = ask(place, f"{odds} {question}")
        assert (event["type"], event["answer"], event["basis"]) == ("oracle_knew", said, basis)


# Each shares words with what was shown, or is about it, but does not follow from it.
UNSURE = """
quay   | is Mrs Pell the Collector of Salt? | My husband is Collector
quay   | does Mrs Pell have a wife?         | My husband is Collector
quay   | is there a creditor here?          | spotted a creditor
quay   | do I owe Gannet money?             |
quay   | is it night?                       | One afternoon
quay   | are the boats afloat?              | The boats lie about
quay   | is Mr Pell here?                   |
quay   | will I win?                        |
toll   | is the gnoll armed?                |
toll   | is there another way past?         |
toll   | does anyone block our path?        |
town   | did I fail the job?                |
quay   | what does Gannet want?             |
button | is the Mayor cheering?             | not cheering
button | is Lark a warden?                  |
button | do I have a scar?                  | a scar that changes sides
button | do I have a sword?                 |
button | are we indoors?                    |
button | has anything gone missing?         |
trivet | is Sallow a lawyer?                | solicitor
"""


@pytest.mark.parametrize(("place", "question", "quoted"), rows(UNSURE))
def test_where_it_cannot_tell_it_neither_answers_nor_rolls(place, question, quoted):
    now, entry = after(at(place), f"oracle {question}")
    [event] = entry.events
    assert (event["type"], event["answer"]) == ("oracle_knew", "")
    assert quoted in event["subject"] and now.game == at(place).game
    assert any("cannot tell" in line.text for line in entry.lines)


@pytest.mark.parametrize(
    "question",
    [
        "Is Mrs Pell lying?",
        "Is Gannet lying?",
        "can I trust her",
        "is there a secret door here?",
        "Is there a bonded store?",
        "does Marl like cheese?",
        "is there a gnoll on the causeway?",
        "is there a gnoll or a troll on the causeway?",
    ],
)
def test_it_gives_away_nothing_that_has_not_been_shown(question):
    event = ask("hired", question)
    assert (event["basis"], event["answer"], event["subject"]) == ("veiled", "", "")


@pytest.mark.parametrize(
    ("place", "question"),
    [
        ("quay", "Does Gannet have a brother?"),
        ("quay", "do I have a sister?"),
        ("quay", "is Gannet rich?"),
        ("quay", "is the door locked?"),
        ("quay", "is there a temple in Brack?"),
        ("quay", "does a stranger approach?"),
        ("button", "will it snow this winter?"),
        ("ilse", "is Captain Rook hiding Ilse?"),
        ("ilse", "can I trust Ilse?"),
    ],
)
def test_what_the_game_leaves_open_is_rolled(place, question):
    assert ask(place, question)["type"] == "oracle_answered"


@pytest.mark.parametrize("question", ["Where is Ilse?", "Where is Captain Rook?"])
def test_the_players_own_people_are_no_secret(question):
    assert ask("ilse", question)["type"] == "oracle_hinted"


def test_a_thing_is_as_the_heroes_have_left_it():
    table = Table(**SALT_STAIR).play("accept the job", "leave Mrs Pell", "take the spoons")
    assert table.play("ask do I have the spoons?").entry.events[0]["answer"] == "yes"
    table.play("drop the spoons", "go along the causeway", "ask are the spoons here?")
    [event] = table.entry.events
    assert (event["answer"], event["subject"]) == ("no", "the spoons, at Brack Quay")


def test_a_look_counts_once_it_has_been_taken_and_so_does_the_gms_own_narration(tmp_path):
    def asked(question):
        return answer(game, f"ask {question}").events[0]

    with campaign(tmp_path / "c.sqlite", **SALT_STAIR) as game:
        assert asked("are the spoons tin?")["basis"] == "look"
        answer(game, "look at the spoons")
        assert "tin ones" in asked("are the spoons tin?")["subject"]
        answer(game, "abandon the job")
        lines = answer(game, "go to Nether Scrape").lines
        told = [line.text for line in lines if line.kind.name == "STORY"][-1]
        longest = sorted(told.split(".")[0].replace(",", "").split(), key=len)[-2:]
        assert asked(f"is there {' '.join(longest)}?")["type"] == "oracle_knew"
