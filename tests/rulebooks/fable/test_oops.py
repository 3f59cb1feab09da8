"""FOG without ice: d3 for the cost, d6 on the table, then the result's own dice."""

import pytest

from solo_gm.core.errors import Refusal
from solo_gm.rulebooks.fable.heroes import passing_time
from solo_gm.rulebooks.terms import SideEffects, Trial
from support.dice import loaded, logged
from support.fable import RULES, act, fight, hero, party_of
from support.games import WELL, Table


def caster(pack=None, **scores):
    return party_of(hero(magic=1, **scores), **(pack or {}))


def test_a_missing_component_costs_stamina_takes_no_test_and_has_no_effect():
    party = caster()
    fight(party, "gnoll")
    act(party, "cast fog", 2, 3, 6, 6, 1)
    assert (party.heroes[0].stamina.current, party.in_force) == (14, [])


def test_1_a_spellcrab_joins_the_foes_acts_with_them_and_is_worth_no_xp():
    party = caster()
    foes = fight(party, "gobling")
    turn = act(party, "cast fog", 1, 1, 6, 6, 1, 6, 6, 6, 1)
    assert [blow.kind for blow in logged(turn, "foe_attacked")] == ["gobling", "spellcrab"]
    assert (foes[1].skill, foes[1].stamina.current, foes[1].damage) == (8, 8, "d6")
    for foe in foes:
        foe.stamina.current = 0
    RULES.fights.finish(party, loaded())
    assert party.heroes[0].xp == 1


def test_1_outside_a_fight_starts_one_that_pays_nothing():
    table = Table(WELL, quick=False).play("", "", "magic", "", "", "pass", "set dice manual")
    table.game.party.heroes[0].skill = 12
    table.play("cast fog", "1", "1")
    while table.game.rolling or table.game.phase == "fight":
        rolling = table.game.rolling
        table.play({"3d6": "6 6 6", "d3": "3"}[rolling.expression] if rolling else "attack crab")
        if table.events("foe_fell"):
            break
    assert (table.game.phase, table.game.party.heroes[0].xp) == ("aftermath", 0)


@pytest.mark.parametrize(("stamina", "left"), [(17, 8), (16, 8), (4, 2)])
def test_2_half_of_stamina_is_lost_and_the_loss_rounds_down(stamina, left):
    party = caster(stamina=stamina)
    act(party, "cast fog", 1, 2)
    assert party.heroes[0].stamina.current == left


def test_3_darkness_bars_advantage_from_preparation_until_relit():
    party, trial = caster(), Trial("climb", ("a rope",))
    act(party, "cast fog", 1, 3)
    assert [str(each.chance) for each in RULES.trials.options(party, trial)] == ["5/18", "113/216"]
    act(party, "try to strike a light")
    assert RULES.heroes.take_side_effects(party) == SideEffects(time=1)
    assert str(RULES.trials.options(party, trial)[0].chance) == "113/216"


def test_4_d6_objects_vanish():
    party = caster({"tools": 1, "seaweed": 3})
    act(party, "cast fog", 1, 4, 2, 5)
    assert len(party.heroes[0].weapons) + party.provisions + sum(party.pack.values()) == 7 - 2


def test_4_takes_weapons_and_the_purse_but_not_the_tongue_or_the_debt():
    party = caster({"coins": 9}, relic="tongue-of-vaeccan")
    act(party, "cast fog", 1, 4, 6, 5)
    maud = party.heroes[0]
    assert (maud.weapons, party.coins, party.provisions) == ([], 0, 0)
    assert (maud.relics, maud.debt) == (["tongue-of-vaeccan"], 17)
    [gobling] = fight(party, "gobling")
    act(party, "attack gobling with luck", 6, 6, 1)
    assert gobling.stamina.current == 4


def test_5_an_arrow_bars_advantage_to_sneak_for_d3_days_and_changes_colour_daily():
    party = caster(sneak=2)
    act(party, "cast fog", 1, 5, 2)
    assert [each.manner for each in RULES.trials.options(party, Trial("sneak", ("dusk",)))] == [""]
    act(party, "recolour the arrow green")
    with pytest.raises(Refusal, match="once a day"):
        act(party, "recolour red")
    passing_time.sunrise(party, loaded())
    act(party, "recolour red")
    assert party.heroes[0].arrow.colour == "red"
    passing_time.sunrise(party, loaded())
    assert party.heroes[0].arrow is None


def test_6_components_grow_2d3_times_and_still_work_and_foci_do_not_grow():
    party = caster({"seaweed": 1, "jug": 1})
    act(party, "cast fog", 1, 6, 2, 3)
    assert party.swollen == {"seaweed": 5}
    assert logged(act(party, "cast net", 1), "spell_worked")
