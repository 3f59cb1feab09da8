"""Reading vows, roles, scenes and fights in the player's words."""

from functools import cache

import pytest

from solo_gm.core.errors import Refusal
from solo_gm.parser.readings import AskBack
from support.games import Table, move

PEOPLE = (
    "add person Ilse, my sister, taken by Captain Rook",
    "add person Captain Rook, the slaver who took my sister",
)


@cache
def town(*lines):
    return Table(scenario="open-table").play(*lines).now


@pytest.mark.parametrize(
    ("line", "kind", "subject", "adversary"),
    [
        ("vow find Ilse", "find", "Ilse", ""),
        ("vow rescue my brother Tam from Lord Vane", "find", "Tam", "Lord Vane"),
        ("I swear to find my daughter, who was taken by Grim", "find", "your daughter", "Grim"),
        ("vow get back my wife", "find", "your wife", ""),
        ("vow avenge my father on Captain Rook", "avenge", "your father", "Captain Rook"),
        ("vow clear the name of my father", "recover", "the name of your father", ""),
        ("vow recover my golden queen bee", "recover", "your golden queen bee", ""),
        (
            "vow steal back the Wolf Ledger from the crooked clerk Mal Quill",
            "recover",
            "the Wolf Ledger",
            "Mal Quill",
        ),
        ("I vow to kill Grim for my village.", "avenge", "your village", "Grim"),
        ("vow revenge", "avenge", "your old self", ""),
        ("vow find my father's sword", "recover", "your father's sword", ""),
        ("vow take back the farm from the baron", "recover", "the farm", "the baron"),
        ("vow recover my ring from the mines", "recover", "your ring from the mines", ""),
        ("vow open a tavern on the hill", "build", "the tavern on the hill", ""),
        ("vow find out who killed my cat", "learn", "who killed your cat", ""),
        ("vow find the lost city", "learn", "the way to the lost city", ""),
        ("add thread Who burned the mill?", "learn", "who burned the mill", ""),
        ("add thread the missing bell", "learn", "the truth about the missing bell", ""),
        ("vow marry Lady Ann", "win", "the hand of Lady Ann", ""),
        ("vow become a knight", "win", "the right to be a knight", ""),
        ("vow gold as win", "win", "gold", ""),
    ],
)
def test_a_vow_is_read_for_its_kind_subject_and_adversary(line, kind, subject, adversary):
    action = move(town(), line).action
    assert (action.option, action.details.subject, action.details.adversary) == (
        kind,
        subject,
        adversary,
    )


def test_my_sister_is_whoever_was_added_as_that_and_her_captor_is_in_the_way():
    terms = move(town(*PEOPLE), "vow find my sister").action.details
    assert (terms.subject, terms.adversary, terms.pronoun) == ("Ilse", "Captain Rook", "she")


@pytest.mark.parametrize(
    ("line", "kind", "subject", "adversary"),
    [
        ("I swear I will find my brother Tomas and bring him home.", "find", "Tomas", ""),
        ("vow find Ilse and kill Lord Vane", "find", "Ilse", "Lord Vane"),
        ("I vow to avenge my father, whatever it takes", "avenge", "your father", ""),
        ("vow get my ring back from Lord Vane", "recover", "your ring", "Lord Vane"),
        ("vow bring my son home before winter", "find", "your son", ""),
        ("vow recover the sword and the shield", "recover", "the sword and the shield", ""),
        ("vow find Mrs. Pell's husband. He owes me", "find", "Mrs. Pell's husband", ""),
        ("vow free my village from Lord Vane", "recover", "your village", "Lord Vane"),
    ],
)
def test_the_rest_of_an_oath_is_no_part_of_its_subject(line, kind, subject, adversary):
    action = move(town(), line).action
    assert (action.option, action.details.subject) == (kind, subject)
    assert action.details.adversary == adversary


def test_a_vow_of_no_plain_kind_is_asked_about_and_each_reading_can_be_typed():
    with pytest.raises(AskBack) as asked:
        move(town(), "vow see the sea")
    readings = asked.value.readings
    assert [each.label for each in readings] == [
        "find",
        "avenge",
        "recover",
        "build",
        "learn",
        "win",
    ]
    assert [move(town(), each.command).action for each in readings] == [r.action for r in readings]


def test_a_wish_in_town_is_offered_as_a_vow_and_not_sworn():
    with pytest.raises(AskBack) as asked:
        move(town(), "I want to buy a tavern")
    assert [each.command for each in asked.value.readings] == ["vow buy a tavern"]


@pytest.mark.parametrize(
    ("said", "role"),
    [
        ("person Ilse as missing", "missing"),
        ("person Ilse (she) as my rival, a better thief", "rival"),
        ("person Ilse, my sister", "kin"),
        ("person Ilse, my sister, taken by slavers", "missing"),
        ("person Tom, my late father", "dead"),
        ("person Rook, the slaver who took my sister", "enemy"),
        ("person Rook, the man who killed my brother", "enemy"),
        ("person Orla, a ferrywoman who owes me", "friend"),
        ("person Orla, as tall as a door", ""),
        ("person Orla", ""),
        ("place the Oak, my home", "home"),
        ("place Blackspire as lair", "lair"),
    ],
)
def test_a_role_is_given_or_comes_from_the_description(said, role):
    reading = move(town(), f"add {said}")
    assert reading.action.details.role == role
    assert bool(reading.others) == (not role)


@pytest.mark.parametrize(
    "line",
    [
        *("vow", "vow " + "x" * 201, "vow against Rook", "fulfil vow", "add person Al as banana"),
        *("scene", "scene " + "x " * 301, "rename Nobody to Al", "rename", "tick", "travel to Oz"),
    ],
)
def test_a_bad_line_is_refused(line):
    with pytest.raises(Refusal) as refused:
        move(town(), line)
    assert not isinstance(refused.value, AskBack)


@pytest.mark.parametrize(
    ("text", "place", "props", "obstacles"),
    [
        (
            "I reach the harbour at dusk. A guard stands by some barrels and a coil of rope.",
            "the harbour",
            ["the guard", "the barrels", "the coil of rope"],
            {"the guard": "guard"},
        ),
        ("We camp in the forest, by a river", "the forest", ["the river"], {}),
        ("In the valley we must cross a river", "the valley", ["the river"], {"the river": "gap"}),
        ("I wait in the Bent Penny, talking about the war", "the Bent Penny", [], {}),
        (
            "A locked gate, and a strange machine",
            "A locked gate",
            None,
            {"the locked gate": "barrier"},
        ),
    ],
)
def test_a_scene_is_read_for_its_place_things_and_obstacle(text, place, props, obstacles):
    framing = move(town(), f"scene {text}").action.details
    assert framing.place == place
    assert props in (None, [each.name for each in framing.props])
    assert {each.name: each.obstacle for each in framing.props if each.obstacle} == obstacles


@pytest.mark.parametrize(
    ("text", "props", "speaking"),
    [
        (
            "Night at the inn. A fence called Sly Pete sits by the fire with a locked chest",
            ["Sly Pete the fence", "the fire", "the locked chest"],
            ["Sly Pete the fence"],
        ),
        ("Mara waits at the docks with a dog named Rex", ["Mara", "Rex the dog"], ["Mara"]),
        ("Thunder rolls. I ask about Mara", [], []),
        ("I reach the bell foundry at dusk, and find a ladder", ["the ladder"], []),
    ],
)
def test_a_new_name_in_a_scene_is_somebody_and_furniture_bars_nothing(text, props, speaking):
    found = move(town(), f"scene {text}").action.details.props
    assert [each.name for each in found if not each.obstacle] == props
    assert [each.name for each in found if "speaks" in each.traits] == speaking


def test_somebody_named_in_a_scene_is_there_unless_only_spoken_of():
    assert move(town(*PEOPLE), "scene I face Captain Rook").action.means == ("person:captain-rook",)
    assert move(town(*PEOPLE), "scene I ask about Captain Rook").action.means == ()


@pytest.mark.parametrize(
    ("line", "foes", "grade"),
    [
        ("fight 2 goblings", ("gobling", "gobling"), ""),
        ("fight a gnoll and two footpads", ("gnoll", "footpad", "footpad"), ""),
        ("fight ordinary", (), "ordinary"),
        ("fight something easy", (), "skirmish"),
        ("fight tough", (), "boss"),
        ("fight Captain Rook", (), "boss"),
    ],
)
def test_a_fight_is_with_named_foes_or_built(line, foes, grade):
    action = move(town(*PEOPLE), line).action
    assert (action.means, action.option) == (foes, grade)
