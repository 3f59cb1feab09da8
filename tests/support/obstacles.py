"""Standing the heroes at any built-in obstacle, without playing the way there."""

from copy import deepcopy
from dataclasses import dataclass, replace
from functools import cache
from itertools import count

from solo_gm.campaign.context import Context
from solo_gm.campaign.position import Position
from solo_gm.commands import replies
from solo_gm.core.errors import Refusal
from solo_gm.engine.phases import Phase
from solo_gm.parser.readings import AskBack, View
from solo_gm.rulebooks.options import Difficulty
from solo_gm.scenario import conditions
from solo_gm.scenario.conditions import ConditionKind
from solo_gm.scenario.generator.pieces import built_in_pieces
from solo_gm.scenario.reader import built_in_scenarios, read_scenario
from support.games import SYSTEMS, content


@dataclass(frozen=True)
class ObstacleAt:
    system: str
    source: str  # an adventure, a plot or a country
    scene: str
    place: int  # among the scene's challenges

    def __str__(self):
        return f"{self.system}/{self.source}/{self.scene}/{self.place}"

    @classmethod
    def named(cls, name):
        *parts, place = name.split("/")
        return cls(*parts, int(place))


@cache
def every_obstacle():
    """Every challenge of the adventures, plots and countries, including those that are choices."""
    found = []
    for key, text in built_in_scenarios().items():
        scenario = read_scenario(text, key)
        for name, scene in scenario.scenes.items():
            found += [
                ObstacleAt(scenario.system, key, name, n) for n in range(len(scene.challenges))
            ]
    for system in SYSTEMS:
        pieces = built_in_pieces(system)
        sources = {key: pieces.plot(key).scenes for key in pieces.plots}
        sources |= {key: pieces.country(key).sites for key in pieces.countries}
        for key, scenes in sources.items():
            for name, scene in scenes.items():
                places = range(len(scene.get("challenges", [])))
                found += [ObstacleAt(system, key, name, n) for n in places]
    return found


@cache
def _content(system, source):
    """At easy, where a Fable job has its pieces' obstacles and no others."""
    return content(system, scenario=source, difficulty=Difficulty.EASY)


@cache
def _opening(system, source, seed):
    base = _content(system, source)
    return Position.opening(replace(base, setup=replace(base.setup, seed=seed)))[0]


def standing_at(obstacle):
    """New heroes who face the obstacle, with whatever its conditions ask for."""
    starts = (_opening(obstacle.system, obstacle.source, seed) for seed in count(1))
    start = next(each for each in starts if obstacle.scene in each.stage.scenario.scenes)
    game = replace(deepcopy(replace(start.game, script=None)), script=start.game.script)
    adventure, scene = game.adventure, start.stage.scenario.scenes[obstacle.scene]
    for need in map(conditions.parse, scene.challenges[obstacle.place].when):
        held = {
            ConditionKind.FLAG: adventure.flags,
            ConditionKind.HAS: adventure.items,
            ConditionKind.SEEN: adventure.seen,
        }.get(need.kind)
        if held is not None and need.negated == (need.name in held):
            (held.remove if need.negated else held.append)(need.name)
    adventure.came_from, adventure.scene = adventure.scene, obstacle.scene
    adventure.seen += [] if obstacle.scene in adventure.seen else [obstacle.scene]
    adventure.done += [f"{obstacle.scene}/challenges/{n}" for n in range(obstacle.place)]
    adventure.facing, adventure.talking, game.phase = obstacle.place, None, Phase.CHALLENGE
    now = Position(start.content, game, start.decks)
    for place, _ in now.stage.present(scene.happenings):
        adventure.done.append(f"{obstacle.scene}/happenings/{place}")
    return now


class Typist:
    """Types lines at a position, and keeps what the GM asked back."""

    def __init__(self, now, reader=replies.reading_of):
        self.now, self.context, self.entry, self.reader = now, Context(), None, reader

    def type(self, line):
        """What the line was read as, and played as if it is a move; or else the refusal."""
        situation, self.context.doubt = self.context.situation(self.now), None
        try:
            reading = self.reader(line, situation)
            if isinstance(reading, View):
                return reading
            self.now, self.entry = self.now.after(reading)
        except Refusal as refusal:
            self.context.doubt = refusal if isinstance(refusal, AskBack) else None
            return refusal
        self.context.focus = reading.command
        self.context.note_move(reading.action)
        self.context.doubt = AskBack("", reading.others, aside=True) if reading.others else None
        return reading
