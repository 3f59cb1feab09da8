"""Dealing an aim, a ground and a prize to each built fight that has none of its own."""

from collections.abc import Iterable

from solo_gm.core.streams import Stream
from solo_gm.scenario.generator.deck import Deck
from solo_gm.scenario.generator.difficulty_files import FightStakes
from solo_gm.scenario.generator.pieces import Raw


def deal(fights: Iterable[Raw], stakes: FightStakes, deck: Deck) -> None:
    for fight in (each for each in fights if each.get("grade")):
        prizes = stakes.prizes.get(fight["grade"], [])
        for key, choices in (("aim", stakes.aims), ("ground", stakes.grounds), ("prize", prizes)):
            if key not in fight and choices:
                fight[key] = deck.streams.pick(Stream.ORACLE, choices)
            fight[key] = fight.get(key) or None
