"""Items and foes that an author adds with no Python."""

import re

import pytest

from solo_gm.scenario.starters import starter
from support.games import ROOT, WELL, Table

LOOK = 'look = "It throws large shadows."'


def with_lantern(keys):
    plain = WELL.replace('advantage = { "the lantern" = "has lantern" }\n', "")
    return Table(plain.replace(LOOK, f"{LOOK}\n{keys}")).play("take lantern")


def chance(table):
    return next(each.risk.chance for each in table.now.question.menu if each.risk.chance)


def test_an_item_gives_advantage_only_on_what_it_helps():
    # 9 or more on two dice, and on the best two of three.
    assert chance(with_lantern('helps = "climb"').play("down")) == pytest.approx(10 / 36)
    assert chance(with_lantern('helps = "intimidate"').play("down")) == pytest.approx(113 / 216)


def test_an_item_can_help_every_attack():
    def first_attack(helps):
        text = (
            WELL + '[foes.gobling]\nname = "it"\nskill = 11\nstamina = 4\nweapon = "a"\ndamage = 1'
        )
        text = text.replace('take = "lantern"', 'take = "lantern", fight = "gobling"')
        table = Table(text.replace(LOOK, f"{LOOK}\nhelps = {helps}")).play("take lantern")
        return next(o.risk.chance for o in table.now.question.offers if o.verb == "attack")

    # 11 or more on two dice, and on the best two of three.
    assert (first_attack([]), first_attack(["attack"])) == pytest.approx((3 / 36, 43 / 216))


def test_the_deeds_of_an_item_go_with_it_until_it_is_used_up():
    table = with_lantern(
        'deeds = [{ do = "rub it", gain = { coins = 2 } }, { do = "smash it", drop = "lantern" }]'
    )
    coins = table.game.party.coins
    assert {"rub it", "smash it"} <= set(table.menu)
    table.play("rub it", "down")
    assert table.game.party.coins == coins + 2
    assert "rub it" not in table.menu and "smash it" in table.menu
    assert "smash it" not in table.play("smash it").menu and table.now.items == []


def test_a_weapon_is_wielded_until_the_adventure_ends():
    text = WELL.replace('take = "lantern"', 'take = "lantern", fight = "gobling"')
    table = Table(text.replace(LOOK, f'{LOOK}\nweapon = {{ kind = "axe", damage = 50 }}'))
    table.play("take lantern")
    while not table.game.adventure.ending:
        table.play("attack gobling")
    [blow] = [each for each in table.entry.events if each.get("fells")]
    assert (blow["hero_weapon"], blow["damage"]) == ("horn lantern", 50)
    assert table.game.party.lead.found == []


def test_a_foe_has_the_traits_or_powers_that_it_is_given():
    fable = Table(starter("fable")).play("go reeds", "go mill", "attack the heron")
    assert fable.game.party.fight.foes[0].traits == ["bird", "greedy"]
    assert any(each.startswith("throw a Provision") for each in fable.menu)
    text = starter("querulents").replace('take = "book"', 'take = "book", fight = "librarian"')
    [foe] = Table(text, heroes=1).game.party.fight.field.side(False)
    # A level 1 brute: Attack 2 + 1 + 2, and Defense 2 + 1 - 1.
    assert (foe.name, foe.attack, foe.defense, foe.traits) == ("the librarian", 5, 2, ["Rage"])


@pytest.mark.parametrize("system", ["fable", "querulents"])
def test_the_foes_and_items_in_the_manual_are_sound(system):
    page = (ROOT / "docs/adventures.md").read_text("utf-8")
    examples = re.findall(rf"(?m)^\[(\w+)\.([\w-]+)\]  # {system}.*\n((?:\w.*\n)+)", page)
    added = "".join(f"\n[{kind}.{key}]\n{keys}" for kind, key, keys in examples)
    scenario = Table(starter(system) + added).now.stage.scenario
    kinds = [kind for kind, key, _ in examples if key in getattr(scenario, kind)]
    assert kinds == ["foes", "items"]
