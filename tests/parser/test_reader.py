from contextlib import suppress

import pytest

from solo_gm.core.actions import Action, ActionKind
from solo_gm.core.entities import Entity, EntityKind
from solo_gm.core.errors import Refusal
from solo_gm.core.offers import Cost, Offer, Risk, Shown
from solo_gm.core.questions import Question
from solo_gm.parser import reader
from solo_gm.parser.names import nameable
from solo_gm.parser.situation import Situation
from support.games import Table


def read(line, question):
    """In a game that has not begun, so that nothing is there but the question."""
    now = Table(system="fable" if question is SCENE else "querulents", quick=False, heroes=1).now
    return reader.read(line, Situation(now.stage, question)).command


def offer(verb, noun="", amount=None, means="", **options):
    kind = {"attack": ActionKind.ATTACK, "pass": ActionKind.DECLINE, "eat": ActionKind.EAT}.get(
        verb, ActionKind.DEED
    )
    action = Action(kind, noun, verb, amount=amount, spend=tuple(means.split()[1:]))
    return Offer(action, lambda turn: None, verb, noun, manner=means, **options)


SCENE = Question(
    [
        offer("sneak", "past the gnoll"),
        offer("sneak", "past the gnoll", means="with sneak", shown=Shown.CHOICES),
        offer("sneak", "past the gnoll", means="with luck", shown=Shown.CHOICES),
        offer("try", "to climb the chain", aka="scale"),
        offer("search", "the lamp"),
        offer("search", "the locker"),
        offer("go", "down the stair", aka="back"),
        offer("talk", "to Orla"),
        offer("attack", "first gnoll"),
        offer("attack", "second gnoll"),
    ]
)
BID = Question(
    [
        offer(
            "attack",
            foe,
            amount=n,
            aka="goblin",
            shown=Shown.MENU if n in (0, 10) else Shown.NOWHERE,
        )
        for foe in ("shaman", "prodder")
        for n in range(11)
    ]
)
TAKE_OUT = Question([offer("take", "out shaman"), offer("pass")])


@pytest.mark.parametrize(
    ("question", "line", "command"),
    [
        (SCENE, "3", "search the lamp"),
        (SCENE, "sneak", "sneak past the gnoll"),
        (SCENE, "Sneak past!", "sneak past the gnoll"),
        (SCENE, "sneak past with luck", "sneak past the gnoll with luck"),
        (SCENE, "1 with sneak", "sneak past the gnoll with sneak"),
        (SCENE, "1 luck", "sneak past the gnoll with luck"),
        (SCENE, "climb chain", "try to climb the chain"),
        (SCENE, "I try to scale the chain", "try to climb the chain"),
        (SCENE, "down", "go down the stair"),
        (SCENE, "go back", "go down the stair"),
        (SCENE, "speak with orla", "talk to Orla"),
        (SCENE, "ask Orla about the tide", "talk to Orla"),
        (SCENE, "ask is Orla lying?", "ask is Orla lying?"),
        (SCENE, "hit the second gnoll", "attack second gnoll"),
        (BID, "attack goblin shaman 7", "attack shaman 7"),
        (BID, "attack prod with 3", "attack prodder 3"),
        (BID, "3 7", "attack prodder 7"),
        (TAKE_OUT, "yes", "take out shaman"),
        (TAKE_OUT, "n", "pass"),
    ],
)
def test_a_line_is_read_as_the_command_it_names(question, line, command):
    assert read(line, question) == command


@pytest.mark.parametrize(
    ("question", "line", "reason"),
    [
        (SCENE, "search", "search the lamp or search the locker"),
        (SCENE, "attack gnoll", "first gnoll or attack second gnoll"),
        (SCENE, "don't attack the first gnoll", "you don't"),
        (SCENE, "lamp", "Do you mean: search the lamp"),
        (SCENE, "climb the chain with luck", "cannot do that with luck"),
        (SCENE, "9", "from 1 to 8"),
        (SCENE, "0", "from 1 to 8"),
        (BID, "attack shaman", "from 0 to 10"),
        (BID, "attack shaman 11", "from 0 to 10"),
        (BID, "attack shaman -1", "from 0 to 10"),
        (BID, "attack goblin 5", "attack shaman 5 or attack prodder 5"),
    ],
)
def test_a_doubtful_line_is_never_played(question, line, reason):
    with pytest.raises(Refusal) as refusal:
        read(line, question)
    readings = [each.command for each in getattr(refusal.value, "readings", [])]
    assert reason in f"{refusal.value} {' or '.join(readings)}"


@pytest.mark.parametrize(
    ("before", "line", "command"),
    [
        (["accept the job", "leave"], "take the causeway", "go along the causeway"),
        (["accept the job", "leave"], "go to the gulp", "go out over the mud"),
        (["accept the job"], "ask her about her husband", "talk about her husband"),
        (["accept the job"], "say goodbye", "leave Mrs Pell"),
        (
            ["accept the job", "go causeway"],
            "bridge with luck",
            "try to climb under the bridge with luck",
        ),
        (["accept the job", "go causeway", "attack gnoll"], "run away", "flee"),
    ],
)
def test_lines_that_players_really_typed(before, line, command):
    table = Table(scenario="the-salt-stair").play(*before)
    assert table.read(line) == command


@pytest.mark.parametrize(
    ("choice", "terms", "line"),
    [
        ("give him the letter", {}, "give him his glasses"),
        ("try to mock his hat", {"risk": Risk(fight="a")}, "compliment his hat"),
        (
            "try to tell the boy that cows are coming",
            {"cost": (Cost("coins", 1),)},
            "ask the boy the way",
        ),
        ("borrow 5 coins", {}, "I need money"),
        ("go to the shop", {}, "grab the shop"),
        ("eat a Provision", {}, "I'm hungry"),
    ],
)
def test_a_choice_that_is_more_than_was_said_is_not_played(choice, terms, line):
    meant = offer(*choice.split(" ", 1), **terms, aka="pell")
    here = [
        Entity("1", "Mr Pell", EntityKind.PERSON),
        Entity("2", "spectacles", EntityKind.ITEM, "glasses"),
    ]
    situation = Situation(Table(quick=False).now.stage, Question([meant, offer("wait")]))
    vars(situation)["entities"] = nameable(here)
    with suppress(Refusal):
        assert reader.read(line, situation).command != choice
    assert reader.read(choice, situation).command == choice


def test_a_bare_name_never_starts_a_fight():
    table = Table(scenario="the-salt-stair").play("accept the job", "go causeway")
    assert table.play("talk about kidneys").read("gnoll") == "look at the gnoll"
