"""Vows: their leads, their progress, their people and their close."""

import pytest

from solo_gm.campaign.verifying import verify
from solo_gm.commands import views
from solo_gm.commands.replies import answer
from solo_gm.core.errors import Refusal
from solo_gm.engine import step
from solo_gm.engine.adventure import outcomes
from solo_gm.engine.stage import Stage
from solo_gm.engine.vows.model import MOST_OPEN, VowKind
from solo_gm.engine.world import jobs
from solo_gm.parser.readings import AskBack
from solo_gm.scenario.generator.pieces import built_in_pieces
from support.games import SYSTEMS, WELL, Table, campaign, in_town
from support.vows import OATHS, PEOPLE, end, follow, miscast, play_vow


def to_the_finale(*lines):
    table = in_town(*lines)
    while table.game.world.vows[0].next_part != "finale":
        follow(table)
    return table


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_kind_has_a_trail_an_opening_and_a_finale(system):
    parts = {f"{kind}{part}" for kind in VowKind for part in ("", "-opening", "-finale")}
    assert set(built_in_pieces(system).vows) == parts


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_simulated_vow_ends_in_three_to_six_adventures_with_nobody_miscast(system):
    played = play_vow(system, "find", seed=1)
    assert played.status in ("kept", "failed") and played.finales and not played.faults
    assert 3 <= played.adventures <= 6


@pytest.mark.parametrize("kind", OATHS)
def test_a_lead_is_on_the_board_and_in_quests_as_soon_as_a_vow_is_sworn(kind):
    table = in_town(f"vow {OATHS[kind]}")
    (vow,), (lead,) = table.now.public()["vows"], table.game.world.leads
    assert (vow["kind"], vow["step"], vow["status"]) == (kind, 0, "open")
    assert f"begin {lead.title}" in table.menu
    assert lead.title in " ".join(line.text for line in views.quests(table.now))


def test_the_sister_and_the_slaver_are_in_the_finale_and_nowhere_before_it():
    table = in_town(*PEOPLE, "vow find Ilse")
    vow = table.game.world.vows[0]
    while vow.next_part != "finale":
        table.play(f"begin {table.game.world.leads[0].title}")
        assert miscast(table.game.script, vow, table.game.adventure.part) == []
        vow = end(table, True).game.world.vows[0]
    script = table.play(f"begin {table.game.world.leads[0].title}").game.script
    things = {each.name for scene in script.scenes.values() for each in scene.things}
    assert {"Ilse", "Captain Rook"} <= things
    assert {vow.reversal, "forewarned"} <= set(table.game.adventure.flags)


def test_a_vow_stays_open_until_the_player_closes_it_and_the_found_are_at_home():
    table = follow(to_the_finale("vow find my sister Ilse"))
    assert table.now.vows()[0]["status"] == "open" and not table.game.world.leads
    assert "Ilse" in [each["name"] for each in table.now.public()["here"]]
    (vow,) = table.play("fulfil vow: we walked home").now.vows()
    assert (vow["status"], vow["step"]) == ("kept", vow["steps"])
    assert table.events("xp_awarded") and table.events("note_written")


def test_a_lost_finale_can_be_tried_once_more_and_is_harder():
    table = follow(to_the_finale("vow find Ilse"), success=False)
    table.play(f"begin {table.game.world.leads[0].title}")
    assert "setback" in table.game.adventure.flags
    assert not end(table, False).game.world.leads
    assert table.play("fail vow").now.vows()[0]["status"] == "failed"
    assert table.game.world.memory_called("Ilse").role == "missing"


def test_what_is_recovered_is_carried_and_what_is_built_can_be_gone_to():
    table = follow(to_the_finale("vow recover my mother's ring"))
    assert "your mother's ring" in views.inventory(table.now)[0].text
    table = follow(to_the_finale("vow open a tavern")).play("travel to the tavern")
    assert table.now.place == "The tavern"


def test_a_vow_moves_in_an_authored_adventure():
    table = Table(WELL).play("vow find Ilse")
    while not table.game.adventure.ending:
        table.play("wait")
    assert table.now.vows()[0]["step"] == 1
    assert "Ilse" in table.told[-1]


def test_giving_up_a_job_does_not_move_a_vow_and_its_lead_comes_back():
    table = Table(WELL).play("vow find Ilse", "abandon the job", "go to town")
    table.play(f"begin {table.game.world.leads[0].title}", "abandon the job", "go to town")
    assert table.now.vows()[0]["step"] == 0 and len(table.game.world.leads) == 1


def test_people_can_be_asked_about_a_vow_and_point_to_its_lead():
    table = Table().play("vow find Ilse", "ask Mrs Pell about Ilse")
    country = built_in_pieces("fable").country(table.game.world.leads[0].country).name
    assert [(e["kind"], e["detail"]) for e in table.events("fact_told")] == [("lead", country)]


def test_a_forsaken_vow_leaves_the_board_and_gains_nothing():
    table = in_town("vow find Ilse", "forsake my vow")
    assert table.now.vows()[0]["status"] == "forsaken" and not table.game.world.leads


def test_a_vow_is_closed_by_the_last_sentence_of_a_line_but_not_of_a_note():
    table = in_town("vow find Ilse", "note It is hopeless. My vow is forsaken.")
    assert table.now.vows()[0]["status"] == "open"
    table.play("It is hopeless. My vow is forsaken.")
    assert [(v.status, v.last_word) for v in table.game.world.vows] == [
        ("forsaken", "It is hopeless.")
    ]


def test_a_vow_whose_finale_is_not_won_is_kept_only_after_a_question_and_gains_nothing():
    table = in_town("vow find Ilse", "vow open a tavern")
    with pytest.raises(AskBack, match="no reward") as asked:
        table.play("fulfil your vow: find Ilse")
    table.now, entry = table.now.after(*asked.value.readings)
    assert "xp_awarded" not in [event["type"] for event in entry.events]
    assert [vow["status"] for vow in table.now.vows()] == ["kept", "open"]


@pytest.mark.parametrize(
    "line",
    ["vow find Ilse", "forget Ilse", "add person Ilse as friend", "visit Ilse", "meet Ilse",
     "visit Rook", "vow against Ilse", "vow find Rudd"],
)  # fmt: skip
def test_nothing_can_undo_a_vow_by_the_back_door(line):
    table = in_town("vow find Ilse, taken by Rook")
    with pytest.raises(Refusal):
        table.play(line.replace("Rudd", table.now.stage.player.name))


def test_only_so_many_vows_are_open_and_each_has_a_lead_of_its_own_on_the_board():
    table = in_town(*(f"vow find Al{'a' * n}" for n in range(MOST_OPEN)))
    assert sum(label.startswith("begin") for label in table.menu) == MOST_OPEN
    with pytest.raises(Refusal, match="fulfil"):
        table.play("vow find Bo")


def test_a_renamed_subject_is_renamed_on_the_board():
    table = in_town("vow find my sister", "rename your sister to Ilse")
    assert "Ilse" in table.game.world.leads[0].blurb


@pytest.mark.parametrize("role", ["missing", "enemy", "rival", "dead", ""])
def test_only_a_friend_turns_up_in_person_in_the_next_job(role):
    table = Table(WELL).play("abandon the job", "go to town")
    table.play(f"add person Ilse (she){f' as {role}' if role else ''}")
    script = jobs.take(table.now.stage, table.game.world.jobs[0])
    assert "Ilse" not in [each.name for scene in script.scenes.values() for each in scene.people]
    assert ("Ilse" in script.model_dump_json()) == (role != "dead")


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_new_hero_is_asked_what_they_want_with_a_default(system):
    table = Table(system=system, quick=False)
    while "want" not in table.now.question.prompt:
        table.play("")
    asked = table.now
    assert len(table.play("").now.vows()) == 1 and table.game.phase != "creation"
    table.now = asked
    assert table.play("I want to find my cousin Al").now.vows()[0]["text"] == "find my cousin Al"
    table.now = asked
    assert table.play("pass").now.vows() == [] and step.question(table.game, asked.content).offers


def test_a_vow_survives_undo_restart_and_verify(tmp_path):
    with campaign(tmp_path / "c.sqlite", scenario="open-table") as game:
        for line in ("vow find Ilse", "undo", "vow find {Al} <subject>", "listen to rumours"):
            assert answer(game, line).ok
        assert answer(game, f"begin {game.now.game.world.leads[0].title}").ok
        assert game.position(game.head).vows() == game.now.vows()
        assert verify(game).difference is None


def test_a_lead_stays_marked_when_the_menu_comes_again(tmp_path):
    with campaign(tmp_path / "c.sqlite", scenario="open-table") as played:
        answer(played, "vow find Ysolde")
        again = [line.text for line in answer(played, "listen to rumours").lines]
        title = played.now.game.world.leads[0].title
    assert any(text.endswith(f"{title}\tFor your vow.") for text in again)


@pytest.mark.parametrize("others", [(), ("vow recover my anvil",)])
def test_words_that_name_no_vow_are_the_closing_line(others):
    table = follow(to_the_finale("vow find my sister Ilse")).play(*others)
    table.play("fulfil vow We had eels, and nobody spoke.")
    assert table.events("note_written")[0]["note"] == "We had eels, and nobody spoke."
    assert table.events("vow_closed")[0]["vow"] == "find my sister Ilse"


@pytest.mark.parametrize(("oath", "known"), [("my anvil from Jarl Osk", True), ("my anvil", False)])
def test_an_opening_allows_that_the_oath_has_named_the_adversary(oath, known):
    table = in_town(f"vow recover {oath}")
    table.play(f"begin {table.game.world.leads[0].title}")
    assert any("You have said from the first" in each for each in table.told) == known


@pytest.mark.parametrize("success", [True, False])
def test_what_is_recovered_is_kept_by_its_own_name_unless_the_finale_is_lost(success):
    table = to_the_finale("vow recover my silver thimble")
    table.play(f"begin {table.game.world.leads[0].title}")
    stage = Stage(table.game, table.now.content)
    table.game.adventure.items.append("prize")
    if not success:
        outcomes.apply(stage, stage.scenario.defeat.model_copy(update={"end": None}))
    end(table, success)
    assert ("your silver thimble" in [each.name for each in table.game.things]) == success
