"""Quarrel + Fable heroes and fights with known scores."""

from solo_gm.rules.fable.heroes import Hero, Score, SpecialSkill
from solo_gm.rules.fable.party import Party
from solo_gm.rules.fable.ruleset import Fable
from solo_gm.rules.ruleset import Encounter, Opponent
from support.dice import loaded

RULES = Fable()


def hero(name="Maud", skill=7, stamina=17, luck=5, weapon="sword", **skills):
    special = {tag: SpecialSkill(points, points, tag) for tag, points in skills.items()}
    return Hero(
        name,
        skill,
        Score.full(stamina),
        Score.full(luck),
        [weapon],
        debt=stamina,
        special_skills=special,
    )


def party_of(*heroes, provisions=2):
    return Party(list(heroes) or [hero()], provisions)


def fight(party, *kinds, **options):
    """The heroes act first."""
    encounter = Encounter([Opponent(kind) for kind in kinds], surprised=True, **options)
    RULES.start_fight(party, encounter, loaded())
    return party.fight.foes


def commands(party):
    return [offer.command for offer in RULES.question(party).offers]


def act(party, command, *faces):
    """Play a command with these dice, all of which must be used."""
    turn = loaded(*faces)
    offers = {offer.command: offer for offer in RULES.question(party).offers}
    offers[command].act(turn)
    assert not turn.streams.faces
    return turn
