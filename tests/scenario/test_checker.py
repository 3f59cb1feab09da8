import random
import re
import tomllib
from collections import Counter
from copy import deepcopy

import pytest
import tomli_w

from solo_gm.campaign.checking import check_file
from solo_gm.core.errors import SoloGmError
from solo_gm.datafiles.problems import FileProblems
from solo_gm.datafiles.toml_text import key_lines
from solo_gm.rulebooks.registry import LEXICONS
from solo_gm.scenario.diagram import draw_adventure
from solo_gm.scenario.reader import built_in_scenarios, check_scenario, read_checked, read_file
from solo_gm.scenario.starters import starter
from support.games import WELL


@pytest.mark.parametrize("key", built_in_scenarios())
def test_the_built_in_adventures_are_sound(key):
    assert read_checked(built_in_scenarios()[key], key, LEXICONS).id == key


def problems(*changes, text=WELL):
    for old, new in changes:
        assert old in text
        text = text.replace(old, new, 1)
    with pytest.raises(FileProblems) as caught:
        read_checked(text, "well.toml", LEXICONS)
    return caught.value.problems


def line_of(words):
    return WELL[: WELL.index(words)].count("\n") + 1


LANTERN = "[items.lantern]"
APPROACH = "[[scenes.well.challenges.approaches]]"
DOWN = '{ to = "well", way = "down the rope" }'
ATTIC = '[scenes.attic]\nname = "Attic"\ntext = "Dust."\nexits = [{ to = "roof", way = "up" }]\n'
ROOF = '[scenes.roof]\nname = "Roof"\ntext = "Wind."\n'


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("blurb =", "blurp =", 'blurp: no such key. Did you mean "blurb"?'),
        ("title =", "Title =", 'Title: no such key. Did you mean "title"?'),
        ('text = "The rope', 'description = "The rope', 'Did you mean "text"?'),
        (f"exits = [{DOWN}", f"exist = [{DOWN}", 'green.exist: no such key. Did you mean "exits"?'),
        (f"exits = [{DOWN}", f"zzz = [{DOWN}", "no such key. The keys here are: name, setting"),
        ("failure =", "failiure =", 'Did you mean "failure"?'),
        ("[scenes.well]", "[[scenes.well]]", "[single brackets]"),
        ("[[scenes.well.challenges]]", "[scenes.well.challenges]", "[[double brackets]]"),
        ('do = "fri', 'things = []\ndo = "fri', "Move it straight under [scenes.well]."),
        (DOWN, '"well"', "exits[1]: this should be written like { to = ..., way = ... }."),
        ('kind = "gobling"', 'kind = "goblin"', 'no foe "goblin". Did you mean "gobling"?'),
        ('to = "well"', 'to = "wel"', 'scenes.green.exits[1].to: there is no scene "wel"'),
        ('start = "green"', 'start = "zzz"', "Or use one of: green, well."),
        ('"has lantern"', '"lit"', 'nothing sets the flag "lit"'),
        ('"has lantern"', '"lantern"', 'Did you mean "has lantern"?'),
        ('"has lantern"', '"has a lantern"', "is not a condition"),
        ('take = "lantern"', 'take = "Lantern"', 'Write "lantern".'),
        ('test = "intimidate"', 'test = "scare"', 'there is no test "scare"'),
        ('setting = "town"', 'setting = "Town"', 'Did you mean "town"?'),
        ("size = 4", "size = 40", "clock.size: this should be at most 16."),
        ('coins = "d6"', 'coins = "lots"', 'can\'t read "lots" as dice'),
        ('coins = "d6"', "coins = -3", "lose to take away"),
        ('coins = "d6"', 'coins = "99d99"', "at most 1,000"),
        ('coins = "d6"', "gold = 1", 'there is no stake "gold"'),
        ("Nobody objects.", "{heroe} takes it.", 'no slot "heroe". Did you mean "hero"?'),
        ("Nobody objects.", "{hero.__class__}", "there is no slot"),
        ("Nobody objects.", "\\u001b[2J", "a control code (U+001B)"),
        ('to = "well"', 'to = "../well"', "is not an id"),
        ('system = "fable"', 'system = "fabel"', 'Did you mean "fable"?'),
        ("[clock]", "[clock", "not valid TOML"),
        ('"The Well"', "The Well", 'Write title = "The Well"'),
        ("title =", "title:", 'Write title = "The Well"'),
        ('"The Well"', '"The Well', "Close the quotes."),
        ('"The Well"', "'''The Well", "Close the quotes."),
        ('"The Well"', "“The Well”", "these quotes are curly."),
        ("title = ", "title =\u00a0", "no-break"),
        ("format = 1", "```toml\nformat = 1", "Remove them."),
        ("format = 1", 'format = "1"', "this should be 1, with no quotes."),
        ("success = true", "success = True", "Write success = true"),
        (LANTERN, f"[[scenes.well.exits]]\n{LANTERN}", "Add to it there instead."),
        (LANTERN, f"[[wording.foe_fel]]\n{LANTERN}", 'Did you mean "foe_fell"?'),
    ],
)
def test_one_slip_is_one_problem_with_its_line_and_a_mend(old, new, message):
    [problem] = problems((old, new))
    assert problem.startswith(f"well.toml:{line_of(old)}: ") and message in problem


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("[scenes.well]", "[scene.well]", 'scene: no such key. Did you mean "scenes"?'),
        ("[scenes.well]", "[scenes.Well]", "not an id, which has only a-z, 0-9 and hyphens. Write"),
        (APPROACH, APPROACH.replace("well", "wel"), 'heading of its own. Did you mean "well"?'),
        (APPROACH, "[[scenes.well.approaches]]", "no such key. The keys here are: name"),
    ],
)
def test_a_slip_in_a_heading_is_named_at_its_line_beside_what_it_leaves_missing(old, new, message):
    [problem] = [each for each in problems((old, new)) if "is needed" not in each]
    assert problem.startswith(f"well.toml:{line_of(old)}: ") and message in problem


def test_a_missing_heading_is_asked_for():
    assert "clock: this is needed. Put [clock] above its keys." in problems(("[clock]\n", ""))[0]


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ([('death = "dry"', "")], "death: this key is needed"),
        ([('death = "dry"', ""), ("size = 4", 'size = 4\ndeath = "dry"')], "above the first"),
        ([("at = 4", "at = 3")], "clock: add a mark with at = 4"),
        ([("success = true", "success = false")], "cannot be won"),
        ([('do = "frighten it off"', 'do = "shoo"\nstay = true')], "heroes could be stuck"),
        ([('way = "down the rope"', 'way = "down", when = "seen well"')], 'needs "seen well"'),
        ([(', take = "lantern"', "")], "items.lantern: nothing gives this."),
        ([(DOWN, f"{DOWN}, {DOWN}")], "exits[2].way: an exit above has these words"),
        ([(', end = "wet"', ""), ('end = "wet"', "")], "endings.wet: nothing leads here."),
        (
            [(DOWN, f'{DOWN}, {{ to = "attic", way = "up" }}'), (LANTERN, ATTIC + ROOF + LANTERN)],
            "scenes.roof: there is no way from here to an ending.",
        ),
    ],
)
def test_a_fault_of_the_whole_is_blamed_on_one_place(changes, message):
    [problem] = problems(*changes)
    assert message in problem


def test_syntax_comes_first_then_every_key_and_value_then_every_name_and_way():
    back = 'exits = [{ to = "green", way = "down" }]\n'
    syntax = [('"The Well"', "“The Well”"), ("[clock]", "[clock")]
    keys = [("blurb =", "blurp ="), ("size = 4", 'size = "four"')]
    sense = [('kind = "gobling"', 'kind = "goblin"'), (LANTERN, ATTIC + ROOF + back + LANTERN)]

    [first] = problems(*syntax, *keys, *sense)
    assert first.startswith(f"well.toml:{line_of('title')}: these quotes are curly")
    assert [each.split(": ")[:2] for each in problems(*keys, *sense)] == [
        [f"well.toml:{line_of('blurb')}", "blurp"],
        [f"well.toml:{line_of('size')}", "clock.size"],
    ]
    found = problems(*sense)
    assert [each.split(": ")[:2] for each in found] == [
        [f"well.toml:{line_of('kind')}", "fights.gobling.foes[1].kind"],
        [f"well.toml:{line_of(LANTERN)}", "scenes.attic"],
    ]
    assert "would open 1 scene more" in found[-1]


def test_a_file_with_every_quote_curled_has_one_problem():
    [problem] = problems(text=re.sub(r'"(.*?)"', r"“\1”", WELL))
    assert "these quotes are curly, here and in" in problem


@pytest.mark.parametrize(
    ("system", "key", "tried"),
    [("fable", "stamina", "hp"), ("fable", "traits", "powers"), ("querulents", "powers", "traits")],
)
def test_another_games_word_for_a_foes_key_is_answered_with_the_rulebooks(system, key, tried):
    [problem] = problems((f"\n{key} =", f"\n{tried} ="), text=starter(system))
    assert problem.endswith(f'Did you mean "{key}"?')


def test_foes_and_items_are_judged_by_their_rulebook():
    slips = ("skill =", "skil ="), ('"bird"', '"Bird"'), ('kind = "spear"', 'kind = "speer"')
    mends = [each.split("Did you mean ")[1] for each in problems(*slips, text=starter("fable"))]
    assert mends == ['"skill"?', '"bird"?', '"spear"?']
    slips = ('["Rage"]', "[]"), ('"It hums."', '"It hums."\nhelps = "gap"\nweapon.kind = "axe"')
    powers, helps, weapon = problems(*slips, text=starter("querulents"))
    assert "a level 1 regular has 1 power" in powers
    assert "nothing under this rulebook" in helps and "nothing under this rulebook" in weapon


@pytest.mark.parametrize(
    ("new", "message"),
    [
        ("x = " + "[" * 5000, "nested too deep"),
        ("x." * 100_000 + "x = 1", "nested too deep"),
        (f'sky = "{"x" * 10_001}"', "over 10,000 characters"),
        (f"when = [{'1,' * 201}]", "over 200 entries"),
        ("level = " + "9" * 5000, "smaller number"),
        ("level = 0x" + "F" * 5000, "over 9 digits"),
        ('"\\u001b[2J" = 1', "cannot be a key"),
    ],
    ids=range(7),
)
def test_what_is_past_a_limit_is_refused(new, message):
    [problem] = problems(("format = 1", f"format = 1\n{new}"))
    assert message in problem and problem.isprintable()


def test_only_so_many_problems_are_told():
    rooms = "".join(f'[scenes.r{at}]\nname = "Room"\ntext = "Bare."\n' for at in range(300))
    found = problems(text=WELL + rooms)
    assert len(found) == 201 and "there are more" in found[-1]


def test_however_a_file_is_mangled_it_is_read_or_refused():
    chance = random.Random(1)
    junk = [0, 1.5, True, "", "the ", "back", [], {}, [[]], [{}], {"a": 1}, ["a"]]

    def spots(value):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from spots(value[key]) if isinstance(value[key], dict | list) else ()

    verdicts = Counter()
    for system in list(LEXICONS) * 60:
        data = tomllib.loads(starter(system))
        for _ in range(2):
            (holder, key), (other, name) = chance.sample(list(spots(data)), 2)
            swapped = isinstance(holder, dict) and isinstance(name, str) and chance.random() < 0.5
            holder[name if swapped else key] = deepcopy(chance.choice([*junk, *[other[name]] * 9]))
        try:
            checked = check_scenario(data, tomli_w.dumps(data), "", LEXICONS)
        except FileProblems as refusal:
            assert all(each.line for each in refusal.found)
            verdicts["refused"] += 1
        else:
            assert draw_adventure(checked.scenario, 58)
            verdicts["faulty" if checked.problems else "sound"] += 1
    assert verdicts.keys() == {"refused", "faulty", "sound"}


def test_the_line_of_every_key_is_found():
    text = "\n".join(
        [
            "a = '''",
            "[not.a.heading]'''  # b = 1",
            "[[t.u]]",
            "[[t.u]]",
            '"v w".x = [ 1.5,',
            '  { y = "]", z = [2, 3] }, ]',
            "[t.u.s]",
            "k = -1",
        ]
    )
    assert tomllib.loads(text)["t"]["u"][1]["s"] == {"k": -1}
    lines = key_lines(text)
    wanted = {"a": 1, "t.u[1]": 3, "t.u[2].v w.x": 5, "t.u[2].v w.x[2].z[2]": 6, "t.u[2].s.k": 8}
    assert wanted.items() <= lines.items() and not {"b", "not"} & lines.keys()


@pytest.mark.parametrize("ending", ["\r\n", "\r"])
def test_a_byte_order_mark_and_other_line_ends_read_the_same(tmp_path, ending):
    path = tmp_path / "well.toml"
    path.write_bytes(b"\xef\xbb\xbf" + WELL.replace("\n", ending).encode())
    assert read_checked(read_file(path), "", LEXICONS) == read_checked(WELL, "", LEXICONS)


@pytest.mark.parametrize(
    ("data", "message"),
    [(b"\x81\x8d\x90", "not text in UTF-8"), (b"#" * 2_000_001, "over 2,000,000 bytes")],
    ids=["binary", "huge"],
)
def test_an_unreadable_file_is_named_as_such(tmp_path, data, message):
    (tmp_path / "a.toml").write_bytes(data)
    with pytest.raises(SoloGmError, match=message):
        check_file(tmp_path / "a.toml")
