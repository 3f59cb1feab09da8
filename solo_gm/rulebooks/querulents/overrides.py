"""The scores that a player may overrule."""

from functools import partial

from solo_gm.rulebooks.querulents.classes import Ability
from solo_gm.rulebooks.querulents.combat.fight import RoundStage
from solo_gm.rulebooks.querulents.heroes import QuerulentsHero
from solo_gm.rulebooks.querulents.party import QuerulentsParty
from solo_gm.rulebooks.terms import AdjustableScore

MOST = 99


def adjustable_scores(party: QuerulentsParty) -> list[AdjustableScore]:
    found = [
        AdjustableScore(
            a.title(), hero.name, hero.uses_left(a), 0, MOST, partial(_leave_uses, hero, a)
        )
        for hero in party.heroes
        for a in hero.abilities
    ]
    # Later in a round, the choices on offer depend on what can be paid for.
    if party.fight and party.fight.agenda[0].what is RoundStage.BID:
        field = party.fight.field
        found += [
            AdjustableScore(
                "Momentum", hero.name, hero.momentum, 0, MOST, partial(setattr, hero, "momentum")
            )
            for hero in field.side(True)
        ]
        turn_to = partial(setattr, field, "dm_momentum")
        found.append(AdjustableScore("DM Momentum", "", field.dm_momentum, 0, MOST, turn_to))
    return found


def _leave_uses(hero: QuerulentsHero, ability: Ability, left: int) -> None:
    hero.used[ability] = hero.abilities[ability] - left
