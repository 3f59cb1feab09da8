"""An answer names what was asked about, and says something definite."""

import pytest

from solo_gm.core.entities import Entity, EntityKind
from solo_gm.engine.people import company, knowledge, subjects
from solo_gm.engine.people.model import Matter
from solo_gm.engine.people.persona import persona_of
from solo_gm.parser.speech.listeners import intents
from solo_gm.parser.syntax.sentences import sentences
from support.games import Table, in_town
from support.vows import follow
from support.yard import YARD

PEOPLE = """
[[scenes.lane.people]]
name = "Orla"
look = "Tall."
greeting = '''"It has been a bad year. The miller took my only ladder. Nobody writes."'''

[[scenes.lane.people.topics]]
do = "coax the rest from her"
test = "charm"
success = { text = "The beadle drinks." }
failure = { text = "She will not." }

[scenes.yard]
"""


def lane():
    text = YARD.replace("[scenes.yard]\n", PEOPLE).replace("SYSTEM", "fable")
    return Table(text.replace("TEST", "disengage")).play("talk to Orla")


def kinds(table):
    return [each["kind"] for each in table.events("fact_told")]


def on_a_middle_job():
    table = in_town("vow find my sister Ilse")
    follow(table)
    lead = table.game.world.leads[0]
    villain = table.game.world.people[lead.cast["villain"]].name
    return table.play(f"begin {lead.title}"), villain


def test_on_a_vows_job_people_name_its_lead_and_the_next_step():
    table, villain = on_a_middle_job()
    patron = company.patron(table.now.stage)
    first, step = table.play(f"{patron}, has my sister been this way?").events("fact_told")
    assert (first["kind"], first["about"], first["other"]) == ("informant", "Ilse", villain)
    assert step["kind"] == "next_step" and step["detail"]


def test_the_lead_holds_out_and_the_adversary_taunts():
    table, villain = on_a_middle_job()
    stage, vow = table.now.stage, table.game.world.vows[0]
    ilse = next(each for each in subjects.known(stage) if each.name == "Ilse")
    for id_, name, kind in (("person:x", villain, "holds_out"), (vow.adversary, "Rook", "taunt")):
        who = Entity(id_, name, EntityKind.PERSON)
        asked = knowledge.Asked(stage, who, persona_of(stage, who), ilse, frank=False)
        assert knowledge.recall(asked, Matter.WAY)[0].kind == kind


def test_only_the_sentence_that_bears_on_a_question_is_said_again():
    table = lane().play("ask Orla about the miller")
    assert [each["text"] for each in table.events("told")] == ['"The miller took my only ladder."']


def test_somebody_does_not_deny_a_name_that_could_be_coaxed_from_them():
    assert kinds(lane().play("ask Orla about the beadle")) == ["coy"]


@pytest.mark.parametrize(
    ("line", "about"),
    [
        ("Orla, I am after a pedlar called Crispin. Have you met him?", "Crispin"),
        ("Orla, have you seen a piebald goat come by?", "a piebald goat"),
    ],
)
def test_not_knowing_names_what_was_asked_about(line, about):
    (answered,) = lane().play(line).events("answered")
    assert (answered["reply"], answered["about"]) == ("unknown", about)


@pytest.mark.parametrize(
    "line", ["Orla, who owes you an apology?", "Orla, how did you get so very muddy today?"]
)
def test_a_question_does_not_get_the_reply_to_a_remark(line):
    assert lane().play(line).events("answered")[0]["reply"] in ("unknown", "personal")


def test_to_lend_a_hand_is_no_loan():
    heard = [name for name, _ in intents(sentences("lend a stranger a hand"))]
    assert heard[0] == Matter.ADVICE and "borrow" not in heard
