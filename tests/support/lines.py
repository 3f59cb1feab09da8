"""Scoring the reader against a file of labelled player lines."""

import sys
import tomllib
from contextlib import suppress
from dataclasses import dataclass

from solo_gm.campaign.context import Context
from solo_gm.commands import meta_commands
from solo_gm.commands.replies import reading_of
from solo_gm.core.actions import ActionKind
from solo_gm.core.errors import Refusal
from solo_gm.core.words import all_words_match, words_of
from solo_gm.engine.improvise import proposing
from solo_gm.engine.people.model import Request
from solo_gm.parser.readings import View
from solo_gm.rulebooks.fable.combat import attacks, auto_fight, turn_order
from solo_gm.scenario.tags import SOCIAL
from support.games import ROOT, after
from support.screens import opening

FOLDER = ROOT / "tests/parser/lines"
OWN_IDEAS = (ActionKind.PLAN, ActionKind.HANDLE, ActionKind.COLOUR)


@dataclass
class Result:
    where: str
    says: str
    means: list[str]
    got: str
    right: bool
    acted: bool  # a turn was played
    after_a_yes: bool  # right, or the first reading offered is
    among: bool  # right, or one of the readings offered is
    costly: bool = False  # the turn changed the heroes, the clock or the story


def labelled(path):
    """Each line's entry in the file, with the position and context that it is typed in.

    A change to an adventure can send a script astray. Its lines are named, and left out.
    """
    for each in tomllib.loads(path.read_text("utf-8"))["situations"]:
        try:
            yield from zip(each["lines"], list(lines_of(each)), strict=True)
        except Refusal:
            print(f"Left out of {path.name}, as its script fails: {each['name']}", file=sys.stderr)


def situations(path):
    return [situation for _, situation in labelled(path)]


def fought_out(now):
    """After a script's `auto`, which gives no quarter: it attacks where the game's would stop."""
    if not (now.game.party.fight and auto_fight.yielding(now.game.party.fight)):
        now, _ = after(now, "auto")
    while (fight := (party := now.game.party).fight) and auto_fight.is_routine(party, fight):
        foe = attacks.easiest_target(party, fight, turn_order.acting_hero(party, fight))
        now, _ = after(now, f"attack {foe.name}" if foe else "wait")
    return now


def lines_of(each):
    start = opening(each)
    before, context = each.get("before", []), Context(spoken_to=each.get("spoken_to", ""))
    for command in before:
        start = fought_out(start) if command == "auto" else after(start, command)[0]
    for line in each["lines"]:
        now, last = start, "".join(before[-1:]) or each.get("last", "")
        if "after" in line:
            reading = reading_of(line["after"], Context().situation(now, last))
            now, last = (
                now if isinstance(reading, View) else now.after(reading)[0],
                reading.command,
            )
        means = line["means"] if isinstance(line["means"], list) else [line["means"]]
        yield each["name"], now, context.situation(now, last), line["says"], means


def score(path):
    return [judge(*each) for each in situations(path)]


def judge(where, now, situation, says, means, reader=reading_of):
    """A question back is right only where the label is "nothing"."""
    try:
        reading = reader(says, situation)
    except Refusal as refusal:
        readings = getattr(refusal, "readings", [])
        offered = [_fits(each, now, situation, means) for each in readings]
        got, right = f"({refusal} {[each.command for each in readings[:4]]})", "nothing" in means
        # A request that is understood, and turned down with a reason, has had its answer.
        right |= (
            "speak" in means
            and not readings
            and str(refusal.understood).split()[0] in (*Request, "borrow")
        )
        return Result(
            where, says, means, got, right, False, right or any(offered[:1]), right or any(offered)
        )
    command, acted, costly = reading.command, False, False
    done = set()  # the topic that a question has led to
    if not isinstance(reading, View):
        try:
            after = now.after(reading)[0].game
            done = {
                o.command
                for o in now.question.offers
                if o.action.option in after.adventure.done
                and not o.manner
                and reading.action.kind is ActionKind.ASK
            }
            acted = after.adventure.plan is None  # a ruling spends nothing
            costly = acted and _standing(after) != _standing(now.game)
        except Refusal as refusal:
            command += f" ({refusal})"
    fits = _fits(reading, now, situation, means) or not done.isdisjoint(means)
    if not fits and _only_leads_up(reading):
        then = now.after(reading)[0]
        return judge(where, then, Context().situation(then), reading.left, means, reader)
    right = (fits and (acted or not _is_a_deed_by_ruling(reading, now))) or (
        "nothing" in means and not acted
    )
    beside = any(_fits(each, now, situation, means) for each in getattr(reading, "others", ()))
    return Result(
        where, says, means, command, right, acted, right or fits, right or fits or beside, costly
    )


def _only_leads_up(reading):
    """Whether it is a greeting, thanks or a call that the rest of the line follows at once."""
    free = (ActionKind.TALK, ActionKind.OPEN, ActionKind.ASK)
    return not isinstance(reading, View) and reading.left and reading.action.kind in free


def _standing(game):
    """All that a move could cost."""
    adventure = game.adventure
    return (
        game.party,
        game.things,
        adventure.clock,
        adventure.scene,
        adventure.flags,
        adventure.items,
    )


def _is_a_deed_by_ruling(reading, now):
    """Whether the GM has found the deed, but waits for a yes."""
    return not isinstance(reading, View) and _deed_of(reading, now) is not None


def _deed_of(reading, now):
    if reading.action.kind is not ActionKind.PLAN:
        return None
    with suppress(Refusal):
        key = proposing.rule(now.stage, reading.action).deed
        return next((o for o in now.question.offers if key and o.action.option == key), None)
    return None


def _fits(reading, now, situation, means):
    if isinstance(reading, View):
        verb = meta_commands.find(reading.command, now.content.rules.system)[0].names[0]
        return any(_view_fits(label, verb, reading.command, situation) for label in means)
    action = reading.action
    offer = now.question.offer_for(action) or _deed_of(reading, now)
    sways = action.kind is ActionKind.PLAN and (
        action.approach in SOCIAL or action.option in list(Request)
    )
    labels = {reading.command, *([offer.command] if offer else [reading.command.partition(" ")[0]])}
    # Where every way of doing a deed spends something, a label may leave out which.
    ways = [each for each in now.question.offers if offer and each.stem == offer.stem]
    labels |= {offer.stem} if ways and all(each.manner for each in ways) else set()
    labels -= {"ask", "try"}
    labels |= {"try"} if action.kind in OWN_IDEAS else set()
    labels |= {"speak"} if action.kind is ActionKind.ASK or sways else set()
    labels |= {"ask"} if action.kind is ActionKind.ORACLE else set()
    casts = [each.lower() for each in means if each.startswith("cast ")]
    return not labels.isdisjoint(means) or reading.command.lower().startswith(tuple(casts))


def _view_fits(label, verb, command, situation):
    if label.startswith("look "):
        meant = situation.entity(words_of(label)[1:])
        named = all_words_match(words_of(label)[1:], command) or (meant and meant.name in command)
        return verb == "look" and bool(named)
    return verb == label and (label != "look" or " " not in command)
