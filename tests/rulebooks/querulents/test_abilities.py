from solo_gm.rulebooks.querulents import abilities
from solo_gm.rulebooks.querulents.classes import Ability
from solo_gm.rulebooks.querulents.heroes import QuerulentsHero, starting_abilities
from solo_gm.rulebooks.querulents.party import QuerulentsParty
from solo_gm.rulebooks.terms import Trial
from support.dice import loaded

GATE = Trial("barrier")


def thief():
    return QuerulentsParty(
        [QuerulentsHero("Isk", "thief", starting_abilities("thief", Ability.KI))], 1
    )


def ways(party):
    return [means.manner for means in abilities.options(party, GATE)]


def test_an_ability_always_works_once_for_each_point():
    party = thief()
    assert ways(party) == ["with Skill", "with Ki", "the hard way"]
    verdicts = [
        abilities.resolve(party, GATE, (a.lower(),), loaded()) for a in ("Skill", "Skill", "Ki")
    ]
    assert [(v.passed, v.downside, v.slow) for v in verdicts] == [
        (True, "delay", True),
        (True, "delay", True),
        (True, "weakness", False),
    ]
    assert ways(party) == ["the hard way"]
    assert not abilities.resolve(party, GATE, (), loaded()).passed


def test_uses_given_back_never_pass_the_rating():
    party = thief()
    abilities.resolve(party, GATE, ("ki",), loaded())
    abilities.change_uses(party, 5, loaded())
    assert [abilities.uses_left(party, a) for a in (Ability.SKILL, Ability.KI)] == [2, 1]
