"""Actions that no choice covers, and overruling the GM."""

import pytest

from solo_gm.campaign.verifying import verify
from solo_gm.commands.replies import answer
from solo_gm.core.actions import Action, ActionKind
from solo_gm.core.errors import Refusal
from solo_gm.engine import entities
from solo_gm.parser.readings import Reading
from solo_gm.parser.vocabulary import vocabulary
from support.games import SYSTEMS, Table, campaign


def at_the_toll(seed=1):
    return Table(seed=seed).play("accept the job", "go along the causeway")


def chance(table, label):
    return next(o.risk.chance for o in table.now.question.offers if o.label == label)


def test_a_harmless_action_is_told_and_changes_nothing():
    table = at_the_toll()
    before = table.game
    assert table.play("lick the wardrobe").events("attempt_made")[0]["thing"] == "the wardrobe"
    assert table.game == before
    assert any(line.kind == "story" for line in table.entry.lines)


def test_a_venture_spends_nothing_until_it_is_tried():
    table = at_the_toll()
    before = table.game
    assert table.play("hide behind the wardrobe").menu == ["try it", "pass"]
    assert table.play("no").game == before


def test_a_venture_earns_one_advantage_or_costs_time_and_comes_once_a_scene():
    results = set()
    for seed in range(8):
        table = at_the_toll(seed).play("hide behind the wardrobe", "yes")
        passed = table.events("attempt_settled")[0]["passed"]
        results.add(passed)
        # Two dice make 9 in 10 throws of 36, and the best two of three in 113 of 216.
        assert chance(table, "climb under the bridge") * 216 == (113 if passed else 60)
        assert table.game.adventure.clock == (not passed)
        assert table.play("hide behind the wardrobe").events("attempt_made")[0]["idle"]
        assert not table.play("climb under the bridge").game.party.lead.edge
    assert results == {True, False}


def test_a_bribe_costs_a_coin_and_only_once_it_is_confirmed():
    table = Table().play("accept the job", "slip Gannet a coin")
    assert table.game.party.coins == 3
    party = table.play("yes").game.party
    assert party.coins == 2 and party.lead.edge


def test_a_stunt_that_comes_off_costs_the_foe_its_turn():
    table = at_the_toll().play("set luck 9", "attack the gnoll")
    table.game.party.lead.blessed = 1
    stamina = table.game.party.lead.stamina.current
    party = table.play("kick sand in his eyes", "yes").game.party
    assert party.lead.stamina.current == stamina and party.lead.edge
    assert party.fight.foes[0].stamina.missing == 0 or not table.events("hero_attacked")


def test_in_querulents_a_venture_takes_an_ability_and_starts_the_next_fight_ahead():
    table = Table(system="querulents").play("leave", "scout ahead")
    uses = table.now.content.rules.resources.amount(table.game.party, "uses")
    assert not any("hard way" in label for label in table.menu)
    table.play("1", "go north")
    assert table.now.content.rules.resources.amount(table.game.party, "uses") == uses - 1
    assert table.game.party.fight["hero-0"].momentum == 4


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("I find a magic sword", "Saying so"),
        ("try to conjure 100 coins", "Saying so"),
        ("teleport to the last door", "no getting there"),
        ("try to win", "no getting there"),
        ("take the grand piano", 'no "grand piano" here'),
        ("try to climb the oak", 'no "oak" here'),
    ],
)
def test_what_cannot_be_done_is_refused_with_the_reason(line, reason):
    with pytest.raises(Refusal, match=reason):
        Table().play("accept the job", "leave", line)


@pytest.mark.parametrize("system", SYSTEMS)
def test_no_manner_of_attempt_gives_anything_or_moves_the_story(system):
    start = Table(system=system).play("leave").now
    was, told = start.game.adventure, 0
    for command in filter(None, (sense.manner for sense in vocabulary().senses.values())):
        for target in ("", entities.here(start.stage)[0].id):
            try:
                action = Action(ActionKind.ATTEMPT, target, approach=command)
                now, entry = start.after(Reading(action, command))
                if now.game.adventure.venture:
                    now, entry = now.after(now.question.menu[0])
            except Refusal:
                continue
            told += 1
            later = now.game.adventure
            assert any(line.kind == "story" for line in entry.lines), command
            assert (later.scene, later.flags, later.items) == (was.scene, was.flags, was.items)
            carried = start.content.rules.display.belongings
            assert carried(now.game.party) == carried(start.game.party)
    assert told > 60


def test_an_overruling_is_marked_and_replays(tmp_path):
    with campaign(tmp_path / "c.sqlite") as game:
        lines = ("set stamina to 30", "set coins +7", "set clock 3", "add item a silver key")
        for line in (*lines, "add item tools", "add item a rope", "remove item a rope"):
            assert answer(game, line).events[0]["type"] == "overruled"
        state = game.now.public()
        assert state["heroes"][0]["stamina"] == {"initial": 30, "current": 30}
        assert (state["coins"], state["clock"]["filled"], state["pack"]) == (7, 3, {"tools": 1})
        assert "a silver key" in answer(game, "i").lines[0].text
        assert verify(game).difference is None


@pytest.mark.parametrize("line", ["set stamina 0", "set clock 13", "set coins -1", "set wit 3"])
def test_a_score_cannot_be_set_out_of_bounds(line):
    with pytest.raises(Refusal, match="number"):
        Table().play(line)


def test_ironman_allows_no_overruling():
    with pytest.raises(Refusal, match="ironman"):
        Table(ironman=True).play("set luck 9")
