"""A companion's own trouble, which becomes a job."""

from solo_gm.engine.companions import roster, stories
from solo_gm.engine.companions.model import TroubleState
from solo_gm.engine.companions.roster import Companion
from solo_gm.engine.people import attitudes
from solo_gm.engine.stage import Stage
from solo_gm.engine.world.model import PostedJob
from solo_gm.scenario.generator.brief import TROUBLE, Recall
from solo_gm.scenario.generator.filling import fill

JOBS_BEFORE_ASKING = 2


def due(stage: Stage) -> tuple[Companion, str] | None:
    """Whose trouble goes on the board, and its plot. Those who are ready take turns."""
    ready = [
        (who, trouble.plot)
        for who in roster.update_records(stage)
        if who.bond.trouble is TroubleState.OPEN
        if who.attitude > 0 or who.bond.jobs >= JOBS_BEFORE_ASKING
        if (trouble := stories.trouble_of(who))
    ]
    return ready[stage.game.adventures_ended % len(ready)] if ready else None


def note(stage: Stage, job: PostedJob) -> str:
    """What the board says of whose trouble a job is, if it is anybody's."""
    who = roster.find(stage, job.companion) if job.companion else None
    trouble = stories.trouble_of(who) if who else None
    return fill(trouble.posted, who.figure.slots("who")) if who and trouble else ""


def take_up(stage: Stage, job: PostedJob) -> list[Recall]:
    """The recall with which the job opens, if it is somebody's trouble."""
    who = roster.find(stage, job.companion) if job.companion else None
    if who is None or (trouble := stories.trouble_of(who)) is None:
        return []
    who.bond.trouble = TroubleState.PURSUED
    return [Recall(TROUBLE, who.figure, trouble.opening)]


def close(who: Companion, success: bool) -> None:
    """Ends a trouble's job: success settles the trouble, and failure has it posted again."""
    stage, trouble = who.stage, stories.trouble_of(who)
    if who.bond.trouble is not TroubleState.PURSUED or trouble is None:
        return
    who.bond.trouble = TroubleState.SETTLED if success else TroubleState.OPEN
    if success:
        who.bond.villain = ""
        stage.turn.log(stories.told(who, trouble.settled))
        attitudes.shift(stage, who.entity, attitudes.WARMEST)
    stage.turn.log(who.says("trouble", "settled" if success else "failed"))
