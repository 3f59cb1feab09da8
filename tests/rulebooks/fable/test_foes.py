import re

import pytest

from solo_gm.rulebooks.fable.combat.bestiary import BESTIARY
from solo_gm.rulebooks.fable.combat.foes import Foe, Trait
from solo_gm.rulebooks.fable.heroes import passing_time
from solo_gm.rulebooks.fable.messages import say
from solo_gm.rulebooks.fable.odds.duel import solve
from solo_gm.rulebooks.terms import Fate
from support.dice import loaded, logged
from support.fable import RULES, act, commands, fight, hero, offers, party_of
from support.games import ROOT

BOOK = {
    "gobling": (5, 5, "d3"),
    "gnoll": (7, 8, "d3"),
    "johnson-swift": (10, 3, "d6"),
    "heath-dragon": (11, 25, "2d3"),
    "spellcrab": (8, 8, "d6"),
}


def stamina(party):
    return [each.stamina.current for each in party.heroes]


def test_the_books_foes_have_the_books_scores():
    assert {k: (BESTIARY[k].skill, BESTIARY[k].stamina, BESTIARY[k].damage) for k in BOOK} == BOOK
    assert (BESTIARY["blood-wraith"].skill, BESTIARY["blood-wraith"].damage) == (9, "2d3")


def test_a_dozen_more_foes_give_a_new_hero_a_better_than_even_duel():
    ours = [kind for kind in BESTIARY if kind not in (*BOOK, "blood-wraith")]
    assert len(ours) == 12
    for kind in ours:
        assert solve(hero(), Foe.of(kind, BESTIARY[kind])).foe_first > 0.5, kind


def test_the_manual_lists_every_foe_as_it_is_and_every_trait_is_explained():
    manual = (ROOT / "docs/fable.md").read_text("utf-8").lower()
    for foe in BESTIARY.values():
        row = rf"{foe.name[4:]} \| {foe.skill} \| ({foe.stamina}|none) \| {re.escape(foe.damage)}"
        assert re.search(rf"{row} \| {' '.join(foe.traits)} \|", manual), foe.name
    assert all(say(f"traits.{trait}") for trait in Trait)


def test_a_dragon_bites_draws_bile_and_spits_for_a_test_or_3d6():
    party = party_of(hero(stamina=30))
    fight(party, "heath-dragon")
    act(party, "wait", 6, 6, 6, 1, 1)
    assert logged(act(party, "wait"), "bile_drawn")
    act(party, "wait")
    assert commands(party) == ["dodge", "dodge with luck"]
    act(party, "dodge", 4, 4, 6, 5, 4)
    assert stamina(party) == [30 - 2 - 15]
    assert logged(act(party, "wait", 6, 6, 6, 1, 1), "foe_attacked")


def test_bile_catches_two_heroes_at_most_and_a_dodge_earns_no_counter():
    party = party_of(hero(), hero("Noll"), hero("Tam"))
    [dragon] = fight(party, "heath-dragon")
    dragon.bile = type(dragon.bile).SPIT
    for _ in party.heroes:
        act(party, "wait")
    act(party, "dodge", 4, 5)
    act(party, "dodge with luck", 1, 4, 5)
    assert (stamina(party), dragon.stamina.current, party.fight.round) == ([17] * 3, 25, 2)


def test_a_dragon_still_counters_while_drawing_and_damage_does_not_stop_the_bile():
    party = party_of()
    [dragon] = fight(party, "heath-dragon")
    dragon.bile = type(dragon.bile).SPIT
    act(party, "attack heath dragon", 1, 1, 2, 2)
    assert (stamina(party), party.fight.dodging) == ([13], ["Maud"])


@pytest.mark.parametrize(
    ("weapon", "damage", "destroyed"),
    [("gnomad-pick", (3, 3), True), ("gnomad-pick", (3, 2), False), ("silver-dagger", (3,), False)],
)
def test_a_wraith_needs_6_in_one_blow_from_a_weapon_that_is_not_mundane(weapon, damage, destroyed):
    party = party_of(hero(weapon=weapon), hero("Noll"))
    [wraith] = fight(party, "blood-wraith")
    act(party, "attack blood wraith", 6, 6, *damage)
    assert (wraith.dead, wraith.stamina.missing > 0) == (destroyed, destroyed)


def test_poison_is_mundane_and_no_help_against_a_wraith():
    party = party_of(hero(), hero("Noll"), poison=1)
    [wraith] = fight(party, "blood-wraith")
    act(party, "use the poison")
    act(party, "attack blood wraith", 6, 6, 3)
    assert wraith.standing


@pytest.mark.parametrize("kind", ["blood-wraith", "spellcrab"])
def test_there_is_advantage_to_flee_from_the_slow_and_the_territorial(kind):
    party = party_of()
    fight(party, kind)
    assert str(offers(party)["flee"].risk.chance) == "113/216"


@pytest.mark.parametrize(("kind", "bait"), [("johnson-swift", "coin"), ("mire-hog", "Provision")])
def test_bait_takes_a_foes_turn_once_and_covers_an_escape(kind, bait):
    party = party_of(coins=2)
    fight(party, kind)
    act(party, f"throw a {bait}")
    assert party.coins + party.provisions == 3
    assert f"throw a {bait}" not in commands(party)
    act(party, "flee")
    assert RULES.fights.finish(party, loaded()).fate is Fate.FLED


@pytest.mark.parametrize(("count", "advantages"), [(1, ()), (2, ("Pack",))])
def test_a_pack_has_advantage_while_it_outnumbers(count, advantages):
    party = party_of()
    fight(party, *["thatch-louse"] * count)
    turn = act(party, "wait", *[6, 6, *[6] * len(advantages), 1] * count)
    assert logged(turn, "foe_attacked")[0].roll.advantages == advantages


@pytest.mark.parametrize(
    ("weapon", "rolled", "dealt"), [("sword", 3, 2), ("sword", 1, 1), ("silver-dagger", 3, 3)]
)
def test_armour_takes_1_off_a_mundane_blow(weapon, rolled, dealt):
    party = party_of(hero(weapon=weapon), hero("Noll"))
    [snail] = fight(party, "boot-snail")
    act(party, "attack boot snail with luck", rolled)
    assert snail.stamina.missing == dealt


def test_a_thief_takes_a_coin_with_each_hit_and_gives_it_back_when_bested():
    party = party_of(coins=3)
    [footpad] = fight(party, "footpad")
    act(party, "wait", 6, 6, 1)
    assert party.coins == 2
    footpad.stamina.current = 1
    act(party, "attack footpad with luck", 1)
    RULES.fights.finish(party, loaded())
    assert party.coins == 3


@pytest.mark.parametrize("kind", ["gutter-goose", "mommet"])
def test_reach_and_shooting_get_at_a_flier(kind):
    party = party_of()
    party.heroes[0].flying = 9
    fight(party, kind)
    act(party, "wait", 6, 6, 2)
    assert stamina(party) == [15]


@pytest.mark.parametrize(("damage", "days_ill"), [((3, 3), 7), ((3, 2), 0)])
def test_a_foetid_6_stops_food_healing_for_a_week(damage, days_ill):
    party = party_of()
    fight(party, "leechwife")
    act(party, "wait", 6, 6, *damage)
    for _ in range(days_ill):
        assert "eat a Provision" not in commands(party)
        passing_time.sunrise(party, loaded())
    assert "eat a Provision" in commands(party)
