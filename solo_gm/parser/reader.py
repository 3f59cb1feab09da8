"""Reads a typed line as an action or a view. When in doubt it asks, and plays nothing."""

from contextlib import suppress
from dataclasses import replace

from solo_gm.core.actions import ActionKind
from solo_gm.core.errors import Refusal
from solo_gm.core.offers import Offer
from solo_gm.core.words import all_words_match, tokens, words_of
from solo_gm.datafiles.messages import say
from solo_gm.parser import compound, free_text, queries
from solo_gm.parser.answering import answers, second_thoughts
from solo_gm.parser.match import arguments as amounts
from solo_gm.parser.moves import own_moves
from solo_gm.parser.own_story import reader as own_story
from solo_gm.parser.plans import reading as plans
from solo_gm.parser.readings import Parsed, Reading, View
from solo_gm.parser.situation import PRONOUNS, Situation
from solo_gm.parser.syntax.clauses import find_clauses
from solo_gm.parser.syntax.sentences import plain_words, sentences
from solo_gm.parser.tools import arguments, recognise
from solo_gm.parser.vocabulary import vocabulary

# As words in a longer line, these mean other things.
_ALONE = {"s": "south", "u": "up", "d": "down", "next": "onward"}


def read(line: str, situation: Situation) -> Parsed:
    question, free = situation.question, situation.question.free
    if not line and question.has_default:
        return Reading.of(question.offers[0])
    if exact := offered(line, situation):
        return Reading.of(exact)
    words = plain_words(line)
    if not is_exact_deed(line, situation) and (
        tool := own_story.read(line, situation) or _tool(line, situation)
    ):
        return tool
    if plan := plans.command(words, situation):
        return plan
    if default := answers.left_to_the_gm(words, situation):
        return default
    if free and line.endswith("?"):  # no name or trade ends so
        said = sentences(line)
        views = (queries.about_the_game(each, situation) for each in said)
        shown = queries.shown(find_clauses(said, situation), situation)
        return shown or next(filter(None, views), View("help"))
    if free and not question.menu:
        return answers.in_own_words(line, free, situation)
    if not free and (move := own_moves.read(line, situation)):
        return move
    if short := _short_answer(line, words, situation):
        return short
    if free and free.kind is ActionKind.VOW:
        return own_story.wish(line, situation)
    if free:
        return answers.in_own_words(line, free, situation)
    if instead := second_thoughts.read(line, situation):
        return instead
    return compound.read(_ALONE.get(line.casefold(), line), situation)


def offered(line: str, situation: Situation) -> Offer | None:
    """The offer that the line is, word for word."""
    said, offers = line.casefold(), situation.question.offers
    return next((o for o in offers if said in (o.command.casefold(), o.label.casefold())), None)


def is_exact_deed(line: str, situation: Situation) -> bool:
    """Whether the line is a deed's own words. Those win over a command that starts alike."""
    words = [word for word in words_of(line) if word not in PRONOUNS]
    said = " ".join(tokens(line))
    reworded = any(said in offer.says for offer in situation.question.offers)
    return (
        bool(offered(line, situation))
        or reworded
        or any(
            offer.verb == "try"
            and words[:1] == tokens(offer.label)[:1]
            and all_words_match(words, offer.label)
            for offer in situation.question.offers
            if words[1:]
        )
    )


def _tool(line: str, situation: Situation) -> Parsed | None:
    verb, _, text = recognise.tool_line(line, situation).partition(" ")
    free = situation.question.free
    if not verb or (text and free and free.verb == verb):  # "roll 4 5" is what the dice show
        return None
    if verb == "ask" and situation.talking and line.casefold().startswith("ask "):
        with suppress(Refusal):  # what somebody here has a topic for is not left to the oracle
            topic = free_text.read(text, situation)
            if isinstance(topic, Reading) and topic.action.kind is ActionKind.DEED:
                return topic
    return arguments.read(verb, text, situation.stage)


def _short_answer(line: str, words: list[str], situation: Situation) -> Parsed | None:
    question, afresh = situation.question, replace(situation, doubt=None)
    if whole := answers.with_amount(words, situation):
        return read(whole, afresh)
    if reading := answers.clears_up(words, situation):
        return _completed(reading, afresh)
    first, _, rest = line.partition(" ")
    number = first.removesuffix(".").removeprefix("#")
    if number.isdecimal() and rest.isdecimal() and not (situation.counting or question.free):
        raise Refusal(say("parser.two_numbers"))
    if number.isdecimal() and not (question.free and "," in line) and _picks(rest, situation):
        reading = answers.numbered(number, situation)
        candidate = next(
            (a for a in situation.candidates if reading in [*map(Reading.of, a.offers)]), None
        )
        if rest and candidate:
            return Reading.of(amounts.settle(candidate, ["with", *plain_words(rest)]))
        return _completed(reading, afresh)
    awaited = answers.awaits_yes_or_no(situation)
    yes = False if line.casefold() == "n" else answers.agrees(words, awaited)
    if yes is False and situation.doubt and not situation.doubt.aside:
        raise Refusal(say("parser.what_then"))
    if yes is not None and (reading := answers.yes_or_no(yes, question)):
        return reading
    if question.free:
        return None
    if reading := answers.with_its_means(line, situation):
        return reading
    if (
        answers.agrees(words) is not None
        and line.casefold() != "n"
        and not vocabulary().find(words)
    ):
        raise Refusal(say("parser.more_than_yes_or_no"), show_menu=True)
    if answers.repeats(words):
        return _again(situation.last, afresh)
    picked = answers.picked(words, situation)
    return picked and _completed(picked, afresh)


def _completed(reading: Parsed, situation: Situation) -> Parsed:
    """The reading that was picked. One that lacks its amount or its means is asked about."""
    if isinstance(reading, View):
        return reading
    if reading.action.kind is ActionKind.PLAN and reading.label:
        return plans.completed(reading, situation)
    if not reading.incomplete:
        return reading
    candidate = next(
        a for a in situation.candidates if a.offers and a.offers[0].action == reading.action
    )
    return Reading.of(amounts.settle(candidate, []))


def _picks(rest: str, situation: Situation) -> bool:
    """Whether a number that starts the line is a choice. In "7 on the shaman" it is an amount."""
    return not rest or not situation.counting or rest.isdecimal()


def _again(line: str, situation: Situation) -> Parsed:
    """Reads the last line once more. Refuses unless it still means exactly the same."""
    if not line:
        raise Refusal(say("parser.nothing_to_repeat"))
    with suppress(Refusal):
        reading = read(line, replace(situation, last=""))
        if reading.command.casefold() == line.casefold():
            return reading
    reason = say("parser.cannot_repeat", move=line.removeprefix("try to "))
    raise Refusal(reason, line, show_menu=True)
