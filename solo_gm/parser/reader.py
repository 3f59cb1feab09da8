"""Reads a typed line as a command. When in doubt it asks, and plays nothing."""

from dataclasses import replace

from solo_gm.core.errors import Refusal
from solo_gm.core.words import names, tokens, words_of
from solo_gm.parser import answers, free_text, player_tools
from solo_gm.parser.match import choosing
from solo_gm.parser.situation import PRONOUNS, Reading, Situation
from solo_gm.parser.syntax.sentences import plain_words, sentences
from solo_gm.parser.vocabulary import vocabulary

# As words in a longer line, these mean other things.
_ALONE = {"s": "south", "u": "up", "d": "down", "next": "onward"}


def read(line: str, situation: Situation) -> Reading:
    question = situation.question
    if not line and question.has_default:
        return Reading(question.offers[0].command)
    if exact := offered(line, situation):
        return Reading(exact)
    words = plain_words(line)
    aside = "" if names_a_deed(line, situation) else player_tools.aside(line, situation)
    rolling = question.free and aside.startswith(f"{question.free.verb} ")
    if aside.startswith("ask ") and situation.talking and (said := sentences(aside[4:])):
        return free_text.topic(said[0], situation) or Reading(aside)
    if aside and not rolling:
        return Reading(aside)
    if command := answers.left_to_the_gm(words, situation):
        return Reading(command)
    if question.free and line.endswith("?"):  # no name or trade ends so
        return free_text.shown(sentences(line), situation) or Reading("help", shows=True)
    if question.free and not question.menu:
        return Reading(answers.in_own_words(line, question, question.free.verb))
    if short := _short_answer(line, words, situation):
        return short
    if question.free:
        return Reading(answers.in_own_words(line, question, question.free.verb))
    return free_text.read(_ALONE.get(line.casefold(), line), situation)


def offered(line: str, situation: Situation) -> str:
    said = line.casefold()
    offers = situation.question.offers
    return next(
        (o.command for o in offers if said in (o.command.casefold(), o.label.casefold())), ""
    )


def names_a_deed(line: str, situation: Situation) -> bool:
    """An adventure's deed may start with a word like "find" or "undo", and then comes first."""
    words = [word for word in words_of(line) if word not in PRONOUNS]
    return bool(offered(line, situation)) or any(
        offer.verb == "try" and words[:1] == tokens(offer.label)[:1] and names(words, offer.label)
        for offer in situation.question.offers
        if words[1:]
    )


def _short_answer(line: str, words: list[str], situation: Situation) -> Reading | None:
    question, afresh = situation.question, replace(situation, doubt=None)
    if command := answers.clears_up(words, situation):
        return read(command, afresh)
    first, _, rest = line.partition(" ")
    number = first.removesuffix(".").removeprefix("#")
    if number.isdecimal() and not (question.free and "," in line) and _picks(rest, situation):
        command = answers.numbered(number, situation)
        aim = next((a for a in situation.aims if command in [o.command for o in a.offers]), None)
        if rest and aim:
            return Reading(choosing.settle(aim, ["with", *plain_words(rest)]).command)
        return Reading(command) if aim else read(command, afresh)
    yes = False if line.casefold() == "n" else answers.agrees(words)
    if yes is False and situation.doubt:
        raise Refusal("Then what do you do?")
    if yes is not None and (command := answers.yes_or_no(yes, question)):
        return Reading(command)
    if question.free:
        return None
    if yes is not None and line.casefold() != "n" and not vocabulary().find(words):
        raise Refusal("That needs more than a yes or a no. Pick one of these:")
    if answers.repeats(words):
        if not situation.last:
            raise Refusal("There is nothing to do again yet.")
        return _again(situation.last, afresh)
    return read(command, afresh) if (command := answers.picked(words, situation)) else None


def _picks(rest: str, situation: Situation) -> bool:
    """Whether a number that starts the line is a choice. In "7 on the shaman" it is a bid."""
    return not rest or not situation.counting or rest.isdecimal()


def _again(command: str, situation: Situation) -> Reading:
    """Only the very same: never the nearest thing to it."""
    try:
        reading = read(command, replace(situation, last=""))
    except Refusal:
        reading = None
    if reading is None or reading.command.casefold() != command.casefold():
        raise Refusal(
            f"You cannot {command.removeprefix('try to ')} again just now. You can:", command
        )
    return reading
