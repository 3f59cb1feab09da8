"""The rulebooks' own moves, said in character."""

from contextlib import suppress

import pytest

from solo_gm.campaign.position import Position
from solo_gm.commands.replies import answer
from solo_gm.core.actions import ActionKind
from solo_gm.core.errors import Refusal
from solo_gm.parser.readings import AskBack
from support.games import Table, after, campaign, move


def bridge():
    return Table(system="querulents", scenario="the-goblin-toll").play("go north to the bridge")


@pytest.fixture(scope="module")
def fight():
    return bridge().now


@pytest.fixture(scope="module")
def obstacle():
    return bridge().fight_on().now


@pytest.fixture(scope="module")
def ruling(obstacle):
    return after(obstacle, "plan dash")[0]


def in_town(coins, wounds=0):
    table = Table(scenario="the-salt-stair").play("abandon the job", "go to Nether Scrape")
    table.game.party.coins = coins
    table.game.party.heroes[0].stamina.current -= wounds
    return Position(table.now.content, table.game, {})


def spent(now, line):
    with suppress(Refusal, AttributeError):
        return move(now, line).action.spend
    return ()


def asked_to(verb):
    """A position in a fight whose menu starts with the verb."""
    for seed in range(40):
        table = Table(system="querulents", scenario="the-goblin-toll", seed=seed)
        table.play("go north to the bridge")
        while table.game.phase == "fight":
            if table.now.question.menu[0].verb == verb:
                return table.now
            table.play("1")
    raise AssertionError(verb)


@pytest.mark.parametrize(
    ("line", "quarters"),
    [
        ("I block with all my might, and jab the prodder", 1),
        ("I strike the prodder warily", 2),
        ("I slash at the prodder, keeping my guard high", 2),
        ("I drop my guard and stab the prodder", 4),
        ("I duck, and hit the prodder with everything", 4),
        ("I parry the prodder's thrust", 0),
    ],
)
def test_a_bid_is_as_bold_as_its_words(fight, line, quarters):
    points = fight.question.menu[0].action.amount
    assert move(fight, line).command == f"attack prodder {points * quarters // 4}"


def test_a_foe_is_known_by_what_it_wears(fight):
    assert move(fight, "hit the one in the cap with 4").command == "attack prodder 4"


def test_a_weapon_is_no_garment_for_a_stunt(fight):
    line = "I draw my sabre and stab the prodder with everything"
    assert move(fight, line).action.kind is ActionKind.ATTACK


@pytest.mark.parametrize(
    ("verb", "line"),
    [("take", "I kick him into the gorge"), ("take", "This one is mine!"), ("avoid", "Not yet!")],
)
def test_a_fights_question_is_answered_in_character(verb, line):
    now = asked_to(verb)
    assert move(now, line).action == now.question.menu[0].action


def test_an_order_to_everybody_reaches_each_companion(tmp_path):
    with campaign(tmp_path / "c.sqlite", "querulents") as game:
        for line in ("go north", "You two, keep your shields up!"):
            answer(game, line)
        assert [hero.order for hero in game.now.game.party.heroes[1:]] == ["guard", "guard"]


def test_a_plea_to_stop_is_a_parley(fight):
    assert move(fight, "Why die for a toll booth?").action.kind is ActionKind.PLAN


_DESCRIBED = {
    "power": "It calls for sheer strength",
    "skill": "Fancy footwork!",
    "cantrips": "I mutter a spell",
    "orisons": "I offer a short prayer",
    "nature": "I summon vines",
    "ki": "I centre myself",
}


@pytest.mark.parametrize("where", ["obstacle", "ruling"])
def test_an_ability_is_known_by_what_it_does(request, where):
    now = request.getfixturevalue(where)
    held = {each for offer in now.question.offers for each in offer.action.spend}
    assert held
    for ability in held:
        assert spent(now, _DESCRIBED[ability]) == (ability,)


@pytest.mark.parametrize(
    "line", ["I don't want to cast a spell", "Should I say a prayer?", "No, I'll save my Power"]
)
def test_an_ability_is_not_spent_by_a_denial_or_a_doubt(ruling, line):
    assert spent(ruling, line) == ()


def test_a_new_move_gives_up_a_ruling(fight):
    waiting = after(fight, "parley")[0]
    reading = move(waiting, 'Never mind. "Take that!" I stab the prodder with everything')
    assert reading.action.kind is ActionKind.ATTACK
    assert waiting.after(reading)[0].game.adventure.plan is None


@pytest.mark.parametrize(
    ("line", "kind"),
    [("I need a loan", ActionKind.BORROW), ("A bed, and put it on my slate", ActionKind.BORROW)],
)
def test_the_penniless_ask_for_credit(line, kind):
    assert move(in_town(coins=0, wounds=8), line).action.kind is kind


def test_a_loan_of_another_sum_is_asked_about():
    with pytest.raises(AskBack):
        move(in_town(coins=0), "I want to borrow ninety coins")


def test_a_shop_is_visited_on_the_way_to_something_else():
    reading = move(in_town(coins=9), "I stroll over to the yard and ask about horses")
    assert (reading.command, reading.left) == ("visit the yard", "ask about horses")


def test_a_job_is_taken_in_character():
    now = Table(scenario="the-salt-stair").play("talk to Mrs Pell").now
    assert move(now, "You may rely on me, madam").command == "try to accept the job"


@pytest.mark.parametrize(
    "lines",
    [
        ["vow find my aunt Bel, who was dragged from her bed by the wrecker Black Joan"],
        ["vow find my aunt Bel", "My enemy is Black Joan"],
        ["vow find my aunt Bel", "Black Joan is behind it."],
    ],
)
def test_a_vows_enemy_is_picked_up(lines):
    world = Table(scenario="the-salt-stair").play(*lines).game.world
    assert world.people[world.vows[-1].adversary].name == "Black Joan"


@pytest.mark.parametrize(
    "line",
    [
        "Leave these good people alone and surrender.",
        "I frighten them into surrendering with my scowl",
        "I glare at the prodder until he backs down",
    ],
)
def test_the_foes_surrender_is_not_the_heroes(fight, line):
    assert move(fight, line).action.kind is ActionKind.PLAN


def test_a_yes_that_says_the_plan_again_is_a_yes(ruling):
    assert move(ruling, "Oh, very well, I'll sprint for it").action.kind is ActionKind.ACCEPT
