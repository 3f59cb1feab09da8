"""The odds command: exact chances for what is on offer, for a foe, or for any dice."""

import re
from fractions import Fraction

from solo_gm.campaign.position import Position
from solo_gm.core import dice
from solo_gm.core.errors import Refusal
from solo_gm.core.questions import Panel
from solo_gm.core.text import percent
from solo_gm.datafiles.messages import say
from solo_gm.narration.lines import Line
from solo_gm.narration.menus import panel_lines

MOST_ROWS = 40
_DICE = re.compile(r"(?P<dice>.+?)(?:\s*(?:vs|against|for)\s*(?P<least>\d{1,9})\+?)?")
_TARGET = re.compile(r"(\d{1,3})\+?")


def odds(now: Position, words: str) -> list[Line]:
    words = words.lower().removeprefix("against ").removeprefix("of ")
    if target := _TARGET.fullmatch(words):
        panels = [_at_least(each, int(target[1])) for each in now.content.rules.display.usual_dice]
    elif (asked := _DICE.fullmatch(words[:300])) and dice.looks_like_dice(asked["dice"]):
        panels = [_at_least(asked["dice"], int(asked["least"]) if asked["least"] else None)]
    else:
        rolled = [
            each for each in now.question.offers if each.risk.chance is not None and not words
        ]
        rows = [[each.label, *_exactly(each.risk.chance or Fraction())] for each in rolled]
        duels = now.content.rules.display.duel_odds(now.game.party, words)
        panels = [Panel(say("commands.odds_title"), rows=rows)] if rows else []
        if duels:
            panels.append(duels)
    if not panels:
        raise Refusal(say("commands.no_odds"), "odds")
    return [line for panel in panels for line in panel_lines(panel)]


def _exactly(chance: Fraction) -> list[str]:
    return [percent(chance, 1), f"{chance.numerator} in {chance.denominator}"]


def _at_least(expression: str, least: int | None) -> Panel:
    chances = dice.chances(expression)
    if dice.is_pass_or_fail(expression):
        passes = _exactly(chances.get(1, Fraction()))
        return Panel(expression, rows=[[say("commands.to_pass"), *passes]])
    if least is None and len(chances) > MOST_ROWS:
        raise Refusal(say("commands.too_many_totals", dice=expression))
    rows = [
        [
            say("commands.or_more", total=floor),
            *_exactly(sum((p for t, p in chances.items() if t >= floor), Fraction())),
        ]
        for floor in (chances if least is None else [least])
    ]
    counting = dice.counts_successes(expression)
    return Panel(say("commands.successes", dice=expression) if counting else expression, rows=rows)
