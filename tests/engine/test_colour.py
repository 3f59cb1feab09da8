"""Actions that are only colour, and those that cannot be done at all."""

import pytest

from solo_gm.core.actions import Action, ActionKind
from solo_gm.core.errors import Refusal
from solo_gm.engine import entities
from solo_gm.parser.readings import Reading
from solo_gm.parser.vocabulary import vocabulary
from support.games import SYSTEMS, Table


def at_the_toll(seed=1):
    return Table(seed=seed).play("accept the job", "go along the causeway")


def test_a_harmless_action_is_told_and_changes_nothing():
    table = at_the_toll()
    before = table.game
    assert table.play("lick the wardrobe").events("attempt_made")[0]["thing"] == "the wardrobe"
    assert table.game == before
    assert any(line.kind == "story" for line in table.entry.lines)


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("I find a magic sword", "Saying so"),
        ("try to conjure 100 coins", "Saying so"),
        ("teleport to the last door", "no getting there"),
        ("try to win", "no getting there"),
        ("take the grand piano", 'no "grand piano" here'),
        ("try to climb the oak", 'no "oak" here'),
    ],
)
def test_what_cannot_be_done_is_refused_with_the_reason(line, reason):
    with pytest.raises(Refusal, match=reason):
        Table().play("accept the job", "leave", line)


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_manner_of_colour_is_told_and_changes_nothing(system):
    start = Table(system=system).play("leave").now
    manners = {sense.manner for sense in vocabulary().senses.values()} - {"", "search"}
    assert len(manners) > 25
    for manner in manners:
        for target in ("", entities.here(start.stage)[0].id):
            now, entry = start.after(Reading(Action(ActionKind.COLOUR, target, manner), manner))
            assert any(line.kind == "story" for line in entry.lines), manner
            assert now.game == start.game
