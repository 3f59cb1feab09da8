"""A model's reading of a line that the plain-words reader could not place.

The model names a verb and a target. From there on it is a typed line like any other, except that
it can reach only moves and a few views, and that anything with a cost is put to the player first.
"""

from dataclasses import replace

from pydantic import BaseModel, ValidationError

from solo_gm.assist.errors import Unusable
from solo_gm.assist.link import Ask, ModelLink
from solo_gm.commands import meta_commands
from solo_gm.commands.replies import reading_of
from solo_gm.core.actions import ActionKind
from solo_gm.core.entities import EntityKind
from solo_gm.core.errors import Refusal
from solo_gm.core.offers import VERBS, Risk, Shown
from solo_gm.core.text import one_line
from solo_gm.core.words import matches_any_name, tokens, words_of
from solo_gm.datafiles.prompts import prompts
from solo_gm.engine.people.model import Matter
from solo_gm.engine.player_tools.tools import TOOLS
from solo_gm.parser import tools
from solo_gm.parser.readings import AskBack, NotUnderstood, Parsed, Reading, View
from solo_gm.parser.situation import Situation

JOB = "reading"
LONGEST_LINE, LONGEST_TARGET = 500, 120
MOST_NAMES = 40  # of choices, and of things
VIEWS = ("look", "inventory", "sheet", "map", "quests", "odds", "hint", "help")
_CHOOSE, _NONE = "choose", "none"
_VERBS = (_CHOOSE, *VERBS, *VIEWS, _NONE)
_SCHEMA = {
    "type": "object",
    "properties": {"verb": {"type": "string", "enum": _VERBS}, "target": {"type": "string"}},
    "required": ["verb", "target"],
    "additionalProperties": False,
}
_OPTIONS = {
    "temperature": 0,
    "max_tokens": 60,
    "response_format": {
        "type": "json_schema",
        "json_schema": {"name": "move", "strict": True, "schema": _SCHEMA},
    },
}


class ModelMove(BaseModel):
    verb: str
    target: str | None = None


def read(line: str, situation: Situation, link: ModelLink) -> Parsed:
    try:
        offline = reading_of(line, situation)
    except (NotUnderstood, AskBack) as refusal:
        return _second_opinion(line, situation, link, refusal)
    if not _changes_nothing(offline):
        return offline
    unsure = NotUnderstood("")
    try:
        return _second_opinion(line, situation, link, unsure)
    except NotUnderstood:
        return offline


def _changes_nothing(reading: Parsed) -> bool:
    """Whether the line was taken for colour or a remark, as one that fits nothing may be."""
    return isinstance(reading, Reading) and (
        reading.action.kind is ActionKind.COLOUR
        or (reading.action.kind is ActionKind.ASK and reading.action.option == Matter.REMARK)
    )


def _second_opinion(line: str, situation: Situation, link: ModelLink, unsure: Refusal) -> Parsed:
    others = unsure.readings if isinstance(unsure, AskBack) else []
    # A missing number is the player's to give.
    if len(line) > LONGEST_LINE or (isinstance(unsure, AskBack) and (unsure.stem or not others)):
        raise unsure
    situation = replace(situation, doubt=None)
    if not (
        said := link.do(JOB, lambda ask: classify(line, _choices(situation), _here(situation), ask))
    ):
        raise unsure
    try:
        reading = reading_of(said, situation)
    except Refusal as refusal:
        if (
            others
            or isinstance(refusal, NotUnderstood | AskBack)
            or _is_aside(refusal.understood or said)
        ):
            raise unsure from None
        raise Refusal(f"The model reads that as: {said}. {refusal}", refusal.understood) from None
    if not _is_allowed(reading, situation):
        raise unsure
    if isinstance(reading, View):
        return reading
    reading = replace(reading, left="")
    # A small model will pick something for any line, so even a free move needs a second sign.
    backed = reading in others or _shares_a_word(line, reading.command)
    if backed and _is_free(reading, situation):
        return reading
    raise _question(reading, unsure, others, backed)


def _question(reading: Reading, unsure: Refusal, others: list[Reading], backed: bool) -> Refusal:
    """The question to ask. The parser's own readings stand, unless the model has picked one."""
    if others == [reading] or (others and not backed):
        return unsure
    if others and reading not in others:
        return AskBack(str(unsure), [*others, reading], unsure.understood)
    lead = unsure.lead if isinstance(unsure, AskBack) else ""
    return AskBack(
        "This is the model's guess. Shall I play it?", [reading], reading.command, lead=lead
    )


def _shares_a_word(line: str, command: str) -> bool:
    return any(
        matches_any_name(word, words_of(command)[1:]) for word in words_of(line) if len(word) > 2
    )


def classify(line: str, choices: list[str], here: list[str], ask: Ask) -> str:
    """A line in the game's own words, or nothing if the model finds no move in it."""
    asked = f"Choices: {'; '.join(choices)}\nHere: {', '.join(here)}\nPlayer: {line}"
    verb, target = _move(ask(prompts()[JOB].messages(asked), _OPTIONS))
    if verb == _NONE:
        return ""
    if verb in VIEWS and not (verb == "look" and target):
        return verb
    listed = {label.casefold(): label for label in choices}
    if label := listed.get(f"{verb} {target}".strip().casefold()) or (
        verb in (_CHOOSE, "try") and listed.get(target.casefold())
    ):
        return str(label)
    # So no word of the model's own, such as a spell's name or a bid, can reach the journal.
    known = set(tokens(" ".join([line, *choices, *here, *VERBS])))
    if not all(word in known or _is_a_form(word, known) for word in words_of(target)):
        return ""
    lead = {_CHOOSE: "", "try": "try to"}.get(verb, verb)
    return f"{lead} {target.removeprefix(f'{verb} ')}".strip()


def _is_a_form(word: str, known: set[str]) -> bool:
    return len(word) > 3 and word.isalpha() and matches_any_name(word, known)


def _move(reply: str) -> tuple[str, str]:
    """Some servers ignore the schema, and then a model may wrap its JSON in words or a fence."""
    try:
        move = ModelMove.model_validate_json(reply[reply.find("{") : reply.rfind("}") + 1])
    except ValidationError:
        raise Unusable("was not a verb and a target") from None
    verb, target = move.verb.strip().casefold(), one_line(move.target or "")
    if verb not in _VERBS or len(target) > LONGEST_TARGET:
        raise Unusable("was not a move")
    return verb, target


def _choices(situation: Situation) -> list[str]:
    """Labels alone. An offer also knows what playing it would say, which is a secret."""
    labels = (offer.label for offer in situation.question.menu)
    return list(dict.fromkeys(labels))[:MOST_NAMES]


def _here(situation: Situation) -> list[str]:
    """What `look`, `inventory` or a fight's board would name."""
    shown = (EntityKind.FOE, EntityKind.ALLY, EntityKind.ITEM)
    return [each.name for each in situation.entities if each.look or each.kind in shown][
        :MOST_NAMES
    ]


def _is_aside(command: str) -> bool:
    return command.partition(" ")[0].casefold() in tools.VERBS


def _is_allowed(reading: Parsed, situation: Situation) -> bool:
    if isinstance(reading, View):
        return (
            meta_commands.find(reading.command, situation.stage.rules.system)[0].names[0] in VIEWS
        )
    offer = situation.question.offer_for(reading.action)
    idle = reading.action.kind in TOOLS or _changes_nothing(reading)
    return not idle and not (offer and offer.irreversible)


def _is_free(reading: Reading, situation: Situation) -> bool:
    """Whether it is only talk, or opens a list. It goes by what is shown, so it tells no secret."""
    if (offer := situation.question.offer_for(reading.action)) is None:
        return False
    topic = offer.noun.startswith("about ") and offer.shown is Shown.MENU
    chat = offer.kind in (ActionKind.TALK, ActionKind.LEAVE) or (offer.verb == "talk" and topic)
    terms = offer.cost or offer.time or offer.manner or offer.note or offer.risk != Risk()
    return offer.kind is ActionKind.OPEN or (chat and not terms)
