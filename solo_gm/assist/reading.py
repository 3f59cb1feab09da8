"""A model's reading of a line that the offline parser is unsure of.

The model puts the line as a command. From there on it is a typed line like any other, except that
it can reach only moves and a few views, and that anything with a cost is put to the player first.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from solo_gm.assist.commands import JOB, VIEWS, Screen, command_for
from solo_gm.assist.link import ModelLink
from solo_gm.commands import meta_commands
from solo_gm.commands.replies import reading_of
from solo_gm.core.actions import ActionKind
from solo_gm.core.errors import Refusal
from solo_gm.core.offers import VERBS, Risk, Shown
from solo_gm.core.words import matches_any_name, words_of
from solo_gm.engine.people.model import Matter
from solo_gm.engine.player_tools.tools import TOOLS
from solo_gm.engine.step import step
from solo_gm.parser.readings import AskBack, NotUnderstood, Parsed, Reading, View
from solo_gm.parser.situation import Situation

LONGEST_LINE = 500
MOST_BESIDE = 3  # other readings that are offered with a ruling
_A_SENTENCE = 3  # words
_GUESS = "This is the model's guess. Shall I play it?"

Outcome = Parsed | Refusal


def read(line: str, situation: Situation, link: ModelLink) -> Parsed:
    outcome = _outcome(line, situation)
    if len(line) <= LONGEST_LINE and _is_unsure(outcome, line) and not situation.question.free:
        situation = replace(situation, doubt=None)
        if said := link.do(JOB, lambda ask: command_for(line, Screen.of(situation), ask)):
            outcome = _combine(outcome, said, line, situation)
    if isinstance(outcome, Refusal):
        raise outcome
    return outcome


def _outcome(line: str, situation: Situation) -> Outcome:
    try:
        return reading_of(line, situation)
    except Refusal as refusal:
        return refusal


def _is_unsure(offline: Outcome, line: str) -> bool:
    """Whether the parser asks, shrugs, offers other readings, or takes the line for colour."""
    said = words_of(line)
    match offline:
        case AskBack():  # a missing number is the player's to give, and "plan" asks for the list
            return not offline.stem and bool(offline.readings) and said != ["plan"]
        case NotUnderstood():
            return True
        case Refusal():
            return offline.show_menu and len(said) >= _A_SENTENCE
        case Reading():
            a_guess = offline.action.kind is ActionKind.PLAN and said[:1] != ["plan"]
            return _is_idle(offline) or (a_guess and bool(offline.others))
    return False


def _is_idle(reading: Reading) -> bool:
    """Whether it is colour or a mere remark, as a line that fits nothing may be taken for."""
    kind = reading.action.kind
    return kind is ActionKind.COLOUR or (kind, reading.action.option) == (
        ActionKind.ASK,
        Matter.REMARK,
    )


def _offered(outcome: Outcome) -> list[Parsed]:
    if isinstance(outcome, Reading):
        return [outcome, *outcome.others]
    return outcome.readings if isinstance(outcome, AskBack) else []


def _readings(outcome: Outcome) -> list[Reading]:
    return [each for each in _offered(outcome) if isinstance(each, Reading)]


def _combine(offline: Outcome, said: str, line: str, situation: Situation) -> Outcome:
    """Combine the parser's outcome with the model's command. No reading is lost."""
    model, ours = _outcome(said, situation), _readings(offline)
    if isinstance(model, View):
        fits = model in _offered(offline) or not _offered(offline)
        return model if fits and _may_show(model, situation) else offline
    picks = [model] if isinstance(model, Reading) else _readings(model)
    if not all(_may_play(each, situation) for each in picks):
        return offline
    if isinstance(model, Reading):
        return _put_first(replace(model, left="", others=()), offline, line, situation)
    if _offered(offline) or isinstance(model, NotUnderstood):
        agreed = [each for each in picks if _among(each, ours)]
        return _put_first(agreed[0], offline, line, situation) if len(agreed) == 1 else offline
    if isinstance(model, AskBack):
        return model if picks else offline
    if words_of(said)[0] not in (*VERBS, "plan"):
        return offline
    return Refusal(f"The model reads that as: {said}. {model}", model.understood)


def _put_first(pick: Reading, offline: Outcome, line: str, situation: Situation) -> Outcome:
    """Plays the model's pick if that spends nothing, or else asks, with the parser's own."""
    ours = _readings(offline)
    rest = [e for e in _offered(offline) if isinstance(e, View) or not _among(e, [pick])]
    # A small model will pick something for any line, so it needs a second sign to come first.
    backed = _among(pick, ours) or _shares_a_word(line, pick.command)
    if isinstance(offline, Reading) and (_is_idle(pick) or _among(pick, [offline])):
        return offline
    if isinstance(offline, Reading) and not _is_idle(offline) and not _among(pick, ours):
        return replace(offline, others=(pick, *offline.others)[:MOST_BESIDE])
    if _waits_for_a_yes(pick, situation) and not _only_offers(ours, situation):
        return replace(pick, others=tuple(rest[:MOST_BESIDE]))
    if (backed or pick.action.kind is ActionKind.ASK) and _is_free(pick, ours, situation):
        return pick
    if isinstance(offline, AskBack):
        readings = [pick, *rest] if backed else [*rest, pick]
        if len(readings) > 1 or _among(pick, ours):
            question = str(offline).removeprefix(offline.lead).strip()
            return AskBack(question, readings, offline.understood, lead=offline.lead)
    return AskBack(_GUESS, [pick, *rest], pick.command)


def _waits_for_a_yes(reading: Reading, situation: Situation) -> bool:
    """Whether it is a plan on which the GM would only state a ruling."""
    stage = situation.stage
    with suppress(Refusal):
        if reading.action.kind is ActionKind.PLAN:
            return bool(step(stage.game, reading.action, stage.content)[0].adventure.plan)
    return False


def _only_offers(readings: Sequence[Reading], situation: Situation) -> bool:
    """Whether the parser has found choices on the menu that the line may be, and nothing else."""
    return bool(readings) and all(situation.question.offer_for(e.action) for e in readings)


def _among(reading: Reading, others: Sequence[Reading]) -> bool:
    """Whether one of them is the same move. Plans are the same if their approach is."""

    def gist(of: Reading) -> object:
        return of.action.approach if of.action.kind is ActionKind.PLAN else of.action

    return gist(reading) in map(gist, others)


def _shares_a_word(line: str, command: str) -> bool:
    return any(
        matches_any_name(word, words_of(command)[1:]) for word in words_of(line) if len(word) > 2
    )


def _may_show(view: View, situation: Situation) -> bool:
    return meta_commands.find(view.command, situation.stage.rules.system)[0].names[0] in VIEWS


def _may_play(reading: Reading, situation: Situation) -> bool:
    offer = situation.question.offer_for(reading.action)
    return reading.action.kind not in TOOLS and not (offer and offer.irreversible)


def _is_free(reading: Reading, ours: Sequence[Reading], situation: Situation) -> bool:
    """Whether it is only talk, or opens a list. It goes by what is shown, so it tells no secret."""
    action = reading.action
    if situation.stage.obstacle:  # what is said there is as likely to be a plan
        return False
    if action.kind is ActionKind.ASK:  # if the parser too thinks that this person is spoken to
        spoken_to = (each.action.target for each in ours if each.action.kind is ActionKind.ASK)
        return action.option != Matter.INSULT and action.target in spoken_to
    if (offer := situation.question.offer_for(action)) is None:
        return False
    topic = offer.noun.startswith("about ") and offer.shown is Shown.MENU
    chat = offer.kind in (ActionKind.TALK, ActionKind.LEAVE) or (offer.verb == "talk" and topic)
    terms = offer.cost or offer.time or offer.manner or offer.note or offer.risk != Risk()
    return offer.kind is ActionKind.OPEN or (chat and not terms)
