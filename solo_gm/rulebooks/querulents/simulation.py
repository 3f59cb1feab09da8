"""Querulents and Questers fights with a policy in the player's place."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from solo_gm.core.events import Tables, Turn
from solo_gm.core.streams import Stream, Streams
from solo_gm.rulebooks.options import Difficulty
from solo_gm.rulebooks.querulents import dmcs, levelling
from solo_gm.rulebooks.querulents.bidder.bidder import RuleBidder, bidders
from solo_gm.rulebooks.querulents.bidder.skill import ADVISER, COMPANION
from solo_gm.rulebooks.querulents.bidder.yardsticks import YARDSTICKS
from solo_gm.rulebooks.querulents.classes import CLASSES
from solo_gm.rulebooks.querulents.combat import encounters, rounds
from solo_gm.rulebooks.querulents.combat.fight import BidFight
from solo_gm.rulebooks.querulents.combat.tactics import Bidder
from solo_gm.rulebooks.querulents.heroes import TEMPERAMENTS, QuerulentsHero
from solo_gm.rulebooks.querulents.party import QuerulentsParty
from solo_gm.simulation.interface import FightOptions, Simulation, known_ids
from solo_gm.simulation.tally import Bout
from solo_gm.tables.table import built_in_rows

POLICIES: dict[str, Bidder] = {
    **YARDSTICKS,
    "companion": RuleBidder(COMPANION),
    "hint": RuleBidder(ADVISER),
    "heedless": RuleBidder(replace(ADVISER, trust=0)),
}


@dataclass(frozen=True)
class Matchup:
    """Who fights whom. Classes and foes that are not named are drawn afresh for each run."""

    heroes: int = 3
    classes: Sequence[str] = ()
    level: int = 1
    foes: Sequence[str] = ()
    grade: encounters.Grade | None = None
    gap: int | None = None  # in place of the builder's own, to calibrate it
    difficulty: Difficulty = Difficulty.FAIR
    policy: str = "companion"


def muster(match: Matchup, turn: Turn) -> BidFight:
    party = _party(match, turn)
    if match.foes:
        foes = [(kind, dmcs.SAMPLES[kind]) for kind in match.foes]
    elif match.grade:
        foes = encounters.build(party.heroes, match.grade, turn, match.gap)
    else:
        drawn = [encounters.random_dmc(match.level, dmcs.Rank.REGULAR, turn) for _ in party.heroes]
        foes = [(dmc.role.value, dmc) for dmc in drawn]
    heroes = [hero.fighter(place) for place, hero in enumerate(party.heroes)]
    return rounds.start(heroes, dmcs.make_fighters(foes))


def fight_once(match: Matchup, turn: Turn) -> BidFight:
    fight = muster(match, turn)
    rounds.play_on(
        fight, replace(bidders(match.difficulty), companions=POLICIES[match.policy]), turn
    )
    return fight


def bouts(match: Matchup, runs: int, seed: int) -> Iterator[Bout]:
    streams = Streams(seed)
    tables: Tables = built_in_rows()
    for _ in range(runs):
        field = fight_once(match, Turn(streams, tables)).field
        yield Bout(bool(field.side(True)), field.round)


def _party(match: Matchup, turn: Turn) -> QuerulentsParty:
    pick = turn.streams.pick
    classes = match.classes or [pick(Stream.ORACLE, list(CLASSES)) for _ in range(match.heroes)]
    party = QuerulentsParty([], len(classes))
    for place, name in enumerate(classes, 1):
        temperament = pick(Stream.ORACLE, TEMPERAMENTS)
        hero = QuerulentsHero(f"{name} {place}", name, {CLASSES[name].ability: 2}, temperament)
        party.heroes.append(hero)
        while hero.level < match.level:
            levelling.advance(party, hero, turn)
    return party


def _fights(options: FightOptions, runs: int, seed: int) -> Iterator[Bout]:
    grades = known_ids("--grade", [options.grade] if options.grade else [], list(encounters.Grade))
    match = Matchup(
        heroes=options.heroes or Matchup.heroes,
        classes=known_ids("--hero", options.hero, CLASSES),
        level=options.level,
        foes=known_ids("--foe", options.foe, dmcs.SAMPLES),
        grade=encounters.Grade(grades[0]) if grades else None,
        difficulty=options.difficulty,
        policy=known_ids("--policy", [options.policy or Matchup.policy], POLICIES)[0],
    )
    return bouts(match, runs, seed)


SIMULATION = Simulation(
    _fights, ("hero", "heroes", "level", "foe", "grade", "difficulty", "policy"), advice_effort=4
)
