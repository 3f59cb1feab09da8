"""Turns a typed line into a reply. Every front end plays through this."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

from solo_gm.campaign.campaign import Campaign
from solo_gm.campaign.context import Context
from solo_gm.commands import history, meta_commands, own_tables, own_words, views
from solo_gm.core.actions import ActionKind
from solo_gm.core.errors import Refusal, understood_as
from solo_gm.core.events import Facts
from solo_gm.core.offers import Heading
from solo_gm.core.questions import Question
from solo_gm.core.text import capital, one_line, paragraphs
from solo_gm.core.words import tokens, words_of
from solo_gm.datafiles.messages import say
from solo_gm.engine.state import Game
from solo_gm.journal.journal import StoredTurn
from solo_gm.narration.lines import Kind, Line
from solo_gm.narration.menus import menu_lines, question_lines, reading_lines
from solo_gm.parser.answering import answers
from solo_gm.parser.readings import AskBack, NotUnderstood, Parsed, Reading, View
from solo_gm.parser.situation import Situation

MAX_LINE = 5000
MAX_NOTE = 50_000
IN_VIEW = 6  # lines, after which a menu is put again
REMEMBERED = 12  # turns, whose narration the oracle will not contradict

Reader = Callable[[str, Situation], Parsed]
_SELF_EVIDENT = (
    *(ActionKind.PLAN, ActionKind.ASK, ActionKind.COLOUR),
    *(ActionKind.VOW, ActionKind.FRAME, ActionKind.ESTABLISH, ActionKind.TICK),
)
_ANSWERS = (ActionKind.ACCEPT, ActionKind.DECLINE)
_NEXT_DOOR = (Heading.NEW, Heading.KNOWN, Heading.BACK)
_OF_A_QUESTION = (Kind.MENU, Kind.BESIDE, Kind.PROMPT)
_OF_A_PANEL = (Kind.TITLE, Kind.COLUMNS, Kind.ROW, Kind.POOLS)


@dataclass(frozen=True)
class Reply:
    lines: list[Line]
    ok: bool = True
    understood: str | None = None
    events: list[Facts] = field(default_factory=list)
    leaving: bool = False


def told(turn: StoredTurn) -> list[Line]:
    return [line for line in turn.lines if line.kind is not Kind.WHY]


def greeting(campaign: Campaign) -> Reply:
    """The opening of a new campaign, or a recap of one under way."""
    if campaign.head.number:
        return _noted(campaign, Reply(history.recap(campaign, resuming=True)))
    return _noted(campaign, Reply(told(campaign.head) + question_lines(campaign.now.question)))


def refusal_if_file_changed(campaign: Campaign, typed: str) -> Reply | None:
    """Refuses every line once the file has been deleted or replaced, though quit still leaves."""
    try:
        campaign.journal.check_in_place()
    except Refusal as refusal:
        leaving = typed.strip().casefold() in meta_commands.QUIT.names
        return Reply([Line(Kind.NOTICE, str(refusal))], ok=False, leaving=leaving)
    return None


def answer(campaign: Campaign, typed: str, read: Reader | None = None) -> Reply:
    if refused := refusal_if_file_changed(campaign, typed):
        return refused
    situation = campaign.context.situation(campaign.now, campaign.head.command)
    campaign.context.doubt, line = None, ""
    try:
        if len(typed) > MAX_LINE:
            raise Refusal(say("commands.line_too_long", most=f"{MAX_LINE:,}"))
        line = _mended(one_line(typed), campaign.context)
        reply = _carry_out(campaign, (read or reading_of)(line, situation), line, situation)
    except Refusal as refusal:
        reply = _refused(campaign, refusal, line, situation)
    campaign.context.refused = "" if reply.ok else typed[:MAX_LINE]
    return _noted(campaign, reply)


def _mended(line: str, context: Context) -> str:
    """The line, or for "oops WORD" the refused line with its last word put right."""
    first, _, word = line.partition(" ")
    if first.casefold().rstrip(",") != "oops" or not word or " " in word:
        return line
    start = one_line(context.refused).rpartition(" ")[0]
    return f"{start or 'look at'} {word}"


def write_note(campaign: Campaign, text: str) -> Reply:
    """Saves a note of several paragraphs, as an editor gives it."""
    from solo_gm.parser.tools import arguments

    try:
        if len(text) > MAX_NOTE:
            raise Refusal(say("commands.note_too_long", most=f"{MAX_NOTE:,}"))
        return _noted(
            campaign,
            _play(
                campaign, arguments.read("note", "\n\n".join(paragraphs(text)), campaign.now.stage)
            ),
        )
    except Refusal as refusal:
        return Reply([Line(Kind.NOTICE, str(refusal))], ok=False, understood="note")


def reading_of(line: str, situation: Situation) -> Parsed:
    from solo_gm.parser import reader  # not needed until there is a line, so a start is quicker

    if not line and not situation.question.has_default:
        return View("choices")
    system = situation.stage.rules.system
    ways = [Reading.of(each) for each in situation.question.offers if each.heading in _NEXT_DOOR]
    if line.casefold() == "exit" and ways and not situation.stage.between_adventures:
        raise AskBack(say("parser.exit_which"), ways)
    if line.casefold() in (
        "restart",
        "start again",
        "start over",
        "new game",
    ) and not reader.offered("begin again", situation):
        raise Refusal(say("parser.restart"))
    if meta_commands.is_plainly_one(line, system) and not reader.is_exact_deed(line, situation):
        return View(line)
    try:
        return reader.read(line, situation)
    except Refusal as refusal:
        if not (refusal.understood or (isinstance(refusal, AskBack) and words_of(line)[3:])):
            meta_commands.refuse_extra_words(line, system)
        raise


def _carry_out(
    campaign: Campaign, reading: Parsed, line: str, situation: Situation, goes_on: bool = False
) -> Reply:
    """Plays or shows a reading. One that `goes_on` from the line's first move was not typed."""
    before = campaign.now.game
    kept = _line_to_keep(campaign, line, reading, situation)
    campaign.context.doubted = kept  # it may come with other readings of it
    if isinstance(reading, View):
        reply = _show(campaign, reading)
    else:
        words = line if goes_on else own_words.of(kept, reading, situation)
        if kept != line and own_words.names_another_place(kept, reading):
            words = ""
        reply = _play(campaign, reading, None if goes_on else kept, words)
    reply = replace(reply, lines=reply.lines + _other_readings(campaign, reading))
    label = str(reply.understood).removeprefix("try to ")
    plain = reading.command == line or words_of(line) in map(words_of, (label, reading.command))
    # A ruling says a plan back, and an answer a question.
    plain |= isinstance(reading, Reading) and reading.action.kind in _SELF_EVIDENT
    plain |= bool(before.adventure.plan) and answers.agrees(tokens(line)) is not None
    said = [Line(Kind.READING, f"({label})")] if line and not plain else []
    reply = replace(reply, lines=said + reply.lines)
    if not (isinstance(reading, Reading) and reading.left):
        return reply
    # These take no time, even in a fight.
    dropped = before.adventure.plan and reading.action.kind is ActionKind.DECLINE
    if not (dropped or reading.action.kind is ActionKind.ORDER) and _something_happened(
        before, campaign.now.game, reply
    ):
        left = say("commands.one_move", move=reading.left.removeprefix("try to "))
        return replace(reply, lines=[*said, Line(Kind.READING, left), *reply.lines[len(said) :]])
    return _and_then(campaign, reply, reading.left)


def _other_readings(campaign: Campaign, reading: Parsed) -> list[Line]:
    """What else the line may have meant, after a reading that has cost nothing."""
    listed_already = [each.action for each in campaign.now.question.menu]
    others = [e for e in reading.others if getattr(e, "action", None) not in listed_already]
    # A yes or a no to the last ruling would now be taken as one to the new ruling.
    others = [e for e in others if not (isinstance(e, Reading) and e.action.kind in _ANSWERS)]
    if not others:
        return []
    question = say("plans.or_else")
    if isinstance(reading, Reading) and reading.action.kind is ActionKind.ADD:
        question = say("tools.which_role", name=reading.action.text)
    doubt = campaign.context.doubt = AskBack(question, others, aside=True)
    numbering = answers.numbering(campaign.context.situation(campaign.now))
    listed = reading_lines(doubt.readings, numbering, campaign.now.question)
    return [Line(Kind.NOTICE, str(doubt)), *listed]


def _something_happened(before: Game[Any], now: Game[Any], reply: Reply) -> bool:
    """Whether a move has changed things so that the rest of its line may no longer be meant."""
    was, is_ = before.adventure, now.adventure
    moved = (was.scene, was.facing, was.clock, was.ending) != (
        is_.scene,
        is_.facing,
        is_.clock,
        is_.ending,
    )
    rolled = any("roll" in event for event in reply.events)
    return moved or rolled or bool(is_.battle or is_.plan or now.rolling)


def _and_then(campaign: Campaign, first: Reply, rest: str) -> Reply:
    """Plays the rest of a line. If it is only small talk, the first move stands alone."""
    from solo_gm.parser.parts import is_small_talk

    situation = campaign.context.situation(campaign.now, campaign.head.command)
    try:
        if is_small_talk(reading := reading_of(rest, situation)):
            return first
        second = _carry_out(campaign, reading, rest, situation, goes_on=True)
    except NotUnderstood:
        return first
    except Refusal as refusal:
        second = _refused(campaign, refusal, rest, situation)
    lines = _joined(campaign, first, second)
    return replace(first, lines=lines, events=first.events + second.events)


def _joined(campaign: Campaign, first: Reply, second: Reply) -> list[Line]:
    """The lines of two replies, with the menu once and last. Only a question back follows it."""
    if campaign.context.doubt and not second.ok:
        return first.lines + second.lines
    if any(line.kind is Kind.MENU for line in second.lines):
        stale = (*_OF_A_QUESTION, *(_OF_A_PANEL if campaign.now.question.panel else ()))
        return [line for line in first.lines if line.kind not in stale] + second.lines
    asking = (at for at, line in enumerate(first.lines) if line.kind in _OF_A_QUESTION)
    at = next(asking, len(first.lines))
    return first.lines[:at] + second.lines + first.lines[at:]


def _line_to_keep(
    campaign: Campaign, line: str, outcome: Parsed | AskBack, situation: Situation
) -> str:
    """The line, or if it only answers a question back, the line that the question was about."""
    answering = own_words.answers_question(line, outcome, situation)
    return campaign.context.doubted if answering else line


def _show(campaign: Campaign, view: View) -> Reply:
    about, words = meta_commands.find(view.command, campaign.content.rules.system)
    lines = (
        views.look_at(campaign.now, view.subject) if view.subject else about.run(campaign, words)
    )
    if about.names[0] == "look":
        campaign.context.looks += [line.text for line in lines if line.kind is Kind.STORY]
    return Reply(
        lines, True, f"{about.names[0]} {words}".strip(), leaving=about is meta_commands.QUIT
    )


def _play(campaign: Campaign, reading: Reading, typed: str | None = None, words: str = "") -> Reply:
    before = campaign.now.question
    with understood_as(reading.command):
        if reading.action.kind is ActionKind.ORACLE:
            action, stage = reading.action, campaign.now.stage
            from solo_gm.parser.tools import oracle_questions

            action = oracle_questions.with_screen(action, _lately_shown(campaign), stage)
            reading = replace(reading, action=action)
        reading, documents = own_tables.brought_in(campaign, reading)
        turn = campaign.play(reading, documents, typed, words)
    campaign.context.note_move(reading.action)
    if reading.action.kind is ActionKind.ORACLE:
        campaign.context.story_at = turn.id
    lines = [*(Line(Kind.NOTICE, notice) for notice in campaign.notices), *told(turn)]
    campaign.notices.clear()
    asked = _asked(before, campaign.now.question, lines)
    return Reply(lines + asked, True, reading.command, turn.events)


def _lately_shown(campaign: Campaign) -> list[str]:
    """The story of the last few turns, what has been looked at, and the menu."""
    context, head = campaign.context, campaign.head
    if context.story_at != head.id:
        turns = [*campaign.recent(REMEMBERED)][::-1]
        context.story = [line for turn in turns for line in _story_of(turn)]
    menu = [". ".join(filter(None, [o.label, o.note])) for o in campaign.now.question.menu]
    return [*context.story, *context.looks, *map(capital, menu)]


def _story_of(turn: StoredTurn) -> list[str]:
    """What a turn told. The oracle's own answers do not count as told."""
    asked = turn.action and turn.action.kind is ActionKind.ORACLE
    return [] if asked else [line.text for line in turn.lines if line.kind is Kind.STORY]


def _asked(before: Question, now: Question, lines: list[Line]) -> list[Line]:
    """The lines that put the question, or none if it is still in view.

    A job's blurb is given only once.
    """
    in_view = lines and (len(lines) < IN_VIEW or _noting(lines))
    if in_view and question_lines(before) == question_lines(now):
        return []
    return question_lines(_unpitched(now, before))


def _unpitched(now: Question, before: Question) -> Question:
    pitched = {offer.action for offer in before.offers if offer.verb == "begin"}
    return replace(
        now, offers=[replace(o, note=o.reminder) if o.action in pitched else o for o in now.offers]
    )


def _noting(lines: list[Line]) -> bool:
    return all(line.kind is Kind.SUMS for line in lines)


def _refused(campaign: Campaign, refusal: Refusal, line: str, situation: Situation) -> Reply:
    lines, question = [Line(Kind.NOTICE, str(refusal))], situation.question
    if isinstance(refusal, AskBack):
        campaign.context.doubt = refusal
        campaign.context.doubted = _line_to_keep(campaign, line, refusal, situation)
        numbering = answers.numbering(replace(situation, doubt=refusal))
        lines += reading_lines(refusal.readings, numbering, question)
    elif campaign.context.since_menu >= IN_VIEW or refusal.show_menu:
        lines += menu_lines(_unpitched(question, question) if situation.in_town else question)
    return Reply(lines, ok=False, understood=refusal.understood)


def _noted(campaign: Campaign, reply: Reply) -> Reply:
    """Keeps what the next line may refer back to."""
    context = campaign.context
    if reply.understood and reply.understood.partition(" ")[0] not in ("choices", "help", "why"):
        context.focus = reply.understood
        context.last = reply.understood if reply.ok else context.last
    menu = any(line.kind is Kind.MENU for line in reply.lines) and not context.doubt
    context.since_menu = 0 if menu else context.since_menu + len(reply.lines) + 1
    return reply
