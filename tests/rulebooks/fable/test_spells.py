"""Dice in a fraught casting: the Test, the cost, the spell's own roll, then the foes' turns."""

import pytest

from solo_gm.core.errors import Refusal
from solo_gm.rulebooks.fable.heroes import passing_time
from solo_gm.rulebooks.fable.magic.spells import SPELLS
from solo_gm.rulebooks.terms import Arrival, Fate, SideEffects, Surroundings, Trial
from support.dice import loaded, logged
from support.fable import RULES, TOWN, act, asked, commands, fight, hero, party_of

PASS, FAIL = (6, 6), (1, 1)
HIT_FOR_1, MISS_FOR_1 = (6, 6, 1), (1, 1, 1)  # by a foe with no Advantage


def caster(*allies, **pack):
    return party_of(hero(magic=2), *allies, **pack)


def stamina(party):
    return party.heroes[0].stamina.current


def odds_of(party, tag):
    return str(RULES.trials.options(party, Trial(tag))[0].chance)


def test_costs_and_needs_are_the_books():
    assert {name: (s.cost, s.component, s.focus) for name, s in SPELLS.items()} == {
        "BLS": ("d6", "", ""),
        "EAT": ("1", "", "crockery"),
        "FLW": ("d3", "cocoon", ""),
        "FLZ": ("d6", "", ""),
        "FOG": ("d3", "ice", ""),
        "DOC": ("d6", "", ""),
        "USH": ("1", "", "ear"),
        "NAP": ("d6", "eggshell", ""),
        "NET": ("d6", "seaweed", ""),
        "ZIP": ("d3", "", ""),
        "WET": ("1", "", "jug"),
    }


def test_only_a_hero_with_magic_casts_and_casting_does_not_spend_it():
    assert not asked(party_of()).forms
    party = caster()
    party.heroes[0].special_skills["magic"].current = 0
    act(party, "cast bls", 4)
    assert stamina(party) == 13


def test_bls_passes_one_test_even_a_hard_one():
    party = caster()
    act(party, "cast BLS", 1)
    assert RULES.trials.resolve(party, Trial("climb", hard=True), (), loaded()).passed
    assert odds_of(party, "climb") == "5/18"


def test_bls_lasts_for_this_scene_and_the_next():
    party = caster()
    act(party, "cast bls on me", 1)
    RULES.heroes.arrive(party, Arrival.SCENE, loaded())
    assert odds_of(party, "climb") == "1"
    RULES.heroes.arrive(party, Arrival.SCENE, loaded())
    assert odds_of(party, "climb") == "5/18"


def test_bls_on_an_ally_hits_but_damage_is_rolled():
    party = caster(hero("Noll"))
    [gnoll] = fight(party, "gnoll")
    act(party, "cast bls on noll", *PASS, 1)
    act(party, "attack gnoll", 2, 6, 6, 6, 1)
    assert gnoll.stamina.current == 6


def test_doc_heals_what_the_caster_has_left_after_paying_up_to_the_initial_score():
    party = caster(hero("Noll", stamina=20))
    party.heroes[0].stamina.current, party.heroes[1].stamina.current = 10, 3
    act(party, "cast doc on Noll", 2)
    assert [each.stamina.current for each in party.heroes] == [8, 11]
    party.heroes[0].stamina.current = 14
    act(party, "cast doc", 1)
    assert stamina(party) == 17


def test_doc_works_on_each_hero_once_between_beds():
    party = caster()
    party.heroes[0].stamina.current = 8
    act(party, "cast doc", 1)
    with pytest.raises(Refusal, match="good bed"):
        act(party, "cast doc")
    passing_time.sleep(party, loaded())
    act(party, "cast doc", 1)
    assert stamina(party) == 17


def test_eat_heals_nothing_makes_no_provisions_and_keeps_its_focus():
    party = caster(crockery=1)
    for _ in range(3):
        act(party, "cast eat")
    assert (stamina(party), party.provisions, party.pack) == (14, 2, {"crockery": 1})
    assert odds_of(party, "charm") == "113/216"


def test_eat_baits_a_greedy_foe_for_two_turns_once():
    party = caster(crockery=1)
    fight(party, "gobling")
    act(party, "cast eat", *PASS)
    act(party, "wait")
    act(party, "cast eat", *PASS, *HIT_FOR_1)
    assert stamina(party) == 14


def test_flw_uses_up_its_cocoon_and_a_grounded_foe_withdraws_for_no_xp():
    party = caster(cocoon=1)
    fight(party, "gnoll")
    act(party, "cast flw", *PASS, 3)
    result = RULES.fights.finish(party, loaded())
    assert (result.fate, result.bested, party.heroes[0].xp, party.pack) == (Fate.WON, [], 0, {})


@pytest.mark.parametrize(("weapon", "counter"), [("bow", ()), ("sword", (2,))])
def test_a_flier_is_countered_only_in_melee(weapon, counter):
    party = party_of(hero(weapon=weapon), hero("Noll"))
    party.heroes[0].flying = 9
    fight(party, "gnoll")
    act(party, "attack gnoll", *FAIL, *counter)
    assert stamina(party) == 17 - sum(counter)


def test_a_flier_can_melee_a_swift_and_comes_down_after_30_rounds():
    party = party_of(hero(magic=1, stamina=99), cocoon=1)
    fight(party, "johnson-swift")
    act(party, "cast flw", *PASS, 1, 6, 6, 6, 1)
    for _ in range(30):
        assert "attack johnson swift" in commands(party)
        act(party, "wait", 6, 6, 6, 1)
    assert "attack johnson swift" not in commands(party)


def test_flz_skips_turns_stops_counters_and_gives_advantage():
    party = caster()
    fight(party, "gnoll")
    act(party, "cast flz at gnoll", *PASS, 3, 2)
    act(party, "attack gnoll", 1, 1, 1)
    act(party, "attack gnoll", 1, 1, 1, *HIT_FOR_1)
    assert stamina(party) == 13


def test_nap_makes_every_attack_hit_and_damage_does_not_wake_the_foe():
    party = caster(eggshell=2)
    [gnoll] = fight(party, "gnoll")
    act(party, "cast nap", *PASS, 1, 3)
    act(party, "attack gnoll", 2)
    act(party, "attack gnoll", 3)
    assert (gnoll.stamina.current, party.pack) == (3, {"eggshell": 1})


def test_flz_grounds_a_swift_and_cancels_drawn_bile():
    party = caster()
    fight(party, "johnson-swift")
    act(party, "cast flz", *PASS, 1, 2)
    assert "attack johnson swift" in commands(party)
    party = caster()
    [dragon] = fight(party, "heath-dragon")
    dragon.bile = type(dragon.bile).SPIT
    act(party, "cast flz", *PASS, 1, 1)
    assert logged(act(party, "wait", 6, 6, 6, 1, 1), "foe_attacked")


def test_fog_gives_advantage_to_sneak_and_flee_until_the_scene_ends():
    party = caster(ice=1)
    act(party, "cast fog", 2)
    assert (odds_of(party, "sneak"), odds_of(party, "climb")) == ("113/216", "5/18")
    fight(party, "gnoll")
    act(party, "flee with luck")
    RULES.fights.finish(party, loaded())
    RULES.heroes.arrive(party, Arrival.SCENE, loaded())
    assert odds_of(party, "sneak") == "5/18"


def test_fog_blinds_a_foe_that_shoots():
    party = caster(ice=1)
    [mommet] = fight(party, "mommet")
    act(party, "cast fog", *PASS, 1)
    assert mommet.withdrawn


def test_ush_gives_advantage_to_sneak_and_silences_a_shriek():
    party = caster(ear=1)
    fight(party, "keening-hare")
    assert asked(party).offers[0].odds.startswith("72%")
    act(party, "cast ush", *PASS, *HIT_FOR_1)
    assert asked(party).offers[0].odds.startswith("89%")
    assert odds_of(party, "sneak") == "113/216"


def test_net_holds_one_foe_for_a_round_or_blocks_pursuit():
    party = caster(seaweed=2)
    fight(party, "gnoll")
    act(party, "cast net at the gnoll", *PASS, 1)
    act(party, "cast net", *PASS, 1, *HIT_FOR_1)
    act(party, "flee")
    assert RULES.fights.finish(party, loaded()).fate is Fate.FLED


def test_net_does_nothing_to_a_wraith():
    party = caster(seaweed=1)
    fight(party, "blood-wraith")
    assert logged(act(party, "cast net at wraith", *PASS, 1, 6, 6, 6, 1, 1), "foe_attacked")


def test_zip_escapes_a_fight_and_takes_an_opening_in_a_scene():
    party = caster()
    with pytest.raises(Refusal, match="nothing here"):
        act(party, "cast zip")
    act(party, "cast zip", 2, place=Surroundings(spell_deeds={"zip": "cross the gap"}))
    assert RULES.heroes.take_side_effects(party) == SideEffects("zip")
    fight(party, "gnoll")
    act(party, "cast zip", *PASS, 1)
    assert RULES.fights.finish(party, loaded()).fate is Fate.FLED


def test_wet_fills_the_jug_which_must_be_empty_and_heals_nothing():
    party = caster(jug=1)
    act(party, "cast wet")
    assert (party.pack, stamina(party)) == ({"water": 1}, 16)
    assert logged(act(party, "cast wet", 3), "oops_rolled")
    act(party, "drop the water")
    assert party.pack == {"jug": 1}


def test_wet_puts_out_a_fiery_foe():
    party = caster(jug=1)
    fight(party, "tallowman")
    act(party, "wait", *HIT_FOR_1)
    assert stamina(party) == 15
    act(party, "cast wet", *PASS)
    act(party, "wait")
    act(party, "wait", *HIT_FOR_1)
    assert stamina(party) == 13


def test_a_failed_casting_is_paid_now_and_goes_off_once_everyone_has_acted():
    party = caster()
    [gnoll] = fight(party, "gnoll")
    turn = act(party, "cast flz", *FAIL, 4, *MISS_FOR_1, 5)
    kinds = [event.type for event in turn.events]
    assert kinds.index("spell_paid_for") < kinds.index("foe_attacked") < kinds.index("foe_held")
    assert (stamina(party), gnoll.holds) == (13, {"frozen": 5})


def test_a_hit_interrupts_a_delayed_spell():
    party = caster()
    [gnoll] = fight(party, "gnoll")
    turn = act(party, "cast flz", *FAIL, 4, *HIT_FOR_1, 3)
    assert (logged(turn, "oops_rolled")[0].cause, gnoll.holds) == ("interrupted", {})


def test_a_delayed_spell_fizzles_without_its_target_and_resolves_if_the_fight_ends():
    for spell, event in (("flz", "spell_fizzled"), ("bls", "spell_worked")):
        party = caster()
        [gnoll] = fight(party, "gnoll")
        gnoll.stamina = type(gnoll.stamina).full(1)
        act(party, f"cast {spell}", *FAIL, 1, *MISS_FOR_1)
        RULES.fights.finish(party, turn := loaded())
        assert logged(turn, event)


def test_magic_and_luck_together_cast_at_once():
    party = caster()
    fight(party, "gnoll")
    act(party, "cast flz at gnoll with magic and luck", 1, 6)
    assert (party.heroes[0].luck.current, party.heroes[0].points("magic").current) == (4, 1)


def test_a_slow_spell_in_a_fraught_scene_costs_time():
    party = caster()
    act(party, "cast bls", *FAIL, 1, place=Surroundings(fraught=True))
    assert RULES.heroes.take_side_effects(party) == SideEffects(time=1)


@pytest.mark.parametrize(("left", "warned"), [(7, False), (6, True)])
def test_a_cost_that_could_fell_the_caster_is_asked_about_first(left, warned):
    party = caster()
    party.heroes[0].stamina.current = left
    act(party, "cast bls", *[] if warned else [1])
    assert (party.warned is not None) is warned


@pytest.mark.parametrize(("cost", "left"), [(3, 1), (4, -1)])
def test_the_cost_can_knock_out_or_kill(cost, left):
    party = caster()
    party.heroes[0].stamina.current = 3
    act(party, "cast bls")
    act(party, "pass")
    assert stamina(party) == 3
    act(party, "cast bls")
    act(party, "cast it anyway", cost)
    assert stamina(party) == left


@pytest.mark.parametrize("wrong", ["fzl", "fl", "flzz", "freeze"])
def test_a_wrong_name_is_not_mended_and_in_a_fight_loses_the_action(wrong):
    party = caster()
    with pytest.raises(Refusal) as refusal:
        act(party, f"cast {wrong}")
    assert not [name for name in SPELLS if name in str(refusal.value)]
    fight(party, "gnoll")
    act(party, f"cast {wrong}", *HIT_FOR_1)
    assert stamina(party) == 16


def test_names_are_offered_only_in_town_or_with_the_memory_rule_off():
    party = caster()
    assert "cast BLS on Maud" in commands(party, TOWN)
    with pytest.raises(Refusal, match="memory"):
        RULES.display.pages[0].show(party, False)
    fight(party, "gnoll")
    assert not [
        name for name in SPELLS if name in repr([commands(party), asked(party).forms[0].note])
    ]
    party.settings["memory"] = "off"
    assert "cast FLZ on gnoll" in commands(party)


def test_a_second_blessing_is_refused_before_it_is_paid_for():
    party = caster()
    act(party, "cast bls", 1)
    with pytest.raises(Refusal, match="already"):
        act(party, "cast bls")
