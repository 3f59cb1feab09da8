from support.games import WELL, Table

ROAD = WELL.replace(
    "[clock]",
    """meanwhile = [{ text = "A bell." }]
beats = [
    { mood = "lull", text = "Rest." },
    { mood = "complication", text = "Trouble." },
    { mood = "interruption", text = "A pedlar." },
]
[clock]
pace = 20""",
).replace('setting = "town"', 'setting = "town"\nwayside = true')


def arrival_at(tension):
    table = Table(ROAD).play("go down")
    table.game.adventure.tension = tension
    return table.play("go up")


def test_the_plots_own_happening_comes_first_and_only_one_on_each_arrival():
    assert Table(ROAD).told[0] == "A bell."


def test_the_hard_pressed_get_a_lull_and_the_comfortable_get_trouble():
    told = [arrival_at(tension).told for tension in (4, -3, 0, 2)]
    assert told == [["Rest."], ["Trouble."], ["A pedlar."], []]


def test_failure_raises_tension_and_success_lowers_it():
    for dice, tension in (("1 1", 2), ("6 6", -1)):
        table = Table(ROAD).play("set dice manual", "go down", "frighten it off", dice)
        table.play("set dice auto")
        assert table.game.adventure.tension == tension


def test_tension_never_touches_the_odds_or_the_dice():
    tables = [arrival_at(tension).play("go down") for tension in (9, -9)]
    assert tables[0].now.question.menu[0].odds == tables[1].now.question.menu[0].odds
    rolls = [table.play("frighten it off").events("mettle_tested") for table in tables]
    assert rolls[0] == rolls[1] != []


def test_a_fight_on_the_way_is_over_before_the_place_is_described():
    ambush = ROAD.replace('{ text = "A bell." }', '{ text = "Boo.", fight = "imp" }')
    table = Table(ambush + '[fights.imp]\nfoes = [{ kind = "gobling" }]\n')
    assert (table.told[0], table.events("scene_entered")) == ("Boo.", [])
    while table.game.adventure.battle:
        table.play(table.menu[0])
    kinds = [event["type"] for event in table.entry.events]
    assert kinds.index("fight_ended") < kinds.index("scene_entered")
    assert table.events("scene_entered")[0]["first"]


def test_a_third_visit_gives_bearings():
    table = Table(WELL).play("go down", "go up", "go down", "go up")
    [story] = [line.text for line in table.entry.lines if line.kind == "story"]
    assert "the Green" in story
    assert "the Bottom of the Well" in story


def test_no_passage_is_told_twice():
    table = Table(WELL).play("go down")
    assert "It does not look like getting out." in table.told
    assert table.play("go up", "go down").told == []
