"""Companions talk, take sides, have troubles, and come and go."""

from dataclasses import replace
from itertools import pairwise

import pytest

from solo_gm.campaign.position import Position
from solo_gm.core.actions import ActionKind
from solo_gm.core.entities import person_id
from solo_gm.core.errors import Refusal
from solo_gm.core.streams import Streams
from solo_gm.engine.adventure import fights, flow
from solo_gm.engine.companions import remarks, roster, stories
from solo_gm.engine.stage import Stage
from solo_gm.narration.wording import built_in_wording
from solo_gm.rulebooks.fable.heroes.creation import TRADES
from solo_gm.rulebooks.fable.town import market
from solo_gm.rulebooks.terms import Encounter, Opponent
from solo_gm.scenario.tags import NATURES, Manner, Tag
from solo_gm.simulation.players import careful
from support.games import SYSTEMS, Table


def party(system="querulents", seed=1, **options):
    return Table(system=system, seed=seed, heroes=3, **options)


def change(table, how):
    stage = Stage(table.game, table.now.content)
    how(stage)
    table.now = Position(table.now.content, table.game, table.now.decks)
    return stage.turn.events


def names(table):
    return [hero.name for hero in table.game.party.heroes]


def feel(table, name, attitude):
    people = table.game.world.people
    people[person_id(name)] = replace(people[person_id(name)], attitude=attitude)
    change(table, lambda stage: None)


def attitudes(table):
    return {e["name"]: e["attitude"] for e in table.now.public()["here"] if e["kind"] == "person"}


def occasions(table):
    return [(each["occasion"], each["about"]) for each in table.events("companion_spoke")]


def pick(table, offer):
    table.now, table.entry = table.now.after(offer)


def finish(table, success):
    """Ends the job, and goes to town. Returns what was told at its end."""
    endings = table.now.stage.scenario.endings
    key = next(key for key, each in endings.items() if each.success is success)
    events = change(table, lambda stage: flow.conclude(stage, key))
    while table.now.question.topic != "town":
        pick(table, table.now.question.menu[0])
    return events


def fight(table, *foes):
    def begin(stage):
        fights.start_unwritten(stage, foes[0])
        stage.rules.fights.start(stage.game.party, Encounter(foes, surprised=True), stage.turn)

    table.game.adventure.talking = None
    change(table, begin)


def a_bid_fight():
    table = party()
    stats = {"level": 1, "role": "soldier", "rank": "regular", "powers": ["Sneaky"]}
    fight(table, *(Opponent(n, stats=stats | {"name": f"the {n}"}) for n in ("stoker", "cook")))
    return table


def a_fight_with_a_hireling():
    table = Table(system="fable", seed=1)
    change(table, lambda stage: market._hire(stage.game.party, stage.turn))
    stats = {"skill": 4, "weapon": "a ladle"}
    fight(
        table,
        Opponent("leader", stats=stats | {"name": "the stoker", "stamina": 20}),
        Opponent("leader", stats=stats | {"name": "the cook", "stamina": 9}),
    )
    return table


def test_a_companion_tells_their_past_to_a_question_that_has_its_words():
    table = party()
    name, past = names(table)[1], "a foundling raised by wolves, and later by accountants"
    table.game.party.heroes[1].concept = past
    change(table, lambda stage: None)
    table.play(f"{name}, were the wolves kind to you?")
    assert "until I was nine" in table.events("told")[0]["text"]


def test_a_companion_tells_their_own_past_and_trouble():
    table = party()  # Lark is the sworn avenger of a mentor who is fine
    assert "struck down before my eyes" in table.play("Lark, who are you?").told[0]
    assert "let off my oath" in table.play("Lark, what do you want?").told[0]
    assert table.play("talk to Lark").events("answered")[0]["who"] == "Lark"


def test_every_background_has_a_story():
    tables = party().now.stage.turn.tables
    told = stories.stories("querulents")
    assert {*told} == {*tables["querulents-concepts"]}
    assert all(each.trouble for each in told.values())
    assert {*stories.stories("fable")} == {*TRADES, *tables["fable-hirelings"]}
    tastes = stories.tastes()
    assert {*tastes.natures} == {*NATURES}
    assert {d for each in tastes.natures.values() for d in each.likes + each.dislikes} <= {
        *tastes.deeds
    }


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_manner_and_nature_has_its_own_remarks(system):
    written = [each.when for each in built_in_wording(system)["companion_spoke"] if each.story]
    assert all({"occasion": "arrives", "manner": each} in written for each in Manner)
    for occasion in ("approves", "disapproves"):
        assert all({"occasion": occasion, "nature": each} in written for each in NATURES)


@pytest.mark.parametrize(("lost", "condition"), [(0, "well"), (1, "hurt"), (12, "bad")])
def test_how_they_are_agrees_with_their_wounds(lost, condition):
    table = party("fable")
    table.game.party.heroes[1].stamina.current -= lost
    assert occasions(table.play(f"{names(table)[1]}, how are you?")) == [("condition", condition)]


def test_how_they_are_agrees_with_their_abilities():
    table = party()
    lark = table.game.party.heroes[1]
    lark.used = dict(lark.abilities)
    assert occasions(table.play("Lark, how are you?")) == [("condition", "spent")]


def test_talk_in_a_fight_costs_nothing_and_the_fallen_do_not_answer():
    table = a_bid_fight()
    before = table.game
    assert occasions(table.play("Lark, are you all right?")) == [("condition", "well")]
    assert (table.game.party, table.game.streams) == (before.party, before.streams)
    table.game.party.fight["hero-1"].standing = False
    assert occasions(table.play("Lark, who are you?")) == [("condition", "down")]


@pytest.mark.parametrize("foe", ["stoker", "cook"])
@pytest.mark.parametrize("line", ["Lark, attack the {}", "order Lark attack {}"])
def test_an_order_makes_that_foe_the_target(line, foe):
    table = a_bid_fight().play(line.format(foe), "attack cook 0")
    bids = {each["id"]: each for each in table.events("bids_revealed")[0]["heroes"]}
    assert bids["hero-1"]["targets"] == [f"the {foe}"]


def test_an_order_to_attack_nobody_in_particular_is_to_press():
    assert a_bid_fight().read("Lark, attack!") == "order Lark press"


@pytest.mark.parametrize("foe", ["stoker", "cook"])
def test_a_man_at_arms_attacks_whom_he_is_told(foe):
    table = a_fight_with_a_hireling()
    man = names(table)[1]
    table.play(f"{man}, attack the {foe}", "wait")
    blows = [each for each in table.events("hero_attacked") if each["hero"] == man]
    assert [each["foe"] for each in blows] == [f"the {foe}"]


@pytest.mark.parametrize("system", SYSTEMS)
def test_remarks_are_rare_never_in_a_fight_and_draw_no_dice(system, monkeypatch):
    def play():
        table, whim, said = party(system, seed=4), Streams(4), []
        for turn in range(90):
            pick(table, careful(table.now.stage, table.now.question, whim))
            spoken = table.events("companion_spoke")
            said += [(turn, e) for e in spoken if e["occasion"] in ("arrives", "opinion")]
            said += [(turn, e) for e in spoken if e["occasion"].endswith("approves")]
        return table.game.streams, said

    streams, said = play()
    turns = [turn for turn, _ in said]
    assert turns and all(b - a >= 6 for a, b in pairwise(turns))
    assert not any(each["fighting"] for _, each in said)
    monkeypatch.setattr(remarks, "QUIET", 1000)
    assert play() == (streams, [])


def test_a_dutiful_companion_cools_slowly_at_lies_and_at_once_at_theft(monkeypatch):
    table = Table(system="querulents", seed=1, heroes=2)
    persona = roster.companions(table.now.stage)[0].persona
    monkeypatch.setattr(roster, "persona_of", lambda *_: replace(persona, nature=Tag.DUTIFUL))

    def after(deed, quiet):
        def do(stage):
            stage.game.world.quiet, stage.approaches_taken = quiet, [deed]
            remarks.react(stage, ActionKind.DEED)

        change(table, do)
        return attitudes(table)[names(table)[1]]

    assert [after("lie", 5), after("lie", 0), after("lie", 5), after("rob", 0)] == [0, 0, -1, -2]


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_devoted_companion_gives_an_edge_once_in_a_job(system):
    table = party(system)
    name = names(table)[1]
    feel(table, name, 2)
    assert table.play(f"greet {name}").events("edge_earned")
    assert table.now.content.rules.plans.has_edge(table.game.party)
    assert not table.play(f"greet {name}").events("edge_earned")


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("mended", [False, True])
def test_a_companion_who_has_had_enough_warns_and_then_leaves(system, mended):
    table = party(system)
    you, cross, other = names(table)
    feel(table, cross, -1)
    assert ("warns", "") in occasions(table.play(f"insult {cross}"))
    if mended:
        feel(table, cross, -1)
    finish(table, False)
    assert names(table) == ([you, cross, other] if mended else [you, other])


@pytest.mark.parametrize("system", SYSTEMS)
def test_dismissing_and_recruiting_leave_each_attitude_with_its_person(system):
    table = party(system)
    you, first, second = names(table)
    with pytest.raises(Refusal, match="in town"):
        table.play(f"dismiss {first}")
    finish(table, False)
    with pytest.raises(Refusal, match="dismiss NAME"):
        table.play("recruit")
    feel(table, first, -1)
    feel(table, second, 1)
    table.play(f"dismiss {first}", "recruit")
    offered = [each.removeprefix("recruit ") for each in table.menu if each != "pass"]
    assert len({*offered} - {you, first, second}) == 3
    table.play("2")
    assert names(table) == [you, second, offered[1]]
    assert (attitudes(table)[second], attitudes(table)[offered[1]]) == (1, 0)


@pytest.mark.parametrize("system", SYSTEMS)
def test_companions_can_be_redrawn_at_the_start_with_no_question_about_them(system):
    table = party(system, quick=False)
    for _ in range(6):
        table.play("")
    you, first, second = names(table)
    assert any(f"redraw {first}" in each["text"] for each in table.events("tip_given"))
    table.play(f"redraw {first}")
    assert names(table)[:2] == [you, second] and names(table)[2] != first


@pytest.mark.parametrize("system", SYSTEMS)
def test_pronouns_are_set_shown_and_used(system):
    table = party(system)
    name = names(table)[1]
    table.play("set pronoun he", f"set {name} pronoun they", f"talk to {name}")
    assert [each["pronoun"] for each in table.now.public()["heroes"][:2]] == ["he", "they"]
    assert "about their past" in table.entry.lines[0].text
    sheet = table.now.content.rules.display.hero_sheets(table.game.party)[0]
    assert ["Pronoun", "he/him"] in sheet.rows
    with pytest.raises(Refusal, match="he, she or they"):
        table.play("set pronoun purple")


def troubles(table):
    return [job for job in table.game.world.jobs if job.companion]


def take_the_trouble(table):
    plot = troubles(table)[0].plot
    pick(table, next(each for each in table.now.question.menu if each.action.option == plot))


def test_a_trouble_is_posted_after_two_jobs_and_until_it_is_settled():
    table = Table(system="querulents", seed=1, heroes=2)
    finish(table, False)
    assert not troubles(table)
    pick(table, next(each for each in table.now.question.menu if each.verb == "begin"))
    finish(table, False)
    villain = troubles(table)[0].cast["villain"]
    take_the_trouble(table)
    finish(table, False)
    assert troubles(table)[0].cast["villain"] == villain
    take_the_trouble(table)
    finish(table, True)
    assert not troubles(table)
    assert attitudes(table)[names(table)[1]] == 2


@pytest.mark.parametrize("concept", stories.stories("querulents"))
def test_every_trouble_makes_a_job_that_opens_and_closes_with_its_own_lines(concept):
    table = Table(system="querulents", seed=2, heroes=2)
    hero = table.game.party.heroes[1]
    hero.concept, hero.pronoun = concept, "they"
    feel(table, hero.name, 1)
    finish(table, False)
    take_the_trouble(table)
    assert any(hero.name in text for text in table.told)
    told = [getattr(each, "text", "") for each in finish(table, True)]
    assert any(hero.name in text for text in told)
    assert table.game.world.companions[person_id(hero.name)].trouble == "settled"
    assert hero.name in table.play(f"{hero.name}, who are you?").told[0]


def test_a_trouble_leaves_the_board_with_its_companion():
    table = party()
    feel(table, "Lark", 1)
    finish(table, False)
    assert troubles(table) and not troubles(table.play("dismiss Lark"))
