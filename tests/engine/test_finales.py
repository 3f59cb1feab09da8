"""What the heroes are told before a last challenge, and what their own plans get there."""

from fractions import Fraction

import pytest

from solo_gm.commands.replies import answer
from solo_gm.core.actions import ActionKind
from solo_gm.parser.readings import AskBack, Reading
from support.games import Table, campaign
from support.yard import YARD

FABLE = YARD.replace("SYSTEM", "fable").replace("TEST", "disengage")
FINALE = FABLE.replace('weak = "sneak"', 'weak = "sneak"\nhard = true').replace(
    'approach = "dash"', 'approach = "dash"\nadvantage = { "a light" = "has lamp" }'
)


@pytest.mark.parametrize("plan", ["plan sneak", "plan distract with the bone"])
def test_a_plan_at_a_finale_has_one_advantage_once_any_is_earned(plan):
    cold = Table(FINALE).play("take the bone", "go to the yard", plan).game.adventure.plan
    assert cold.hard and not cold.advantages
    table = Table(FINALE).play("lift the mat", "take the bone", "go to the yard", plan)
    ready = table.game.adventure.plan
    assert not ready.hard and not ready.works and len(ready.advantages) == 1


def test_a_choice_warns_of_the_fight_that_passing_it_would_start():
    text = FABLE.replace('"You outrun it.", set', '"You outrun it.", fight = "owner", set')
    table = Table(text + '\n[fights.owner]\nfoes = [{ kind = "footpad" }]\n').play("go to the yard")
    (offer,) = (each for each in table.now.question.menu if each.label == "outrun the dog")
    assert offer.note.startswith("then a") and offer.note.endswith("fight")


def test_yes_answers_the_ruling_and_not_a_choice_that_has_the_word(tmp_path):
    with campaign(tmp_path / "c.sqlite", text=FABLE.replace("outrun the dog", "say yes")) as played:
        answer(played, "go to the yard")
        other = next(each for each in played.now.question.menu if each.label == "say yes")
        answer(played, "plan sneak")
        played.context.doubt = AskBack("Or:", [Reading.of(other)], aside=True)
        assert answer(played, "yes").understood == "try it"


@pytest.mark.parametrize("lead", ["It is yours to decide:", "It is yours to decide"])
def test_a_reason_is_ended_before_a_question_follows_it(lead):
    assert str(AskBack("Or:", [], lead=lead)) == "It is yours to decide. Or:"


def test_a_plan_at_a_finale_is_rolled_whatever_is_spent():
    table = Table(FINALE).play("lift the mat", "take the bone", "go to the yard")
    table.play("plan distract with the bone")
    ways = [each for each in table.now.question.offers if each.kind is ActionKind.ACCEPT]
    # The best two of 3d6 make 9 or more in 113 throws of 216.
    assert max(each.risk.chance for each in ways) == Fraction(113, 216)
