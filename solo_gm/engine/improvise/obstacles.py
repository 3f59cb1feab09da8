"""Plans against what is in the way: which approaches are left, and what passing and failing do."""

from solo_gm.core.entities import Entity
from solo_gm.datafiles.messages import say
from solo_gm.engine import entities
from solo_gm.engine.adventure import deeds
from solo_gm.engine.adventure.deeds import OpenDeed
from solo_gm.engine.stage import Stage
from solo_gm.scenario import rulings
from solo_gm.scenario.model import RUMOUR, Deed, Result
from solo_gm.scenario.obstacles import outcomes_of
from solo_gm.scenario.tags import Approach

_NO_DEED = Deed.model_construct(do="")


def key_for(stage: Stage, *steps: str) -> str:
    return stage.key("plans", stage.adventure.facing or 0, *steps)


def approaches_left(stage: Stage) -> list[Approach]:
    """Those that could pass the obstacle, and have not failed at it already."""
    obstacle = stage.obstacle
    possible = rulings.possible(obstacle) if obstacle else []
    return [each for each in possible if not stage.is_done(key_for(stage, each))]


def results(stage: Stage, approach: Approach) -> tuple[Result, Result]:
    assert stage.challenge is not None
    return outcomes_of(stage.challenge, approach, stage.scenario, stage.trial_meanings)


def authored(
    stage: Stage, open_deeds: list[OpenDeed], approach: Approach, about: list[Entity]
) -> OpenDeed | None:
    """The adventure's own deed for the approach, if it is done to just what the plan names."""
    names, bar = {each.name for each in about}, entities.obstacle_name(stage)
    fitting = [
        each
        for each in open_deeds
        if _suits(stage, each, approach)
        if names | {bar} == {each.deed.target or bar, bar}
        if all(
            stage.rules.resources.amount(stage.game.party, k) >= n
            for k, n in each.deed.price.items()
        )
    ]
    return max(fitting, key=lambda each: (bool(each.settles), bool(each.deed.test)), default=None)


def _suits(stage: Stage, open_deed: OpenDeed, approach: Approach) -> bool:
    """A test of no particular approach, on some thing in the scene, can be taken by any."""
    deed, its_own = open_deed.deed, stage.trial_meanings.of(open_deed.deed)
    any_will_do = bool(deed.test and deed.target) and not (its_own or open_deed.settles)
    return not deed.spell and (approach in its_own or any_will_do)


def preparations(stage: Stage, approach: Approach) -> list[str]:
    """The Advantages earned for the adventure's own deeds of that approach."""
    alike = (
        d for d in (stage.challenge.approaches if stage.challenge else []) if approach in d.approach
    )
    return [name for deed in alike for name, when in deed.advantage.items() if stage.holds(when)]


def is_prepared_for(stage: Stage) -> bool:
    """Whether an Advantage has been earned for any way past the challenge, by more than rumour."""
    ways = stage.challenge.approaches if stage.challenge else []
    clues = (when for deed in ways for when in deed.advantage.values())
    return any(when != [RUMOUR] and stage.holds(when) for when in clues)


def _by_any_spell(stage: Stage) -> dict[str, OpenDeed]:
    """A way past the obstacle for each spell that fits it, where the adventure has written none."""
    if not (obstacle := stage.obstacle):
        return {}
    spells = stage.rules.plans.spells_for(obstacle.kind, obstacle.traits, obstacle.is_crossed)
    if not spells:
        return {}
    passed, _ = results(stage, Approach.KNOW)
    text = passed.text or say("plans.spell_passes")
    deed = _NO_DEED.model_copy(update=vars(passed) | {"text": text})
    settles = stage.key("challenges", stage.adventure.facing or 0)
    return {
        spell: OpenDeed(deed, key_for(stage, spell), settles)
        for spell in spells
        if spell not in obstacle.proof
    }


def by_spell(stage: Stage) -> dict[str, OpenDeed]:
    """The deed that each spell would do if it were cast now."""
    authored = deeds.by_spell(stage)
    return authored | {k: v for k, v in _by_any_spell(stage).items() if k not in authored}
