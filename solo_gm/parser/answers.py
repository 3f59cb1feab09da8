"""Short answers: a number, a yes or a no, "again", or the player's own words for a name."""

import re
from collections.abc import Sequence

from solo_gm.core.errors import Refusal
from solo_gm.core.questions import VERBS, Question
from solo_gm.core.text import ORDINALS, excerpt
from solo_gm.core.words import meaningful, names, words_of
from solo_gm.parser.match import arguments
from solo_gm.parser.situation import AskBack, Situation
from solo_gm.parser.vocabulary import vocabulary

_PICKING = {
    *("i", "will", "take", "pick", "choose", "do", "go", "with", "for", "try", "let", "us"),
    *("option", "number", "choice", "the", "please", "ok", "one", "no"),
}
_NOISES = ("oops", "whoops", "um", "er", "hm", "hmm", "actually", "sorry")
_ANY = re.compile(
    r"(you (can )?(pick|choose|decide)( one| for me)?|(pick|choose) (one )?for me|surprise me"
    r"|whatever|whichever|any|anything|random|up to you|(the )?default"
    r"|(i )?do not (mind|care))"
)
_MY_TRADE = re.compile(r"(?i)^(i was|i am|i'm|i used to be|i'll be|i want to be) (an? )?")
_MY_NAME = re.compile(r"(?i)(my name is|my name's|call me|i am called|i'm called|i'm|i am) +")


def numbering(situation: Situation) -> list[str]:
    """What each number picks. A reading off the menu takes the next, so none changes meaning."""
    menu = [offer.command for offer in situation.question.menu]
    readings = situation.doubt.readings if situation.doubt else []
    return menu + [each for each in readings if each not in menu]


def numbered(number: str, situation: Situation) -> str:
    commands = numbering(situation)
    if len(number) > 3 or not 1 <= int(number) <= len(commands):
        raise Refusal(f"Pick a number from 1 to {len(commands)}.")
    return commands[int(number) - 1]


def picked(words: Sequence[str], situation: Situation) -> str:
    """For "option 2" and "the second one", unless there is a second gnoll to mean."""
    cued = not {"option", "number", "choice"}.isdisjoint(words)
    left = [
        word for word in (arguments.as_digits(words) if cued else words) if word not in _PICKING
    ]
    if len(left) != 1 or (len(words) == 1 and left[0] not in ORDINALS and words[0] == left[0]):
        return ""
    if left == ["last"] and not situation.fighting:
        return numbering(situation)[-1]
    if left[0] in ORDINALS and left[0] not in situation.nouns:
        place, readings = ORDINALS.index(left[0]), situation.doubt and situation.doubt.readings
        return (
            readings[place]
            if readings and place < len(readings)
            else numbered(str(place + 1), situation)
        )
    explicit = cued or not situation.counting
    return numbered(left[0], situation) if left[0].isdecimal() and explicit else ""


def agrees(words: Sequence[str]) -> bool | None:
    """True for a line that is all yes, False for one that is all no."""
    book = vocabulary()
    words = [re.sub(r"(.)\1{2,}", r"\1", word) for word in words if word not in _NOISES]
    for answer, phrases in ((True, book.yes), (False, book.no)):
        rest = list(words)
        while size := book.lead(rest, phrases):
            rest = rest[size:]
        if len(rest) < len(words) and set(rest) <= {"please", "thanks", "thank", "you", "then"}:
            return answer
    return None


def yes_or_no(yes: bool, question: Question) -> str:
    """Nothing, if the question needs more."""
    declines = [offer for offer in question.menu if offer.verb == "pass"]
    accepts = [offer for offer in question.menu if offer.verb != "pass"]
    if not yes:
        return declines[0].command if declines else ""
    if question.has_default or (declines and len(accepts) == 1):
        return accepts[0].command
    plain = (o for o in accepts if o.command == "try it" or o.label.startswith("accept "))
    return next((offer.command for offer in plain), "")


def clears_up(words: Sequence[str], situation: Situation) -> str:
    """The command that the line makes of the GM's last question, if it answers it."""
    doubt = situation.doubt
    if doubt is None or not words:
        return ""
    if doubt.stem:
        short = len(words) < 7 and "attack" not in words[:1] and not situation.sight(words)
        given = short and arguments.amount(words, 99) is not None
        return " ".join([doubt.stem, *words]) * given
    if agrees(words) and len(doubt.readings) == 1:
        return doubt.readings[0]
    said = [word for word in meaningful(words) if word != "one"]
    fitting = [each for each in doubt.readings if said and names(said, each)]
    if not fitting and list(words[:2]) == ["the", "one"]:  # "the one that smells nice"
        described = (o for o in situation.question.offers if o.command in doubt.readings)
        told = {form for word in said for form in vocabulary().forms(word)} - {"that", "is"}
        fitting = [o.command for o in described if told & set(words_of(f"{o.label} {o.hint}"))]
    return fitting[0] if len(fitting) == 1 else ""


def left_to_the_gm(words: Sequence[str], situation: Situation) -> str:
    """ "You pick" takes the default. Where there is none, the first choice is put to the player."""
    text = " ".join(words)
    # Elsewhere, not knowing is a call for the choices.
    at_a_loss = situation.question.free and text in ("dunno", "idk", "no idea", "i do not know")
    if not (at_a_loss or _ANY.fullmatch(text)) or not situation.question.menu:
        return ""
    first = situation.question.menu[0].command
    if situation.question.has_default:
        return first
    raise AskBack("The choice is yours. Will this do?", [first])


def repeats(words: Sequence[str]) -> bool:
    return bool(words) and vocabulary().lead(words, vocabulary().again) == len(words)


def in_own_words(line: str, question: Question, verb: str) -> str:
    answer = line[len(verb) :].strip() if line.casefold().startswith(f"{verb} ") else line
    if verb == "name" and (lead := _MY_NAME.match(answer)):
        answer = answer[lead.end() :].rstrip(".!")
    elif verb == "name" and line.removeprefix("I ").partition(" ")[0] in VERBS:
        # A hero can die, and a successor be asked for a name, while the player is still fighting.
        raise Refusal(f'{excerpt(line)} sounds like a move. If it is a name, put "name" before it.')
    if verb == "choose":
        answer = _MY_TRADE.sub("", answer).rstrip(".!") or answer
    said = {answer.casefold(), re.sub(r"^(an?|the) ", "", answer.casefold())}
    for offer in question.offers:
        # "Wizard" is the hedge wizard, but one who would be called Smith is not Jo Smith.
        known_as = [offer.target, *offer.target.split()[-1:] * (verb == "choose")]
        if any(each.casefold() in said for each in known_as):
            return offer.command
    return f"{verb} {answer}"
