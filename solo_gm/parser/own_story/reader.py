"""Telling the lines of the player's own story from any others, by how they start."""

import re

from solo_gm.core.actions import Action, ActionKind
from solo_gm.core.errors import Refusal, understood_as
from solo_gm.core.words import tokens
from solo_gm.datafiles.messages import say
from solo_gm.engine.open_table.scenes import LOST, WON
from solo_gm.engine.outings import starting
from solo_gm.engine.state import Outing
from solo_gm.engine.vows.model import VowKind, VowStatus
from solo_gm.parser.own_story import additions, open_table, travel, vows
from solo_gm.parser.own_story.words import BRACKETS
from solo_gm.parser.readings import AskBack, Reading
from solo_gm.parser.situation import Situation


def _starting(pattern: str) -> re.Pattern[str]:
    """A pattern for the start of a line, after any "I" or "we". The rest is the last group."""
    lead = r"(?:(?:i|we)(?:'ll| will| shall| want to| would like to)? |let's |let us )?"
    return re.compile(rf"{lead}(?:{pattern})(?:[:,]? +|[.!]*$)(?P<rest>.*)", re.IGNORECASE)


_ADD = _starting(
    r"add (?:an? )?(?P<kind>person|place|thread|clock)|(?:new |start a )?clock(?= .*\d)"
)
_RENAME = re.compile(r"(?i)rename (.+?) (?:to|as) (.+)")
_EDIT = re.compile(r"(?i)edit (.+?)(?:[:,] +| (?=as |\())(.+)")
_TICK = _starting(r"(?P<back>un)?tick")
_VOW = _starting(r"(?:hereby |solemnly )?(?:vow|(?:swear|make|take) (?:a vow|an oath))|my vow is")
_SWEAR = _starting(
    r"(?:swear|pledge)(?: (?:by|on|upon) [\w' ]+?)?(?: to| that i will| i will| i'll)"
)
_WISH = re.compile(
    r"(?i)(?:(?:i|we)(?: want| need| mean| intend| hope| wish) to|i must|i will) (.+)"
)
_CLOSE = re.compile(
    r"(?i)(?:(?P<before>[^:]+[.!]) +)?(?:i (?:have )?)?"
    r"(?:(?:my |the |our )?(?:vow|oath) (?:is )?(?P<done>kept|fulfilled|failed|forsaken)"
    r"|(?P<verb>\w+) (?:my |the |our |your )?(?:vow|oath)\b)"
    r"(?: at last\b)?(?: to\b)?(?P<which>[^:]*)(?:: *(?P<word>.*))?"
)
_FOE = r"(?:enemy|adversary|nemesis|foe|villain|culprit)"
_IN_THE_WAY = (
    r"(?:(?:who |that )?(?:stands? |standing |is )?in (?:my|our) way|behind (?:it|this)(?: all)?)"
)
_AGAINST = re.compile(
    rf"(?i)(?:(?:my|our|the) (?:sworn )?{_FOE}|the one {_IN_THE_WAY}) is (.+)"
    rf"|(?:it is |it's )?(.+?) "
    rf"(?:is (?:my|our|the) (?:sworn )?{_FOE}|(?:is )?(?:the one )?{_IN_THE_WAY})[.!]*"
)
_NOT_SAID_IN_PLAY = ("note", "ask", "scene", "add", "edit", "set", "find")
_STATUSES = {
    **dict.fromkeys(
        ("fulfil", "fulfill", "complete", "close", "kept", "fulfilled"), VowStatus.KEPT
    ),
    **dict.fromkeys(("fail", "failed"), VowStatus.FAILED),
    **dict.fromkeys(("forsake", "abandon", "renounce", "break", "forsaken"), VowStatus.FORSAKEN),
}
_SCENE = _starting(r"(?:new |next |(?:frame|set|start|open) (?:an? |the )?(?:new )?)?scene|cut to")
_END = _starting(r"(?:end|close|finish) (?:of )?(?:the |this )?(?P<what>scene|chapter)")
_THERE_IS = re.compile(
    r"(?i)(?:there(?: is| are|'s| isn't| aren't)|i (?:see|spot|notice) (?:an?|some)) [^?]+"
)
_TEST = _starting(r"test(?: my| of)?|(?:roll|make) an? test(?: of)?")
_MEET = _starting(r"meet(?: with)?")
_FIGHT = _starting(r"(?P<plainly>fight|start a fight(?: with)?)|attack|charge")
_TRAVEL = _starting(
    r"(?P<plainly>(?:travel|journey)(?: back)?(?: to)?)|(?P<explore>explore|roam|leave town)"
    r"|(?:go|head|walk|ride|return|set out|set off)(?: back| out| over)? (?:to see|and see|to|for)"
    r"|(?:go and |go )?visit|call on|drop in on|look in on|(?:go|head)(?: back)?(?= home$)"
)


def read(line: str, situation: Situation) -> Reading | None:
    line, free = line.translate(BRACKETS), situation.question.free
    if free and free.kind is not ActionKind.VOW and not _ADD.fullmatch(line):
        return None
    with understood_as(line):
        reading = _addition(line, situation) or _vow(line, situation) or _outing(line, situation)
        if reading and situation.stage.awaits_dice:
            raise Refusal(say("tools.finish_the_roll"))
    return reading


def wish(line: str, situation: Situation) -> Reading:
    """The answer to what a new hero wants."""
    text = re.sub(
        r"(?i)^(i|we)( want| need| hope| would like|'d like| will| must)( to)? ", "", line
    )
    return vows.swear(text.translate(BRACKETS), situation.stage.game.world)


def _addition(line: str, situation: Situation) -> Reading | None:
    world = situation.stage.game.world
    if found := _ADD.fullmatch(line):
        return additions.add((found["kind"] or "clock").lower(), found["rest"], world)
    if found := _RENAME.fullmatch(line):
        return additions.rename(found[1], found[2], world)
    if found := _EDIT.fullmatch(line):
        return additions.edit(found[1], found[2], world)
    if line.casefold().partition(" ")[0] in ("rename", "edit"):
        raise Refusal(say("tools.edit_usage"))
    found = _TICK.fullmatch(line)
    return additions.tick(found["rest"], bool(found["back"]), world) if found else None


def _vow(line: str, situation: Situation) -> Reading | None:
    world, found = situation.stage.game.world, _CLOSE.fullmatch(line)
    aside = found and found["before"] and line.casefold().startswith(_NOT_SAID_IN_PLAY)
    if found and not aside and (status := _STATUSES.get((found["verb"] or found["done"]).lower())):
        last_word = found["word"] or found["before"] or ""
        if not found["word"] and last_word.count('"') % 2:  # the vow was closed in mid-speech
            last_word = line
        return vows.close(status, found["which"], last_word, world)
    if found := _VOW.fullmatch(line):
        text = re.sub(r"(?i)^(that )?i( will|'ll| shall) ", "", found["rest"])
        against = re.fullmatch(r"(?i)against (.+)", text)
        return vows.against(against[1], world) if against else vows.swear(text, world)
    unopposed = any(not each.adversary for each in world.open_vows[-1:])
    found = _AGAINST.fullmatch(line) if unopposed and "?" not in line else None
    who = (found[1] or found[2]).strip(" .!") if found else ""
    # Whoever is here may be in the way of no more than the heroes' feet.
    if who and vows.somebody(who, world) and not situation.entity(tokens(who)[-1:]):
        return vows.against(who, world)
    # To somebody's face it is a promise, and "I swear I'll be quick" is only talk.
    found = _SWEAR.fullmatch(line)
    if found and (kind := vows.kind_of(found["rest"])):
        return (
            vows.swear(found["rest"], world)
            if kind is VowKind.AVENGE or not situation.talking
            else None
        )
    found = _WISH.fullmatch(line) if situation.in_town else None
    if found and vows.is_a_lifes_work(found[1], world):
        raise AskBack(say("vows.is_it_a_vow"), [vows.swear(found[1], world)])
    return None


def _outing(line: str, situation: Situation) -> Reading | None:
    stage, free = situation.stage, situation.stage.between_jobs and not situation.fighting
    at_the_table = free and starting.current_outing(stage) is Outing.SCENE
    if found := _SCENE.fullmatch(line):
        return open_table.frame(ActionKind.FRAME, found["rest"], situation)
    if found := _END.fullmatch(line):
        badly = re.search(r"(?i)bad|fail|los[ts]|defeat", found["rest"])
        option = "" if found["what"].lower() == "scene" else LOST if badly else WON
        command = {WON: "end chapter", LOST: "end chapter badly"}.get(option, "end scene")
        return Reading(Action(ActionKind.END_SCENE, option=option), command)
    if found := _TEST.fullmatch(line):
        return open_table.test(found["rest"], situation)
    if at_the_table and _THERE_IS.fullmatch(line):
        return open_table.frame(ActionKind.ESTABLISH, line, situation)
    if free and (found := _MEET.fullmatch(line)):
        return open_table.meet(found["rest"], situation)
    if (at_the_table or (free and stage.between_adventures)) and (found := _FIGHT.fullmatch(line)):
        return open_table.fight(found["rest"], situation, bool(found["plainly"]))
    found = _TRAVEL.fullmatch(line)
    if (
        not found
        or situation.fighting
        or (at_the_table and not found["plainly"] and line[:5] != "visit")
    ):
        return None
    if free and (found["explore"] or found["plainly"]) and not found["rest"]:
        return travel.explore(situation)
    return travel.to(found["rest"], situation, plainly=bool(found["plainly"]))
