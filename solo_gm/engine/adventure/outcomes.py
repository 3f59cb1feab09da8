"""Carrying out what an adventure says happens."""

from collections.abc import Mapping
from zlib import crc32

from solo_gm.core import dice
from solo_gm.core.streams import draw
from solo_gm.engine.events import ClockAdvanced, ItemGained, ItemLost, TimeSaved, TipGiven
from solo_gm.engine.stage import Stage
from solo_gm.engine.state import Next
from solo_gm.engine.world import memory
from solo_gm.scenario.generator.deck import record_picks
from solo_gm.scenario.model import Happening, Outcome


def apply(stage: Stage, outcome: Outcome, **slots: str) -> None:
    """Carries out an outcome. Its fight, move or ending goes to the front of the agenda."""
    adventure, items = stage.adventure, stage.scenario.items
    stage.tell(outcome.text, (), **slots)
    flags = dict.fromkeys(adventure.flags + outcome.set + _draw(stage, outcome.draw))
    adventure.flags = [flag for flag in flags if flag not in outcome.clear]
    for item in outcome.take:
        if item not in adventure.items:
            adventure.items.append(item)
            stage.turn.log(ItemGained(items[item].name))
    for item in outcome.drop:
        if item in adventure.items:
            adventure.items.remove(item)
            stage.turn.log(ItemLost(items[item].name))
    if outcome.take or outcome.drop:
        stage.arm()
    settle_up(stage, outcome.gain, outcome.lose)
    advance_clock(stage, outcome.time, "deed")
    give_tip(stage, outcome.tip)
    memory.remember(stage, outcome.remember)
    if isinstance(outcome, Happening) and outcome.recalls:
        memory.recall(stage, outcome.recalls)
    then = ((Next.FIGHT, outcome.fight), (Next.GO, outcome.go), (Next.END, outcome.end))
    adventure.agenda[:0] = [(kind, key) for kind, key in then if key]


def _draw(stage: Stage, flags: list[str]) -> list[str]:
    """One of the flags. They take turns over a campaign, in an order that its seed decides."""
    if not flags:
        return []
    if foregone := [flag for flag in flags if flag in stage.adventure.foregone]:
        return foregone[:1]
    used, kind, seed = stage.game.world.used, "+".join(flags), stage.turn.streams.seed
    flag = min(flags, key=lambda each: (used.get(f"{kind}/{each}", 0), draw(seed, each, 0)))
    record_picks(used, [f"{kind}/{flag}"])
    return [flag]


def settle_up(stage: Stage, gain: Mapping[str, str], lose: Mapping[str, str]) -> None:
    for sign, amounts in ((1, gain), (-1, lose)):
        for stake, amount in amounts.items():
            rolled = max(0, dice.roll(amount, stage.turn.streams).total)
            if stage.rules.heroes.living(stage.game.party):
                stage.rules.resources.change(stage.game.party, stake, sign * rolled, stage.turn)


def give_tip(stage: Stage, tip: str) -> None:
    if tip and stage.first_time(f"tips/{crc32(tip.encode()):x}"):
        stage.turn.log(TipGiven(stage.filled(tip)))


def advance_clock(stage: Stage, amount: int, cause: str) -> None:
    adventure, clock = stage.adventure, stage.scenario.clock
    if spared := min(amount, adventure.spare_time):
        adventure.spare_time, amount = adventure.spare_time - spared, amount - spared
        stage.turn.log(TimeSaved(clock.name, spared))
    if amount := min(amount, clock.size - adventure.clock):
        adventure.clock += amount
        stage.turn.log(ClockAdvanced(clock.name, amount, adventure.clock, clock.size, cause))
