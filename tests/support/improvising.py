"""Playing one generated adventure with a simulated player, and how it went."""

from collections import Counter
from dataclasses import dataclass, field, replace
from functools import cache

from solo_gm.campaign.position import Position
from solo_gm.core.actions import ActionKind
from solo_gm.core.streams import Streams
from solo_gm.engine.adventure import deeds
from solo_gm.scenario.generator.pieces import built_in_pieces
from solo_gm.simulation.campaigns import MOST_TURNS
from support.games import content


@dataclass
class Played:
    plot: str
    won: bool = False
    dead_end: str = ""  # what it was
    ending: str = ""
    died: bool = False
    out_of_time: bool = False
    out_of_plans: bool = False  # it waited at an obstacle
    authored: int = 0  # approaches to obstacles that it took from the menu
    turns: int = 0
    events: Counter = field(default_factory=Counter)


@cache
def _content(system, plot):
    return content(system, scenario=plot)


def opening(system, seed):
    """New heroes on a generated adventure. The seeds take the plots in turn."""
    plots = built_in_pieces(system).plots
    base = _content(system, plots[seed % len(plots)])
    return Position.opening(replace(base, setup=replace(base.setup, seed=seed)))[0]


def play_generated(system, seed, player):
    now, whim = opening(system, seed), Streams(seed)
    played = Played(now.content.setup.scenario)
    try:
        while not now.game.adventure.ending and played.turns < MOST_TURNS:
            if not now.question.choices:
                return replace(played, dead_end="no legal move")
            action = (move := player(now.stage, now.question, whim)).action
            if now.stage.obstacle:
                ways = {each.key for each in deeds.at_hand(now.stage) if each.settles}
                waiting = now.game.adventure.plan if action.kind is ActionKind.ACCEPT else None
                played.authored += action.option in ways or bool(waiting and waiting.deed in ways)
                played.out_of_plans |= action.kind is ActionKind.WAIT
            now, entry = now.after(move)
            played.turns += 1
            played.events.update(_sort_of(event) for event in entry.events)
    except Exception as error:  # a refusal too: the player took the move to be legal
        return replace(played, dead_end=f"{error!r} at {now.game.adventure.scene}")
    adventure, scenario = now.game.adventure, now.stage.scenario
    if not adventure.ending:
        return replace(played, dead_end=f"no ending in {MOST_TURNS} turns")
    won = scenario.endings[adventure.ending].success
    return replace(
        played,
        won=won,
        ending=adventure.ending,
        died=not now.content.rules.heroes.living(now.game.party),
        out_of_time=not won and adventure.clock == scenario.clock.size,
    )


def _sort_of(event):
    detail = next((event[key] for key in ("aim", "how", "fate") if key in event), "")
    return f"{event['type']} {detail}".strip()
