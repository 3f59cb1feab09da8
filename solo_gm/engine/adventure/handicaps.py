"""What makes a test too hard for any Advantage, and mending it by a rest."""

from dataclasses import replace

from solo_gm.engine.stage import Stage
from solo_gm.rulebooks.terms import Trial
from solo_gm.scenario.model import Handicap


def _lasting(stage: Stage) -> dict[str, Handicap]:
    """The adventure's own handicaps that hold and have not been mended, by their keys in `done`."""
    keyed = {f"handicaps/{at}": each for at, each in stage.present(stage.scenario.handicaps)}
    return {key: each for key, each in keyed.items() if not stage.is_done(key)}


def applied(stage: Stage, trial: Trial) -> Trial:
    """The trial under the first handicap that bears on it. None does in a fight, or in town."""
    if stage.adventure.battle or stage.between_adventures:
        return trial
    here = stage.present(stage.challenge.handicaps) if stage.challenge else []
    for handicap in [*(each for _, each in here), *_lasting(stage).values()]:
        if not handicap.tests or trial.tag in handicap.tests:
            return replace(trial, hard=True, handicap=handicap.name)
    return trial


def mendable(stage: Stage) -> list[str]:
    """The names of those that a rest would end."""
    return [each.name for each in _lasting(stage).values() if each.mended]


def mend(stage: Stage) -> None:
    for key, handicap in _lasting(stage).items():
        if handicap.mended:
            stage.first_time(key)
            stage.tell(handicap.mended)
