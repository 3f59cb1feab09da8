"""The actions that can be played at any prompt, and leave the question standing."""

from collections.abc import Callable

from solo_gm.core import dice
from solo_gm.core.actions import Action, ActionKind
from solo_gm.core.errors import Refusal
from solo_gm.core.streams import Stream
from solo_gm.datafiles.messages import say
from solo_gm.engine.companions import membership
from solo_gm.engine.events import DiceRolled, NoteWritten, SettingChanged
from solo_gm.engine.player_tools import additions, feeds, oracle, overrides, table_rolls
from solo_gm.engine.stage import Stage
from solo_gm.engine.vows import swearing
from solo_gm.engine.world import written_jobs
from solo_gm.rulebooks.options import DIFFICULTY

LONGEST_TITLE = 120


def note(stage: Stage, action: Action) -> None:
    stage.turn.log(NoteWritten(action.text))


def roll(stage: Stage, action: Action) -> None:
    for each in dice.read_line(action.option, lambda n: stage.turn.streams.die(n, Stream.PLAYER)):
        rolled = DiceRolled(each.expression, list(each.faces), each.total, each.remark, each.label)
        stage.turn.log(rolled)


def set_switch(stage: Stage, action: Action) -> None:
    name, value = action.target, action.option
    if value not in stage.rules.overrides.switches.get(name, ()):
        raise Refusal(say("tools.no_such_setting"))
    # Any other could change what the waiting action has already told.
    if stage.awaits_dice and name != "dice":
        raise Refusal(say("tools.finish_the_roll"))
    if name == DIFFICULTY and stage.content.setup.ironman:
        raise Refusal(say("tools.ironman"))
    stage.rules.overrides.settings(stage.game.party)[name] = value
    stage.turn.log(SettingChanged(name, value))


def check_title(title: str) -> None:
    if len(title) > LONGEST_TITLE:
        raise Refusal(say("tools.title_too_long", most=LONGEST_TITLE))


def set_title(stage: Stage, action: Action) -> None:
    """Gives the book its title. With none, it goes by the campaign's name."""
    check_title(action.text)
    stage.game.title = action.text
    stage.turn.log(SettingChanged("title", action.text or "off"))


TOOLS: dict[ActionKind, Callable[[Stage, Action], None]] = {
    ActionKind.NOTE: note,
    ActionKind.ORACLE: oracle.ask,
    ActionKind.ROLL: roll,
    ActionKind.ROLL_TABLE: table_rolls.roll,
    ActionKind.SHUFFLE: table_rolls.shuffle,
    ActionKind.ADD: additions.add,
    ActionKind.EDIT: additions.edit,
    ActionKind.TICK: additions.tick,
    ActionKind.VOW: swearing.swear,
    ActionKind.CLOSE_VOW: swearing.close,
    ActionKind.POST_JOB: written_jobs.post,
    ActionKind.FORGET: additions.forget,
    ActionKind.SET_SWITCH: set_switch,
    ActionKind.SET_FEED: feeds.set_feed,
    ActionKind.SET_TITLE: set_title,
    ActionKind.SET_PRONOUN: membership.set_pronoun,
    ActionKind.SET_SCORE: overrides.set_score,
    ActionKind.ADD_ITEM: overrides.add_item,
    ActionKind.REMOVE_ITEM: overrides.remove_item,
}
