"""The passages of the adventure that the player has been shown."""

from solo_gm.engine.stage import Stage, passage_key
from solo_gm.scenario.check.walk import parts
from solo_gm.scenario.model import Scenario

_TOLD_KEYS = ("text", "again", "greeting")
_latest: list[tuple[Scenario, dict[str, str]]] = []  # walking an adventure takes milliseconds


def _by_key(scenario: Scenario) -> dict[str, str]:
    if not _latest or _latest[0][0] is not scenario:
        texts = (getattr(part, key, "") for _, part in parts(scenario) for key in _TOLD_KEYS)
        _latest[:] = [
            (
                scenario,
                {
                    passage_key(each): each
                    for text in texts
                    for each in (text.strip(), text.rstrip())
                    if each
                },
            )
        ]
    return _latest[0][1]


def passages(stage: Stage) -> list[str]:
    """In the order in which they were shown."""
    by_key = _by_key(stage.scenario)
    return [stage.filled(by_key[key]) for key in stage.adventure.done if key in by_key]
