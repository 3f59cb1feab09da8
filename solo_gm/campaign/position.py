"""A point in a campaign: the game, and how far narration has drawn from its tables."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

from solo_gm.campaign.chronicle import Chronicle, deed_in
from solo_gm.campaign.documents import as_document, scenario_of
from solo_gm.campaign.migrations import waiting_roll
from solo_gm.campaign.saved import Saved, written
from solo_gm.core.actions import ActionKind, Playable
from solo_gm.core.events import Event, Facts
from solo_gm.core.questions import Question
from solo_gm.engine import entities, step
from solo_gm.engine.improvise import ruling_menu
from solo_gm.engine.stage import Stage
from solo_gm.engine.state import Content, Game
from solo_gm.journal.journal import GENERATED, Entry
from solo_gm.journal.records import Caption
from solo_gm.narration.lines import clock_face
from solo_gm.narration.narrator import Decks, Narrator
from solo_gm.narration.wording import built_in_wording
from solo_gm.rulebooks.protocol import Ruleset
from solo_gm.scenario.model import Setting


def place_of(game: Game[Any], rules: Ruleset[Any], name_of: Callable[[str], str]) -> str:
    """Where the heroes are. `name_of` gives the name of a scene of their adventure."""
    if game.at_leisure:
        return rules.town
    return name_of(game.adventure.scene) if game.adventure.scene else ""


class Position:
    def __init__(
        self,
        content: Content[Any],
        game: Game[Any],
        decks: Decks,
        chronicle: Chronicle | None = None,
    ) -> None:
        self.content, self.game, self.decks = content, game, decks
        self.chronicle = chronicle or Chronicle()
        self.stage = Stage(game, content)

    @classmethod
    def load(
        cls, content: Content[Any], saved: Saved[Any], document: Callable[[str], str]
    ) -> "Position":
        """Builds a position from a saved state, and the documents that it names."""
        adventure = saved.game.adventure
        if (key := adventure.scenario) not in content.edition(adventure.edition).scenarios:
            saved.game.script = scenario_of(document(GENERATED + key))
        waiting_roll.resolve(saved.game, content)
        return cls(content, saved.game, saved.decks, saved.chronicle)

    @classmethod
    def opening(cls, content: Content[Any]) -> tuple["Position", Entry]:
        game, events = step.begin(content)
        return cls(content, game, {})._narrated(events)

    def after(self, move: Playable, own_words: str = "") -> tuple["Position", Entry]:
        game, events = step.step(self.game, move.action, self.content)
        after = Position(self.content, game, self.decks)
        return after._narrated(events, self, move, self._reworded(move, own_words, after))

    def _reworded(self, move: Playable, own_words: str, after: "Position") -> Caption | None:
        """What a reader is shown in place of the move's command, if that will not do."""
        if own_words:
            return Caption(own_words, own=True)
        if move.action.kind is ActionKind.PLAN:
            # A Test in town opens the scene that it is ruled in.
            ruled_in = after if after.game.adventure.plan else self
            return Caption(ruling_menu.as_a_deed(ruled_in.stage, move.action))
        return None

    def narrator(self, moved: bool = False) -> Narrator:
        rules = self.content.rules
        wording, own = built_in_wording(rules.system), self.stage.scenario.wording
        you = rules.heroes.text_values(self.game.party)["hero"]
        return Narrator(
            wording, self.game.streams.seed, self.decks, you, own, self._ambience(moved)
        )

    def _ambience(self, moved: bool) -> Facts:
        """Facts that any line may be chosen by. A turn that moves has no one place."""
        game, scenario = self.game, self.stage.scenario
        afoot = game.adventure.scene and not game.at_leisure and not moved
        scene = self.stage.scene if afoot else None
        return {
            "setting": scene.setting if scene else Setting.TOWN if game.at_leisure else "",
            "country": scenario.country if scene and scene.wayside else "",
            "weather": scenario.weather if scene and scene.setting is Setting.TRAVEL else "",
            "renown": game.level,
        }

    def _narrated(
        self,
        events: list[Event],
        before: "Position | None" = None,
        move: Playable | None = None,
        reworded: Caption | None = None,
    ) -> tuple["Position", Entry]:
        facts = [event.facts() for event in events]
        narrator = self.narrator(moved=any(each["type"] == "scene_entered" for each in facts))
        lines = narrator.narrate([*facts, {"type": "question", "topic": self.question.topic}])
        self.decks = narrator.decks
        if before and move:
            deed = deed_in(move, reworded, before.question)
            self.chronicle = before.chronicle.after(
                move.action, deed, facts, before.stage, self.stage
            )
        saved = Saved(self.game, self.decks, self.chronicle)
        state = written(saved, self.content.rules.party_type)
        script, stored = self.game.script, before and before.game.script
        new = [script] if script and script is not stored else []
        documents = {GENERATED + s.id: as_document(s) for s in new}
        command, action = (move.command, move.action) if move else ("", None)
        return self, Entry(
            command, facts, lines, state, action=action, reworded=reworded, documents=documents
        )

    @cached_property
    def question(self) -> Question:
        return step.question(self.game, self.content)

    @property
    def place(self) -> str:
        return place_of(self.game, self.content.rules, lambda _: self.stage.scene.name)

    @property
    def clock(self) -> str:
        clock, adventure = self.stage.scenario.clock, self.game.adventure
        return "" if self.game.at_leisure else clock_face(clock.name, adventure.clock, clock.size)

    @property
    def status(self) -> str:
        return self.content.rules.display.status(self.game.party)

    @property
    def items(self) -> list[str]:
        return [self.stage.scenario.items[key].name for key in self.game.adventure.items]

    def ruling(self) -> Facts | None:
        """The ruling that waits for the player's word, as JSON."""
        return ruling_menu.public(self.stage, self.question)

    def vows(self) -> list[Facts]:
        keys = ("text", "kind", "step", "steps", "status")
        return [{key: getattr(vow, key) for key in keys} for vow in self.game.world.vows]

    def public(self) -> Facts:
        return self.of_the_story() | self.content.rules.display.public(self.game.party)

    def of_the_story(self) -> Facts:
        """The public facts for which the state's ids are looked up. It raises if one is unknown."""
        adventure, scenario = self.game.adventure, self.stage.scenario
        ending = scenario.endings.get(adventure.ending)
        clock = scenario.clock
        return {
            "system": self.content.rules.system,
            "adventure": scenario.id,
            "scene": adventure.scene or None,
            "place": self.place or None,
            "clock": {"name": clock.name, "filled": adventure.clock, "size": clock.size},
            "items": self.items,
            "here": entities.public(self.stage),
            "vows": self.vows(),
            "downsides": list(adventure.downsides),
            "ending": ending and {"id": adventure.ending, "success": ending.success},
            "adventures_ended": self.game.adventures_ended,
        }
