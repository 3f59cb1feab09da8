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
    assert tables[0].now.question.menu[0].hint == tables[1].now.question.menu[0].hint
    rolls = [table.play("frighten it off").events("mettle_tested") for table in tables]
    assert rolls[0] == rolls[1] != []


def test_no_passage_is_told_twice():
    table = Table(WELL).play("go down")
    assert "It does not look like getting out." in table.told
    assert table.play("go up", "go down").told == []
