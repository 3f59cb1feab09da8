from types import SimpleNamespace

import pytest

from solo_gm.core.actions import ActionKind
from solo_gm.core.errors import Refusal
from solo_gm.engine import phases, step
from solo_gm.engine.phases import Phase, Trigger
from solo_gm.scenario.model import Setting
from support.games import SYSTEMS, Table, random_commands


def circumstances(
    setting=Setting.EXPLORING, between_adventures=False, between_jobs=False, awaits_dice=False
):
    return SimpleNamespace(**locals())


def follows(phase, trigger, **now):
    game = SimpleNamespace(phase=phase)
    return game.phase if phases.fire(game, trigger, circumstances(**now)) else None


def open_in(phase, **now):
    game = SimpleNamespace(phase=phase)
    kinds = {kind for kind in ActionKind if phases.is_open(game, kind, circumstances(**now))}
    assert game.phase is phase
    return kinds


def test_a_fight_leads_only_to_its_aftermath():
    assert {follows(Phase.FIGHT, trigger) for trigger in Trigger} == {None, Phase.AFTERMATH}


def test_nobody_camps_in_town_or_at_a_challenge():
    for phase in (Phase.TOWN, Phase.CHALLENGE):
        assert follows(phase, Trigger.MAKE_CAMP) is None
        assert ActionKind.REST not in open_in(phase)


def test_the_setting_decides_where_the_heroes_roam():
    assert [follows(Phase.CREATION, Trigger.ROAM, setting=each) for each in Setting] == list(
        Setting
    )


def test_every_phase_can_be_reached_from_every_other():
    for start in Phase:
        reached = {start}
        for _ in range(4):
            reached |= {
                follows(phase, trigger, setting=setting)
                for phase in reached
                for trigger in Trigger
                for setting in Setting
            } - {None}
        assert reached == set(Phase)


def test_jobs_are_taken_only_between_adventures_and_deeds_done_only_on_one():
    assert ActionKind.BEGIN in open_in(Phase.TOWN, between_adventures=True) - open_in(Phase.TOWN)
    assert ActionKind.DEED in open_in(Phase.TOWN) - open_in(Phase.TOWN, between_adventures=True)


def test_awaited_dice_shut_out_all_but_notes_and_switches():
    still_open = {ActionKind.DICE, ActionKind.NOTE, ActionKind.SET_SWITCH}
    assert all(open_in(phase, awaits_dice=True) == still_open for phase in Phase)


def test_a_kind_that_the_machine_shuts_is_neither_offered_nor_played(monkeypatch):
    now = Table().play("leave").now
    way = next(offer for offer in now.question.offers if offer.kind is ActionKind.TALK)
    is_open = phases.is_open
    monkeypatch.setattr(phases, "is_open", lambda g, k, n: k is not way.kind and is_open(g, k, n))
    assert step.question(now.game, now.content).offer_for(way.action) is None
    with pytest.raises(Refusal, match="cannot be done now"):
        now.after(way)


@pytest.mark.parametrize("system", SYSTEMS)
def test_no_menu_builds_an_offer_that_its_phase_shuts(system):
    table = Table(system=system, seed=5)
    for command in random_commands(system, 5, 150):
        stage = table.play(command).now.stage
        assert all(stage.allows(offer.kind) for offer in step._asked(stage).offers), command
