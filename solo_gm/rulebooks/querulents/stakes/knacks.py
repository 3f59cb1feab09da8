"""Knacks: what the player's own hero is known for. One comes with each descriptor."""

from solo_gm.core.events import Turn
from solo_gm.core.text import slug
from solo_gm.rulebooks.querulents.combat.field import Fighter
from solo_gm.rulebooks.querulents.events import EdgePressed
from solo_gm.rulebooks.querulents.messages import say
from solo_gm.rulebooks.querulents.party import QuerulentsParty
from solo_gm.rulebooks.querulents.stakes.events import KnackLearned
from solo_gm.rulebooks.querulents.stakes.model import Knack

QUICK_START, WAR_CRY = 3, 2  # Momentum


def effect(knack: Knack) -> str:
    return say(f"knacks.{slug(knack)}")


def learnable(party: QuerulentsParty) -> list[Knack]:
    """Those that the player's hero has not got for good, and could use."""
    useless = [Knack.WAR_CRY] if party.size == 1 else []
    return [each for each in Knack if each not in party.heroes[0].knacks + useless]


def learn(party: QuerulentsParty, knack: Knack, turn: Turn) -> None:
    party.heroes[0].knacks.append(knack)
    turn.log(KnackLearned(party.heroes[0], knack, effect(knack), for_good=True))


def begin_fight(party: QuerulentsParty, heroes: list[Fighter], turn: Turn) -> None:
    starts = [(heroes[0], Knack.QUICK_START, QUICK_START)]
    for hero, knack, momentum in starts + [(each, Knack.WAR_CRY, WAR_CRY) for each in heroes[1:]]:
        if knack in party.knacks:
            hero.momentum += momentum
            turn.log(EdgePressed(hero, knack, momentum))
    if Knack.STRAIGHT_FACE in party.knacks:
        heroes[0].habits = []
