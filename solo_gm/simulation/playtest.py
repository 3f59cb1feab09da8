"""Playing one adventure many times, to tell its author how it goes."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Any

from solo_gm.campaign.documents import documents_for
from solo_gm.campaign.editions import content_of
from solo_gm.core.actions import ActionKind, Playable
from solo_gm.core.errors import Refusal
from solo_gm.core.events import Event
from solo_gm.core.offers import Shown
from solo_gm.core.questions import Question
from solo_gm.core.streams import Stream, Streams
from solo_gm.engine import step
from solo_gm.engine.events import FightEnded
from solo_gm.engine.stage import Stage
from solo_gm.engine.state import FIRST_EDITION, Content, Game, Setup
from solo_gm.rulebooks.registry import ABOUT
from solo_gm.scenario.model import Scenario
from solo_gm.simulation.campaigns import MOST_TURNS
from solo_gm.simulation.interface import simulation_of
from solo_gm.simulation.players import PLAYERS, Player

USUAL_RUNS = 50  # for each player
USUAL_EFFORT = 4_000  # turns. Counted, and not timed, so that every machine gives the same figures


@dataclass
class Run:
    turns: int = 0
    ending: str = ""
    deaths: int = 0
    out_of_time: bool = False
    fights: list[tuple[str, str]] = field(default_factory=list)  # each, and how it went
    seen: set[str] = field(default_factory=set)
    carried: set[str] = field(default_factory=set)
    stuck: dict[str, str] = field(default_factory=dict)  # how, by scene
    effort: int = 0

    def note(self, game: Game[Any], events: Iterable[Event]) -> None:
        self.fights += [(e.fight, e.fate) for e in events if isinstance(e, FightEnded)]
        self.carried.update(game.adventure.items)
        self.seen.update(game.adventure.seen)
        self.ending = game.adventure.ending


@dataclass(frozen=True)
class Playtest:
    scenario: Scenario
    heroes: int
    runs: dict[str, list[Run]]  # by player

    @property
    def all(self) -> list[Run]:
        return [run for runs in self.runs.values() for run in runs]


def playtest(
    scenario: Scenario,
    runs: int | None = None,
    seed: int = 1,
    heroes: int | None = None,
    effort: int = USUAL_EFFORT,
) -> Playtest:
    """Play an adventure `runs` times with each player, or as often as the effort allows."""
    heroes = heroes or ABOUT[scenario.system].usual_heroes
    setup = Setup(scenario.system, scenario.id, seed, heroes, quick=True)
    base = content_of(documents_for(setup, {}))
    edition = replace(base.edition(FIRST_EDITION), scenarios={scenario.id: scenario})
    base = replace(base, edition=lambda _: edition)
    played: dict[str, list[Run]] = {name: [] for name in PLAYERS}
    seeds = Streams(seed)
    for done in count(1):
        content = replace(base, setup=replace(setup, seed=seeds.below(Stream.PLAYER, 2**32)))
        for name, player in PLAYERS.items():
            played[name].append(_play(content, player, is_careful=name == "careful"))
            effort -= played[name][-1].effort
        if done == (runs or USUAL_RUNS) or (not runs and effort <= 0):
            break
    return Playtest(scenario, heroes, played)


def _play(content: Content[Any], player: Player, is_careful: bool) -> Run:
    run, whim = Run(), Streams(content.setup.seed)
    scenario, rules = (
        content.edition(FIRST_EDITION).scenarios[content.setup.scenario],
        content.rules,
    )
    tried: Counter[tuple[object, ...]] = Counter()
    scene = scenario.start
    try:
        game, events = step.begin(content)
        run.note(game, events)
        heroes = set(rules.heroes.living(game.party))
        while not run.ending and run.turns < MOST_TURNS:
            scene, asked = game.adventure.scene, step.question(game, content)
            if rules.heroes.pending_question(game.party):
                offer = player(Stage(game, content), asked, whim)
                run.effort += simulation_of(rules.system).advice_effort - 1 if is_careful else 0
            else:
                if [each.kind for each in asked.choices] == [ActionKind.WAIT]:
                    run.stuck[scene] = "there was nothing to do but wait"
                offer = _something_new(Stage(game, content), asked, player, whim, tried)
            game, events = step.step(game, offer.action, content)
            run.turns, run.effort = run.turns + 1, run.effort + 1
            run.note(game, events)
        run.deaths = len(heroes - set(rules.heroes.living(game.party)))
        last = scenario.clock.last_mark
        full = game.adventure.clock == scenario.clock.size
        run.out_of_time = bool(full and last and last.end == run.ending)
        if not run.ending:
            run.stuck[scene] = f"it had not ended after {MOST_TURNS} turns"
    except Refusal:
        run.stuck[scene] = "its go and fight keys went round in a circle"
    return run


def _something_new(
    stage: Stage, asked: Question, player: Player, whim: Streams, tried: Counter[tuple[object, ...]]
) -> Playable:
    """The player's move, from among those not yet tried twice in this state of the adventure."""
    adventure = stage.adventure
    state = (adventure.scene, adventure.clock, *adventure.flags, *adventure.items)
    fresh = [each for each in asked.offers if tried[*state, each.action] < 2]
    if not any(each.shown is Shown.MENU for each in fresh):
        # Waiting is what is left, and it runs the clock down.
        fresh = [replace(o, shown=Shown.MENU) for o in asked.offers if o.verb == "wait"]
        return whim.pick(Stream.PLAYER, fresh or asked.choices)
    offer = player(stage, replace(asked, offers=fresh), whim)
    tried[*state, offer.action] += 1
    return offer
