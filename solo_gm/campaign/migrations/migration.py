"""A migration: the steps that take plain JSON from one format to the next."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Literal, TypeVar

Json = Any
Part = Literal["state", "turn", "event", "retelling", "document"]
S = TypeVar("S", bound=Callable[..., None])


@dataclass(frozen=True)
class OldCampaign:
    """What a step may look up. It is all in the format that the step starts from, and shared, so
    a step must not change it."""

    document: Callable[[str], Json]  # by name; None if there is none

    @property
    def setup(self) -> Json:
        return self.document("setup")

    def adventure(self, key: str) -> Json:
        """The adventure of that id, whether it was authored or generated."""
        return self.document(f"scenarios/{key}") or self.document(f"generated/{key}")


@dataclass(frozen=True)
class MigrationStep:
    part: Part
    change: Callable[[Json, OldCampaign], None]
    covers: tuple[str, ...]


@dataclass
class Migration:
    """Steps run in the order written. Each changes its first argument in place:

    state      the whole saved state
    turn       {"command": ..., "events": [...], "lines": [...]}; the command is only to be read
    event      each of a turn's events, after the steps for the turn
    retelling  {"start": ..., "stop": ..., "paragraphs": [...]}
    document   {"name": "scenarios/the-salt-stair", "content": ...}
    """

    steps: list[MigrationStep] = field(default_factory=list)

    def step(self, part: Part, *covers: str) -> Callable[[S], S]:
        """Adds a step. It `covers` the paths in tests/formats/ that it accounts for, in which a *
        stands for any text."""

        def add(change: S) -> S:
            self.steps.append(MigrationStep(part, change, covers))
            return change

        return add

    def apply(self, part: Part, data: Json, campaign: OldCampaign) -> None:
        for step in self.steps:
            if step.part == part:
                step.change(data, campaign)
        if part == "turn":
            for event in data["events"]:
                self.apply("event", event, campaign)
