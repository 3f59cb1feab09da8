"""Levelling, orders, hints and death, as a player meets them."""

import pytest

from solo_gm.core.errors import Refusal
from solo_gm.core.events import Turn
from solo_gm.core.streams import Streams
from solo_gm.rulebooks.querulents import dmcs, levelling, panels
from solo_gm.rulebooks.querulents.bidder.choices import close_ranks
from solo_gm.rulebooks.querulents.classes import Ability
from solo_gm.rulebooks.querulents.combat import encounters
from solo_gm.rulebooks.querulents.combat.encounters import Grade
from solo_gm.rulebooks.querulents.combat.tactics import Option
from solo_gm.rulebooks.querulents.heroes import QuerulentsHero
from solo_gm.rulebooks.querulents.traits import Power
from solo_gm.rulebooks.terms import Encounter, Opponent
from solo_gm.tables.table import built_in_rows
from support.games import Table

YARD = """
format = 1
id = "yard"
title = "Yard"
system = "querulents"
blurb = "A test."
start = "yard"
repeatable = true
goals = [{ text = "Win." }]
defeat = { text = "Beaten." }
death = "lost"
endings.won = { title = "Won", success = true, text = "Won." }
endings.lost = { title = "Lost", success = false, text = "Lost." }
clock = { name = "Sand", size = 2, marks = [{ at = 2, end = "lost" }] }
fights.dragons.foes = [{ kind = "red-dragon", count = 4 }]
fights.goblins.foes = [{ kind = "goblin-archer" }, { kind = "goblin-raider", count = 12 }]
fights.drakes.foes = [{ kind = "steel-drake", count = 2 }]
[scenes.yard]
name = "Yard"
text = "A yard."
deeds = [
    { do = "win", end = "won" },
    { do = "lose", end = "lost" },
    { do = "attack dragons", fight = "dragons" },
    { do = "attack goblins", fight = "goblins" },
    { do = "attack drakes", fight = "drakes" },
]
"""


def yard(class_name="warrior", heroes=1):
    return Table(YARD, heroes=heroes, quick=False).play(
        "Isk", class_name, "orisons", "", "", "pass"
    )


def win_levels(table, count, *answers):
    """Answers that are on offer are given, and defaults taken otherwise."""
    for _ in range(count):
        table.play("win")
        while "go to Highgallant" not in table.menu:
            table.play(next((each for each in answers if each in table.menu), ""))
        table.play("go to town", "begin Yard")
    return table


@pytest.mark.parametrize(
    ("level", "numbers", "powers", "descriptors"),
    [(2, (4, 6, 12), 0, 1), (3, (4, 6, 13), 1, 1), (6, (6, 8, 14), 2, 3), (10, (8, 10, 16), 2, 5)],
)
def test_a_warrior_at_each_level(level, numbers, powers, descriptors):
    party = win_levels(yard(heroes=2), level - 1).game.party
    assert (party.heroes[0].attack, party.heroes[0].defense, party.heroes[0].combat_pool) == numbers
    for hero in party.heroes:
        assert (len(set(hero.powers)), len(set(hero.descriptors))) == (powers, descriptors)
        assert sum(hero.abilities.values()) == 2 + level


def test_failure_brings_no_level():
    assert yard().play("lose").game.party.heroes[0].level == 1


def test_no_ability_passes_the_source_or_5_and_all_are_full_at_level_28():
    hero = QuerulentsHero("Isk", "warrior", {Ability.POWER: 2, Ability.KI: 2})
    assert Ability.KI not in levelling.raisable(hero)
    hero.abilities = {Ability.POWER: 5, Ability.KI: 4}
    assert set(levelling.raisable(hero)) == set(Ability) - {Ability.POWER}
    veteran = win_levels(yard(), 29).game.party.heroes[0]
    assert veteran.abilities == dict.fromkeys(Ability, 5)


def test_the_player_words_the_descriptor():
    table = yard().play("win", "power", "the Loud")
    assert table.game.party.heroes[0].full_name == "Isk the Loud"


def test_a_power_that_would_do_nothing_is_flagged():
    table = win_levels(yard("warden"), 1).play("win", "")
    dead = {offer.label for offer in table.now.question.menu if offer.note.startswith("no use")}
    assert dead == {"Hefty", "Teamwork"}


def test_the_player_makes_an_area_attack_in_the_line_of_the_bid():
    table = win_levels(yard(), 2, "Area Attack").play("attack drakes")
    with pytest.raises(Refusal):
        table.play("attack first and second 5")
    table.game.party.fight["hero-0"].momentum = 2
    table.now.__dict__.pop("question")
    table.play("attack first drake and second drake 5")
    assert table.events("bids_revealed")[0]["heroes"][0]["targets"] == [
        "the first steel drake",
        "the second steel drake",
    ]


def test_a_companion_takes_orders_and_can_be_taken_over():
    table = yard(heroes=3)
    _, second, third = (hero.name for hero in table.game.party.heroes)
    table.play(f"order {second} to defend", f"control {third}", "attack drakes", "1")
    assert table.now.question.prompt.startswith(f"{third} has")
    assert not table.events("bids_revealed")
    bids = table.play("attack second 3").events("bids_revealed")[0]["heroes"]
    assert [bid["attack"] for bid in bids] == [12, 0, 3]


def test_nothing_sealed_is_in_the_public_state():
    table = yard(heroes=2)
    table.play(f"control {table.game.party.heroes[1].name}", "attack drakes", "1")
    assert table.game.party.fight.bids and table.game.party.fight.intents
    assert not {"bids", "intents"} & set(repr(table.now.public()).split("'"))


@pytest.mark.parametrize("class_name", ["warrior", "warlock", "druid", "ardent"])
def test_a_hint_is_always_a_legal_command_and_draws_nothing(class_name):
    table = win_levels(yard(class_name, heroes=3), 5, "Area Attack").play("attack drakes")
    while table.game.phase == "fight":
        counters = dict(table.game.streams.counters)
        advice, _ = table.now.content.rules.fights.advice(table.game.party)
        assert table.game.streams.counters == counters
        assert table.play(advice.command).entry.command == advice.command


def test_defeat_is_a_setback_and_death_needs_consent():
    table = yard(heroes=2)
    with pytest.raises(Refusal):
        table.play("let Isk die")
    table.play("attack dragons").fight_on()
    assert table.told == ["Beaten."] and len(table.game.party.heroes) == 2
    heir = table.game.party.heroes[1].name
    table.play("let Isk die")
    assert [(hero.name, hero.player) for hero in table.game.party.heroes] == [(heir, True)]
    assert [hero.level for hero in win_levels(table, 1).game.party.heroes] == [2, 2]


def test_a_lone_heros_death_ends_the_adventure():
    table = yard().play("attack dragons").fight_on().play("let Isk die")
    assert table.game.adventure.ending == "lost"
    table.play("go to town", "Heir", "monk", "", "", "")
    assert ([hero.name for hero in table.game.party.heroes], table.game.phase) == (["Heir"], "town")


def test_the_dm_remembers_habits_from_fight_to_fight():
    table = yard().play("attack dragons").fight_on().play("attack drakes")
    assert {habit.tenths for habit in table.game.party.fight["hero-0"].habits} == {10}


def test_minions_break_once_their_betters_are_out():
    table = win_levels(yard("dervish", heroes=3), 9).play("attack goblins")
    while table.game.phase == "fight":
        table.play("attack archer 16" if "flee" in table.menu else "1")
    assert table.events("foes_broke") and table.events("fight_ended")[0]["fate"] == "won"


def test_the_books_budget():
    assert [[encounters.budget(n, gap) for gap in (-1, 0, 1, 2)] for n in (1, 2, 3, 4)] == [
        [2, 1, 1, 1],
        [3, 2, 2, 1],
        [5, 3, 2, 2],
        [6, 4, 3, 2],
    ]


def test_the_builder_brings_on_every_sample_role_and_power():
    turn, built = Turn(Streams(1), built_in_rows()), []
    for level in range(1, 11):
        heroes = [QuerulentsHero("Isk", "bard", {}, level=level)] * 3
        for grade in list(Grade) * 150:
            built += encounters.build(heroes, grade, turn)
    # The goblins are of level 0, and have an adventure of their own.
    assert {kind for kind, _ in built} >= {k for k in dmcs.SAMPLES if "goblin" not in k}
    assert {dmc.role for _, dmc in built} == set(dmcs.Role)
    assert {power for _, dmc in built for power in dmc.powers} == set(Power)


def test_a_paladins_aura_takes_no_line_and_stays_with_the_ally_who_is_named():
    table = Table(YARD, heroes=3, quick=False).play(
        "Isk", "paladin", "", "", "", "pass", "attack dragons"
    )
    assert table.now.question.menu[0].verb == "attack"
    field = table.game.party.fight.field
    [other] = {"hero-1", "hero-2"} - set(field.auras.values())
    table.play(f"aid {field.fighters[other].name}")
    for foe in table.game.party.fight.field.side(False):
        foe.attack, foe.defense, foe.meat = -20, -20, 999  # so that nobody falls
    table.play("1")
    while table.game.party.fight.field.round == 1:
        table.play("pass")
    assert table.game.party.fight.field.auras == {"hero-0": other}


def test_the_name_has_the_latest_three_descriptors_and_the_sheet_the_rest():
    hero = QuerulentsHero(
        "Isk", "warrior", {}, descriptors=["the Loud", "the Late", "Bane of Geese", "MP"]
    )
    assert hero.full_name == "Isk the Late, Bane of Geese, MP"
    assert ["Also called", "the Loud"] in panels.sheet(hero).rows


def test_a_built_fight_that_is_given_up_waits_with_the_same_foes():
    built = 'fights.drakes.grade = "ordinary"\nfights.drakes.fled = { text = "Out." }'
    text = YARD.replace('fights.drakes.foes = [{ kind = "steel-drake", count = 2 }]', built)
    table = Table(text.replace('fight = "drakes"', 'fight = "drakes", repeatable = true'))

    def foes():
        field = table.play("attack drakes").game.party.fight.field
        return [(f.name, f.attack, f.defense, f.meat, f.traits) for f in field.side(False)]

    first = foes()
    table.play("flee")
    assert foes() == first


def test_the_dm_buys_teamwork_though_the_heroes_have_yet_to_declare():
    field = yard(heroes=3).play("attack drakes").game.party.fight.field
    field.targets = {}
    option = Option(Power.TEAMWORK, field.side(False)[0].id)
    assert close_ranks(field, option).value == option


def test_a_mob_and_a_regular_of_one_name_can_each_be_attacked():
    regular = dmcs.Dmc(name="the stoker", level=1, role="soldier", powers=["Deadly"])
    minion = regular.model_copy(update={"rank": dmcs.Rank.MINION})
    table = Table(system="querulents")
    foes = [Opponent("stoker", stats=each.model_dump()) for each in (regular, minion, minion)]
    rules, party = table.now.content.rules, table.game.party
    rules.fights.start(party, Encounter(foes), table.now.stage.turn)
    bids = {
        o.noun: o.action.target
        for o in rules.heroes.pending_question(party).menu
        if o.verb == "attack"
    }
    assert len(bids) == 2 and "foe-0" in bids.values()
