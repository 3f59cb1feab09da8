"""A game in the middle of a step, with all that it is played against to hand."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, Protocol, TypeVar
from zlib import crc32

from solo_gm.core.actions import ActionKind
from solo_gm.core.events import FighterRef, Tables, Turn
from solo_gm.core.questions import TimeLeft
from solo_gm.engine import phases
from solo_gm.engine.events import Told
from solo_gm.engine.phases import Trigger
from solo_gm.engine.state import Adventure, Content, Game
from solo_gm.rulebooks.options import DIFFICULTY, Difficulty
from solo_gm.rulebooks.terms import Opponent
from solo_gm.scenario import conditions
from solo_gm.scenario.conditions import Condition, ConditionKind
from solo_gm.scenario.generator.pieces import Pieces
from solo_gm.scenario.model import Challenge, Detail, Exit, Item, Scenario, Scene, Setting
from solo_gm.scenario.obstacles import Obstacle, TrialMeanings, obstacle_of
from solo_gm.scenario.tags import ObstacleKind


class Conditional(Protocol):
    @property
    def when(self) -> list[str]: ...


C = TypeVar("C", bound=Conditional)


class _Tables(Mapping[str, Sequence[str]]):
    """The tables of the adventure's edition. One that it lacks comes from the newest."""

    def __init__(self, game: Game[Any], content: Content[Any]) -> None:
        self._game, self._content = game, content

    @property
    def _own(self) -> Tables:
        return self._content.edition(self._game.adventure.edition).tables

    def __getitem__(self, key: str) -> Sequence[str]:
        if key in self._own:
            return self._own[key]
        self._game.edition = self._content.newest_edition()
        return self._content.edition(self._game.edition).tables[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._own)

    def __len__(self) -> int:
        return len(self._own)


def passage_key(text: str) -> str:
    """What marks a passage as told, in `done`."""
    return f"{crc32(text.encode()):x}"


class Stage:
    def __init__(self, game: Game[Any], content: Content[Any]) -> None:
        self.game, self.content, self.rules = game, content, content.rules
        real_dice = self.rules.overrides.settings(game.party).get("dice") == "manual"
        self.turn = Turn(game.streams, _Tables(game, content), real_dice=real_dice)
        self.approaches_taken: list[str] = []  # by this turn's deeds, for companions to judge
        heroes = self.rules.heroes
        self.turn.id_of = lambda fighter: heroes.id_of(game.party, fighter)

    @property
    def adventure(self) -> Adventure:
        return self.game.adventure

    @property
    def difficulty(self) -> Difficulty:
        """The present difficulty, which may not be the one that the campaign began with."""
        settings = self.rules.overrides.settings(self.game.party)
        return Difficulty(settings.get(DIFFICULTY, self.content.setup.difficulty))

    @property
    def scenario(self) -> Scenario:
        game, adventure = self.game, self.game.adventure
        return game.script or self.content.edition(adventure.edition).scenarios[adventure.scenario]

    @property
    def scenarios(self) -> Mapping[str, Scenario]:
        """The authored adventures that can be begun."""
        return self.content.edition(self.game.edition).scenarios

    def renew(self) -> None:
        """Moves the game to the newest edition. The adventure under way keeps its own."""
        self.game.edition = self.content.newest_edition()

    def newest_pieces(self) -> Pieces:
        """Renews the game, since the generator may not understand an older release's pieces."""
        self.renew()
        return self.content.edition(self.game.edition).pieces

    @property
    def scene(self) -> Scene:
        return self.scenario.scenes[self.game.adventure.scene]

    @property
    def between_adventures(self) -> bool:
        return bool(self.adventure.ending)

    @property
    def between_jobs(self) -> bool:
        """Whether the heroes are in town or on an outing."""
        return self.between_adventures or self.adventure.outing is not None

    @property
    def setting(self) -> Setting:
        return Setting.TOWN if self.between_adventures else self.scene.setting

    @property
    def awaits_dice(self) -> bool:
        return self.game.rolling is not None

    @property
    def time_left(self) -> TimeLeft:
        clock = self.scenario.clock
        return TimeLeft(clock.name, clock.size - self.adventure.clock)

    def allows(self, kind: ActionKind) -> bool:
        """Whether that kind of action is open in the present phase."""
        return phases.is_open(self.game, kind, self)

    def fire(self, trigger: Trigger) -> None:
        if not phases.fire(self.game, trigger, self):
            raise AssertionError(f"{trigger} cannot follow {self.game.phase}")

    def holds(self, when: Iterable[str]) -> bool:
        return all(each.met_by(self._count(each)) for each in map(conditions.parse, when))

    def _count(self, condition: Condition) -> int:
        adventure, name = self.adventure, condition.name
        match condition.kind:
            case ConditionKind.FLAG:
                return name in adventure.flags
            case ConditionKind.HAS:
                return name in adventure.items
            case ConditionKind.SEEN:
                return name in adventure.seen
            case ConditionKind.DOWNSIDE:
                return name in adventure.downsides
            case ConditionKind.COUNT if name == "clock":
                return adventure.clock
            case ConditionKind.COUNT if name == "heroes":
                return len(self.rules.heroes.living(self.game.party))
            case ConditionKind.COUNT if name == "level":
                return self.game.level
            case ConditionKind.COUNT:
                return self.rules.resources.amount(self.game.party, name)

    def present(self, parts: Sequence[C]) -> list[tuple[int, C]]:
        """The parts whose conditions hold, each with its place in the list."""
        return [
            (at, part) for at, part in enumerate(parts) if not part.when or self.holds(part.when)
        ]

    @property
    def carried(self) -> dict[str, Item]:
        return {key: self.scenario.items[key] for key in self.adventure.items}

    def advantages(self, sources: dict[str, list[str]], on: str | None) -> tuple[str, ...]:
        helping = [item.name for item in self.carried.values() if on in item.helps]
        return (*(name for name, when in sources.items() if self.holds(when)), *helping)

    def arm(self) -> None:
        weapons = {item.name: item.weapon for item in self.carried.values() if item.weapon}
        self.rules.resources.set_weapons(self.game.party, weapons)

    def opponent(self, kind: str, name: str = "") -> Opponent:
        return Opponent(kind, name, self.scenario.foes.get(kind))

    def key(self, *steps: str | int) -> str:
        """Names a part of the present scene in `done`."""
        return "/".join(map(str, (self.adventure.scene, *steps)))

    def is_done(self, key: str) -> bool:
        return key in self.game.adventure.done

    def first_time(self, key: str) -> bool:
        """Marks the key as done, and says whether it was not done before."""
        if first := not self.is_done(key):
            self.adventure.done.append(key)
        return first

    def filled(self, text: str, **slots: str) -> str:
        if "{" not in text:
            return text
        known = self.rules.heroes.text_values(self.game.party) | slots
        return re.sub(r"\{(\w+)\}", lambda slot: str(known.get(slot[1], slot[0])), text)

    def described(self, text: str, details: Sequence[Detail]) -> str:
        return self.filled(" ".join([text.strip(), *(d.text for _, d in self.present(details))]))

    def challenges(self) -> list[tuple[int, Challenge]]:
        """The challenges that stand in the way here, each with its place in the scene's list."""
        present = self.present(self.scene.challenges)
        return [pair for pair in present if not self.is_done(self.key("challenges", pair[0]))]

    @property
    def challenge(self) -> Challenge | None:
        """The one that the heroes face now."""
        place = self.adventure.facing
        return None if place is None or self.between_adventures else self.scene.challenges[place]

    @property
    def obstacle(self) -> Obstacle | None:
        """What they face, as the rulings see it. A choice is no obstacle."""
        found = obstacle_of(self.challenge, self.trial_meanings) if self.challenge else None
        return found if found and found.kind is not ObstacleKind.CHOICE else None

    @property
    def trial_meanings(self) -> TrialMeanings:
        return TrialMeanings.under(self.rules.plans.terms)

    @property
    def player(self) -> FighterRef:
        """The player's own hero."""
        heroes, party = self.rules.heroes, self.game.party
        return FighterRef(heroes.text_values(party)["hero"], heroes.player_id(party))

    def ways_ahead(self) -> list[Exit]:
        """The open exits to places that the heroes have not seen."""
        return [
            way for _, way in self.present(self.scene.exits) if way.to not in self.adventure.seen
        ]

    def tell(self, text: str, details: Sequence[Detail] = (), **slots: str) -> bool:
        """Tells whatever of the text and details is new. False if all has been told already."""
        parts = [text.strip(), *(detail.text.rstrip() for _, detail in self.present(details))]
        new = [part for part in parts if part and self.first_time(passage_key(part))]
        if new:
            self.turn.log(Told(self.filled(" ".join(new), **slots).strip()))
        return bool(new)
