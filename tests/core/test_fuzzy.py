from solo_gm.core.fuzzy import did_you_mean, similar_names


def test_the_nearest_name_is_suggested_whatever_its_case():
    assert did_you_mean("GOBLN", ["troll", "Goblin", "hobgoblin"]) == 'Did you mean "Goblin"?'


def test_with_nothing_near_the_names_are_listed():
    assert did_you_mean("zzz", ["well", "green"]) == "Use one of: green, well."
    assert did_you_mean("zzz", map(str, range(100, 200))).endswith("138, 139 and so on.")
    assert did_you_mean("zzz", []) == "There are none."


def test_a_part_of_a_long_name_counts_only_when_asked_for():
    known = ["ironlands-settlement-trouble", "weather"]
    assert similar_names("troubel", known, 75) == []
    assert similar_names("troubel", known, 75, partial=True) == known[:1]
