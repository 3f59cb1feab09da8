"""Short answers: a number, a yes or a no, "again", or the player's own words for a name."""

import re
from collections.abc import Sequence

from solo_gm.core import dice
from solo_gm.core.actions import Action, ActionKind, Faces
from solo_gm.core.errors import Refusal, understood_as
from solo_gm.core.offers import VERBS, Offer
from solo_gm.core.questions import FreeAnswer, Question
from solo_gm.core.text import ORDINALS, counted, excerpt
from solo_gm.core.words import all_words_match, meaningful, tokens, words_of
from solo_gm.datafiles.messages import say
from solo_gm.engine.real_dice import could_show
from solo_gm.parser.answering import free_answers
from solo_gm.parser.grammar import as_digits
from solo_gm.parser.match import arguments
from solo_gm.parser.readings import AskBack, Parsed, Reading
from solo_gm.parser.situation import PRONOUNS, Situation
from solo_gm.parser.syntax.sentences import plain_words
from solo_gm.parser.vocabulary import vocabulary

_PICKING = {
    *("i", "will", "take", "pick", "choose", "do", "go", "with", "for", "try", "let", "us"),
    *("option", "number", "choice", "the", "please", "ok", "one", "no"),
    *("yes", "yeah", "aye", "okay", "of", "those", "these"),
}
_NOISES = ("oops", "whoops", "um", "er", "hm", "hmm", "actually", "sorry")
_ANY = re.compile(
    r"(you (can )?(pick|choose|decide)( one| for me)?|(pick|choose) (one )?for me|surprise me"
    r"|whatever|whichever|any|anything|random|up to you|(the )?default"
    r"|(i )?do not (mind|care))"
)
_AFTER_AN_ANSWER = {"please", "thanks", "thank", "you", "then", "sir", "madam", "friend"}
# All that a line may say besides its means, and still only agree to a ruling.
_ONLY_HOW = {
    *("with", "use", "using", "spend", "spending", "my", "our", "his", "her", "a", "the", "of"),
    *("i", "we", "will", "it", "and", "as", "like", "said", "do", "try", "some", "bit", "point"),
    *("let", "us", "then", "please", "mean", "meant", "yes", "course"),
}
_PAUSE = re.compile(r"[,.!;:]+ +")


def numbering(situation: Situation) -> list[Parsed]:
    """The reading that each number picks.

    A reading that is off the menu takes the next free number, so that no number changes meaning.
    """
    menu: list[Parsed] = list(map(Reading.of, situation.question.menu))
    readings = situation.doubt.readings if situation.doubt else []
    return menu + [each for each in readings if each not in menu]


def numbered(number: str, situation: Situation) -> Parsed:
    commands = numbering(situation)
    if len(number) > 3 or not 1 <= int(number) <= len(commands):
        raise Refusal(say("parser.pick_a_number", most=len(commands)))
    return commands[int(number) - 1]


def picked(words: Sequence[str], situation: Situation) -> Parsed | None:
    """The choice named by its place, as in "option 2", unless there is a second gnoll to mean."""
    cued = not {"option", "number", "choice"}.isdisjoint(words)
    left = [word for word in (as_digits(words) if cued else words) if word not in _PICKING]
    if len(left) != 1 or (len(words) == 1 and left[0] not in ORDINALS and words[0] == left[0]):
        return None
    if left == ["last"] and not situation.fighting:
        return ((situation.doubt and situation.doubt.readings) or numbering(situation))[-1]
    asked: Sequence[Parsed | Offer] = situation.question.menu if situation.closed else []
    if situation.doubt and not situation.doubt.aside:
        asked = situation.doubt.readings
    by_place = asked and not any(left[0] in each.command for each in asked)
    if left[0] in ORDINALS and (by_place or left[0] not in situation.nouns):
        place, readings = ORDINALS.index(left[0]), situation.doubt and situation.doubt.readings
        return (
            readings[place]
            if readings and place < len(readings)
            else numbered(str(place + 1), situation)
        )
    explicit = cued or not situation.counting
    return numbered(left[0], situation) if left[0].isdecimal() and explicit else None


def awaits_yes_or_no(situation: Situation) -> bool:
    doubt, menu = situation.doubt, situation.question.menu
    asked_back = bool(doubt and doubt.readings and not doubt.aside)
    return asked_back or any(offer.kind is ActionKind.DECLINE for offer in menu)


def agrees(words: Sequence[str], awaited: bool = False) -> bool | None:
    """True for a line that is all yes, False for one that is all no.

    Where one of them is `awaited`, "so be it" and "never" will do as well.
    """
    book = vocabulary()
    words = [re.sub(r"(.)\1{2,}", r"\1", word) for word in words if word not in _NOISES]
    for answer, phrases, more in ((True, book.yes, book.assent), (False, book.no, book.dissent)):
        rest = list(words)
        while size := book.lead(rest, [*phrases, *more] if awaited else phrases):
            rest = rest[size:]
        if len(rest) < len(words) and set(rest) <= _AFTER_AN_ANSWER:
            return answer
    return None


def opening(line: str) -> tuple[bool | None, str]:
    """The yes or no that a line such as "No, I'll run" opens with, and the rest of the line."""
    first, *rest = _PAUSE.split(re.sub(r"(?i)^(oh|ah),? (?=\w+.*[,.!])", "", line), maxsplit=1)
    yes = agrees(plain_words(first), awaited=True) if rest else None
    return (None, line) if yes is None else (yes, rest[0])


def with_its_means(line: str, situation: Situation) -> Reading | None:
    """A yes to a ruling that says what to spend, as "With my Orisons" does."""
    accept = next((e for e in situation.candidates if e.kind is ActionKind.ACCEPT), None)
    yes, rest = opening(re.sub(r"(?i)^(\w+) (?=with |using )", r"\1, ", line))
    if accept is None or yes is False or "?" in line:
        return None
    words = plain_words(rest)
    means = arguments.manner_words(" ".join(offer.manner for offer in accept.offers))
    means |= {"both"} if any(" and " in offer.manner for offer in accept.offers) else set()
    doubted = vocabulary().any_is_a(words, "DOUBT") or arguments.affirmed(words) != words
    if doubted or means.isdisjoint(words) or not (yes or set(words) <= means | _ONLY_HOW):
        return None
    named = [word for word in words if word in means or vocabulary().is_a(word, "SPENDABLE")]
    return Reading.of(arguments.settle(accept, ["with", *named]))


def yes_or_no(yes: bool, question: Question) -> Reading | None:
    """What a yes or a no plays. None if the question needs more."""
    declines = [offer for offer in question.menu if offer.kind is ActionKind.DECLINE]
    others = [offer for offer in question.menu if offer.kind is not ActionKind.DECLINE]
    if not yes:
        meant = declines
    elif question.has_default or (declines and len(others) == 1):
        meant = others
    else:
        meant = [offer for offer in others if _accepts(offer)]
    return Reading.of(meant[0]) if meant else None


def _accepts(offer: Offer) -> bool:
    if offer.kind is ActionKind.ACCEPT:
        return not offer.manner
    return accepts_a_job(offer)


def accepts_a_job(offer: Offer) -> bool:
    return offer.verb == "try" and offer.noun.startswith("to accept ")


def with_amount(words: Sequence[str], situation: Situation) -> str:
    """The earlier command with this line added, if the line answers "How much?"."""
    stem = situation.doubt.stem if situation.doubt else ""
    nouns = [word for word in words if word not in PRONOUNS]  # "all of them" names nobody
    short = len(words) < 9 and "attack" not in words[:1] and not situation.entity(nouns)
    given = stem and short and situation.grammar.amount(words, 99) is not None
    return " ".join([stem, *words]) if given else ""


def clears_up(words: Sequence[str], situation: Situation) -> Parsed | None:
    """The reading that the line picks from those that the GM has just asked about, if any."""
    readings = situation.doubt.readings if situation.doubt else []
    if situation.doubt and not situation.doubt.aside and readings and agrees(words, True):
        return readings[0]
    if situation.doubt and situation.stage.adventure.plan and agrees(words) is not None:
        return None  # it answers the ruling, even beside a choice such as "say yes"
    said = [word for word in meaningful(words) if word not in ("one", "mean", "meant", "said")]
    fitting = [each for each in readings if said and all_words_match(said, each.command)]
    fitting = fitting or [e for e in readings if said and all_words_match(said, e.label or e.gloss)]
    if not fitting and (meant := situation.entity(said)) and meant.words.issuperset(said):
        fitting = [e for e in readings if isinstance(e, Reading) and e.action.target == meant.id]
    if not fitting and list(words[:2]) == ["the", "one"]:  # "the one that smells nice"
        told = {form for word in said for form in vocabulary().forms(word)} - {"that", "is"}
        described = (o for o in situation.question.offers if Reading.of(o) in readings)
        fitting = [Reading.of(o) for o in described if told & set(words_of(f"{o.label} {o.note}"))]
    return fitting[0] if len(fitting) == 1 else None


def left_to_the_gm(words: Sequence[str], situation: Situation) -> Reading | None:
    """The default, for a line such as "you pick". With no default, asks about the first choice."""
    text = " ".join(words)
    # Elsewhere, not knowing is a call for the choices.
    at_a_loss = situation.question.free and text in ("dunno", "idk", "no idea", "i do not know")
    if not (at_a_loss or _ANY.fullmatch(text)) or not situation.question.menu:
        return None
    first = Reading.of(situation.question.menu[0])
    if situation.question.has_default:
        return first
    raise AskBack(say("parser.will_this_do"), [first])


def repeats(words: Sequence[str]) -> bool:
    return bool(words) and vocabulary().lead(words, vocabulary().again) == len(words)


def in_own_words(line: str, free: FreeAnswer, situation: Situation) -> Reading:
    """The answer to a question that takes any words. They may name one of its offers after all."""
    verb, question = free.verb, situation.question
    answer = line[len(verb) :].strip() if line.casefold().startswith(f"{verb} ") else line
    if verb == "name" and (name := free_answers.name(answer)) != answer:
        answer = name
    elif verb == "name" and line.removeprefix("I ").partition(" ")[0] in VERBS:
        # A hero can die, and a successor be asked for a name, while the player is still fighting.
        raise Refusal(say("parser.move_or_name", line=excerpt(line)))
    if verb == "choose":
        answer = (free_answers.trade if free.expects else free_answers.title)(answer)
    elif verb == "describe" and answer == line:
        answer = free_answers.description(answer)
    said = {answer.casefold(), re.sub(r"^(an?|the) ", "", answer.casefold())}
    if verb == "choose" and not line.casefold().startswith(answer.casefold()):
        # "I was a hedge lawyer, before the debts" is no list of skills.
        said.add(re.split(r",| (?:before|until|once|by trade|in|for|who)\b", answer.casefold())[0])
    for offer in question.offers:
        # "Wizard" is the hedge wizard, but one who would be called Smith is not Jo Smith.
        known_as = [offer.noun, *(offer.noun.split()[-1:] if verb == "choose" else [])]
        if any(each.casefold() in said for each in known_as):
            return Reading.of(offer)
    with understood_as(command := f"{verb} {answer}"):
        if free.kind is ActionKind.DICE:
            return Reading(Action(free.kind, details=_faces(answer, free.expects)), command)
        return Reading(situation.grammar.answer(answer, situation), command)


def _faces(text: str, expression: str) -> Faces:
    """The faces that the player says their dice show. Refuses any that the dice could not."""
    sides = dice.sides(expression)
    words = [
        word for word in tokens(text) if word not in ("i", "roll", "rolled", "got", "a", "and")
    ]
    if len(words) == 1 and len(sides) > 1:
        words = list(words[0])  # 45 for a 4 and a 5
    if all(re.fullmatch("[0-9]{1,7}", word) for word in words):
        faces = [int(word) for word in words]
        # 11 and 12 are more likely totals than pairs of faces.
        total = len(sides) > 1 and text.strip() in map(str, range(sum(sides) + 1))
        if not total and could_show(expression, faces):
            return Faces(tuple(faces))
    example = " ".join(str(max(1, most - place % 3)) for place, most in enumerate(sides))
    numbers = counted(len(sides), "number")
    advice = [say("parser.type_the_dice", numbers=numbers, most=max(sides), example=example)]
    if 3 in sides:
        advice.append(say("parser.halve_a_d6"))
    raise Refusal(" ".join([*advice, say("parser.enter_rolls")]))
