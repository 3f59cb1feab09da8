from solo_gm.engine.phases import Phase, Trigger, follows
from solo_gm.scenario.model import Setting


def test_a_fight_leads_only_to_its_aftermath():
    assert {follows(Phase.FIGHT, trigger) for trigger in Trigger} == {None, Phase.AFTERMATH}


def test_nobody_camps_in_town_or_at_a_challenge():
    assert follows(Phase.TOWN, Trigger.MAKE_CAMP) is None
    assert follows(Phase.CHALLENGE, Trigger.MAKE_CAMP) is None


def test_each_setting_has_its_phase():
    assert [follows(Phase.CREATION, Trigger(each)) for each in Setting] == list(Setting)


def test_every_phase_can_be_reached_from_every_other():
    for start in Phase:
        reached = {start}
        for _ in Phase:
            reached |= {follows(p, t) for p in reached for t in Trigger} - {None}
        assert reached == set(Phase)
