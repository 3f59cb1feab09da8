"""Anybody can be asked anything, and dealt with."""

import pytest

from solo_gm.campaign.context import Context
from solo_gm.core.errors import Refusal
from solo_gm.engine.outings import trips
from solo_gm.engine.phases import Phase
from solo_gm.parser.reader import read
from solo_gm.parser.readings import Reading
from support.games import SYSTEMS, Table, content
from support.obstacles import ObstacleAt, standing_at
from support.questioning import questioned
from support.yard import YARD, yard

PEOPLE = """
[[scenes.lane.people]]
name = "Orla"
look = "Tall."
traits = "vain"
want = "my spoons back"
greeting = "Orla nods."
topics = [{ do = "talk about the yard", text = "Uncle Bram kept the dog." }]

[[scenes.lane.people]]
name = "Wat"
look = "Short."
traits = "hungry"
greeting = "Wat waves."
topics = [{ do = "talk about the pond", text = "It is wet." }]

[scenes.yard]
"""


def lane(system="fable", seed=1, pay="5"):
    text = YARD.replace("[scenes.yard]\n", PEOPLE).replace("SYSTEM", system)
    if system == "fable":
        won = 'text = "You are in."'
        text = text.replace(won, f'{won}, gain = {{ coins = "{pay}" }}')
    table = Table(text.replace("TEST", "disengage" if system == "fable" else "guard"), seed=seed)
    return table.play("set coins 4", "set dice manual") if system == "fable" else table


def facts(table):
    return [(each["kind"], each["detail"]) for each in table.events("fact_told")]


def attitude(table, name):
    return next(e["attitude"] for e in table.now.public()["here"] if e["name"] == name)


def win(table):
    return table.play("go to the yard", "outrun the dog", "6 6", "go indoors", "sit down")


@pytest.mark.parametrize(
    ("line", "fact"),
    [
        ("Orla, what do you want?", ("want", "my spoons back")),
        ("ask Orla what it pays", ("pay", "5 coins")),
        ("Orla, what do you need me to do?", ("job", "Get in.")),
        ("Wat, which way do I go?", ("way", "to the yard")),
        ("Wat, is it dangerous?", ("danger", "to the yard")),
        ("Who are you, Wat?", ("self", "the Lane")),
    ],
)
def test_the_everyday_questions_have_answers(line, fact):
    table = lane().play(line)
    assert facts(table)[0] == fact and table.events("answered")[0]["knew"]


def test_somebody_who_does_not_know_says_so_and_who_might():
    table = lane().play("ask Wat about Uncle Bram")
    [answered] = table.events("answered")
    assert (answered["who"], answered["about"], answered["knew"]) == ("Wat", "Uncle Bram", False)
    assert table.events("fact_told")[0]["other"] == "Orla"
    assert "Uncle Bram kept the dog." in table.play("ask Orla about Uncle Bram").told
    assert table.play("ask Orla about Uncle Bram").events("answered")[0]["reply"] == "again"


def test_a_talk_ends_when_the_player_ends_it():
    table = lane().play("talk to Wat", "talk about the pond")
    assert table.game.phase is Phase.TALK and table.menu[-2:] == ["go to the yard", "leave Wat"]
    assert table.play("leave").game.phase is Phase.TRAVEL
    assert table.play("talk to Wat").events("answered")[0]["reply"] == "greeting"


def test_a_friend_tells_the_knack_and_an_enemy_lies_and_is_found_out():
    assert ("knack", "sneak") not in facts(lane().play("Wat, is it dangerous?"))
    friend = lane().play("take the bone", "give Wat the bone", "yes")
    assert attitude(friend, "Wat") == 2  # one for a present, and one for its being food
    assert ("knack", "sneak") in facts(friend.play("Wat, is it dangerous?"))
    enemy = lane().play("Wat, you are an idiot", "Wat, is it dangerous?")
    assert facts(enemy) == [("safe", "to the yard")]
    assert enemy.play("go to the yard").events("lie_found_out")[0]["who"] == "Wat"


def test_a_threat_gets_the_truth_and_costs_their_liking():
    table = lane().play("threaten Wat", "yes", "6 6", "Wat, is it dangerous?")
    assert ("knack", "sneak") in facts(table) and attitude(table, "Wat") == -1


def test_somebody_who_is_cowed_tells_what_they_know_unasked():
    table = lane().play("threaten Wat", "yes", "6 6")
    assert "It is wet." in table.told and ("knack", "sneak") in facts(table)


def test_haggled_pay_comes_with_success_and_there_is_one_try():
    table = lane().play("haggle", "yes", "6 6 6")  # she is vain, so there is Advantage
    with pytest.raises(Refusal, match="once"):
        table.play("haggle")
    assert win(table).game.party.coins == 4 + 2 + 5


def test_haggling_in_town_takes_a_quarter_off_one_purchase():
    table = lane().play("abandon the job", "go to town", "set coins 99")
    table.play("haggle with the chandler", "yes")
    table.play(" ".join("6" * int(table.game.rolling.expression[0])))
    price = table.game.party.prices["map"]
    assert table.play("buy an accurate map").game.party.coins == 99 - (price - price // 4)
    assert not table.now.stage.is_done("haggled")


def test_a_recruit_comes_along_helps_and_goes_home_a_friend():
    table = lane().play("recruit Wat", "yes", "6 6", "go to the yard", "plan climb with Wat")
    assert "Wat" in table.now.question.menu[0].odds
    table.play("outrun the dog", "6 6", "go indoors", "sit down")
    assert [table.game.world.name_of(each) for each in table.game.world.of_kind("friend")] == [
        "Wat"
    ]
    with pytest.raises(Refusal, match="business"):
        lane().play("recruit Orla")


@pytest.mark.parametrize(("keeps", "kind"), [(True, "friend"), (False, "grudge")])
def test_a_promise_falls_due(keeps, kind):
    table = win(lane().play("I promise Wat a hot dinner", "yes")).play("go to town")
    if keeps:
        assert table.play("keep your promise to Wat").game.party.coins == 4 + 5 - 2
    table.play(next(each for each in table.menu if each.startswith("begin")))
    assert [each.kind for each in table.game.world.memories if each.person == "person:wat"] == [
        kind
    ]
    assert not table.game.world.promises


def test_a_favour_is_owed_only_by_a_friend_and_is_spent():
    with pytest.raises(Refusal, match="owes you nothing"):
        lane().play("call in a favour from Wat")
    table = lane().play("give Wat a coin", "yes", "call in a favour from Wat", "yes")
    assert table.game.party.lead.edge and attitude(table, "Wat") == 0


def test_some_lies_are_found_out():
    found = set()
    for seed in range(12):
        table = win(lane(seed=seed).play("plan lie Wat", "yes", "6 6"))
        found.add(bool(table.events("lie_found_out")))
        assert bool(table.game.world.of_kind("grudge")) == bool(table.events("lie_found_out"))
    assert found == {True, False}


def test_a_robbery_takes_time_and_a_failed_one_is_remembered():
    table = lane().play("pickpocket Wat", "yes", "6 6")
    assert len(table.game.things) == 1 and table.game.adventure.clock == 1
    table = lane().play("rob Wat", "yes", "1 1")
    assert attitude(table, "Wat") == -2 and table.game.world.of_kind("grudge")


def test_attacking_the_patron_costs_the_pay_and_leaves_no_dead_end():
    table = lane().play("set dice auto", "set skill 12", "attack Orla", "yes")
    while table.game.adventure.battle:
        table.play("attack Orla")
    assert "Uncle Bram kept the dog." in table.play("talk to Orla", "talk about the yard").told
    assert win(table.play("set dice manual")).game.party.coins == 4


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_fight_can_be_picked_under_either_rulebook(system):
    table = lane(system).play("punch Wat", "yes")
    assert table.game.phase is Phase.FIGHT or table.game.rolling


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_townsfolk_answer_too(system):
    table = yard(system).play("abandon the job", "go to town", "ask the innkeeper for news")
    assert table.events("answered")[0]["knew"] and facts(table)[0][0] in ("work", "news")


@pytest.mark.parametrize("system", SYSTEMS)
def test_everybody_answers_about_every_name_and_gives_nothing_away(system):
    answers = list(questioned(content(system, scenario="mystery"), seed=1))
    assert len(answers) > 50 and [fault for _, faults in answers for fault in faults] == []


@pytest.mark.parametrize(
    ("pay", "quoted"),
    [
        ("d6+3+0", "between 4 and 9 coins"),
        ("d6-3", "between 0 and 3 coins"),
        ("9d100", "between 9 and 900 coins"),
    ],
)
def test_a_patron_quotes_coins_and_not_dice(pay, quoted):
    assert facts(lane(pay=pay).play("ask Orla what it pays")) == [("pay", quoted)]


def test_a_companion_has_a_view_on_how_to_get_somebody_talking():
    table = Table(system="querulents", scenario="mystery-the-hexed-hero", seed=11)
    table.play("abandon the job", "go to town")
    table.now, _ = table.now.after(Reading(trips.to("desert", "sand-count"), "travel"))
    table.play(f"{table.game.party.heroes[1].name}, what do you think?")
    ways = ("take over the tweezers", "announce the true total", "call out random numbers")
    assert not facts(table) and any(way in str(table.events("companion_spoke")) for way in ways)


def test_a_villain_in_the_way_answers_and_promises_no_advantage_where_there_is_none():
    at = ObstacleAt("fable", "heist-the-late-saint", "door", 0)
    table = Table(system="fable")
    table.now = standing_at(at)
    villain = table.now.stage.obstacle
    table.play(f"{villain.name}, what do you want?")
    assert villain.hard and [each["who"] for each in table.events("answered")] == [villain.name]
    assert [(each["kind"], each["other"]) for each in table.events("fact_told")] == [("want", "")]


@pytest.mark.parametrize(
    ("line", "command"),
    [
        ("Orla, why is everybody so quiet about that yard?", "talk about the yard"),
        ("Orla, do you keep a cat?", "ask Orla something personal"),
        ("I'm sorry I frightened you, Orla.", "apologise to Orla"),
        ("I didn't mean to scare you.", "apologise to Orla"),
        ("Orla, it has been a long week.", "tell Orla something"),
        ("Thank you kindly, Orla. We must be off.", "leave Orla"),
        ("Wat, why don't you come with us?", "recruit Wat"),
        ("I'd like a word with Wat.", "talk to Wat"),
    ],
)
def test_what_is_said_in_a_talk_is_taken_as_meant(line, command):
    assert lane().play("talk to Orla").read(line) == command


def test_a_goodbye_with_thanks_leaves_nothing_to_reopen_the_talk():
    table = lane().play("talk to Orla")
    reading = read("Goodbye, Orla, and thank you.", Context().situation(table.now))
    assert (reading.command, reading.left) == ("leave Orla", "")
    assert table.play("leave Orla", "thank Orla").game.phase is not Phase.TALK


def test_a_things_use_is_told_only_when_it_is_asked():
    table = Table(scenario="open-table").play(
        "scene a barn", "there is a rope", "add person Orla", "meet Orla"
    )
    assert "thing_use" not in dict(facts(table.play("Orla, who made the rope?")))
    assert "thing_use" in dict(facts(table.play("Orla, what is the rope good for?")))


def test_in_an_open_scene_a_question_about_the_world_is_the_oracles():
    table = Table(scenario="open-table").play(
        "scene a barn", "add person Orla", "meet Orla", "greet Orla"
    )
    assert table.read("Is the road safe?") == "ask Is the road safe?"
    assert table.read("Orla, is the road safe?").startswith("ask Orla")


def test_a_description_finds_whom_a_vow_is_about():
    table = Table(scenario="open-table").play("vow to find my sister Ilse", "scene a barn")
    assert "Ilse" in table.play("add person Orla", "meet Orla").read(
        "Orla, have you seen my sister?"
    )


def test_a_vows_enemy_can_be_attacked():
    table = Table(scenario="open-table").play(
        "vow to take revenge on Black Tam", "scene a barn with a locked door in the way"
    )
    table.play("meet Black Tam", "attack Tam", "yes")
    assert table.game.adventure.battle


def replies(table):
    return [(each["who"], each["reply"]) for each in table.events("answered")]


@pytest.mark.parametrize(
    "line",
    [
        "Orla, whose dog was it?",
        '"Good morning, Orla. Who used to keep the dog?"',
        "Orla! What is that yard like?",
        "Orla, can you say a bit more?",
    ],
)
def test_a_question_leads_to_the_topic_that_has_its_words(line):
    assert "Uncle Bram kept the dog." in lane().play(line).told


def test_whoever_is_called_answers_though_the_line_speaks_of_telling_another():
    assert replies(lane().play("Orla, what if I tell Wat a story?"))[0][0] == "Orla"


def test_a_remark_leads_to_the_topic_that_it_names():
    assert "It is wet." in lane().play("talk to Wat", "That pond has seen better days.").told


def test_what_has_been_said_is_not_then_unknown():
    table = lane().play("talk to Orla", "talk about the yard", "Orla, and who was Bram?")
    assert replies(table) == [("Orla", "again")]


def test_a_topic_that_is_not_open_is_not_given_away():
    closed = PEOPLE.replace('text = "It is wet."', 'text = "It is wet.", when = "seen yard"')
    text = YARD.replace("[scenes.yard]\n", closed).replace("SYSTEM", "fable")
    table = Table(text.replace("TEST", "disengage")).play("Wat, how wet is the pond?")
    assert "It is wet." not in table.told


@pytest.mark.parametrize(
    ("line", "tone"),
    [
        ("Don't fret, Wat.", "reassurance"),
        ("Wat, you poor thing.", "sympathy"),
        ("I have fought bigger things than this, Wat.", "boast"),
        ("I'm frightened, Wat.", "feeling"),
        ("Wat, you are quite right.", "agreement"),
        ("Wat, you lied to me.", "accusation"),
    ],
)
def test_a_remark_is_answered_by_its_tone(line, tone):
    assert replies(lane().play("talk to Wat", line)) == [("Wat", tone)]


@pytest.mark.parametrize(
    ("line", "offends"),
    [
        ("Wat, you great soft fool!", True),
        ("Shut up, Wat.", True),
        ("I call Wat a coward", True),
        ("Wat, what would you say to an idiot like me?", False),
        ("Wat, you are no fool.", False),
        ("Wat, have you met the thief?", False),
    ],
)
def test_a_rude_word_offends_only_if_it_is_said_of_them(line, offends):
    assert (attitude(lane().play("talk to Wat", line), "Wat") < 0) is offends


@pytest.mark.parametrize("line", ["Orla, is it too high?", "Orla, can you spare a moment?"])
def test_a_stray_phrase_is_no_haggle_or_loan(line):
    assert replies(lane().play(line))[0][0] == "Orla"


def test_the_town_knows_the_names_on_its_own_board():
    table = lane().play("abandon the job", "go to town")
    job = table.game.world.jobs[0]
    table.play(f"ask Hob about {job.words['country']}")
    assert facts(table)[0][0] == "work"
