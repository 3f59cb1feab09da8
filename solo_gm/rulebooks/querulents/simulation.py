"""Querulents and Questers fights with a policy in the player's place."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from solo_gm.core.events import Tables, Turn
from solo_gm.core.offers import Offer
from solo_gm.core.questions import Question
from solo_gm.core.streams import Stream, Streams
from solo_gm.rulebooks.options import Difficulty
from solo_gm.rulebooks.querulents import dmcs, fights, levelling
from solo_gm.rulebooks.querulents.bidder.bidder import adviser, bidders
from solo_gm.rulebooks.querulents.bidder.rule_bidder import RuleBidder
from solo_gm.rulebooks.querulents.bidder.skill import COMPANION
from solo_gm.rulebooks.querulents.bidder.yardsticks import YARDSTICKS
from solo_gm.rulebooks.querulents.classes import CLASSES
from solo_gm.rulebooks.querulents.combat import encounters, rounds
from solo_gm.rulebooks.querulents.combat.field import Field, Fighter, Stance
from solo_gm.rulebooks.querulents.combat.fight import BidFight
from solo_gm.rulebooks.querulents.combat.tactics import Option, Outlook, Tactic
from solo_gm.rulebooks.querulents.heroes import TEMPERAMENTS, QuerulentsHero
from solo_gm.rulebooks.querulents.party import QuerulentsParty
from solo_gm.rulebooks.terms import Encounter
from solo_gm.simulation.interface import FightOptions, Simulation, known_ids
from solo_gm.simulation.tally import Bout
from solo_gm.tables.table import built_in_rows

if TYPE_CHECKING:  # many fights need none of the engine
    from solo_gm.engine.stage import Stage

POLICIES = (*YARDSTICKS, "companion", "hint", "heedless")
FREE = RuleBidder(COMPANION)


def policy_for(name: str, difficulty: Difficulty) -> RuleBidder:
    hint = adviser(difficulty)
    heedless = replace(hint, skill=replace(hint.skill, trust=0))
    return {**YARDSTICKS, "companion": FREE, "hint": hint, "heedless": heedless}[name]


@dataclass(frozen=True, kw_only=True)
class AsPlayed(RuleBidder):
    """A party as it is played: a policy for the first hero standing, and companions left free.

    That hero's specials and powers are bought as `hint` advises, whatever the policy.
    """

    player: RuleBidder
    hint: RuleBidder

    def _leads(self, field: Field, who: str) -> bool:
        return field.side(True)[0].id == who

    def targets(self, field: Field, fighter: Fighter) -> Sequence[Tactic[str]]:
        return (self.player if self._leads(field, fighter.id) else FREE).targets(field, fighter)

    def splits(
        self, field: Field, fighter: Fighter, points: int, intent: Stance | None = None
    ) -> Sequence[Tactic[int]]:
        bidder = self.player if self._leads(field, fighter.id) else FREE
        return bidder.splits(field, fighter, points, intent)

    def choices(
        self, field: Field, options: Sequence[Option], otherwise: Outlook | None
    ) -> Sequence[Tactic[Option | None]]:
        bidder = self.hint if self._leads(field, options[0].who) else FREE
        return bidder.choices(field, options, otherwise)


@dataclass(frozen=True)
class Matchup:
    """Who fights whom. Classes and foes that are not named are drawn afresh for each run."""

    heroes: int = 3
    classes: Sequence[str] = ()
    level: int = 1
    foes: Sequence[str] = ()
    grade: encounters.Grade | None = None
    aim: str | None = None
    ground: str | None = None
    shift: int = 0  # of a built fight's level, in tenths, to calibrate it
    difficulty: Difficulty = Difficulty.FAIR
    policy: str = "companion"
    as_played: bool = False  # or else the policy is every hero's


def muster(match: Matchup, turn: Turn) -> BidFight:
    party = party_for(match, turn)
    if match.grade:
        encounter = Encounter((), grade=match.grade, aim=match.aim, ground=match.ground)
        return fights.muster(party, encounter, turn, match.shift)
    if match.foes:
        foes = [(kind, dmcs.SAMPLES[kind]) for kind in match.foes]
    else:
        drawn = [encounters.random_dmc(match.level, dmcs.Rank.REGULAR, turn) for _ in party.heroes]
        foes = [(dmc.role.value, dmc) for dmc in drawn]
    heroes = [hero.fighter(place) for place, hero in enumerate(party.heroes)]
    return rounds.start(heroes, dmcs.make_fighters(foes))


def fight_once(match: Matchup, turn: Turn) -> BidFight:
    fight, heroes = muster(match, turn), policy_for(match.policy, match.difficulty)
    if match.as_played:
        heroes = AsPlayed(COMPANION, player=heroes, hint=adviser(match.difficulty))
    rounds.play_on(fight, replace(bidders(match.difficulty), companions=heroes), turn)
    return fight


def bouts(match: Matchup, runs: int, seed: int) -> Iterator[Bout]:
    streams = Streams(seed)
    tables: Tables = built_in_rows()
    for _ in range(runs):
        field = fight_once(match, Turn(streams, tables)).field
        yield Bout(bool(field.side(True)), field.round)


def party_for(match: Matchup, turn: Turn) -> QuerulentsParty:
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


def _careful_move(stage: "Stage", asked: Question) -> Offer | None:
    """In town, practise the first knack that there is glory for."""
    return next((each for each in asked.offers if each.verb == "practise"), None)


SIMULATION = Simulation(
    _fights,
    ("hero", "heroes", "level", "foe", "grade", "difficulty", "policy"),
    _careful_move,
    advice_effort=4,
)
